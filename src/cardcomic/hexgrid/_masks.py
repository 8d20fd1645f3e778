"""A build in progress, which knows at once where a piece can go next.

Each empty cell of the shape keeps a *surround*: an integer with two bits for each direction,
naming the border that faces it from there, and one more bit that says that it touches the build.
A filled cell has `None`.
"""

from functools import lru_cache
from typing import Final

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._build import Build, Pieces
from cardcomic.hexgrid._cells import OFFSETS, ORIGIN, Hex, Point, opposite
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import ANY, CONTACTS, PEG, SOCKET, WHITE, Tile

# An empty neighbour constrains as little as a Key, so both are 0.
_FACING: Final = ANY + WHITE + PEG + SOCKET
_TOUCHED: Final = 1 << 12
_LOW_BITS: Final = 0b010101010101
_MATES: Final = {pair[0]: _FACING.index(pair[1]) for pair in CONTACTS if ANY not in pair}

_Around = tuple[tuple[int, int], ...]


@frozen
class _Site:
    """A shape's cells by number, and for each the (direction, number) of its neighbours."""

    shape: Shape
    points: tuple[Point, ...] = field(eq=False, repr=False)
    around: tuple[_Around, ...] = field(eq=False, repr=False)


def _around(cell: Hex, points: tuple[Point, ...]) -> _Around:
    near = [(other.q, other.r) for other in cell.neighbors()]
    return tuple([(way, points.index(point)) for way, point in enumerate(near) if point in points])


@frozen
class Board:
    """Pieces laid towards a shape, outwards from the origin."""

    site: _Site
    pieces: Pieces
    surrounds: tuple[int | None, ...] = field(eq=False, repr=False)

    @staticmethod
    @lru_cache(maxsize=512)
    def empty(shape: Shape) -> "Board":
        points = tuple([(cell.q, cell.r) for cell in shape])
        site = _Site(shape, points, tuple([_around(cell, points) for cell in shape]))
        return Board(site, (), tuple([_TOUCHED * (cell == ORIGIN) for cell in shape]))

    @staticmethod
    def of(shape: Shape, pieces: Pieces) -> "Board":
        empty = Board.empty(shape)
        surrounds = list(empty.surrounds)
        for cell, tile in pieces:
            _lay(empty.site, surrounds, cell, tile)
        return Board(empty.site, pieces, tuple(surrounds))

    @property
    def shape(self) -> Shape:
        return self.site.shape

    @property
    def build(self) -> Build:
        return Build(self.pieces)

    def with_piece(self, cell: Hex, tile: Tile) -> "Board":
        surrounds = list(self.surrounds)
        _lay(self.site, surrounds, cell, tile)
        return Board(self.site, (*self.pieces, (cell, tile)), tuple(surrounds))

    def openings(self) -> list[tuple[Point, int]]:
        """The cells of the shape where a piece can go next, each with its surround."""
        points, found = self.site.points, []
        for number, surround in enumerate(self.surrounds):
            if surround:
                found.append((points[number], surround))
        return found

    def surround(self, cell: Hex) -> int | None:
        """The surround of one of the `openings`, and `None` for any other cell."""
        try:
            return self.surrounds[self.site.points.index((cell.q, cell.r))] or None
        except ValueError:
            return None

    def rim(self) -> list[tuple[Point, int]]:
        """Every cell where a piece can go next, inside the shape or not, as if nothing faced it."""
        taken = {(cell.q, cell.r) for cell, _ in self.pieces}
        near = {(q + dq, r + dr) for q, r in taken for dq, dr in OFFSETS}
        return [(point, 0) for point in sorted(near - taken) or [(ORIGIN.q, ORIGIN.r)]]

    def touches(self, cell: Hex) -> bool:
        return any(cell.distance(other) == 1 for other, _ in self.pieces)


def _lay(site: _Site, surrounds: list[int | None], cell: Hex, tile: Tile) -> None:
    try:
        number = site.points.index((cell.q, cell.r))
    except ValueError:
        around = _around(cell, site.points)
    else:
        around = site.around[number]
        surrounds[number] = None
    imprints = _imprints(tile.borders)
    for direction, neighbor in around:
        if (surround := surrounds[neighbor]) is not None:
            surrounds[neighbor] = surround | imprints[direction]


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


def _fitting(borders: str) -> Memo[int, bytes]:
    # For each rotation, the one full surround that it fits.
    mates = [
        sum([_MATES[border] << 2 * way for way, border in enumerate(tile.borders)])
        for tile in map(Tile(borders, 0).rotated, range(6))
    ]

    def rotations(surround: int) -> bytes:
        faced = ((surround | surround >> 1) & _LOW_BITS) * 3
        return bytes([k for k in range(6) if not (mates[k] ^ surround) & faced])

    return Memo(rotations, 1024)


# By a card's borders and a surround, the rotations that clash with no neighbour.
# As bytes, they remember their hash.
FITTING: Final = Memo(_fitting, 256)
