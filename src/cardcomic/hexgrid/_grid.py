"""How a board packs a shape's cells into one integer."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.hexgrid._cells import Hex, Point, opposite, points_beside
from cardcomic.hexgrid._masks import FACE_BITS, SIDES, STAMPS
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import Tile

_Around = tuple[tuple[int, int], ...]  # (direction, number) of each neighbour in the shape
_Footprint = tuple[int, int, int]

# One object for each point, in all grids: a table of moves then finds it without comparing.
_POINTS: Final = Memo[Point, Point](lambda point: point, 512)


@frozen(cache_hash=True)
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
    cells: tuple[Hex, ...] = field(eq=False, repr=False)
    points: tuple[Point, ...] = field(eq=False, repr=False)
    numbers: Mapping[Point, int] = field(eq=False, repr=False)
    shifts: tuple[int, ...] = field(eq=False, repr=False)
    footprints: tuple[_Footprint, ...] = field(eq=False, repr=False)
    inward: tuple[int, ...] = field(eq=False, repr=False)
    size: int = field(eq=False, repr=False)
    cell_bits: int = field(eq=False, repr=False)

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
