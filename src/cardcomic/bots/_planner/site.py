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
from cardcomic.hexgrid._internal import CLASHING, FACE_BITS, FACES, IMPRINTS, SIDES, standing_turns

# A field holds the bits of a face that would clash there, and two marks above them.
_WIDTH: Final = FACE_BITS + 2
TOUCHED: Final = 1 << FACE_BITS
_TAKEN: Final = TOUCHED << 1
FILLED: Final = (1 << _WIDTH) - 1

# A way to fill a hole: the bits that it sets, and a bit for each card of the deck that can do it.
Option = tuple[int, int]


class Site:
    """One shape, to be built from one deck. A cell is known by the place of its field."""

    def __init__(self, shape: Shape, deck: tuple[Tile, ...], exact: bool) -> None:
        self.deck, self.exact = deck, exact
        self.places = places = {cell: _WIDTH * number for number, cell in enumerate(shape)}
        self.around = {
            place: {way: places[near] for way, near in enumerate(cell.neighbors()) if near in shape}
            for cell, place in places.items()
        }
        self.start = TOUCHED << places[ORIGIN]
        # `position & taken` says which cells are filled, and nothing else.
        self.taken = sum([_TAKEN << place for place in self.around])
        self.key = {place: self.piece(place, KEY.borders) for place in self.around}
        self._ways = {
            place: [
                (face, self.piece(place, borders), cards)
                for face, borders, cards in _deck_poses(deck, tuple(around), exact)
            ]
            for place, around in self.around.items()
        }
        self._options: dict[int, list[Option]] = {}
        self._fitting: dict[int, int] = {}

    def piece(self, place: int, borders: str) -> int:
        """The bits that a piece sets: its own field, and a border in each neighbour's."""
        bits, imprints = FILLED << place, IMPRINTS[borders]
        for way, near in self.around[place].items():
            bits |= (TOUCHED | imprints[way] & CLASHING) << near
        return bits

    def position(self, build: Mapping[Hex, Tile]) -> int:
        position = self.start
        for cell, tile in build.items():
            if cell in self.places:
                position |= self.piece(self.places[cell], tile.borders)
        return position

    def holes(self, position: int) -> list[tuple[int, int]]:
        """The empty cells, each with its field."""
        return [
            (place, field)
            for place in self.around
            if (field := position >> place & FILLED) < FILLED
        ]

    def hole_count(self, position: int) -> int:
        return (self.taken & ~position).bit_count()

    def openings(self, position: int) -> list[tuple[int, int]]:
        """The holes that the next piece can go in."""
        return [
            (place, field)
            for place in self.around
            if TOUCHED <= (field := position >> place & FILLED) < FILLED
        ]

    def is_bridge(self, position: int, place: int) -> bool:
        """Whether filling this cell would let the build reach a new one."""
        return any(not position >> near & TOUCHED for near in self.around[place].values())

    def after(self, position: int, cell: Hex, tile: Tile) -> int | None:
        """The position with a piece, already turned, in a hole; `None` if it would not stand."""
        if (place := self.places.get(cell)) is None:
            return None
        bits = self.piece(place, tile.borders)
        stands = tile.is_key or bits in self.turns(tile, place, position >> place & FILLED)
        return position | bits if stands else None

    def turns(self, tile: Tile, place: int, field: int) -> list[int]:
        """The bits that a card sets, for each way in which it would stand in a hole."""
        poses = _poses(tile, tuple(self.around[place]), self.exact)
        return [self.piece(place, borders) for face, borders in poses if not face & field]

    def options(self, place: int, field: int) -> list[Option]:
        """Each way to fill a hole from the deck."""
        if (options := self._options.get(hole := place << _WIDTH | field)) is None:
            options = self._options[hole] = [
                (bits, cards) for face, bits, cards in self._ways[place] if not face & field
            ]
        return options

    def fitting(self, place: int, field: int) -> int:
        """The cards of the deck that can fill a hole."""
        if (fitting := self._fitting.get(hole := place << _WIDTH | field)) is None:
            fitting = 0
            for _, cards in self.options(place, field):
                fitting |= cards
            self._fitting[hole] = fitting
        return fitting


site_of = lru_cache(maxsize=256)(Site)


@lru_cache(maxsize=4096)
def _poses(tile: Tile, inward: tuple[int, ...], exact: bool) -> list[tuple[int, str]]:
    """Each turn in which a card stands: its face to the `inward` sides, and its borders."""
    sides = sum([SIDES[way] for way in inward])
    turned = [tile.rotated(k).borders for k in standing_turns(tile, inward, exact)]
    return [(FACES[borders] & sides, borders) for borders in turned]


@lru_cache(maxsize=256)
def _deck_poses(
    deck: tuple[Tile, ...], inward: tuple[int, ...], exact: bool
) -> list[tuple[int, str, int]]:
    """The `_poses` of a whole deck: the face, the borders, and the cards that can do it."""
    found: dict[int, tuple[str, int]] = {}
    for card, front in enumerate(deck):
        for face, borders in _poses(front, inward, exact):
            found[face] = borders, found.get(face, ("", 0))[1] | 1 << card
    return [(face, borders, cards) for face, (borders, cards) in found.items()]
