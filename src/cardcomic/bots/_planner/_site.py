"""A shape's tables of what fits where, and builds as integers.

In furniture that stands, a peg or socket that faces another cell of the shape is connected. So
whether a card meets its X number is known as soon as it is laid, and all that matters about a
build is which cells are empty and what faces them. That is a *position*: a field of bits for each
cell. Laying a piece only sets bits, so a move is an `|`.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from cardcomic.hexgrid import KEY, ORIGIN, Hex, Shape, Tile
from cardcomic.hexgrid._cells import opposite
from cardcomic.hexgrid._tiles import ANY, CONTACTS, PEG, SOCKET, WHITE

# A field holds two bits for the border that faces the cell from each direction. An empty
# neighbour constrains as little as a Key, so both are 0.
_FACING: Final = ANY + WHITE + PEG + SOCKET
_WIDTH: Final = 14
TOUCHED: Final = 1 << 12
FILLED: Final = (1 << _WIDTH) - 1


class Site:
    """One shape, to be built from one deck. A cell is known by the place of its field."""

    def __init__(self, shape: Shape, deck: tuple[Tile, ...], exact: bool) -> None:
        self.deck = deck
        self.exact = exact
        self.cells = {_WIDTH * number: cell for number, cell in enumerate(shape)}
        places = {cell: place for place, cell in self.cells.items()}
        self.around = {
            place: {way: places[near] for way, near in enumerate(cell.neighbors()) if near in shape}
            for place, cell in self.cells.items()
        }
        self.start = TOUCHED << places[ORIGIN]
        self.key = {place: self.piece(place, KEY.borders) for place in self.cells}
        # The fields of each cell and its neighbours.
        self.near = {
            place: sum([FILLED << near for near in (place, *around.values())])
            for place, around in self.around.items()
        }
        self._copies: dict[Tile, int] = {}
        for card, front in enumerate(deck):
            self._copies[front] = self._copies.get(front, 0) | 1 << card
        self._options: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}

    def piece(self, place: int, borders: str) -> int:
        """The bits that a piece sets: its own field, and a border in each neighbour's."""
        bits = FILLED << place
        for way, near in self.around[place].items():
            bits |= (TOUCHED | _FACING.index(borders[way]) << 2 * opposite(way)) << near
        return bits

    def position(self, build: Mapping[Hex, Tile]) -> int:
        position = self.start
        for place, cell in self.cells.items():
            if cell in build:
                position |= self.piece(place, build[cell].borders)
        return position

    def holes(self, position: int) -> list[tuple[int, int]]:
        """The empty cells, each with its field."""
        return [
            (place, field) for place in self.cells if (field := position >> place & FILLED) < FILLED
        ]

    def is_bridge(self, position: int, place: int) -> bool:
        """Whether filling this cell would let the build reach a new one."""
        return any([not position >> near & TOUCHED for near in self.around[place].values()])

    def turns(self, tile: Tile, place: int, field: int) -> list[tuple[int, int]]:
        """The rotations in which a card would stand in a hole, each with the bits that it sets."""
        fits = _fits(tile, tuple(self.around[place]), field & ~TOUCHED, self.exact)
        return [(rotation, self.piece(place, borders)) for rotation, borders in fits]

    def options(self, place: int, field: int) -> tuple[tuple[int, int], ...]:
        """Each way to fill a hole from the deck: the bits that it sets, and the cards that can."""
        if (options := self._options.get((place, field))) is None:
            found: dict[int, int] = {}
            for front, copies in self._copies.items():
                for _, bits in self.turns(front, place, field):
                    found[bits] = found.get(bits, 0) | copies
            options = self._options[place, field] = tuple(found.items())
        return options

    def fitting(self, place: int, field: int) -> int:
        """The cards of the deck that can fill a hole."""
        fitting = 0
        for _, cards in self.options(place, field):
            fitting |= cards
        return fitting


site_of = lru_cache(maxsize=256)(Site)


@lru_cache(maxsize=32768)
def _fits(
    tile: Tile, inward: tuple[int, ...], field: int, exact: bool
) -> tuple[tuple[int, str], ...]:
    """Rotations that stand, with their borders; one of each that differ only on the outside."""
    fits: dict[str, tuple[int, str]] = {}
    facing = [(way, _FACING[field >> 2 * way & 3]) for way in inward]
    for rotation in range(6):
        borders = tile.rotated(rotation).borders
        contacts = [CONTACTS.get(borders[way] + other) for way, other in facing]
        spare = contacts.count(True) - tile.connections
        if None not in contacts and (spare == 0 if exact else spare >= 0):
            fits.setdefault("".join([borders[way] for way in inward]), (rotation, borders))
    return tuple(fits.values())
