"""Tiles, and the rules for borders that touch and for the X number."""

from functools import lru_cache
from operator import index
from typing import Final

from attrs import field, frozen

from cardcomic._numbers import whole

PEG: Final = "+"
SOCKET: Final = "-"
WHITE: Final = "."
ANY: Final = "*"
CARD_BORDERS: Final = WHITE + PEG + SOCKET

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
