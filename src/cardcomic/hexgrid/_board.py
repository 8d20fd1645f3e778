"""A build in progress, which knows at once where a piece can go next."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Final, NamedTuple, TypeVar

from cardcomic._memo import Memo
from cardcomic.hexgrid._build import Build, Pieces
from cardcomic.hexgrid._cells import ORIGIN, Hex, Point, opposite, points_beside
from cardcomic.hexgrid._grid import Grid
from cardcomic.hexgrid._masks import (
    CLASHING,
    FACE_BITS,
    FACES,
    STAMPS,
    SURROUND,
    directions,
    surround_among,
)
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import KEY, Tile

T = TypeVar("T")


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


class Board(NamedTuple):
    """Pieces laid towards a shape, outwards from the origin. Start with `empty` or `of`.

    It is a tuple because every placement makes one. `grid` and `bits` are for `hexgrid` alone.
    """

    grid: Grid
    pieces: Pieces
    bits: int

    @staticmethod
    def empty(shape: Shape) -> "Board":
        return _empty(shape)

    @staticmethod
    def of(shape: Shape, pieces: Iterable[tuple[Hex, Tile]]) -> "Board":
        grid, _, bits = _empty(shape)
        pieces = tuple(pieces)
        for cell, tile in pieces:
            bits = grid.laid(bits, cell, tile)
        return _new(Board, (grid, pieces, bits))

    def __reduce__(self) -> tuple[object, ...]:
        return Board.of, (self.shape, self.pieces)

    @property
    def shape(self) -> Shape:
        return self.grid.shape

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
        return (~self.bits & (1 << self.grid.size) - 1).bit_count()

    def with_piece(self, cell: Hex, tile: Tile) -> "Board":
        grid, pieces, bits = self.grid, self.pieces, self.bits
        return _new(Board, (grid, (*pieces, (cell, tile)), grid.laid(bits, cell, tile)))

    def with_fitting(self, cell: Hex, tile: Tile) -> "Board | None":
        """`with_piece` for an opening on which the tile clashes with nothing; else `None`.

        The new board holds the shape's own object for the cell.
        """
        # `is_opening`, `clashes` and `with_piece` are written out here, since every move asks.
        grid, bits, borders = self.grid, self.bits, tile.borders
        try:
            number = grid.numbers[cell.q, cell.r]
        except KeyError:
            return None
        cells = bits & grid.cell_bits
        if not (cells >> grid.size & ~cells) >> number & 1:
            return None
        if bits >> grid.shifts[number] & FACES[borders]:
            return None
        marks, spread, facing = grid.footprints[number]
        pieces = (*self.pieces, (grid.cells[number], tile))
        return _new(Board, (grid, pieces, bits | marks | STAMPS[borders] * spread & facing))

    def openings(self) -> tuple[int, ...]:
        """The numbers of the empty cells of the shape where a piece can go next."""
        cells = self.bits & self.grid.cell_bits
        return _NUMBERS[cells >> self.grid.size & ~cells]

    def out_of_reach(self) -> list[Hex]:
        """The empty cells of the shape that no piece touches yet."""
        grid, bits = self.grid, self.bits
        return [
            cell for n, cell in enumerate(grid.cells) if not (bits | bits >> grid.size) >> n & 1
        ]

    def fits(self, tile: Tile, moves: Moves[T]) -> list[T]:
        """The move for each opening and rotation in which a tile clashes with nothing."""
        return self.each_fits([(tile, moves)])

    def each_fits(self, tiles: Iterable[tuple[Tile, Moves[T]]]) -> list[T]:
        """`fits` for one tile after another, which is quicker than asking for each."""
        grid, bits, openings = self.grid, self.bits, []
        cells = bits & grid.cell_bits
        for number in _NUMBERS[cells >> grid.size & ~cells]:
            clashing = bits >> grid.shifts[number] & CLASHING
            openings.append((grid.points[number], clashing & 511, clashing >> 9))
        listed: list[T] = []
        for tile, moves in tiles:
            by_low, by_high = _FITTING[tile.borders]
            for point, low, high in openings:
                listed += moves[point][by_low[low] & by_high[high]]
        return listed

    def beside(self, tile: Tile, moves: Moves[T]) -> list[T]:
        """The move for every rotation on every empty cell by the build, in the shape or not."""
        taken = {(cell.q, cell.r) for cell, _ in self.pieces}
        near = {other for point in taken for other in points_beside(point)}
        rotations = _FITTING[tile.borders][0][0]
        points = sorted(near - taken) or [(ORIGIN.q, ORIGIN.r)]
        return [move for point in points for move in moves[point][rotations]]

    def is_opening(self, cell: Hex) -> bool:
        """Whether this is an empty cell of the shape where a piece can go next."""
        return self.grid.numbers.get((cell.q, cell.r)) in self.openings()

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
        grid = self.grid
        if (number := grid.numbers.get(point)) is not None:
            return self.bits >> grid.shifts[number] & SURROUND
        return surround_among({(cell.q, cell.r): tile for cell, tile in self.pieces}, point)


@lru_cache(maxsize=512)
def _empty(shape: Shape) -> Board:
    grid = Grid.of(shape)
    first = grid.numbers.get((ORIGIN.q, ORIGIN.r))
    return Board(grid=grid, pieces=(), bits=0 if first is None else 1 << grid.size + first)


def _fitting(borders: str) -> tuple[bytes, bytes]:
    tile = Tile(borders, 0)
    faces = [FACES[tile.rotated(k).borders] for k in range(1 if tile.is_key else 6)]

    def table(places: range) -> bytes:
        rotations = [(1 << len(faces)) - 1]
        for place in places:
            clear = sum([1 << k for k, face in enumerate(faces) if not face >> place & 1])
            rotations += [some & clear for some in rotations]
        return bytes(rotations)

    return table(range(9)), table(range(9, FACE_BITS))


# `Board(...)` without the step through Python code.
_new: Final = tuple.__new__
# By a set of cells as bits, their numbers.
_NUMBERS: Final = Memo[int, tuple[int, ...]](
    lambda cells: tuple([n for n in range(cells.bit_length()) if cells >> n & 1]), 4096
)
# By a tile's borders, a table for the low nine and one for the high nine of a surround's clashing
# bits. Each has a bit for every rotation that those leave clear. They fit in the CPU's cache.
_FITTING: Final = Memo(_fitting, 256)
