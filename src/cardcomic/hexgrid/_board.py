"""A build in progress, which knows at once where a piece can go next."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final, NamedTuple, TypeVar

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._build import Build, Pieces
from cardcomic.hexgrid._cells import OFFSETS, ORIGIN, Hex, Point, opposite
from cardcomic.hexgrid._masks import (
    CLASHING,
    FACE_BITS,
    FACES,
    IMPRINTS,
    SIDES,
    SURROUND,
    directions,
)
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import KEY, Tile

T = TypeVar("T")
_Around = tuple[tuple[int, int], ...]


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


@frozen(cache_hash=True)
class Site:
    """A shape's cells, numbered in order, and where a board keeps the bits of each.

    A board's bits are three fields. From the lowest: a bit for each cell that is filled, a bit for
    each cell that a piece may reach, and each cell's surround. Laying a piece only sets bits.

    Attributes:
        numbers: Each cell's number.
        shifts: By number, where the cell's surround begins.
        around: By number, the cell's neighbours in the shape, as (direction, shift).
        marks: By number, the bits that say that the cell is filled and its neighbours in reach.
        inward: By number, the bits of a face that look at those neighbours.
        cell_bits: The mask of the first two fields.
    """

    shape: Shape
    cells: tuple[Hex, ...] = field(eq=False, repr=False)
    points: tuple[Point, ...] = field(eq=False, repr=False)
    numbers: Mapping[Point, int] = field(eq=False, repr=False)
    shifts: tuple[int, ...] = field(eq=False, repr=False)
    around: tuple[_Around, ...] = field(eq=False, repr=False)
    marks: tuple[int, ...] = field(eq=False, repr=False)
    inward: tuple[int, ...] = field(eq=False, repr=False)
    size: int = field(eq=False, repr=False)
    cell_bits: int = field(eq=False, repr=False)

    @staticmethod
    def of(shape: Shape) -> "Site":
        points, size = tuple([(cell.q, cell.r) for cell in shape]), len(shape)
        numbers = {point: number for number, point in enumerate(points)}
        shifts = tuple([2 * size + 2 * FACE_BITS * number for number in range(size)])
        near = [_around(numbers, point) for point in points]
        return Site(
            shape=shape,
            cells=tuple(shape),
            points=points,
            numbers=MappingProxyType(numbers),
            shifts=shifts,
            around=tuple([tuple([(way, shifts[n]) for way, n in each]) for each in near]),
            marks=tuple([1 << n | _reach(each) << size for n, each in enumerate(near)]),
            inward=tuple(map(_sides, near)),
            size=size,
            cell_bits=(1 << 2 * size) - 1,
        )

    def sides_towards(self, point: Point) -> int:
        """`inward` for any cell, also one outside the shape."""
        return _sides(_around(self.numbers, point))

    def laid(self, bits: int, cell: Hex, tile: Tile) -> int:
        """A board's bits with one more piece, in the shape or not."""
        number = self.numbers.get((cell.q, cell.r))
        if number is None:
            near = _around(self.numbers, (cell.q, cell.r))
            bits |= _reach(near) << self.size
            around = tuple([(direction, self.shifts[other]) for direction, other in near])
        else:
            bits |= self.marks[number]
            around = self.around[number]
        imprints = IMPRINTS[tile.borders]
        for direction, shift in around:
            bits |= imprints[direction] << shift
        return bits


class Board(NamedTuple):
    """Pieces laid towards a shape, outwards from the origin. Start with `empty` or `of`.

    It is a tuple because every placement makes one. `site` and `bits` are for `hexgrid` alone.
    """

    site: Site
    pieces: Pieces
    bits: int

    @staticmethod
    def empty(shape: Shape) -> "Board":
        return _empty(shape)

    @staticmethod
    def of(shape: Shape, pieces: Iterable[tuple[Hex, Tile]]) -> "Board":
        site, _, bits = _empty(shape)
        pieces = tuple(pieces)
        for cell, tile in pieces:
            bits = site.laid(bits, cell, tile)
        return _new(Board, (site, pieces, bits))

    def __reduce__(self) -> tuple[object, ...]:
        return Board.of, (self.shape, self.pieces)

    @property
    def shape(self) -> Shape:
        return self.site.shape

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
        return (~self.bits & (1 << self.site.size) - 1).bit_count()

    def with_piece(self, cell: Hex, tile: Tile) -> "Board":
        site, pieces, bits = self.site, self.pieces, self.bits
        return _new(Board, (site, (*pieces, (cell, tile)), site.laid(bits, cell, tile)))

    def with_fitting(self, cell: Hex, tile: Tile) -> "Board | None":
        """`with_piece` for an opening on which the tile clashes with nothing; else `None`.

        The new board holds the shape's own object for the cell.
        """
        # Every move of Assembly comes this way, so it spares itself the calls.
        site, bits, borders = self.site, self.bits, tile.borders
        number = site.numbers.get((cell.q, cell.r))
        cells = bits & site.cell_bits
        if number is None or not (cells >> site.size & ~cells) >> number & 1:
            return None
        if bits >> site.shifts[number] & FACES[borders]:
            return None
        imprints = IMPRINTS[borders]
        for direction, shift in site.around[number]:
            bits |= imprints[direction] << shift
        pieces = (*self.pieces, (site.cells[number], tile))
        return _new(Board, (site, pieces, bits | site.marks[number]))

    def openings(self) -> tuple[int, ...]:
        """The numbers of the empty cells of the shape where a piece can go next."""
        cells = self.bits & self.site.cell_bits
        return _NUMBERS[cells >> self.site.size & ~cells]

    def out_of_reach(self) -> list[Hex]:
        """The empty cells of the shape that no piece touches yet."""
        site, bits = self.site, self.bits
        return [
            cell for n, cell in enumerate(site.cells) if not (bits | bits >> site.size) >> n & 1
        ]

    def fits(self, tile: Tile, moves: Moves[T]) -> list[T]:
        """The move for each opening and rotation in which a tile clashes with nothing."""
        return self.each_fits([(tile, moves)])

    def each_fits(self, tiles: Iterable[tuple[Tile, Moves[T]]]) -> list[T]:
        """`fits` for one tile after another, which is quicker than asking for each."""
        site, bits, openings = self.site, self.bits, []
        cells = bits & site.cell_bits
        for number in _NUMBERS[cells >> site.size & ~cells]:
            openings.append((site.points[number], bits >> site.shifts[number] & CLASHING))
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
        return self.site.numbers.get((cell.q, cell.r)) in self.openings()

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
        site = self.site
        if (number := site.numbers.get(point)) is not None:
            return self.bits >> site.shifts[number] & SURROUND
        return surround_among({(cell.q, cell.r): tile for cell, tile in self.pieces}, point)


@lru_cache(maxsize=512)
def _empty(shape: Shape) -> Board:
    site = Site.of(shape)
    first = site.numbers.get((ORIGIN.q, ORIGIN.r))
    return Board(site=site, pieces=(), bits=0 if first is None else 1 << site.size + first)


def surround_among(tiles: Mapping[Point, Tile], point: Point) -> int:
    (q, r), surround = point, 0
    for direction, (dq, dr) in enumerate(OFFSETS):
        if tile := tiles.get((q + dq, r + dr)):
            surround |= IMPRINTS[tile.borders][direction - 3]
    return surround


def _around(numbers: Mapping[Point, int], point: Point) -> _Around:
    near = enumerate(map(numbers.get, _beside(point)))
    return tuple([(direction, number) for direction, number in near if number is not None])


def _reach(around: _Around) -> int:
    return sum([1 << number for _, number in around])


def _sides(around: _Around) -> int:
    return sum([SIDES[direction] for direction, _ in around])


def _beside(point: Point) -> list[Point]:
    q, r = point
    return [(q + dq, r + dr) for dq, dr in OFFSETS]


def _fitting(borders: str) -> Memo[int, int]:
    tile = Tile(borders, 0)
    faces = [FACES[tile.rotated(k).borders] for k in range(1 if tile.is_key else 6)]
    return Memo(lambda around: sum([1 << k for k, f in enumerate(faces) if not f & around]), 1024)


# `Board(...)` without the step through Python code.
_new: Final = tuple.__new__
# By a set of cells as bits, their numbers.
_NUMBERS: Final = Memo[int, tuple[int, ...]](
    lambda cells: tuple([n for n in range(cells.bit_length()) if cells >> n & 1]), 4096
)
# By a tile's borders and a surround, a bit for each rotation that clashes with no neighbour.
_FITTING: Final = Memo(_fitting, 256)
