"""Inspection: everything that is wrong with a build."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Final

from attrs import frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._build import pieces_of
from cardcomic.hexgrid._cells import OFFSETS, Hex, Point
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import CONTACTS, WHITE, Tile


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
    """

    kind: FaultKind
    cell: Hex
    direction: int | None = None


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
    tiles = _by_point(build)
    wanted = _points(shape if isinstance(shape, Shape) else Shape(shape))
    missing = [fault for point, fault in wanted.items() if point not in tiles]
    outside, clashes, loose = [], [], []
    # Every contact is judged once, from the cell that has it in direction 0, 1 or 2.
    made = dict.fromkeys(sorted(tiles), 0)
    for point in made:
        tile = tiles[point]
        if point not in wanted and not (keys_outside and tile.is_key):
            outside.append(_fault("outside", point))
        for direction, there in _AHEAD[point]:
            if there in tiles:
                contact = CONTACTS.get(
                    tile.borders[direction] + tiles[there].borders[direction + 3]
                )
                if contact:
                    made[point] += 1
                    made[there] += 1
                elif contact is None:
                    clashes.append(_fault("clash", point, direction))
    for point, count in made.items():
        tile = tiles[point]
        if count < tile.connections or (exact and count > tile.connections and not tile.is_key):
            loose.append(_fault("connections", point))
    return (*missing, *outside, *clashes, *loose)


def hopeless(
    shape: Shape, build: Mapping[Hex, Tile], *, exact: bool, spare_keys: int
) -> tuple[Hex, ...]:
    """The tiles that cannot meet their X number, whatever is laid beside them.

    `spare_keys` is how many Keys may still be hung outside the shape.
    """
    tiles = _by_point(build)
    wanted = _points(shape)
    lost = []
    for cell, tile in pieces_of(build):
        made = inside = beyond = 0
        for direction, border in enumerate("" if tile.is_key else tile.borders):
            if border != WHITE:
                dq, dr = OFFSETS[direction]
                there = cell.q + dq, cell.r + dr
                if there in tiles:
                    made += CONTACTS.get(border + tiles[there].borders[direction - 3], False)
                elif there in wanted:
                    inside += 1
                else:
                    beyond += 1
        # A black border that faces an empty cell of the shape must end up connected.
        least = made + inside
        if least + min(beyond, spare_keys) < tile.connections or (
            exact and least > tile.connections
        ):
            lost.append(cell)
    return tuple(lost)


def _by_point(build: Mapping[Hex, Tile]) -> dict[Point, Tile]:
    tiles = {}
    for cell, tile in pieces_of(build):
        if not isinstance(cell, Hex) or not isinstance(tile, Tile):
            kinds = f"{type(cell).__name__} to {type(tile).__name__}"
            raise TypeError(f"A build maps Hex to Tile, not {kinds}.")
        tiles[cell.q, cell.r] = tile
    return tiles


@lru_cache(maxsize=512)
def _points(shape: Shape) -> dict[Point, Fault]:
    """The shape's cells in order, each with the fault of leaving it empty."""
    return {(cell.q, cell.r): Fault(FaultKind.MISSING, cell) for cell in shape}


@lru_cache(maxsize=1024)
def _fault(kind: str, point: Point, direction: int | None = None) -> Fault:
    return Fault(FaultKind(kind), Hex(*point), direction)


def _ahead(point: Point) -> tuple[tuple[int, Point], ...]:
    q, r = point
    return tuple([(way, (q + dq, r + dr)) for way, (dq, dr) in enumerate(OFFSETS[:3])])


_AHEAD: Final = Memo(_ahead, 1024)
