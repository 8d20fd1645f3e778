"""1. Define the Relationship: each partner secretly keeps one of two Needs (K5)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcomic.core._seats import replaced
from cardcomic.koop._actions import KEEP_NEED, KeepNeed, offered_card
from cardcomic.koop._rules import ONLY, PAGES, SEATS

if TYPE_CHECKING:
    from cardcomic.koop._state import State


def moves(state: State, seat: int) -> tuple[KeepNeed, ...]:
    first, second = state.need_offers[seat]
    return KEEP_NEED[seat][first.id], KEEP_NEED[seat][second.id]


def keep(state: State, action: KeepNeed) -> State:
    seat = action.player
    need = offered_card(action.card, state.need_offers[seat], "koop.refusal.not_a_need")
    needs = replaced(state.needs, seat, need)
    if state.to_move == SEATS:
        return state._changed(needs=needs, to_move=ONLY[1 - seat])
    return state._changed(needs=needs, phase=PAGES, to_move=SEATS, turn=state.turn + 1)
