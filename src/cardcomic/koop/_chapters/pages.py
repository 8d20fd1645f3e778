"""2. Picking Out Furniture: two Manual Pages are chosen, shown, and put side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import getitem
from typing import TYPE_CHECKING, Final

from cardcomic.core._seats import check_seat, replaced
from cardcomic.hexgrid import Shape
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._actions import ARRANGEMENTS, KEEP_PAGE, ChooseLeft, KeepPage, offered_card
from cardcomic.koop._cards.cards import Page, RoundCard, furniture
from cardcomic.koop._cards.effects import Effect, apply_effects
from cardcomic.koop._cards.languages import Language, Tally, cannot_pay
from cardcomic.koop._chapters import Score
from cardcomic.koop._chapters.heart_to_heart import cut_short
from cardcomic.koop._result import Ending
from cardcomic.koop._rules import ARRANGE, CARDS, HINT, ONLY, SEATS, chooser, hinter

if TYPE_CHECKING:
    from cardcomic.koop._state import State

NO_BUILD: Final = Board.of(Shape(()))


def moves(state: State, seat: int) -> tuple[KeepPage, ...]:
    first, second = state.page_offers[state.round - 1][seat]
    return KEEP_PAGE[seat][first.id], KEEP_PAGE[seat][second.id]


def keep(state: State, action: KeepPage) -> State:
    """K5: pages are chosen in secret, and shown together."""
    seat = action.player
    offer = state.page_offers[state.round - 1][seat]
    pages = replaced(state.pages, seat, offered_card(action.card, offer, "koop.refusal.not_a_page"))
    if state.to_move == SEATS:
        return state._changed(pages=pages, to_move=ONLY[1 - seat])
    state, argued = show(state, shown(pages))
    if argued:
        return cut_short(state._changed(pages=pages), Ending.ARGUMENT)
    return state._changed(
        pages=pages, phase=ARRANGE, to_move=ONLY[chooser(state.round)], turn=state.turn + 1
    )


def shown(pages: Sequence[Page | None]) -> tuple[Page, ...]:
    """Both pages, once both are chosen; before that, none."""
    first, second = pages
    return (first, second) if first and second else ()


def show(score: Score, pages: Iterable[Page]) -> tuple[Score, bool]:
    """K8: the score after the pages' effects, gains first, and whether they start an argument.

    K18: losses that would take a dial below 0 do that, and do not happen.
    """
    gains, losses = gains_and_losses(pages)
    if losses and overdrawn(score.dials, gains + losses):
        return _affected(score, gains), True
    return _affected(score, gains + losses), False


def gains_and_losses(pages: Iterable[Page]) -> tuple[list[Effect], list[Effect]]:
    gains: list[Effect] = []
    losses: list[Effect] = []
    for page in pages:
        for effect in page.effects:
            (gains if effect.amount > 0 else losses).append(effect)
    return gains, losses


def overdrawn(dials: Tally, effects: Iterable[Effect]) -> tuple[Language, ...]:
    """The dials that these effects would leave below 0."""
    return cannot_pay(apply_effects(effects, "dials", dials), 0)


def _affected(score: Score, effects: Sequence[Effect]) -> Score:
    """K21: what the pages' effects do at once, to the dials and the supply."""
    if not effects:
        return score
    return score._changed(
        dials=apply_effects(effects, "dials", score.dials),
        keys=apply_effects(effects, "keys", score.keys),
        bags=apply_effects(effects, "bags", score.bags),
    )


def arrangements(state: State, seat: int) -> tuple[ChooseLeft, ...]:
    return ARRANGEMENTS[seat]


def arrange(state: State, action: ChooseLeft) -> State:
    """K7: saying whose page is left fixes the shape, and who builds first."""
    left = check_seat(action.left, state.names)
    return state._changed(
        left=left,
        dealt=communication_cards(state, CARDS),
        build=Board.of(shape_of(state.pages, left)),
        phase=HINT,
        to_move=ONLY[hinter(left, step=1)],
        turn=state.turn + 1,
    )


def shape_of(pages: Sequence[Page | None], left: int | None) -> Shape:
    """The cells to fill; none until both pages lie side by side."""
    first, second = pages
    if left is None or first is None or second is None:
        return NO_BUILD.shape
    return furniture(second, first) if left else furniture(first, second)


def communication_cards(state: State, count: int) -> tuple[RoundCard, ...]:
    """The cards on top of this round's reshuffled deck."""
    pack, label = state.pack, b"fronts %d" % state.round
    fronts = state.chance.deal(pack._pairings, label, count)
    # K4: the same label is the same shuffle, which keeps each back with its front.
    if pack.pairing == "shuffled":
        label = b"backs %d" % state.round
    # Each front is a table of the cards that it makes, by their backs.
    return tuple(map(getitem, fronts, state.chance.deal(pack._backs, label, count)))
