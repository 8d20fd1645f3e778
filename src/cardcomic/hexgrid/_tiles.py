"""Tiles, the rules for borders that touch and for the X number, and those rules as bits."""

from collections.abc import Mapping
from functools import lru_cache
from operator import index
from typing import Final

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic._numbers import whole
from cardcomic.hexgrid._cells import OFFSETS, Point, opposite

PEG: Final = "+"
SOCKET: Final = "-"
WHITE: Final = "."
ANY: Final = "*"
CARD_BORDERS: Final = WHITE + PEG + SOCKET
BORDER_NAMES: Final = {PEG: "peg", SOCKET: "socket", WHITE: "white"}

# Every pair of borders that may touch, and whether it makes a connection. All others clash
# (K13, K14). Every faster form of this rule is worked out from this table.
CONTACTS: Final = {
    WHITE + WHITE: False,
    PEG + SOCKET: True,
    SOCKET + PEG: True,
    ANY + PEG: True,
    PEG + ANY: True,
    ANY + SOCKET: True,
    SOCKET + ANY: True,
    ANY + WHITE: False,
    WHITE + ANY: False,
    ANY + ANY: False,
}


@frozen(repr=False)
class Tile:
    """The front of a hex card.

    Attributes:
        borders: Six characters, one for each direction from the east anticlockwise: `+` is a
            peg, `-` a socket and `.` white. The Key alone has `*`, which fits anything.
        connections: The X number: how many connections the tile needs, 0 to 6.
    """

    borders: str
    connections: int = field(converter=whole)

    def __attrs_post_init__(self) -> None:
        if type(self.connections) is not int or not 0 <= self.connections <= 6:
            raise ValueError("A tile's connections are a whole number from 0 to 6.")
        if type(self.borders) is not str or len(self.borders) != 6:
            raise ValueError("A tile's borders are six characters, such as '+-....'.")
        if self.is_key and self.connections:
            raise ValueError("The Key needs no connections: its X number is 0.")
        if self.borders.strip(CARD_BORDERS) and not self.is_key:
            raise ValueError(
                f"A tile's borders are + (peg), - (socket) or . (white), not {self.borders!r}."
            )

    def __repr__(self) -> str:
        return f"Tile({self.borders!r}, {self.connections})"

    @property
    def is_key(self) -> bool:
        """Whether this is the All-In-One Key."""
        return self.borders == "******"

    def rotated(self, k: int) -> "Tile":
        """This tile turned by `k` sixths: the border at direction d moves to d + k."""
        return _turns(self.borders, self.connections)[index(k) % 6]


def meets_number(tile: Tile, made: int, exact: bool) -> bool:
    """Whether a card with so many connections meets its X number (K13)."""
    return made == tile.connections if exact else made >= tile.connections


@lru_cache(maxsize=1024)
def _turns(borders: str, connections: int) -> tuple[Tile, ...]:
    return tuple([Tile(borders[6 - k :] + borders[: 6 - k], connections) for k in range(6)])


KEY: Final = Tile(ANY * 6, 0)
"""The All-In-One Key: it fits every border and needs no connection."""


# `CONTACTS` as bits, for the board, the solver and the Planner.
#
# A tile's *face* has one bit for each of its borders, which names the direction and the kind of
# border. A cell's *surround* is what the pieces beside it make of every such bit: the low half says
# which would clash, and the high half which would connect. So a tile fits if `face & surround` is
# 0, and a cell that no piece touches has the surround 0.

FACE_BITS: Final = 6 * len(CARD_BORDERS)
CLASHING: Final = (1 << FACE_BITS) - 1
"""The low half of a surround."""
SURROUND: Final = (1 << 2 * FACE_BITS) - 1
"""Both halves."""


def _bit(direction: int, border: str) -> int:
    """A Key's borders have no bit: they never clash, and it counts no connections."""
    return 0 if border == ANY else 1 << 6 * CARD_BORDERS.index(border) + direction


def _face(borders: str) -> int:
    return sum([_bit(direction, border) for direction, border in enumerate(borders)])


def _facing(direction: int, other: str) -> int:
    """The surround of a cell that has the border `other` in one direction, and nothing else."""
    clashing = sum([_bit(direction, own) for own in CARD_BORDERS if own + other not in CONTACTS])
    linking = sum([_bit(direction, own) for own in CARD_BORDERS if CONTACTS.get(own + other)])
    return clashing | linking << FACE_BITS


def _imprints(borders: str) -> tuple[int, ...]:
    return tuple([_facing(opposite(direction), own) for direction, own in enumerate(borders)])


FACES: Final = Memo(_face, 1024)
"""By a tile's borders, its face."""
IMPRINTS: Final = Memo(_imprints, 1024)
"""By a tile's borders, what it adds to the surround of its neighbour in each direction."""
STAMPS: Final = Memo[str, int](lambda borders: sum(_imprints(borders)), 1024)
"""The same as one surround. No two directions share a bit."""
SIDES: Final = tuple([sum([_bit(way, border) for border in CARD_BORDERS]) for way in range(6)])
"""For each direction, all its bits of a face."""
LINKING: Final = sum([_facing(way, ANY) for way in range(6)]) >> FACE_BITS
"""The bits of the borders that connect with whatever they fit: pegs and sockets."""


def directions(bits: int) -> list[int]:
    """The directions in which a face has any of these bits."""
    return [direction for direction, side in enumerate(SIDES) if bits & side]


def surround_among(tiles: Mapping[Point, Tile], point: Point) -> int:
    """The surround of a cell, from the pieces on the table."""
    (q, r), surround = point, 0
    for direction, (dq, dr) in enumerate(OFFSETS):
        if tile := tiles.get((q + dq, r + dr)):
            surround |= IMPRINTS[tile.borders][opposite(direction)]
    return surround


@lru_cache(maxsize=4096)
def standing_turns(tile: Tile, inward: tuple[int, ...], exact: bool) -> tuple[int, ...]:
    """The rotations in which a card meets its X number once it has neighbours on these sides.

    In a build without a clash, that does not depend on what the neighbours are. Of rotations that
    show those neighbours the same borders, only the first is given.
    """
    sides = sum([SIDES[direction] for direction in inward])
    turns: dict[int, int] = {}
    for rotation in range(6):
        shown = FACES[tile.rotated(rotation).borders] & sides
        if meets_number(tile, (shown & LINKING).bit_count(), exact):
            turns.setdefault(shown, rotation)
    return tuple(turns.values())
