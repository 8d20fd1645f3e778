"""1. Define the Relationship: each partner secretly keeps one of two Needs."""

from typing import Final

from cardcomic.core._changed import changed
from cardcomic.core._seats import not_offered, prebuilt, replaced
from cardcomic.koop._actions import KeepNeed
from cardcomic.koop._rules import PAGES, SEATS
from cardcomic.koop._state import State, answered, in_phase

_KEEPS: Final = prebuilt(KeepNeed)


def moves(state: State, seat: int) -> tuple[KeepNeed, ...]:
    first, second = state._round.table.need_offer(seat)
    return _KEEPS[seat][first.id], _KEEPS[seat][second.id]


def keep(state: State, action: KeepNeed) -> State:
    seat = action.player
    for need in state._round.table.need_offer(seat):
        if type(action.card) is str and need.id == action.card:
            break
    else:
        raise not_offered(action.card, "koop.refusal.not_a_need")
    ledger = changed(state._ledger, needs=replaced(state._ledger.needs, seat, need))
    if state.to_move == SEATS:
        return answered(state, state._round, ledger, seat)
    return in_phase(state, ledger, PAGES, SEATS)
