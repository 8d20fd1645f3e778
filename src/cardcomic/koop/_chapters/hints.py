"""3. Assemble Furniture, Expressing Needs: one hint opens each step, and it is true (K9)."""

from cardcomic.core._errors import ErrorCode, illegal
from cardcomic.hexgrid import Hex
from cardcomic.koop import _moves
from cardcomic.koop._actions import (
    Action,
    CountHint,
    FlipHint,
    PointHint,
    cell_details,
    check_cell,
    check_language,
    check_slot,
)
from cardcomic.koop._chapters.assembly import piece_moves
from cardcomic.koop._knowledge import HAND, Hint, count_hint, flip_hint, point_hint
from cardcomic.koop._rules import ONLY, Phase
from cardcomic.koop._state import State


def moves(state: State, seat: int) -> tuple[Action, ...]:
    banned = state._ledger.terms.banned_hint
    listed: list[Action] = []
    if banned != "point":
        listed += _moves.POINTS[seat]
    if banned != "count":
        listed += _moves.COUNTS[seat]
    if banned != "flip" and state._board.pieces:
        flips = _moves.FLIPS[seat]
        for cell in filter(None, _unflipped(state)):
            listed.append(flips[cell.q, cell.r])
    if state._ledger.keys:
        listed += piece_moves(state, seat, cards=[])
    return tuple(listed)


def _unflipped(state: State) -> list[Hex | None]:
    """Where each of the round's cards lies, unless it has been flipped."""
    spots = list(state._spots)
    for hint in state._hints:
        if hint.cell is not None and hint.card is not None:
            spots[hint.card] = None
    return spots


def point(state: State, action: PointHint) -> State:
    """K2: pointing tells the whole back."""
    step, slot = state._step, action.slot
    _check_allowed(state, "point")
    check_slot(slot)
    back = state._round.backs[HAND[step][slot]]
    return _given(state, point_hint(step, action.player, slot, back))


def count(state: State, action: CountHint) -> State:
    """K2: a count is of cards, not of symbols."""
    step, language, bearers = state._step, action.language, 0
    _check_allowed(state, "count")
    check_language(language)
    for card in HAND[step]:
        bearers += language in state._round.backs[card]
    return _given(state, count_hint(step, action.player, language, bearers))


def flip(state: State, action: FlipHint) -> State:
    """K9: any card on the table can be flipped once, whoever laid it. A Key cannot."""
    _check_allowed(state, "flip")
    check_cell(action.cell)
    for card, cell in enumerate(_unflipped(state)):
        if cell is not None and cell == action.cell:
            back = state._round.backs[card]
            return _given(state, flip_hint(state._step, action.player, card, back, cell))
    flipped = action.cell in state._spots
    code = ErrorCode.ALREADY_FLIPPED if flipped else ErrorCode.NO_CARD_TO_FLIP
    raise illegal(code, f"koop.refusal.{code}", cell=cell_details(action.cell))


def _check_allowed(state: State, kind: str) -> None:
    if kind == state._ledger.terms.banned_hint:
        raise illegal(ErrorCode.HINT_BANNED, f"koop.refusal.hint_banned.{kind}", hint=kind)


def _given(state: State, hint: Hint) -> State:
    return state._hinted(
        hints=(*state._hints, hint),
        phase=Phase.BUILD,
        to_move=ONLY[1 - hint.player],
        turn=state.turn + 1,
    )
