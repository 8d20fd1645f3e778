"""1. Define the Relationship: each partner secretly keeps one of two Needs (K5)."""

from cardcomic.core._seats import replaced
from cardcomic.koop._actions import KeepNeed, offered_card
from cardcomic.koop._moves import KEEP_NEED
from cardcomic.koop._rules import SEATS, Phase
from cardcomic.koop._state import State, answered


def moves(state: State, seat: int) -> tuple[KeepNeed, ...]:
    first, second = state._round.table.need_offer(seat)
    return KEEP_NEED[seat][first.id], KEEP_NEED[seat][second.id]


def keep(state: State, action: KeepNeed) -> State:
    round_, seat = state._round, action.player
    need = offered_card(action.card, round_.table.need_offer(seat), "koop.refusal.not_a_need")
    round_ = round_.changed(needs=replaced(round_.needs, seat, need))
    if state.to_move == SEATS:
        return answered(state, seat, round_)
    return state._changed(round=round_, phase=Phase.PAGES, to_move=SEATS, turn=state.turn + 1)
