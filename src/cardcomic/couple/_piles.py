"""Piles of cards that grow all game long: discards and points.

A match keeps every state. If each round copied these piles, its memory would grow with the square
of its length. So a pile starts as a plain tuple, and is `shared` every few rounds.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any, Final, TypeAlias

from attrs import frozen

Ids: TypeAlias = tuple[str, ...]

_SHORT: Final = 32


@frozen(eq=False, repr=False, getstate_setstate=False)
class LongPile:
    """A few cards on top of a pile that earlier states share.

    It compares, hashes and pickles as the tuple of all its cards, and so without recursion.
    """

    below: "Pile"
    top: Ids
    size: int

    def __add__(self, cards: Ids) -> "LongPile":
        return LongPile(below=self.below, top=self.top + cards, size=self.size + len(cards))

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[str]:
        parts: list[Ids] = []
        pile: Pile = self
        while isinstance(pile, LongPile):
            parts.append(pile.top)
            pile = pile.below
        return chain(pile, *reversed(parts))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LongPile | tuple):
            return NotImplemented
        return tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


Pile: TypeAlias = Ids | LongPile


def shared(pile: Pile) -> Pile:
    """The same pile, in a form that `+` does not copy whole."""
    copied = pile.top if isinstance(pile, LongPile) else pile
    return pile if len(copied) < _SHORT else LongPile(below=pile, top=(), size=len(pile))
