"""Cells and directions, in axial coordinates with pointy tops."""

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
