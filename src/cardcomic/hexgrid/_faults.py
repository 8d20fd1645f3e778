"""Inspection: everything that is wrong with a build."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import Final

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._board import Board
from cardcomic.hexgrid._build import pieces_of
from cardcomic.hexgrid._cells import Hex, Point
from cardcomic.hexgrid._masks import FACE_BITS, FACES, SURROUND, directions, surround_among
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import Tile, meets_number


class FaultKind(StrEnum):
    """The ways in which furniture falls apart."""

    MISSING = "missing"
    """A cell of the shape is empty."""
    OUTSIDE = "outside"
    """A piece lies outside the shape."""
    CLASH = "clash"
    """Two borders touch that may not."""
    CONNECTIONS = "connections"
    """A tile's connections do not meet its X number."""


@frozen
class Fault:
    """One defect of a build.

    Attributes:
        kind: What is wrong.
        cell: Where.
        direction: For a clash, the border of `cell` at fault. Each clash is reported once, from
            the cell that sees it in direction 0, 1 or 2.
        needs: For connections, the tile's X number. Like `has`, it follows from the build, so it
            is not compared, and may be `None` in a fault that was loaded or made by hand.
        has: For connections, how many the tile has.
    """

    kind: FaultKind
    cell: Hex
    direction: int | None = None
    needs: int | None = field(default=None, eq=False, repr=False, kw_only=True)
    has: int | None = field(default=None, eq=False, repr=False, kw_only=True)


def faults(
    shape: Shape | Iterable[Hex],
    build: Mapping[Hex, Tile],
    *,
    exact: bool = False,
    keys_outside: bool = False,
) -> tuple[Fault, ...]:
    """Every fault of a build, by kind and then by cell; empty if it stands.

    Args:
        shape: The cells to fill.
        build: The tile on each cell, already turned.
        exact: Whether more connections than the X number are a fault too. Keys are exempt.
        keys_outside: Whether a Key may hang outside the shape.
    """
    tiles = {}
    for cell, tile in pieces_of(build):
        if not isinstance(cell, Hex) or not isinstance(tile, Tile):
            kinds = f"{type(cell).__name__} to {type(tile).__name__}"
            raise TypeError(f"A build maps Hex to Tile, not {kinds}.")
        tiles[cell.q, cell.r] = tile
    cells = shape if isinstance(shape, Shape) else Shape(shape)
    wanted = dict.fromkeys([(cell.q, cell.r) for cell in cells])
    pieces = {point: (tile, surround_among(tiles, point)) for point, tile in tiles.items()}
    return _inspected(wanted, pieces, exact, keys_outside)


def board_faults(board: Board, *, exact: bool, keys_outside: bool) -> tuple[Fault, ...]:
    """The `faults` of a board, which knows what faces each cell of the shape already."""
    numbers, shifts, bits, pieces = board.grid.numbers, board.grid.shifts, board.bits, {}
    try:
        for cell, tile in board.pieces:
            point = cell.q, cell.r
            pieces[point] = tile, bits >> shifts[numbers[point]] & SURROUND
    except KeyError:
        return faults(board.shape, board.build, exact=exact, keys_outside=keys_outside)
    return _inspected(numbers, pieces, exact, keys_outside)


def _inspected(
    wanted: Collection[Point],
    pieces: dict[Point, tuple[Tile, int]],
    exact: bool,
    keys_outside: bool,
) -> tuple[Fault, ...]:
    """`wanted` is in order, and `pieces` has each tile with its surround."""
    missing = [_MISSING[point] for point in wanted if point not in pieces]
    outside, clashes, loose = [], [], []
    for point in sorted(pieces):
        tile, surround = pieces[point]
        if point not in wanted and not (keys_outside and tile.is_key):
            outside.append(Fault(FaultKind.OUTSIDE, Hex(*point)))
        face = FACES[tile.borders]
        if face & surround:
            ways = [way for way in directions(face & surround) if way < 3]
            clashes += [Fault(FaultKind.CLASH, Hex(*point), way) for way in ways]
        made = (face & surround >> FACE_BITS).bit_count()
        if not meets_number(tile, made, exact):
            loose.append(_LOOSE[point, tile.connections, made])
    return (*missing, *outside, *clashes, *loose)


def connections_made(build: Mapping[Hex, Tile], cell: Hex) -> int:
    """How many connections the card on a cell has."""
    tiles = {(other.q, other.r): tile for other, tile in pieces_of(build)}
    surround = surround_among(tiles, (cell.q, cell.r))
    return (FACES[build[cell].borders] & surround >> FACE_BITS).bit_count()


def _missing(point: Point) -> Fault:
    return Fault(FaultKind.MISSING, Hex(*point))


def _loose(found: tuple[Point, int, int]) -> Fault:
    point, needs, has = found
    return Fault(FaultKind.CONNECTIONS, Hex(*point), needs=needs, has=has)


# Most builds have these faults, and finding one again is much cheaper than building it.
_MISSING: Final = Memo(_missing, 512)
_LOOSE: Final = Memo(_loose, 1024)
