"""A build in progress, which knows at once where a piece can go next."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final, NamedTuple, TypeVar

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._build import Build, Pieces
from cardcomic.hexgrid._cells import OFFSETS, ORIGIN, Hex, Point, opposite
from cardcomic.hexgrid._masks import FACE_BITS, FACES, IMPRINTS, SIDES, directions
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import KEY, Tile

T = TypeVar("T")
_Around = tuple[tuple[int, int], ...]

# Two marks above the bits of a surround. With them, the openings are the positive surrounds.
_FIRST: Final = 1 << 2 * FACE_BITS
_FILLED: Final = -2 * _FIRST
# The low half of a surround.
_CLASHING: Final = (1 << FACE_BITS) - 1


class Clash(NamedTuple):
    """A tile's `border` in one direction, and the `other` border that it may not touch."""

    direction: int
    border: str
    other: str


class Moves(Memo[Point, list[tuple[T, ...]]]):
    """Remembers `make(cell, rotation)`: finding a move again is much cheaper than building it.

    For a cell, it has the moves of each set of rotations. A set is written as six bits.
    """

    __slots__ = ()

    def __init__(self, make: Callable[[Hex, int], T]) -> None:
        def on(point: Point) -> list[tuple[T, ...]]:
            cell, sets = Hex(*point), [tuple[T, ...]()]
            for move in [make(cell, rotation) for rotation in range(6)]:
                sets += [(*moves, move) for moves in sets]
            return sets

        super().__init__(on, 128)


@frozen(eq=False)
class Site:
    """A shape's cells, numbered in order, with what each one's place in the shape implies.

    Attributes:
        numbers: Each cell's number.
        around: By number, the cell's neighbours in the shape, as (direction, number).
        inward: By number, the bits of a face that look at those neighbours.
    """

    cells: tuple[Hex, ...]
    points: tuple[Point, ...]
    numbers: Mapping[Point, int]
    around: tuple[_Around, ...]
    inward: tuple[int, ...]

    @staticmethod
    def of(shape: Shape) -> "Site":
        points = tuple([(cell.q, cell.r) for cell in shape])
        numbers = MappingProxyType({point: number for number, point in enumerate(points)})
        around = tuple([_around(numbers, point) for point in points])
        inward = tuple(map(_sides, around))
        return Site(
            cells=tuple(shape), points=points, numbers=numbers, around=around, inward=inward
        )

    def sides_towards(self, point: Point) -> int:
        """`inward` for any cell, also one outside the shape."""
        return _sides(_around(self.numbers, point))

    def lay(self, surrounds: list[int], cell: Hex, tile: Tile) -> None:
        number = self.numbers.get(point := (cell.q, cell.r))
        if number is None:
            around = _around(self.numbers, point)
        else:
            around = self.around[number]
            surrounds[number] |= _FILLED
        imprints = IMPRINTS[tile.borders]
        for direction, neighbor in around:
            surrounds[neighbor] |= imprints[direction]


@frozen
class Board:
    """Pieces laid towards a shape, outwards from the origin. Start with `empty` or `of`."""

    shape: Shape
    pieces: Pieces
    # The rest is for `hexgrid` alone.
    site: Site = field(eq=False, repr=False)
    surrounds: tuple[int, ...] = field(eq=False, repr=False)  # of the shape's cells, in order

    @staticmethod
    @lru_cache(maxsize=512)
    def empty(shape: Shape) -> "Board":
        return Board(
            shape, (), Site.of(shape), tuple([_FIRST * (cell == ORIGIN) for cell in shape])
        )

    @staticmethod
    def of(shape: Shape, pieces: Iterable[tuple[Hex, Tile]]) -> "Board":
        empty, pieces = Board.empty(shape), tuple(pieces)
        surrounds = [*empty.surrounds]
        for cell, tile in pieces:
            empty.site.lay(surrounds, cell, tile)
        return Board(shape, pieces, empty.site, tuple(surrounds))

    def __reduce__(self) -> tuple[object, ...]:
        return Board.of, (self.shape, self.pieces)

    @property
    def build(self) -> Build:
        return Build(self.pieces)

    @property
    def keys(self) -> int:
        """How many Keys are laid."""
        return [tile.borders for _, tile in self.pieces].count(KEY.borders)

    @property
    def holes(self) -> int:
        """How many cells of the shape are empty."""
        return len([surround for surround in self.surrounds if surround >= 0])

    def with_piece(self, cell: Hex, tile: Tile) -> "Board":
        surrounds = [*self.surrounds]
        self.site.lay(surrounds, cell, tile)
        return Board(self.shape, (*self.pieces, (cell, tile)), self.site, tuple(surrounds))

    def with_fitting(self, cell: Hex, tile: Tile) -> "Board | None":
        """`with_piece` for an opening on which the tile clashes with nothing; else `None`.

        The new board holds the shape's own object for the cell.
        """
        site, surrounds = self.site, [*self.surrounds]
        try:
            number = site.numbers[cell.q, cell.r]
        except KeyError:
            return None
        if surrounds[number] <= 0 or FACES[tile.borders] & surrounds[number]:
            return None
        surrounds[number] |= _FILLED
        imprints = IMPRINTS[tile.borders]
        for direction, neighbor in site.around[number]:
            surrounds[neighbor] |= imprints[direction]
        return Board(self.shape, (*self.pieces, (site.cells[number], tile)), site, tuple(surrounds))

    def fits(self, tile: Tile, moves: Moves[T]) -> list[T]:
        """The move for each opening and rotation in which a tile clashes with nothing."""
        return self.each_fits([(tile, moves)])

    def each_fits(self, tiles: Iterable[tuple[Tile, Moves[T]]]) -> list[T]:
        """`fits` for one tile after another, which is quicker than asking for each."""
        points, openings = self.site.points, []
        for number, surround in enumerate(self.surrounds):
            if surround > 0:
                openings.append((points[number], surround & _CLASHING))
        listed: list[T] = []
        for tile, moves in tiles:
            rotations = _FITTING[tile.borders]
            for point, clashing in openings:
                listed += moves[point][rotations[clashing]]
        return listed

    def beside(self, tile: Tile, moves: Moves[T]) -> list[T]:
        """The move for every rotation on every empty cell by the build, in the shape or not."""
        taken = {(cell.q, cell.r) for cell, _ in self.pieces}
        near = {other for point in taken for other in _beside(point)}
        rotations = _FITTING[tile.borders][0]
        points = sorted(near - taken) or [(ORIGIN.q, ORIGIN.r)]
        return [move for point in points for move in moves[point][rotations]]

    def is_opening(self, cell: Hex) -> bool:
        """Whether this is an empty cell of the shape where a piece can go next."""
        number = self.site.numbers.get((cell.q, cell.r))
        return number is not None and self.surrounds[number] > 0

    def touches(self, cell: Hex) -> bool:
        return any(cell.distance(other) == 1 for other, _ in self.pieces)

    def clashes(self, cell: Hex, tile: Tile) -> tuple[Clash, ...]:
        """Where a tile, already turned, would clash with the pieces beside a cell."""
        clashing = FACES[tile.borders] & self.surround_at((cell.q, cell.r))
        if not clashing:
            return ()
        build = self.build
        return tuple(
            [
                Clash(way, tile.borders[way], build[cell.neighbor(way)].borders[opposite(way)])
                for way in directions(clashing)
            ]
        )

    def surround_at(self, point: Point) -> int:
        number = self.site.numbers.get(point)
        if number is not None:
            return self.surrounds[number]
        return surround_among({(cell.q, cell.r): tile for cell, tile in self.pieces}, point)


def surround_among(tiles: Mapping[Point, Tile], point: Point) -> int:
    near = enumerate([tiles.get(other) for other in _beside(point)])
    return sum([IMPRINTS[tile.borders][opposite(way)] for way, tile in near if tile])


def _around(numbers: Mapping[Point, int], point: Point) -> _Around:
    near = enumerate(map(numbers.get, _beside(point)))
    return tuple([(direction, number) for direction, number in near if number is not None])


def _sides(around: _Around) -> int:
    return sum([SIDES[direction] for direction, _ in around])


def _beside(point: Point) -> list[Point]:
    q, r = point
    return [(q + dq, r + dr) for dq, dr in OFFSETS]


def _fitting(borders: str) -> Memo[int, int]:
    tile = Tile(borders, 0)
    faces = [FACES[tile.rotated(k).borders] for k in range(1 if tile.is_key else 6)]
    return Memo(lambda around: sum([1 << k for k, f in enumerate(faces) if not f & around]), 1024)


# By a tile's borders and a surround, a bit for each rotation that clashes with no neighbour.
_FITTING: Final = Memo(_fitting, 256)
