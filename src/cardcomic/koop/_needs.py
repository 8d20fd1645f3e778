"""1. Define the Relationship: each partner secretly keeps one of two Needs."""

from attrs import evolve

from cardcomic.core._seats import not_offered, replaced
from cardcomic.koop._actions import KeepNeed
from cardcomic.koop._rules import SEATS, Phase
from cardcomic.koop._state import State, answered, in_phase


def moves(state: State, seat: int) -> tuple[KeepNeed, ...]:
    return tuple([KeepNeed(seat, need.id) for need in state._round.table.need_offer(seat)])


def keep(state: State, action: KeepNeed) -> State:
    seat = action.player
    for need in state._round.table.need_offer(seat):
        if type(action.card) is str and need.id == action.card:
            break
    else:
        raise not_offered(action.card, "one of your two Needs")
    ledger = evolve(state._ledger, needs=replaced(state._ledger.needs, seat, need))
    if state.to_move == SEATS:
        return answered(state, state._round, ledger, seat)
    return in_phase(state, ledger, Phase.PAGES, SEATS)
