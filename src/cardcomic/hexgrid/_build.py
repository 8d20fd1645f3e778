"""Tiles on the table, as a value."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from attrs import field, frozen

from cardcomic.hexgrid._cells import Hex
from cardcomic.hexgrid._tiles import Tile

Pieces = tuple[tuple[Hex, Tile], ...]


def _pairs(pieces: Mapping[Hex, Tile] | Iterable[tuple[Hex, Tile]]) -> Pieces:
    if type(pieces) is tuple:
        return pieces
    return tuple(pieces.items() if isinstance(pieces, Mapping) else pieces)


@frozen(eq=False, repr=False)
class Build(Mapping[Hex, Tile]):
    """A frozen, hashable `{Hex: Tile}`, in the order of placing. It equals the same `dict`."""

    _pieces: Pieces = field(default=(), converter=_pairs)

    @cached_property
    def _by_cell(self) -> dict[Hex, Tile]:
        return dict(self._pieces)

    def __getitem__(self, cell: Hex) -> Tile:
        return self._by_cell[cell]

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._by_cell)

    def __len__(self) -> int:
        return len(self._by_cell)

    def __hash__(self) -> int:
        return hash(frozenset(self._by_cell.items()))

    def __repr__(self) -> str:
        return f"Build({self._by_cell})"


def pieces_of(build: Mapping[Hex, Tile]) -> Iterable[tuple[Hex, Tile]]:
    """`build.items()`, without hashing any cell."""
    if type(build) is Build:
        return build._pieces
    if not isinstance(build, Mapping):
        raise TypeError(f"A build maps Hex to Tile, and cannot be a {type(build).__name__}.")
    return build.items()
