"""Cells, directions and shapes, in axial coordinates with pointy tops."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import index
from typing import Final

from attrs import field, frozen

from cardcomic._numbers import whole

# E, NE, NW, W, SW, SE: anticlockwise on screen.
OFFSETS: Final = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
DIRECTION_NAMES: Final = ("east", "north-east", "north-west", "west", "south-west", "south-east")

# A cell as `(q, r)`, which hashes and compares several times faster than a `Hex`.
Point = tuple[int, int]


@frozen(order=True, repr=False)
class Hex:
    """A cell. `q` grows to the east and `r` to the south-east."""

    q: int = field(converter=whole)
    r: int = field(converter=whole)

    def __add__(self, other: "Hex") -> "Hex":
        if not isinstance(other, Hex):
            return NotImplemented
        return Hex(self.q + other.q, self.r + other.r)

    def __sub__(self, other: "Hex") -> "Hex":
        if not isinstance(other, Hex):
            return NotImplemented
        return Hex(self.q - other.q, self.r - other.r)

    def __repr__(self) -> str:
        return f"Hex({self.q!r}, {self.r!r})"

    def neighbor(self, direction: int) -> "Hex":
        """The next cell in a direction: 0 to 5 are E, NE, NW, W, SW, SE, and others wrap round."""
        dq, dr = OFFSETS[index(direction) % 6]
        return Hex(self.q + dq, self.r + dr)

    def neighbors(self) -> tuple["Hex", ...]:
        """The six cells around this one, by direction."""
        return tuple([Hex(self.q + dq, self.r + dr) for dq, dr in OFFSETS])

    def distance(self, other: "Hex") -> int:
        """The number of steps to another cell."""
        check_cell(other)
        dq, dr = self.q - other.q, self.r - other.r
        return max(abs(dq), abs(dr), abs(dq + dr))

    def rotated(self, k: int) -> "Hex":
        """This cell turned about the origin by `k` sixths, anticlockwise on screen."""
        q, r = self.q, self.r
        for _ in range(index(k) % 6):
            q, r = q + r, -q
        return Hex(q, r)


ORIGIN: Final = Hex(0, 0)
"""The cell `Hex(0, 0)`."""


def check_cell(cell: object) -> None:
    """`Hex` itself checks nothing, since moves build many and `apply` must refuse bad ones."""
    if not isinstance(cell, Hex):
        raise TypeError(f"A cell is a Hex, not {type(cell).__name__}.")
    if not (hasattr(cell.q, "__index__") and hasattr(cell.r, "__index__")):
        raise TypeError(f"A cell's q and r are whole numbers, unlike those of {cell!r}.")


def opposite(direction: int) -> int:
    return (direction + 3) % 6


def points_beside(point: Point) -> list[Point]:
    q, r = point
    return [(q + dq, r + dr) for dq, dr in OFFSETS]


def _cell_set(cells: Iterable[Hex]) -> frozenset[Hex]:
    listed = tuple(cells)
    for cell in listed:
        if not isinstance(cell, Hex):
            raise TypeError(f"A shape is made of Hex cells, not {type(cell).__name__}.")
        check_cell(cell)
    return frozenset(listed)


@frozen(repr=False, cache_hash=True)
class Shape:
    """A set of cells. It has a length, answers `in`, and iterates in sorted order."""

    cells: frozenset[Hex] = field(converter=_cell_set)

    @cached_property
    def _sorted(self) -> tuple[Hex, ...]:
        return tuple(sorted(self.cells))

    @cached_property
    def _points(self) -> dict[Point, None]:
        return dict.fromkeys((cell.q, cell.r) for cell in self._sorted)

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._sorted)

    def __len__(self) -> int:
        return len(self.cells)

    def __contains__(self, cell: object) -> bool:
        return cell in self.cells

    def __repr__(self) -> str:
        return f"Shape({list(self)})"

    @cached_property
    def is_connected(self) -> bool:
        """Whether every cell can be reached from every other without leaving the shape."""
        unreached = set(self.cells)
        edge = [unreached.pop()] if unreached else []
        while edge:
            reached = unreached.intersection(edge.pop().neighbors())
            unreached -= reached
            edge += reached
        return not unreached

    def rotated(self, k: int) -> "Shape":
        """This shape turned about the origin by `k` sixths, anticlockwise on screen."""
        return Shape(cell.rotated(k) for cell in self.cells)

    def canonical(self, mirror: bool = False) -> "Shape":
        """One shape for all that are equal up to shift and rotation, and if asked, mirror."""
        if not self.cells:
            return self
        sides = [[(cell.q, cell.r) for cell in self.cells]]
        if mirror:
            sides.append([(r, q) for q, r in sides[0]])
        poses = []
        for points in sides:
            for _ in range(6):
                points = sorted([(q + r, -q) for q, r in points])
                q0, r0 = points[0]
                poses.append([(q - q0, r - r0) for q, r in points])
        return Shape(Hex(q, r) for q, r in min(poses))
