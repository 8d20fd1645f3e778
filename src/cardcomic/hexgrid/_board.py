"""Pieces on the table: a plain `Build`, and a `Board`, which knows where the next one can go."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final, NamedTuple, TypeAlias, TypeVar

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._cells import ORIGIN, Hex, Point, Shape, opposite, points_beside
from cardcomic.hexgrid._tiles import (
    CLASHING,
    FACE_BITS,
    FACES,
    KEY,
    SIDES,
    STAMPS,
    SURROUND,
    Tile,
    directions,
    surround_among,
)

T = TypeVar("T")

Pieces: TypeAlias = tuple[tuple[Hex, Tile], ...]


def pieces_of(build: Mapping[Hex, Tile] | Iterable[tuple[Hex, Tile]]) -> Pieces:
    """`build.items()`, without hashing any cell."""
    if type(build) is tuple:
        return build
    if isinstance(build, Build):
        return build._pieces
    return tuple(build.items() if isinstance(build, Mapping) else build)


class _Cached:
    """Room for what a build works out. `cached_property` would slow all its other attributes."""

    __slots__ = ("_lookup",)
    _lookup: dict[Hex, Tile]


@frozen(eq=False, repr=False, weakref_slot=False)
class Build(_Cached, Mapping[Hex, Tile]):
    """A frozen, hashable `{Hex: Tile}`, in the order of placing. It equals the same `dict`."""

    _pieces: Pieces = field(default=(), converter=pieces_of)

    def _by_cell(self) -> dict[Hex, Tile]:
        if not hasattr(self, "_lookup"):
            object.__setattr__(self, "_lookup", dict(self._pieces))
        return self._lookup

    def _surrounds(self) -> dict[Point, tuple[Tile, int]]:
        """Each piece, with the surround of its cell."""
        tiles = {(cell.q, cell.r): tile for cell, tile in self._pieces}
        return {point: (tile, surround_among(tiles, point)) for point, tile in tiles.items()}

    def __getitem__(self, cell: Hex) -> Tile:
        return self._by_cell()[cell]

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._by_cell())

    def __len__(self) -> int:
        return len(self._by_cell())

    def __hash__(self) -> int:
        return hash(frozenset(self._by_cell().items()))

    def __repr__(self) -> str:
        return f"Build({self._by_cell()})"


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


@frozen(eq=False, repr=False, weakref_slot=False)
class Board(Build):
    """A build that grows towards a shape, outwards from the origin. Get one from `of`.

    It keeps, as the bits of one integer, where a piece may go next and what it would meet there.
    """

    _grid: "Grid"
    _pieces: Pieces
    _bits: int

    @staticmethod
    def of(shape: Shape, build: Mapping[Hex, Tile] | Iterable[tuple[Hex, Tile]] = ()) -> "Board":
        if type(build) is Board and build.shape is shape:
            return build
        board = _empty(shape)
        if not build:
            return board
        grid, pieces, bits = board._grid, pieces_of(build), board._bits
        for cell, tile in pieces:
            bits = grid.laid(bits, cell, tile)
        return Board(grid, pieces, bits)

    def __reduce__(self) -> tuple[object, ...]:
        return Board.of, (self.shape, self._pieces)

    def __bool__(self) -> bool:
        return bool(self._pieces)

    @property
    def shape(self) -> Shape:
        return self._grid.shape

    @property
    def plain(self) -> Build:
        """The pieces alone."""
        return Build(self._pieces)

    @property
    def newest(self) -> Hex:
        """The cell of the piece that was laid last."""
        return self._pieces[-1][0]

    @property
    def keys_laid(self) -> int:
        return [tile.borders for _, tile in self._pieces].count(KEY.borders)

    @property
    def holes(self) -> int:
        """How many cells of the shape are empty."""
        return (~self._bits & (1 << self._grid.size) - 1).bit_count()

    def with_piece(self, cell: Hex, tile: Tile) -> "Board":
        grid = self._grid
        return Board(grid, (*self._pieces, (cell, tile)), grid.laid(self._bits, cell, tile))

    def with_fitting(self, cell: Hex, tile: Tile) -> "Board | None":
        """`with_piece` for an opening on which the tile clashes with nothing; else `None`.

        The new board holds the shape's own object for the cell.
        """
        grid, bits = self._grid, self._bits
        number = grid.numbers.get((cell.q, cell.r))
        if number not in self._openings() or bits >> grid.shifts[number] & FACES[tile.borders]:
            return None
        return self.with_piece(grid.cells[number], tile)

    def fits(self, tiles: Iterable[tuple[Tile, Moves[T]]]) -> list[T]:
        """Each tile's move for every opening and rotation in which it clashes with nothing."""
        grid, bits, openings = self._grid, self._bits, []
        for number in self._openings():
            clashing = bits >> grid.shifts[number] & CLASHING
            openings.append((grid.points[number], clashing & 511, clashing >> 9))
        listed: list[T] = []
        for tile, moves in tiles:
            by_low, by_high = _FITTING[tile.borders]
            for point, low, high in openings:
                listed += moves[point][by_low[low] & by_high[high]]
        return listed

    def beside(self, tiles: Iterable[tuple[Tile, Moves[T]]]) -> list[T]:
        """Likewise for every rotation on every empty cell by the build, in the shape or not."""
        taken = {(cell.q, cell.r) for cell, _ in self._pieces}
        near = {other for point in taken for other in points_beside(point)}
        points = sorted(near - taken) or [(ORIGIN.q, ORIGIN.r)]
        listed: list[T] = []
        for tile, moves in tiles:
            every_rotation = _FITTING[tile.borders][0][0]
            for point in points:
                listed += moves[point][every_rotation]
        return listed

    def is_opening(self, cell: Hex) -> bool:
        """Whether this is an empty cell of the shape where a piece can go next."""
        return self._grid.numbers.get((cell.q, cell.r)) in self._openings()

    def out_of_reach(self) -> list[Hex]:
        """The empty cells of the shape that no piece touches yet."""
        reached = self._bits | self._bits >> self._grid.size
        return [cell for n, cell in enumerate(self._grid.cells) if not reached >> n & 1]

    def touches(self, cell: Hex) -> bool:
        return any(cell.distance(other) == 1 for other, _ in self._pieces)

    def clashes(self, cell: Hex, tile: Tile) -> tuple[Clash, ...]:
        """Where a tile, already turned, would clash with the pieces beside a cell."""
        clashing = FACES[tile.borders] & self._surround_at((cell.q, cell.r))
        return tuple(
            Clash(way, tile.borders[way], self[cell.neighbor(way)].borders[opposite(way)])
            for way in directions(clashing)
        )

    def _openings(self) -> tuple[int, ...]:
        """The numbers of the empty cells of the shape where a piece can go next."""
        cells = self._bits & self._grid.cell_bits
        return _NUMBERS[cells >> self._grid.size & ~cells]

    def _surround_at(self, point: Point) -> int:
        if (number := self._grid.numbers.get(point)) is not None:
            return self._bits >> self._grid.shifts[number] & SURROUND
        return surround_among({(cell.q, cell.r): tile for cell, tile in self._pieces}, point)

    def _surrounds(self) -> dict[Point, tuple[Tile, int]]:
        surrounds = {}
        for cell, tile in self._pieces:
            point = cell.q, cell.r
            surrounds[point] = tile, self._surround_at(point)
        return surrounds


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


# By a set of cells as bits, their numbers.
_NUMBERS: Final = Memo[int, tuple[int, ...]](
    lambda cells: tuple([n for n in range(cells.bit_length()) if cells >> n & 1]), 4096
)
# By a tile's borders, a table for the low nine and one for the high nine of a surround's clashing
# bits. Each has a bit for every rotation that those leave clear. They fit in the CPU's cache.
_FITTING: Final = Memo(_fitting, 256)


# How a board packs a shape's cells into one integer

_Around = tuple[tuple[int, int], ...]  # (direction, number) of each neighbour in the shape
_Footprint = tuple[int, int, int]

# One object for each point, in all grids: a table of moves then finds it without comparing.
_POINTS: Final = Memo[Point, Point](lambda point: point, 512)


@frozen(eq=False, repr=False)
class Grid:
    """A shape's cells, numbered in order, and where a board keeps the bits of each.

    A board's bits are three fields. From the lowest: a bit for each cell that is filled, a bit for
    each cell that a piece may reach, and each cell's surround. Laying a piece only sets bits.

    Attributes:
        numbers: Each cell's number.
        shifts: By number, where the cell's surround begins.
        footprints: By number, the bits that a piece on the cell sets.
        inward: By number, the bits of a face that look at the cell's neighbours in the shape.
        cell_bits: The mask of the first two fields.
    """

    shape: Shape
    cells: tuple[Hex, ...]
    points: tuple[Point, ...]
    numbers: Mapping[Point, int]
    shifts: tuple[int, ...]
    footprints: tuple[_Footprint, ...]
    inward: tuple[int, ...]
    size: int
    cell_bits: int

    @staticmethod
    def of(shape: Shape) -> "Grid":
        points, size = tuple([_POINTS[cell.q, cell.r] for cell in shape]), len(shape)
        numbers = {point: number for number, point in enumerate(points)}
        shifts = tuple([2 * size + 2 * FACE_BITS * number for number in range(size)])
        near = [_around(numbers, point) for point in points]
        return Grid(
            shape=shape,
            cells=tuple(shape),
            points=points,
            numbers=MappingProxyType(numbers),
            shifts=shifts,
            footprints=tuple([_footprint(1 << n, each, shifts) for n, each in enumerate(near)]),
            inward=tuple(map(_sides, near)),
            size=size,
            cell_bits=(1 << 2 * size) - 1,
        )

    def sides_towards(self, point: Point) -> int:
        """`inward` for any cell, also one outside the shape."""
        return _sides(_around(self.numbers, point))

    def laid(self, bits: int, cell: Hex, tile: Tile) -> int:
        """A board's bits with one more piece, in the shape or not."""
        point = cell.q, cell.r
        if (number := self.numbers.get(point)) is not None:
            marks, spread, facing = self.footprints[number]
        else:
            marks, spread, facing = _footprint(0, _around(self.numbers, point), self.shifts)
        return bits | marks | STAMPS[tile.borders] * spread & facing


def _around(numbers: Mapping[Point, int], point: Point) -> _Around:
    near = enumerate(map(numbers.get, points_beside(point)))
    return tuple([(direction, number) for direction, number in near if number is not None])


def _footprint(filled: int, around: _Around, shifts: tuple[int, ...]) -> _Footprint:
    """Three numbers that lay any tile on one cell.

    `marks` says that the cell is filled and its neighbours are in reach. Multiplying a tile's stamp
    by `spread` copies it into each neighbour's surround, and `facing` keeps the side that it meets.
    """
    marks, spread, facing = filled, 0, 0
    for direction, number in around:
        side = SIDES[opposite(direction)]
        marks |= 1 << len(shifts) + number
        spread |= 1 << shifts[number]
        facing |= (side | side << FACE_BITS) << shifts[number]
    return marks, spread, facing


def _sides(around: _Around) -> int:
    return sum([SIDES[direction] for direction, _ in around])
