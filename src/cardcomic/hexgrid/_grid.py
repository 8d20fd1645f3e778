"""How a board packs a shape's cells into one integer."""

from collections.abc import Mapping
from types import MappingProxyType

from attrs import field, frozen

from cardcomic.hexgrid._cells import Hex, Point, points_beside
from cardcomic.hexgrid._masks import FACE_BITS, IMPRINTS, SIDES
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import Tile

_Around = tuple[tuple[int, int], ...]


@frozen(cache_hash=True)
class Grid:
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
    def of(shape: Shape) -> "Grid":
        points, size = tuple([(cell.q, cell.r) for cell in shape]), len(shape)
        numbers = {point: number for number, point in enumerate(points)}
        shifts = tuple([2 * size + 2 * FACE_BITS * number for number in range(size)])
        near = [_around(numbers, point) for point in points]
        return Grid(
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


def _around(numbers: Mapping[Point, int], point: Point) -> _Around:
    near = enumerate(map(numbers.get, points_beside(point)))
    return tuple([(direction, number) for direction, number in near if number is not None])


def _reach(around: _Around) -> int:
    return sum([1 << number for _, number in around])


def _sides(around: _Around) -> int:
    return sum([SIDES[direction] for direction, _ in around])
