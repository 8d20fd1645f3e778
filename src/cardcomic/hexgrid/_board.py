"""Pieces on the table: a plain `Build`, and a `Board`, which knows where the next one can go."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Final, TypeAlias, TypeVar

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

    def __bool__(self) -> bool:
        return bool(self._pieces)

    def __hash__(self) -> int:
        return hash(frozenset(self._by_cell().items()))

    def __repr__(self) -> str:
        return f"Build({self._by_cell()})"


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


@frozen(eq=False, kw_only=True)
class Site:
    """Where a board keeps the bits of one cell, and what a piece on that cell does to them.

    A board's bits are three fields. From the lowest: a bit for each cell that is filled, a bit for
    each cell that a piece may reach, and each cell's surround. Laying a piece only sets bits.

    Attributes:
        filled: The cell's bit in the first field; 0 outside the shape, like the next two.
        reached: Its bit in the second.
        shift: Where its surround begins.
        inward: The bits of a face that look at its neighbours in the shape.
        marks: Says that the cell is filled, and that those neighbours are in reach.
        spread: Multiplying a tile's stamp by this copies it into each neighbour's surround.
        facing: Of each such copy, the side that the neighbour meets.
    """

    cell: Hex
    point: Point
    filled: int
    reached: int
    shift: int
    inward: int
    marks: int
    spread: int
    facing: int

    @staticmethod
    def of(cell: Hex, numbers: Mapping[Point, int]) -> "Site":
        """`numbers` counts the cells of the shape."""
        point, size = _POINTS[cell.q, cell.r], len(numbers)
        inward = marks = spread = facing = filled = shift = 0
        for direction, number in enumerate(map(numbers.get, points_beside(point))):
            if number is not None:
                side, there = SIDES[opposite(direction)], 2 * (size + FACE_BITS * number)
                inward |= SIDES[direction]
                marks |= 1 << size + number
                spread |= 1 << there
                facing |= (side | side << FACE_BITS) << there
        if point in numbers:
            filled, shift = 1 << numbers[point], 2 * (size + FACE_BITS * numbers[point])
        return Site(
            cell=cell,
            point=point,
            filled=filled,
            reached=filled << size,
            shift=shift,
            inward=inward,
            marks=marks | filled,
            spread=spread,
            facing=facing,
        )


@frozen(eq=False, kw_only=True)
class Grid:
    """A shape's sites, in its order. `cell_bits` is the mask of a board's first two fields."""

    shape: Shape
    numbers: Mapping[Point, int]
    sites: tuple[Site, ...]
    size: int
    cell_bits: int

    def site(self, cell: Hex) -> Site:
        """The site of any cell, also one outside the shape."""
        number = self.numbers.get((cell.q, cell.r))
        return Site.of(cell, self.numbers) if number is None else self.sites[number]


@frozen(eq=False, repr=False, init=False, kw_only=True, weakref_slot=False)
class Board(Build):
    """A build that grows towards a shape, outwards from the origin. Get one from `of`.

    It keeps, as the bits of one integer, where a piece may go next and what it would meet there.
    """

    _grid: Grid
    _bits: int
    # Each empty cell of the shape where a piece can go next, with the low nine and the high nine
    # of the bits that would clash there.
    _openings: tuple[tuple[Point, int, int], ...]

    @staticmethod
    def of(shape: Shape, build: Mapping[Hex, Tile] | Iterable[tuple[Hex, Tile]] = ()) -> "Board":
        if type(build) is Board and build._grid.shape is shape:
            return build
        empty, pieces = _empty(shape), pieces_of(build)
        if not pieces:
            return empty
        grid, bits = empty._grid, empty._bits
        for cell, tile in pieces:
            site = grid.site(cell)
            bits |= site.marks | STAMPS[tile.borders] * site.spread & site.facing
        return _board(grid, pieces, bits)

    def __reduce__(self) -> tuple[object, ...]:
        return Board.of, (self.shape, self._pieces)

    @property
    def shape(self) -> Shape:
        return self._grid.shape

    @property
    def plain(self) -> Build:
        """The pieces alone."""
        build = _new(Build)
        _set_pieces(build, self._pieces)
        return build

    @property
    def keys_laid(self) -> int:
        return [tile.borders for _, tile in self._pieces].count(KEY.borders)

    @property
    def holes(self) -> int:
        """How many cells of the shape are empty."""
        return (~self._bits & (1 << self._grid.size) - 1).bit_count()

    def with_piece(self, cell: Hex, tile: Tile) -> "Board":
        site = self._grid.site(cell)
        bits = self._bits | site.marks | STAMPS[tile.borders] * site.spread & site.facing
        return _board(self._grid, (*self._pieces, (cell, tile)), bits)

    def with_fitting(self, cell: Hex, tile: Tile) -> "Board | None":
        """`with_piece` for an opening on which the tile clashes with nothing; else `None`.

        The new board holds the shape's own object for the cell.
        """
        grid, bits = self._grid, self._bits
        try:
            site = grid.sites[grid.numbers[cell.q, cell.r]]
        except KeyError:
            return None
        if (
            bits & site.filled
            or not bits & site.reached
            or bits >> site.shift & FACES[tile.borders]
        ):
            return None
        bits |= site.marks | STAMPS[tile.borders] * site.spread & site.facing
        return _board(grid, (*self._pieces, (site.cell, tile)), bits)

    def fits(self, tiles: Iterable[tuple[Tile, Moves[T]]]) -> list[T]:
        """Each tile's move for every opening and rotation in which it clashes with nothing."""
        listed: list[T] = []
        for tile, moves in tiles:
            by_low, by_high = _FITTING[tile.borders]
            for point, low, high in self._openings:
                if rotations := by_low[low] & by_high[high]:
                    listed += moves[point][rotations]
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
        return any(point == (cell.q, cell.r) for point, _, _ in self._openings)

    def out_of_reach(self) -> list[Hex]:
        """The empty cells of the shape that no piece touches yet."""
        return [it.cell for it in self._grid.sites if not self._bits & (it.filled | it.reached)]

    def touches(self, cell: Hex) -> bool:
        return any(cell.distance(other) == 1 for other, _ in self._pieces)

    def clashes(self, cell: Hex, tile: Tile) -> list[tuple[int, str, str]]:
        """Each direction in which a tile on a cell would clash, with its border and the other."""
        return [
            (way, tile.borders[way], self[cell.neighbor(way)].borders[opposite(way)])
            for way in directions(FACES[tile.borders] & self._surround(self._grid.site(cell)))
        ]

    def _surround(self, site: Site) -> int:
        if site.filled:
            return self._bits >> site.shift & SURROUND
        return surround_among({(cell.q, cell.r): tile for cell, tile in self._pieces}, site.point)

    def _surrounds(self) -> dict[Point, tuple[Tile, int]]:
        bits, numbers, sites, surrounds = self._bits, self._grid.numbers, self._grid.sites, {}
        try:
            for cell, tile in self._pieces:
                site = sites[numbers[cell.q, cell.r]]
                surrounds[site.point] = tile, bits >> site.shift & SURROUND
        except KeyError:  # The bits say nothing of a cell outside the shape.
            return Build._surrounds(self)
        return surrounds


# Every placement makes a board, and filling its slots takes half as long as a frozen `__init__`.
_new: Final = object.__new__
_set_pieces: Final = vars(Build)["_pieces"].__set__
_set_grid: Final = vars(Board)["_grid"].__set__
_set_openings: Final = vars(Board)["_openings"].__set__
_set_bits: Final = vars(Board)["_bits"].__set__


def _board(grid: Grid, pieces: Pieces, bits: int) -> Board:
    cells, openings = bits & grid.cell_bits, []
    for number in _NUMBERS[cells >> grid.size & ~cells]:
        site = grid.sites[number]
        clashing = bits >> site.shift & CLASHING
        openings.append((site.point, clashing & 511, clashing >> 9))
    board = _new(Board)
    _set_openings(board, tuple(openings))
    _set_pieces(board, pieces)
    _set_grid(board, grid)
    _set_bits(board, bits)
    return board


@lru_cache(maxsize=512)
def _empty(shape: Shape) -> Board:
    numbers = {(cell.q, cell.r): number for number, cell in enumerate(shape)}
    grid = Grid(
        shape=shape,
        numbers=MappingProxyType(numbers),
        sites=tuple(Site.of(cell, numbers) for cell in shape),
        size=len(shape),
        cell_bits=(1 << 2 * len(shape)) - 1,
    )
    return _board(grid, pieces=(), bits=grid.site(ORIGIN).reached)


def _fitting(borders: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    tile = Tile(borders, 0)
    faces = [FACES[tile.rotated(k).borders] for k in range(1 if tile.is_key else 6)]

    def table(places: range) -> tuple[int, ...]:
        rotations = [(1 << len(faces)) - 1]
        for place in places:
            clear = sum([1 << k for k, face in enumerate(faces) if not face >> place & 1])
            rotations += [some & clear for some in rotations]
        return tuple(rotations)

    return table(range(9)), table(range(9, FACE_BITS))


# By a set of cells as bits, their numbers.
_NUMBERS: Final = Memo[int, tuple[int, ...]](
    lambda cells: tuple([n for n in range(cells.bit_length()) if cells >> n & 1]), 4096
)
# By a tile's borders, a table for the low nine and one for the high nine of a surround's clashing
# bits. Each has a bit for every rotation that those leave clear.
_FITTING: Final = Memo(_fitting, 256)
# One object for each point, in all grids: a table of moves then finds it without comparing.
_POINTS: Final = Memo[Point, Point](lambda point: point, 512)
