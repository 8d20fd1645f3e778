"""3. Assemble Furniture, Playing Communication Cards: placing cards and Keys, ending a step.

Which borders may touch (K13) is geometry, and lives in `hexgrid`.
"""

from typing import Final

from cardcomic.core._errors import ErrorCode, IllegalAction, illegal
from cardcomic.core._seats import replaced
from cardcomic.hexgrid import DIRECTION_NAMES, KEY, PEG, SOCKET, WHITE, Board, Clash, Hex
from cardcomic.koop._actions import (
    Action,
    EndStep,
    Place,
    PlaceKey,
    cell_details,
    check_rotation,
    check_slot,
    own_cell,
)
from cardcomic.koop._chapters.satisfaction import inspect
from cardcomic.koop._knowledge import HAND
from cardcomic.koop._moves import END_STEP, KEY_PLACEMENTS, PLACEMENTS
from cardcomic.koop._rules import STEPS, Phase, Rules
from cardcomic.koop._state import State

_BORDER_NAMES: Final = {PEG: "peg", SOCKET: "socket", WHITE: "white"}


def moves(state: State, seat: int) -> tuple[Action, ...]:
    board, fronts = state._board, state._round.fronts
    # K12: free placement allows a clash, and a cell outside the shape.
    spots_for = board.beside if state._ledger.rules.placement == "free" else board.fits
    listed: list[Action] = []
    for slot, card in enumerate(HAND[state._step]):
        if state._spots[card] is None:
            listed += spots_for(fronts[card], PLACEMENTS[seat][slot])
    if state._ledger.keys:
        listed += key_moves(state, seat)
    listed.append(END_STEP[seat])
    return tuple(listed)


def key_moves(state: State, seat: int) -> list[PlaceKey]:
    if _keys_go_outside(state._ledger.rules):
        return state._board.beside(KEY, KEY_PLACEMENTS[seat])
    return state._board.fits(KEY, KEY_PLACEMENTS[seat])


def _keys_go_outside(rules: Rules) -> bool:
    return rules.keys_outside or rules.placement == "free"


def place(state: State, action: Place) -> State:
    """K10: one card an action, in any rotation. Nothing placed moves again."""
    board, free = state._board, state._ledger.rules.placement == "free"
    check_slot(action.slot)
    cell = own_cell(action.cell)
    check_rotation(action.rotation)
    card = HAND[state._step][action.slot]
    if state._spots[card] is not None:
        raise illegal(ErrorCode.SLOT_PLAYED, "koop.refusal.slot_played", slot=action.slot)
    if not board.is_opening(cell):
        _check_other_cell(board, cell, outside_allowed=free)
    tile = state._round.fronts[card].rotated(action.rotation)
    if not free and (clashes := board.clashes(cell, tile)):  # K12
        raise _clash(cell, clashes)
    return state._changed(
        board=board.with_piece(cell, tile),
        spots=replaced(state._spots, card, cell),
        turn=state.turn + 1,
    )


def place_key(state: State, action: PlaceKey) -> State:
    """K14: whoever has the move may lay a Key, which fits every border."""
    board, cell = state._board, own_cell(action.cell)
    ledger = state._ledger.use_keys(1)
    if not board.is_opening(cell):
        _check_other_cell(board, cell, outside_allowed=_keys_go_outside(ledger.rules))
    return state._changed(ledger=ledger, board=board.with_piece(cell, KEY), turn=state.turn + 1)


def _check_other_cell(board: Board, cell: Hex, *, outside_allowed: bool) -> None:
    """K11: the first piece goes on the origin, and every later one touches the build."""
    if not board.pieces:
        code = ErrorCode.NOT_AT_ORIGIN
    elif cell in board.build:
        code = ErrorCode.CELL_TAKEN
    elif not board.touches(cell):
        code = ErrorCode.NOT_TOUCHING
    elif not outside_allowed:
        code = ErrorCode.OUTSIDE_SHAPE
    else:
        return
    raise illegal(code, f"koop.refusal.{code}", cell=cell_details(cell))


def _clash(cell: Hex, clashes: tuple[Clash, ...]) -> IllegalAction:
    contacts = [
        {
            "direction": DIRECTION_NAMES[clash.direction],
            "borders": f"{_BORDER_NAMES[clash.border]}_{_BORDER_NAMES[clash.other]}",
        }
        for clash in clashes
    ]
    return illegal(ErrorCode.CLASH, "koop.refusal.clash", cell=cell_details(cell), clashes=contacts)


def end_step(state: State, action: EndStep) -> State:
    """K10: a step ends only when its builder says so, and the rest of the hand is discarded."""
    if state._step == STEPS:
        return inspect(state)
    # This step's builder is the next step's hinter, and so keeps the move.
    return state._changed(step=state._step + 1, phase=Phase.HINT, turn=state.turn + 1)
