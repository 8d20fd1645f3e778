"""3. Assemble Furniture, Playing Communication Cards: placing cards and Keys, ending a step.

Which borders may touch (K13) is geometry, and lives in `hexgrid`.
"""

from typing import Any, Final

from cardcomic.core._errors import ErrorCode, IllegalAction, illegal
from cardcomic.core._seats import replaced
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.hexgrid._internal import DIRECTION_NAMES, PEG, SOCKET, WHITE, Board, Clash, Moves
from cardcomic.koop._actions import (
    Action,
    EndStep,
    Place,
    PlaceKey,
    cell_details,
    check_cell,
    check_placement,
    own_cell,
)
from cardcomic.koop._chapters.satisfaction import inspect
from cardcomic.koop._knowledge import HAND
from cardcomic.koop._moves import END_STEP, KEY_PLACEMENTS, PLACEMENTS
from cardcomic.koop._rules import STEPS, Phase
from cardcomic.koop._state import State

_BORDER_NAMES: Final = {PEG: "peg", SOCKET: "socket", WHITE: "white"}


def moves(state: State, seat: int) -> tuple[Action, ...]:
    hand, fronts, spots = [], state._round.fronts, state._spots
    for card, placements in PLACEMENTS[seat][state._step]:
        if spots[card] is None:
            hand.append((fronts[card], placements))
    listed = piece_moves(state, seat, hand)
    listed.append(END_STEP[seat])
    return tuple(listed)


def piece_moves(state: State, seat: int, cards: list[tuple[Tile, Moves[Any]]]) -> list[Action]:
    """Every way to lay one of these cards, or a Key."""
    board, ledger = state._board, state._ledger
    keys = KEY_PLACEMENTS[seat] if ledger.keys else []
    if ledger.rules.placement == "free":  # K12
        return _anywhere(board, cards + keys)
    if ledger.rules.keys_outside:  # K14
        return board.each_fits(cards) + _anywhere(board, keys)
    return board.each_fits(cards + keys) if cards or keys else []


def _anywhere(board: Board, pieces: list[tuple[Tile, Moves[Any]]]) -> list[Action]:
    return [move for tile, moves in pieces for move in board.beside(tile, moves)]


def place(state: State, action: Place) -> State:
    """K10: one card an action, in any rotation. Nothing placed moves again."""
    check_placement(action)
    card = HAND[state._step][action.slot]
    if state._spots[card] is not None:
        raise illegal(ErrorCode.SLOT_PLAYED, "koop.refusal.slot_played", slot=action.slot)
    tile = state._round.fronts[card].rotated(action.rotation)
    board = state._board.with_fitting(action.cell, tile) or _misfit(state, action.cell, tile)
    cell, _ = board.pieces[-1]
    return state._placed(board=board, spots=replaced(state._spots, card, cell), turn=state.turn + 1)


def place_key(state: State, action: PlaceKey) -> State:
    """K14: whoever has the move may lay a Key, which fits every border."""
    check_cell(action.cell)
    ledger = state._ledger.use_keys(1)
    board = state._board.with_fitting(action.cell, KEY) or _misfit(state, action.cell, KEY)
    return state._changed(ledger=ledger, board=board, turn=state.turn + 1)


def _misfit(state: State, cell: Hex, tile: Tile) -> Board:
    """Refuse a piece that does not fit an open cell of the shape, unless a house rule allows it."""
    board, rules = state._board, state.rules
    # K11: the first piece goes on the origin, and every later one touches the build.
    if not board.pieces:
        raise _refusal(ErrorCode.NOT_AT_ORIGIN, cell)
    if cell in board.build:
        raise _refusal(ErrorCode.CELL_TAKEN, cell)
    if not board.touches(cell):
        raise _refusal(ErrorCode.NOT_TOUCHING, cell)
    if rules.placement == "free" or (tile.is_key and rules.keys_outside):  # K12, K14
        return board.with_piece(own_cell(cell), tile)
    if cell not in board.shape:
        raise _refusal(ErrorCode.OUTSIDE_SHAPE, cell)
    raise _clash(cell, board.clashes(cell, tile))


def _refusal(code: ErrorCode, cell: Hex) -> IllegalAction:
    return illegal(code, f"koop.refusal.{code}", cell=cell_details(cell))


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
