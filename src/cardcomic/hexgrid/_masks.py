"""`CONTACTS` as bits, for the board, the solver and the Planner. All of it is derived.

A tile's *face* has one bit for each of its borders, which names the direction and the kind of
border. A cell's *surround* is what the pieces beside it make of every such bit: the low half says
which would clash, and the high half which would connect. So a tile fits if `face & surround` is 0,
and a cell that no piece touches has the surround 0.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from cardcomic._memo import Memo
from cardcomic.hexgrid._cells import OFFSETS, Point, opposite
from cardcomic.hexgrid._tiles import ANY, CARD_BORDERS, CONTACTS, Tile, meets_number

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
