"""Sets of cells."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import field, frozen

from cardcomic.hexgrid._cells import Hex, check_cell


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

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._sorted)

    def __len__(self) -> int:
        return len(self.cells)

    def __contains__(self, cell: object) -> bool:
        return cell in self.cells

    def __repr__(self) -> str:
        return f"Shape({list(self)})"

    @property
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
