"""3. Assemble Furniture, Expressing Needs: one hint opens each step, and it is always true."""

from functools import lru_cache
from typing import Final

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.hexgrid import Hex
from cardcomic.koop._actions import Action, CountHint, FlipHint, PointHint
from cardcomic.koop._cards.effects import HintKind
from cardcomic.koop._cards.languages import LANGUAGES
from cardcomic.koop._chapters.assembly import key_moves
from cardcomic.koop._chapters.checks import check_cell, check_language, check_slot
from cardcomic.koop._knowledge import Hint, cards_of
from cardcomic.koop._rules import BUILD, SLOTS
from cardcomic.koop._state import State

_POINT, _COUNT, _FLIP = HintKind
# Finding a hint or an action again is much cheaper than building it.
_hint: Final = lru_cache(maxsize=4096)(Hint)


def moves(state: State, seat: int) -> tuple[Action, ...]:
    banned = state._round.table.terms.banned_hint
    listed = list(_about_the_hand(seat, banned))
    if state._board.pieces and banned is not _FLIP:
        for cell in filter(None, _unflipped(state)):
            listed.append(_flip(seat, cell.q, cell.r))
    if state._ledger.keys:
        listed += key_moves(state, seat)
    return tuple(listed)


@lru_cache(maxsize=8)
def _about_the_hand(seat: int, banned: HintKind | None) -> tuple[Action, ...]:
    points = [PointHint(seat, slot) for slot in range(SLOTS) if banned is not _POINT]
    counts = [CountHint(seat, language) for language in LANGUAGES if banned is not _COUNT]
    return (*points, *counts)


@lru_cache(maxsize=512)
def _flip(seat: int, q: int, r: int) -> FlipHint:
    return FlipHint(seat, Hex(q, r))


def _unflipped(state: State) -> list[Hex | None]:
    """Where each of the round's cards lies, unless it has been flipped."""
    spots = list(state._spots)
    for hint in state._hints:
        if hint.kind is _FLIP and hint.card is not None:
            spots[hint.card] = None
    return spots


def point(state: State, action: PointHint) -> State:
    _check_allowed(state, _POINT)
    check_slot(action.slot)
    card = cards_of(state._step)[action.slot]
    back = state._round.backs[card]
    return _given(state, _hint(state._step, action.player, _POINT, card, back, action.slot))


def count(state: State, action: CountHint) -> State:
    _check_allowed(state, _COUNT)
    language, bearers = action.language, 0
    check_language(language)
    for card in cards_of(state._step):
        bearers += language in state._round.backs[card]
    return _given(
        state, _hint(state._step, action.player, _COUNT, language=language, count=bearers)
    )


def flip(state: State, action: FlipHint) -> State:
    _check_allowed(state, _FLIP)
    check_cell(action.cell)
    for card, cell in enumerate(_unflipped(state)):
        if cell is not None and cell == action.cell:
            back = state._round.backs[card]
            return _given(state, Hint(state._step, action.player, _FLIP, card, back, None, cell))
    if action.cell in state._spots:
        raise IllegalAction(ErrorCode.ALREADY_FLIPPED, "That card has been flipped already.")
    raise IllegalAction(
        ErrorCode.NO_CARD_TO_FLIP, "Only a hex card on the table can be flipped, and no Key."
    )


def _check_allowed(state: State, kind: HintKind) -> None:
    if kind is state._round.table.terms.banned_hint:
        raise IllegalAction(ErrorCode.HINT_BANNED, f"Your Hardship forbids {kind} hints.")


def _given(state: State, hint: Hint) -> State:
    return State(
        state._round,
        state._ledger,
        state._step,
        (*state._hints, hint),
        state._board,
        state._spots,
        BUILD,
        (1 - hint.player,),
        state.turn + 1,
        None,
    )
