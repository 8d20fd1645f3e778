"""The piles of cards on the table. A pile holds ids."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Final, TypeAlias, TypeVar

from attrs import frozen

from cardcomic.core._chance import Deck
from cardcomic.core._copier import Copier, Maker
from cardcomic.couple._cards import Card

T = TypeVar("T")
Ids: TypeAlias = tuple[str, ...]
Pile: TypeAlias = Sequence[str]
"""Cards that heap up all game long, the oldest first. It equals the tuple of them."""

_SHORT: Final = 64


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


@frozen
class Written:
    """A seat's write-in of this round."""

    player: int
    card: Card


@frozen
class Spent:
    """The card that a seat paid for a write-in; `None` once it is back in the deck."""

    player: int
    card: str | None


def added(pile: Sequence[T], cards: tuple[T, ...]) -> Sequence[T]:
    """The pile with these cards on top.

    A match keeps every state. If each copied its piles, a match's memory would grow with the
    square of its length. So states share all but the top of a long pile.
    """
    if len(pile) < _SHORT:
        return pile + cards  # type: ignore[operator, no-any-return]
    if isinstance(pile, _LongPile) and len(pile.top) < _SHORT:
        return _LongPile(below=pile.below, top=pile.top + cards, size=pile.size + len(cards))
    return _LongPile(below=pile, top=cards, size=len(pile) + len(cards))


@frozen(eq=False, repr=False, getstate_setstate=False)
class _LongPile(Sequence[T]):
    """It compares, hashes and pickles as the tuple of its cards, and so without recursion."""

    below: Sequence[T]
    top: tuple[T, ...]
    size: int

    def __iter__(self) -> Iterator[T]:
        parts: list[tuple[T, ...]] = []
        pile: Sequence[T] = self
        while isinstance(pile, _LongPile):
            parts.append(pile.top)
            pile = pile.below
        return chain(pile, *reversed(parts))

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _LongPile | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)
