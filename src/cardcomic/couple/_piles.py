"""Piles of cards that grow all game long: discards and points.

A match keeps every state. If each round copied these piles, its memory would grow with the square
of its length. So a pile is a plain tuple only while it is short.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any, Final, TypeAlias

from attrs import frozen

Ids: TypeAlias = tuple[str, ...]

_MOST_COPIED: Final = 64


@frozen(eq=False, repr=False, getstate_setstate=False)
class LongPile:
    """A few cards on top of a pile that earlier states share.

    It compares, hashes and pickles as the tuple of all its cards, and so without recursion.
    """

    below: "Pile"
    top: Ids
    size: int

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


def added(pile: Pile, cards: Ids) -> Pile:
    """The pile with these cards on top."""
    if isinstance(pile, tuple):
        if len(pile) < _MOST_COPIED:
            return pile + cards
    elif len(pile.top) < _MOST_COPIED:
        return LongPile(below=pile.below, top=pile.top + cards, size=pile.size + len(cards))
    return LongPile(below=pile, top=cards, size=len(pile) + len(cards))


def added_for(piles: tuple[Pile, ...], seat: int, cards: Ids) -> tuple[Pile, ...]:
    """Every seat's pile, with these cards on top of one."""
    by_seat = [*piles]
    by_seat[seat] = added(piles[seat], cards)
    return tuple(by_seat)
