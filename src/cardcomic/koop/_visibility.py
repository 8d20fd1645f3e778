"""Who sees what (K3, K5): the only way from a state to a view."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Final, TypeVar

from cardcomic.koop._cards.cards import Need, Page
from cardcomic.koop._cards.languages import Back
from cardcomic.koop._chapters.pages import shown
from cardcomic.koop._result import told_cards
from cardcomic.koop._rules import HAND, SLOTS, Phase, hinter
from cardcomic.koop._view import View

if TYPE_CHECKING:
    from cardcomic.hexgrid import Hex
    from cardcomic.koop._state import State

C = TypeVar("C", Need, Page)

_FRONT: Final = attrgetter("tile")
_CELL: Final = attrgetter("cell")


def view_of(state: State, player: int | None) -> View:
    choices: tuple[Need, ...] | tuple[Page, ...] = ()
    need = rejected_need = kept_page = pick = None
    rejected_pages = []
    if player is not None:
        need, kept_page, pick = state.needs[player], state.pages[player], state.picks[player]
        if need:
            rejected_need = _other(state.need_offers[player], need)
        elif state.phase is Phase.NEEDS:
            choices = state.need_offers[player]
        for verdict in state.verdicts:
            if verdict.round < state.round:
                offer = state.page_offers[verdict.round - 1][player]
                rejected_pages.append(_other(offer, verdict.pages[player]))
        offer = state.page_offers[state.round - 1][player]
        if kept_page:
            rejected_pages.append(_other(offer, kept_page))
        elif state.phase is Phase.PAGES:
            choices = offer
    # The cards of later steps wait face down.
    picked_up = state.dealt[: SLOTS * state.step]
    spots = tuple(map(_CELL, picked_up))
    return View._made(
        player=player,
        phase=state.phase,
        to_move=state.to_move,
        turn=state.turn,
        names=state.names,
        rules=state.rules,
        hardship=state.hardship,
        banned_hint=state.hardship._banned_hint,
        compromise_cost=state.compromise_cost,
        baggage_worth=state.baggage_worth,
        round=state.round,
        step=state.step,
        choices=choices,
        need=need,
        rejected_need=rejected_need,
        kept_page=kept_page,
        rejected_pages=tuple(rejected_pages),
        pages=shown(state.pages),
        left=state.left,
        shape=state.build.shape,
        build=state.build.plain,
        hints=state.hints,
        dials=state.dials,
        keys=state.keys,
        bags=state.bags,
        baggage=state.baggage,
        bags_taken=state.bags_taken,
        compromises_owed=state.compromises_owed,
        pick=pick,
        compromises=state.compromises,
        verdicts=state.verdicts,
        result=state.result,
        fronts=tuple(map(_FRONT, picked_up)),
        backs=_known_backs(state, player, spots),
        spots=spots,
        moves=state.legal_actions(player),
        pack_digest=state.pack._digest,
        pack=state.pack,
        head_start=state.head_start,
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
    for step in range(1, state.step + 1):
        if player == hinter(state.left, step):
            seen += HAND[step]
    known: list[Back | None] = [None] * len(spots)
    for card in seen:
        known[card] = state.dealt[card].back
    return tuple(known)
