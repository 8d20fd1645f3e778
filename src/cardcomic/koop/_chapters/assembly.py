"""3. Assemble Furniture: in each of four steps a hint is given, and then cards are laid.

Which borders may touch (K13) is geometry, and lives in `hexgrid`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from cardcomic.core._errors import ErrorCode, IllegalAction, illegal
from cardcomic.core._seats import replaced
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.hexgrid._internal import BORDER_NAMES, DIRECTION_NAMES, Board, Moves
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.cards import RoundCard
from cardcomic.koop._chapters.satisfaction import inspect
from cardcomic.koop._knowledge import Hint, count_hint, flip_hint, point_hint
from cardcomic.koop._rules import BUILD, HAND, HINT, ONLY, SLOTS, STEPS

if TYPE_CHECKING:
    from cardcomic.koop._state import State

# Each piece that could be laid, with its moves.
Pieces: TypeAlias = list[tuple[Tile, Moves[Any]]]


# Expressing Needs: one hint opens each step, and it is true (K9)


def hint_moves(state: State, seat: int) -> tuple[act.Action, ...]:
    banned = state.hardship._banned_hint
    listed: list[act.Action] = []
    if banned != "point":
        listed += act.POINTS[seat]
    if banned != "count":
        listed += act.COUNTS[seat]
    if banned != "flip" and state.step > 1:
        flips = act.FLIPS[seat]
        for cell in filter(None, _unflipped(state)):
            listed.append(flips[cell.q, cell.r])
    if state.keys and _key_has_a_place(state):
        listed += _piece_moves(state, [], act.KEY_PLACEMENTS[seat])
    return tuple(listed)


def _unflipped(state: State) -> list[Hex | None]:
    """Where each card of the earlier steps lies, unless it has been flipped."""
    cells = [card.cell for card in state.dealt[: SLOTS * (state.step - 1)]]
    for hint in state.hints:
        if hint.cell and hint.card is not None:
            cells[hint.card] = None
    return cells


def point(state: State, action: act.PointHint) -> State:
    """K2: pointing tells the whole back."""
    _check_allowed(state, "point")
    act.check_slot(action.slot)
    back = state.dealt[HAND[state.step][action.slot]].back
    return _given(state, point_hint(state.step, action.player, action.slot, back))


def count(state: State, action: act.CountHint) -> State:
    """K2: a count is of cards, not of symbols."""
    _check_allowed(state, "count")
    act.check_language(action.language)
    bearers = 0
    for number in HAND[state.step]:
        bearers += action.language in state.dealt[number].back
    return _given(state, count_hint(state.step, action.player, action.language, bearers))


def flip(state: State, action: act.FlipHint) -> State:
    """K9: any card on the table can be flipped once, whoever laid it. A Key cannot."""
    _check_allowed(state, "flip")
    act.check_cell(action.cell)
    for number, cell in enumerate(_unflipped(state)):
        if cell and cell == action.cell:
            back = state.dealt[number].back
            return _given(state, flip_hint(state.step, action.player, number, back, cell))
    flipped = any(card.cell == action.cell for card in state.dealt)
    raise _refusal(ErrorCode.ALREADY_FLIPPED if flipped else ErrorCode.NO_CARD_TO_FLIP, action.cell)


def _check_allowed(state: State, kind: str) -> None:
    if kind == state.hardship._banned_hint:
        raise illegal(ErrorCode.HINT_BANNED, f"koop.refusal.hint_banned.{kind}", hint=kind)


def _given(state: State, hint: Hint) -> State:
    return state._moved(
        hints=(*state.hints, hint),
        phase=BUILD,
        to_move=ONLY[1 - hint.player],
        turn=state.turn + 1,
    )


# Playing Communication Cards


def build_moves(state: State, seat: int) -> tuple[act.Action, ...]:
    hand = []
    for number, placements in act.PLACEMENTS[seat][state.step]:
        card = state.dealt[number]
        if card.cell is None:
            hand.append((card.tile, placements))
    keys = act.KEY_PLACEMENTS[seat] if state.keys and _key_has_a_place(state) else []
    listed = _piece_moves(state, hand, keys)
    listed.append(act.END_STEP[seat])
    return tuple(listed)


def _piece_moves(state: State, cards: Pieces, keys: Pieces) -> list[act.Action]:
    """Every way to lay one of these cards or Keys."""
    if state.rules.placement == "free":  # K12
        return state.build.beside(cards + keys)
    if state.rules.keys_outside:  # K14
        return state.build.fits(cards) + state.build.beside(keys)
    return state.build.fits(cards + keys) if cards or keys else []


def _key_has_a_place(state: State) -> bool:
    """K11: the grey hex is for a card, and a Key goes on a border."""
    return state.rules.first_piece == "any" or state.build._pieces != ()


def place(state: State, action: act.Place) -> State:
    """K10: one card an action, in any rotation. Nothing placed moves again."""
    act.check_slot(action.slot)
    act.check_cell(action.cell)
    act.check_rotation(action.rotation)
    number = HAND[state.step][action.slot]
    card = state.dealt[number]
    if card.cell is not None:
        raise illegal(ErrorCode.SLOT_PLAYED, "koop.refusal.slot_played", slot=action.slot)
    tile = card.tile.rotated(action.rotation)
    build = state.build.with_fitting(action.cell, tile)
    if build is None:
        build = _misfit(state, action.cell, tile)
    cell, _ = build._pieces[-1]  # The table's own object for the cell, and not the caller's.
    laid = RoundCard._made(card.tile, card.back, cell)
    return state._moved(dealt=replaced(state.dealt, number, laid), build=build, turn=state.turn + 1)


def place_key(state: State, action: act.PlaceKey) -> State:
    """K14: whoever has the move may lay a Key, which fits every border."""
    act.check_cell(action.cell)
    if not state.keys:
        raise illegal(ErrorCode.NO_KEYS, "koop.refusal.no_keys", keys=0)
    if not _key_has_a_place(state):
        raise key_first(action.cell)
    build = state.build.with_fitting(action.cell, KEY)
    if build is None:
        build = _misfit(state, action.cell, KEY)
    return state._changed(build=build, keys=state.keys - 1, turn=state.turn + 1)


def key_first(cell: Hex) -> IllegalAction:
    return illegal(ErrorCode.NOT_TOUCHING, "koop.refusal.key_first", cell=act.cell_details(cell))


def _misfit(state: State, cell: Hex, tile: Tile) -> Board:
    """Refuse a piece that does not fit an open cell of the shape, unless a house rule allows it."""
    build, rules = state.build, state.rules
    # K11: the first piece goes on the origin, and every later one touches the build.
    if not build:
        raise _refusal(ErrorCode.NOT_AT_ORIGIN, cell)
    if cell in build:
        raise _refusal(ErrorCode.CELL_TAKEN, cell)
    if not build.touches(cell):
        raise _refusal(ErrorCode.NOT_TOUCHING, cell)
    if rules.placement == "free" or (tile.is_key and rules.keys_outside):  # K12, K14
        return build.with_piece(act.own_cell(cell), tile)
    if cell not in build.shape:
        raise _refusal(ErrorCode.OUTSIDE_SHAPE, cell)
    clashes = [
        {"direction": DIRECTION_NAMES[way], "borders": f"{BORDER_NAMES[own]}_{BORDER_NAMES[other]}"}
        for way, own, other in build.clashes(cell, tile)
    ]
    raise _refusal(ErrorCode.CLASH, cell, clashes=clashes)


def _refusal(code: ErrorCode, cell: Hex, **details: object) -> IllegalAction:
    return illegal(code, f"koop.refusal.{code}", cell=act.cell_details(cell), **details)


def end_step(state: State, action: act.EndStep) -> State:
    """K10: a step ends only when its builder says so, and the rest of the hand is discarded."""
    if state.step == STEPS:
        return inspect(state)
    # This step's builder is the next step's hinter, and so keeps the move.
    return state._moved(step=state.step + 1, phase=HINT, turn=state.turn + 1)
