"""The piles of cards on the table. A pile holds ids."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Final, TypeAlias, TypeVar

from attrs import frozen

from cardcomic.core._chance import Deck
from cardcomic.core._copier import Copier, Maker

T = TypeVar("T")
Ids: TypeAlias = tuple[str, ...]

_SHORT: Final = 32


@frozen(eq=False, repr=False, getstate_setstate=False)
class LongPile(Sequence[T]):
    """It compares, hashes and pickles as the tuple of its cards, and so without recursion."""

    below: Sequence[T]
    top: tuple[T, ...]
    size: int

    def __add__(self, cards: tuple[T, ...]) -> "LongPile[T]":
        return LongPile(below=self.below, top=self.top + cards, size=self.size + len(cards))

    def __iter__(self) -> Iterator[T]:
        parts: list[tuple[T, ...]] = []
        pile: Sequence[T] = self
        while isinstance(pile, LongPile):
            parts.append(pile.top)
            pile = pile.below
        return chain(pile, *reversed(parts))

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LongPile | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


Pile: TypeAlias = Ids | LongPile[str]
"""Cards that heap up all game long, the oldest first. It equals the tuple of them."""


def shared(pile: tuple[T, ...] | LongPile[T]) -> tuple[T, ...] | LongPile[T]:
    """An equal pile, to which cards can be added without copying those that it has.

    A match keeps every state. If each copied its piles, a match's memory would grow with the
    square of its length. So from time to time, a long pile's cards become ones that states share.
    """
    own = pile.top if isinstance(pile, LongPile) else pile
    return pile if len(own) < _SHORT else LongPile(below=pile, top=(), size=len(pile))


@frozen(repr=False)
class Decks:
    """The cards that are left to draw, the top one first."""

    questions: Deck[str]
    responses: Deck[str]
    compromises: Deck[str]

    _made = Maker()
    _changed = Copier()


@frozen
class FaceUp:
    """The discards that everyone has seen."""

    questions: Pile = ()
    responses: Pile = ()
    compromises: Pile = ()

    _made = Maker()
    _changed = Copier()


@frozen(repr=False)
class Recycled:
    """The discards that last became the Compromise deck. A view's `Rebuild` is one seat's part.

    Attributes:
        times: How often that has happened.
        face_up: Those that everyone had seen.
        face_down: By seat, those that only their holder had seen.
        drawn: How many cards each seat has drawn since.
    """

    times: int
    face_up: Ids
    face_down: tuple[Ids, ...]
    drawn: tuple[int, ...]

    _changed = Copier()
