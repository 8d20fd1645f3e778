"""Inspection: everything that is wrong with a build."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Final

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._board import Board, Build
from cardcomic.hexgrid._cells import Hex, Point, Shape
from cardcomic.hexgrid._tiles import FACE_BITS, FACES, Tile, directions, meets_number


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
        needs: For connections, the tile's X number. For any other kind it is 0, as is `has`.
        has: For connections, how many the tile has.
    """

    kind: FaultKind
    cell: Hex
    direction: int | None = None
    needs: int = field(default=0, kw_only=True)
    has: int = field(default=0, kw_only=True)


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
    pieces = (build if type(build) is Board else _checked(build))._surrounds()
    wanted = (shape if isinstance(shape, Shape) else Shape(shape))._points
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


def _checked(build: object) -> Build:
    if not isinstance(build, Mapping):
        raise TypeError(f"A build maps Hex to Tile, and cannot be a {type(build).__name__}.")
    for cell, tile in build.items():
        if not isinstance(cell, Hex) or not isinstance(tile, Tile):
            kinds = f"{type(cell).__name__} to {type(tile).__name__}"
            raise TypeError(f"A build maps Hex to Tile, not {kinds}.")
    return Build(build)


def connections_made(build: Mapping[Hex, Tile], cell: Hex) -> int:
    """How many connections the card on a cell has."""
    tile, surround = Build(build)._surrounds()[cell.q, cell.r]
    return (FACES[tile.borders] & surround >> FACE_BITS).bit_count()


def _loose(found: tuple[Point, int, int]) -> Fault:
    point, needs, has = found
    return Fault(FaultKind.CONNECTIONS, Hex(*point), needs=needs, has=has)


# Most builds have these faults, and finding one again is much cheaper than building it.
_MISSING: Final = Memo[Point, Fault](lambda point: Fault(FaultKind.MISSING, Hex(*point)), 512)
_LOOSE: Final = Memo(_loose, 1024)
