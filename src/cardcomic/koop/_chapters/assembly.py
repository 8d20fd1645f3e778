"""3. Assemble Furniture, Playing Communication Cards: placing cards and Keys, ending a step.

Which borders may touch is geometry, and lives in `hexgrid`.
"""

from typing import Final

from cardcomic._memo import Memo
from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._changed import changed
from cardcomic.core._seats import replaced
from cardcomic.hexgrid import (
    DIRECTION_NAMES,
    FITTING,
    KEY,
    ORIGIN,
    PEG,
    SOCKET,
    WHITE,
    Board,
    Hex,
    Point,
    Tile,
    clashes,
)
from cardcomic.koop._actions import Action, EndStep, Place, PlaceKey
from cardcomic.koop._chapters.checks import check_cell, check_rotation, check_slot
from cardcomic.koop._chapters.satisfaction import inspect
from cardcomic.koop._rules import HINT, SEATS, SLOTS, STEPS, Rules
from cardcomic.koop._state import State

_END_STEP: Final = [EndStep(seat) for seat in SEATS]
_BORDER_NAMES: Final = {PEG: "peg", SOCKET: "socket", WHITE: "white border"}


def _placements(seat: int, slot: int) -> Memo[Point, Memo[bytes, tuple[Place, ...]]]:
    def on(cell: Hex) -> Memo[bytes, tuple[Place, ...]]:
        return Memo(lambda turns: tuple([Place(seat, slot, cell, turn) for turn in turns]), 64)

    return Memo(lambda point: on(Hex(*point)), 128)


def _keys(seat: int) -> Memo[Point, PlaceKey]:
    return Memo(lambda point: PlaceKey(seat, Hex(*point)), 512)


# Finding an action again is much cheaper than building it.
_PLACEMENTS: Final = [[_placements(seat, slot) for slot in range(SLOTS)] for seat in SEATS]
_KEYS: Final = [_keys(seat) for seat in SEATS]


def moves(state: State, seat: int) -> tuple[Action, ...]:
    round_, board, card = state._round, state._board, SLOTS * (state._step - 1)
    openings = board.rim() if round_.table.rules.placement == "free" else board.openings()
    listed: list[Action] = []
    for placements in _PLACEMENTS[seat]:
        if state._spots[card] is None:
            rotations = FITTING[round_.fronts[card].borders]
            for cell, surround in openings:
                listed += placements[cell][rotations[surround]]
        card += 1
    if state._ledger.keys:
        listed += key_moves(state, seat)
    listed.append(_END_STEP[seat])
    return tuple(listed)


def key_moves(state: State, seat: int) -> list[PlaceKey]:
    board, keys = state._board, _KEYS[seat]
    openings = board.rim() if _keys_go_outside(state._round.table.rules) else board.openings()
    return [keys[cell] for cell, _ in openings]


def _keys_go_outside(rules: Rules) -> bool:
    return rules.keys_outside or rules.placement == "free"


def place(state: State, action: Place) -> State:
    round_, board, cell = state._round, state._board, action.cell
    check_slot(action.slot)
    check_cell(cell)
    check_rotation(action.rotation)
    card = SLOTS * (state._step - 1) + action.slot
    if state._spots[card] is not None:
        raise IllegalAction(ErrorCode.SLOT_PLAYED, "That card has been placed already.")
    front, free = round_.fronts[card], round_.table.rules.placement == "free"
    tile, surround = front.rotated(action.rotation), board.surround(cell)
    if surround is None:
        _check_beyond_openings(board, cell, free)
    elif not free and action.rotation not in FITTING[front.borders][surround]:
        raise _clash(tile, surround)
    return State(
        round_,
        state._ledger,
        state._step,
        state._hints,
        board.with_piece(cell, tile),
        replaced(state._spots, card, cell),
        state.phase,
        state.to_move,
        state.turn + 1,
        None,
    )


def place_key(state: State, action: PlaceKey) -> State:
    ledger, board, cell = state._ledger, state._board, action.cell
    check_cell(cell)
    if not ledger.keys:
        raise IllegalAction(ErrorCode.NO_KEYS, "There is no All-In-One Key left.")
    if board.surround(cell) is None:
        _check_beyond_openings(board, cell, _keys_go_outside(state._round.table.rules))
    return State(
        state._round,
        changed(ledger, keys=ledger.keys - 1),
        state._step,
        state._hints,
        board.with_piece(cell, KEY),
        state._spots,
        state.phase,
        state.to_move,
        state.turn + 1,
        None,
    )


def _check_beyond_openings(board: Board, cell: Hex, outside_allowed: bool) -> None:
    if not board.pieces:
        raise IllegalAction(
            ErrorCode.NOT_AT_ORIGIN,
            f"The first piece goes on the grey hex, at {ORIGIN.q},{ORIGIN.r}.",
        )
    if cell in board.build:
        raise IllegalAction(ErrorCode.CELL_TAKEN, "There is a piece on that cell already.")
    if not board.touches(cell):
        raise IllegalAction(ErrorCode.NOT_TOUCHING, "A piece must touch what is built so far.")
    if not outside_allowed:
        raise IllegalAction(ErrorCode.OUTSIDE_SHAPE, "That cell is not part of the furniture.")


def _clash(tile: Tile, surround: int) -> IllegalAction:
    contacts = [
        f"its {_BORDER_NAMES[tile.borders[way]]} would meet a {_BORDER_NAMES[other]} "
        f"to the {DIRECTION_NAMES[way]}"
        for way, other in clashes(tile.borders, surround)
    ]
    return IllegalAction(ErrorCode.CLASH, f"The card does not fit: {', and '.join(contacts)}.")


def end_step(state: State, action: EndStep) -> State:
    if state._step == STEPS:
        return inspect(state)
    # This step's builder is the next step's hinter.
    return State(
        state._round,
        state._ledger,
        state._step + 1,
        state._hints,
        state._board,
        state._spots,
        HINT,
        state.to_move,
        state.turn + 1,
        None,
    )
