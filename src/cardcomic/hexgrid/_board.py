"""A build in progress, with the tables that say quickly what fits where.

Each empty cell of the shape keeps a *surround*: an integer with two bits for each direction,
naming the border that faces it from there, and one more bit that says that it touches the build.
"""

from functools import lru_cache
from typing import Final

from attrs import field, frozen

from cardcomic.hexgrid._build import Build, Pieces
from cardcomic.hexgrid._cells import ORIGIN, Hex, opposite
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import ANY, CONTACTS, PEG, SOCKET, WHITE, Tile

# An empty neighbour constrains as little as a Key, so both are 0.
_FACING: Final = ANY + WHITE + PEG + SOCKET
_TOUCHED: Final = 1 << 12
# All bits set, so that a new neighbour changes nothing.
_FILLED: Final = -1

ALL_ROTATIONS: Final = (0, 1, 2, 3, 4, 5)

_Around = tuple[tuple[int, int], ...]


class _Site:
    """A shape's cells by number, and for each the (direction, number) of its neighbours."""

    __slots__ = ("around", "cells", "numbers")

    def __init__(self, shape: Shape) -> None:
        self.cells = tuple(shape)
        self.numbers = {(cell.q, cell.r): number for number, cell in enumerate(self.cells)}
        self.around = [self.neighbors(cell) for cell in self.cells]

    def neighbors(self, cell: Hex) -> _Around:
        found = [self.numbers.get((other.q, other.r)) for other in cell.neighbors()]
        return tuple([(way, number) for way, number in enumerate(found) if number is not None])


_site = lru_cache(maxsize=512)(_Site)


@frozen
class Board:
    """Pieces laid towards a shape, outwards from the origin."""

    shape: Shape
    pieces: Pieces
    _surrounds: tuple[int, ...] = field(eq=False, repr=False)

    @staticmethod
    @lru_cache(maxsize=512)
    def empty(shape: Shape) -> "Board":
        return Board(shape, (), tuple([_TOUCHED * (cell == ORIGIN) for cell in shape]))

    @staticmethod
    def of(shape: Shape, pieces: Pieces) -> "Board":
        board = Board.empty(shape)
        for cell, tile in pieces:
            board = board.with_piece(cell, tile)
        return board

    @property
    def build(self) -> Build:
        return Build(self.pieces)

    def with_piece(self, cell: Hex, tile: Tile) -> "Board":
        site = _site(self.shape)
        surrounds = list(self._surrounds)
        number = site.numbers.get((cell.q, cell.r))
        if number is None:
            around = site.neighbors(cell)
        else:
            around = site.around[number]
            surrounds[number] = _FILLED
        imprints = _imprints(tile.borders)
        for direction, neighbor in around:
            surrounds[neighbor] |= imprints[direction]
        return Board(self.shape, (*self.pieces, (cell, tile)), tuple(surrounds))

    def openings(self) -> list[tuple[Hex, int]]:
        """The cells of the shape where a piece can go next, each with its surround."""
        cells = _site(self.shape).cells
        return [(cells[n], surround) for n, surround in enumerate(self._surrounds) if surround > 0]

    def surround(self, cell: Hex) -> int | None:
        """The surround of one of the `openings`, and `None` for any other cell."""
        number = _site(self.shape).numbers.get((cell.q, cell.r))
        return None if number is None or self._surrounds[number] <= 0 else self._surrounds[number]

    def rim(self) -> list[Hex]:
        """Every cell where a piece can go next, inside the shape or not."""
        if not self.pieces:
            return [ORIGIN]
        taken = {cell for cell, _ in self.pieces}
        return sorted({other for cell in taken for other in cell.neighbors()} - taken)


@lru_cache(maxsize=1024)
def _imprints(borders: str) -> tuple[int, ...]:
    """What a tile adds to the surround of its neighbour in each direction."""
    return tuple(
        [
            _TOUCHED | _FACING.index(border) << 2 * opposite(way)
            for way, border in enumerate(borders)
        ]
    )


def clashes(borders: str, surround: int) -> list[tuple[int, str]]:
    """The directions in which these borders clash, each with the border that they meet."""
    facing = [_FACING[surround >> 2 * way & 3] for way in range(6)]
    return [(way, facing[way]) for way in range(6) if borders[way] + facing[way] not in CONTACTS]


@lru_cache(maxsize=16384)
def fitting_rotations(borders: str, surround: int) -> tuple[int, ...]:
    """The rotations in which a tile with these borders clashes with no neighbour."""
    tile = Tile(borders, 0)
    return tuple([k for k in ALL_ROTATIONS if not clashes(tile.rotated(k).borders, surround)])
