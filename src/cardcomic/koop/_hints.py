"""3. Assemble Furniture, Expressing Needs: one hint opens each step, and it is always true."""

from functools import lru_cache

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.hexgrid import Hex
from cardcomic.koop._actions import Action, CountHint, FlipHint, PointHint
from cardcomic.koop._assembly import key_moves
from cardcomic.koop._cards import HintKind
from cardcomic.koop._checks import check_cell, check_language, check_slot
from cardcomic.koop._knowledge import Hint, cards_of
from cardcomic.koop._languages import LANGUAGES
from cardcomic.koop._rules import SLOTS, Phase
from cardcomic.koop._state import State


def moves(state: State, seat: int) -> tuple[Action, ...]:
    banned = state._round.table.terms.banned_hint
    listed = _about_the_hand(seat, banned)
    if state._board.pieces and banned != "flip":
        flipped = _flipped(state)
        for card, cell in enumerate(state._spots):
            if cell is not None and card not in flipped:
                listed += _flip(seat, cell.q, cell.r)
    return listed + key_moves(state, seat) if state._ledger.keys else listed


@lru_cache(maxsize=8)
def _about_the_hand(seat: int, banned: HintKind | None) -> tuple[Action, ...]:
    points = [PointHint(seat, slot) for slot in range(SLOTS) if banned is not HintKind.POINT]
    counts = [CountHint(seat, language) for language in LANGUAGES if banned is not HintKind.COUNT]
    return (*points, *counts)


@lru_cache(maxsize=512)
def _flip(seat: int, q: int, r: int) -> tuple[FlipHint]:
    return (FlipHint(seat, Hex(q, r)),)


def _flipped(state: State) -> list[int | None]:
    return [hint.card for hint in state._hints if hint.cell is not None]


def point(state: State, action: PointHint) -> State:
    kind = _allowed(state, HintKind.POINT)
    check_slot(action.slot)
    card = cards_of(state._step)[action.slot]
    back = state._round.backs[card]
    return _given(state, Hint(state._step, action.player, kind, card, back, action.slot))


def count(state: State, action: CountHint) -> State:
    kind, language = _allowed(state, HintKind.COUNT), action.language
    check_language(language)
    backs = state._round.backs
    bearers = sum([language in backs[card] for card in cards_of(state._step)])
    return _given(state, Hint(state._step, action.player, kind, language=language, count=bearers))


def flip(state: State, action: FlipHint) -> State:
    kind, cell = _allowed(state, HintKind.FLIP), action.cell
    check_cell(cell)
    if cell not in state._spots:
        raise IllegalAction(
            ErrorCode.NO_CARD_TO_FLIP, "Only a hex card on the table can be flipped, and no Key."
        )
    card = state._spots.index(cell)
    if card in _flipped(state):
        raise IllegalAction(ErrorCode.ALREADY_FLIPPED, "That card has been flipped already.")
    back = state._round.backs[card]
    return _given(state, Hint(state._step, action.player, kind, card, back, cell=cell))


def _allowed(state: State, kind: HintKind) -> HintKind:
    if kind is state._round.table.terms.banned_hint:
        raise IllegalAction(ErrorCode.HINT_BANNED, f"Your Hardship forbids {kind} hints.")
    return kind


def _given(state: State, hint: Hint) -> State:
    return State(
        state._round,
        state._ledger,
        state._step,
        (*state._hints, hint),
        state._board,
        state._spots,
        Phase.BUILD,
        (1 - hint.player,),
        state.turn + 1,
        None,
    )
