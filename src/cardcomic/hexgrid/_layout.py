"""Cells as pixels, for frontends."""

import math
from operator import index
from typing import Final

from attrs import field, frozen

from cardcomic.hexgrid._cells import Hex, check_cell

_ROOT_3: Final = math.sqrt(3)
# Corner d is where border d begins, going anticlockwise on screen.
_CORNERS: Final = (
    (_ROOT_3 / 2, 0.5),
    (_ROOT_3 / 2, -0.5),
    (0.0, -1.0),
    (-_ROOT_3 / 2, -0.5),
    (-_ROOT_3 / 2, 0.5),
    (0.0, 1.0),
)


def _is_finite(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _point(origin: tuple[float, float]) -> tuple[float, float]:
    if not (isinstance(origin, tuple | list) and len(origin) == 2 and all(map(_is_finite, origin))):
        raise ValueError(f"A layout's origin is two finite numbers, (x, y), not {origin!r}.")
    return origin[0], origin[1]


@frozen
class Layout:
    """Where cells lie on a screen, on which x grows to the right and y downwards.

    Attributes:
        size: The distance from a cell's centre to its corners, which is a border's length too.
        origin: The centre of `Hex(0, 0)`, as `(x, y)`.
    """

    size: float
    origin: tuple[float, float] = field(default=(0.0, 0.0), converter=_point, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not _is_finite(self.size) or self.size <= 0:
            raise ValueError(f"A layout's size is a finite number above 0, not {self.size!r}.")

    def center(self, cell: Hex) -> tuple[float, float]:
        """The centre of a cell, as `(x, y)`."""
        check_cell(cell)
        x, y = self.origin
        return x + self.size * _ROOT_3 * (cell.q + cell.r / 2), y + self.size * 1.5 * cell.r

    def corners(self, cell: Hex) -> tuple[tuple[float, float], ...]:
        """A cell's six corners, anticlockwise on screen from the foot of its east border."""
        x, y = self.center(cell)
        return tuple([(x + self.size * dx, y + self.size * dy) for dx, dy in _CORNERS])

    def border(self, cell: Hex, direction: int) -> tuple[tuple[float, float], tuple[float, float]]:
        """The two ends of a cell's border: corners `direction` and `direction + 1`."""
        corners = self.corners(cell)
        return corners[index(direction) % 6], corners[(direction + 1) % 6]

    def cell_at(self, x: float, y: float) -> Hex:
        """The cell under a point. A point on a border goes to one of the cells that share it."""
        if not (math.isfinite(x) and math.isfinite(y)):
            raise ValueError(f"A point is two finite numbers, not ({x!r}, {y!r}).")
        r = (y - self.origin[1]) / (self.size * 1.5)
        q = (x - self.origin[0]) / (self.size * _ROOT_3) - r / 2
        # The point lies in a rhombus of four centres, and belongs to the nearest.
        near = [Hex(math.floor(q) + dq, math.floor(r) + dr) for dq in (0, 1) for dr in (0, 1)]
        return min(near, key=lambda cell: math.dist(self.center(cell), (x, y)))
