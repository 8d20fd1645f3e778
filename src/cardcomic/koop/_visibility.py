"""Who sees what (K3, K5): the only way from a state to a view."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from cardcomic.koop._cards.cards import Need, Page
from cardcomic.koop._cards.languages import Back
from cardcomic.koop._chapters.flow import MOVES
from cardcomic.koop._chapters.pages import shown
from cardcomic.koop._result import told_cards
from cardcomic.koop._rules import (
    HAND,
    NEEDS,
    PAGES,
    SLOTS,
    hinter,
)
from cardcomic.koop._view import View

if TYPE_CHECKING:
    from cardcomic.hexgrid import Hex
    from cardcomic.koop._state import State

C = TypeVar("C", Need, Page)


def view_of(state: State, player: int | None) -> View:
    choices: tuple[Need, ...] | tuple[Page, ...] = ()
    need = rejected_need = kept_page = pick = None
    rejected_pages = []
    if player is not None:
        need, kept_page, pick = state.needs[player], state.pages[player], state.picks[player]
        if need:
            rejected_need = _other(state.need_offers[player], need)
        elif state.phase is NEEDS:
            choices = state.need_offers[player]
        for verdict in state.verdicts:
            if verdict.round < state.round:
                offer = state.page_offers[verdict.round - 1][player]
                rejected_pages.append(_other(offer, verdict.pages[player]))
        offer = state.page_offers[state.round - 1][player]
        if kept_page:
            rejected_pages.append(_other(offer, kept_page))
        elif state.phase is PAGES:
            choices = offer
    # The cards of later steps wait face down.
    fronts, cells = [], []
    for card in state.dealt[: SLOTS * state.step]:
        fronts.append(card.tile)
        cells.append(card.cell)
    spots, hardship = tuple(cells), state.hardship
    # In the order of the fields: Python is slow to match so many names.
    return View._made(
        player,
        state.phase,
        state.to_move,
        state.turn,
        state.names,
        state.rules,
        hardship,
        hardship._banned_hint,
        hardship._compromise_cost,
        hardship._baggage_worth(state.pack.baggage),
        state.round,
        state.step,
        choices,
        need,
        rejected_need,
        kept_page,
        tuple(rejected_pages),
        shown(state.pages),
        state.left,
        state.build.shape,
        state.build.plain,
        state.hints,
        state.dials,
        state.keys,
        state.bags,
        state.baggage,
        state.bags_taken,
        state.compromises_owed,
        pick,
        state.compromises,
        state.verdicts,
        state.result,
        tuple(fronts),
        _known_backs(state, player, spots),
        spots,
        MOVES[state.phase](state, player) if player is not None and player in state.to_move else (),
        state.pack._digest,
        state.pack,
        state.head_start,
    )


def _other(offer: tuple[C, ...], kept: C) -> C:
    return offer[1] if offer[0].id == kept.id else offer[0]


def _known_backs(
    state: State, player: int | None, spots: tuple[Hex | None, ...]
) -> tuple[Back | None, ...]:
    """A hinter sees the hand's backs and remembers them. The rest must be told."""
    if state.left is None:
        return ()
    seen = told_cards(state.hints, spots, state.verdicts, state.round)
    if player is not None:
        # The partners take turns to hint.
        for step in range(1 if player == hinter(state.left, 1) else 2, state.step + 1, 2):
            seen += HAND[step]
    known: list[Back | None] = [None] * len(spots)
    for card in seen:
        known[card] = state.dealt[card].back
    return tuple(known)
