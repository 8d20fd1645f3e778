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
        self._ways = {
            place: [
                (face, self.piece(place, borders), cards)
                for face, borders, cards in _deck_poses(deck, tuple(around), exact)
            ]
            for place, around in self.around.items()
        }
        self._options: dict[int, list[tuple[int, int]]] = {}
        self._fitting: dict[int, int] = {}

    def piece(self, place: int, borders: str) -> int:
        """The bits that a piece sets: its own field, and a border in each neighbour's."""
        bits, imprints = FILLED << place, IMPRINTS[borders]
        for way, near in self.around[place].items():
            bits |= (TOUCHED | imprints[way] & CLASHING) << near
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
        return any(not position >> near & TOUCHED for near in self.around[place].values())

    def turns(self, tile: Tile, place: int, field: int) -> list[tuple[int, int]]:
        """The rotations in which a card would stand in a hole, each with the bits that it sets."""
        poses = _poses(tile, tuple(self.around[place]), self.exact)
        return [
            (rotation, self.piece(place, borders))
            for face, rotation, borders in poses
            if not face & field
        ]

    def options(self, place: int, field: int) -> list[tuple[int, int]]:
        """Each way to fill a hole from the deck: the bits that it sets, and the cards that can."""
        if (options := self._options.get(hole := place << _WIDTH | field)) is None:
            options = self._options[hole] = [
                (bits, cards) for face, bits, cards in self._ways[place] if not face & field
            ]
        return options

    def fitting(self, place: int, field: int) -> int:
        """The cards of the deck that can fill a hole."""
        if (fitting := self._fitting.get(hole := place << _WIDTH | field)) is None:
            fitting = 0
            for face, _, cards in self._ways[place]:
                if not face & field:
                    fitting |= cards
            self._fitting[hole] = fitting
        return fitting


site_of = lru_cache(maxsize=256)(Site)


@lru_cache(maxsize=4096)
def _poses(tile: Tile, inward: tuple[int, ...], exact: bool) -> list[tuple[int, int, str]]:
    """Each way to turn a card so that it stands: its face to the `inward` sides, its rotation and
    its borders."""
    sides = sum([SIDES[way] for way in inward])
    turned = [(k, tile.rotated(k).borders) for k in standing_turns(tile, inward, exact)]
    return [(FACES[borders] & sides, k, borders) for k, borders in turned]


@lru_cache(maxsize=256)
def _deck_poses(
    deck: tuple[Tile, ...], inward: tuple[int, ...], exact: bool
) -> list[tuple[int, str, int]]:
    """The `_poses` of a whole deck: the face, the borders, and the cards that can do it."""
    found: dict[int, tuple[str, int]] = {}
    for card, front in enumerate(deck):
        for face, _, borders in _poses(front, inward, exact):
            found[face] = borders, found.get(face, ("", 0))[1] | 1 << card
    return [(face, borders, cards) for face, (borders, cards) in found.items()]
