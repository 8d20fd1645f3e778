"""Shuffling that gives the same order in every process, Python and release.

Every shuffle reads its own SHAKE-128 stream, keyed by the game's secret and a label that names
the occasion. So nothing is consumed, simultaneous moves commute, and one shuffle says nothing
about another. Changing anything here changes the game that a seed deals.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from hashlib import shake_128
from math import factorial, log
from operator import itemgetter
from struct import unpack
from typing import Any, Final, Generic, TypeVar

from attrs import field, frozen

from cardcomic._numbers import whole
from cardcomic.core._copier import Maker
from cardcomic.core._errors import SetupError, quoted, shown, worded

T = TypeVar("T")

KEY_BYTES: Final = 32


@frozen
class Chance:
    """A game's source of shuffles. With `shuffle` off, decks keep the order they are given."""

    key: bytes = field(repr=False)
    shuffle: bool = True

    _made = Maker()

    @classmethod
    def seeded(cls, seed: int | str | None, purpose: bytes, shuffle: bool = True) -> "Chance":
        if type(shuffle) is not bool:
            raise SetupError(f"shuffle is True or False, not {quoted(shuffle)}.")
        if seed is None:
            return cls(os.urandom(KEY_BYTES), shuffle)
        if type(number := whole(seed)) is int:  # type: ignore[arg-type]
            material = b"int:%x" % number
        elif isinstance(seed, str):
            material = b"str:" + seed.encode("utf-8", "surrogatepass")
        else:
            raise worded(SetupError, "setup.seed", found=shown(seed))
        key = shake_128(b"cardcomic/%b/%b" % (purpose, material)).digest(KEY_BYTES)
        return cls._made(key=key, shuffle=shuffle)

    def deck(self, cards: tuple[T, ...], label: bytes, soon: int = 0) -> "Deck[T]":
        """A shuffled deck. `soon`, about how many cards will be drawn, affects only speed."""
        if not self.shuffle:
            return Deck.stacked(cards)
        stream = self.key + label
        top = _top(cards, stream, soon) if soon else ()
        deck: Deck[Any] = Deck._made((top, cards, stream), 0)
        return deck

    def deal(self, cards: Sequence[T], label: bytes, count: int) -> tuple[T, ...]:
        """The top `count` cards of a shuffled deck whose rest is never used."""
        if not self.shuffle:
            return tuple(cards[:count])
        return _top(cards, self.key + label, count)[:count]

    def rolls(self, label: bytes, count: int) -> tuple[int, ...]:
        """Random 64-bit numbers."""
        return _words(self.key + label, count)

    def mixed(self, cards: Sequence[T], label: bytes) -> tuple[T, ...]:
        """A few cards in a random order, whether or not decks are shuffled."""
        size = len(cards)
        if size < 2:
            return tuple(cards)
        dice = int.from_bytes(shake_128(self.key + label).digest(8 + size))
        return _arrangement(size, dice % factorial(size))(cards)


@frozen(eq=False, repr=False)
class Deck(Generic[T]):
    """Face-down cards, top first, shuffled only as far as they are drawn.

    So a move costs the same in a pack of any size. Decks with the same cards in the same order
    are equal, however much of that order has been worked out.
    """

    # The order as far as it is settled, all the cards, and the stream that settles the rest.
    _shuffle: tuple[tuple[T, ...], tuple[T, ...], bytes]
    _drawn: int

    _made = Maker()

    @classmethod
    def stacked(cls, cards: tuple[T, ...]) -> "Deck[T]":
        return cls((cards, cards, b""), 0)

    def draw(self, count: int) -> "tuple[tuple[T, ...], Deck[T]]":
        """The top cards, or as many as are left, and the deck without them."""
        shuffle, end = self._shuffle, self._drawn + count
        if end > len(shuffle[0]):
            _, cards, stream = shuffle
            if stream:
                shuffle = _top(cards, stream, end + end // 2), cards, stream
            end = min(end, len(cards))
        return shuffle[0][self._drawn : end], Deck._made(shuffle, end)

    def __len__(self) -> int:
        return len(self._shuffle[1]) - self._drawn

    def __iter__(self) -> Iterator[T]:
        return iter(self.draw(len(self))[0])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deck):
            return NotImplemented
        if self._drawn == other._drawn and self._shuffle[1:] == other._shuffle[1:]:
            return True
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash((len(self), self.draw(3)[0]))

    def __repr__(self) -> str:
        return f"<Deck of {len(self)}>"


def _top(cards: Sequence[T], stream: bytes, count: int) -> tuple[T, ...]:
    """At least the top `count` cards of a shuffle, or all of them.

    The stream names cards at random, and a card's place is that of its first mention. Reading
    further only lengthens the order.
    """
    size = len(cards)
    if count > size:
        count = size
    if size < 2:
        return tuple(cards)
    length, fair_rolls, unfair = _reading_plan(size, count)
    while True:
        if fair_rolls:
            order = dict.fromkeys(shake_128(stream).digest(length).translate(fair_rolls, unfair))
        else:
            order = dict.fromkeys([word % size for word in _words(stream, length)])
        # Given one index, `itemgetter` would not return a tuple.
        if len(order) >= count and len(order) > 1:
            top: tuple[T, ...] = itemgetter(*order)(cards)
            return top
        length *= 2


@lru_cache(maxsize=8192)
def _arrangement(size: int, number: int) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    """One of the `size!` orders of two or more things."""
    pool, order = list(range(size)), []
    for left in range(size, 0, -1):
        number, place = divmod(number, left)
        order.append(pool.pop(place))
    return itemgetter(*order)


def _words(stream: bytes, count: int) -> tuple[int, ...]:
    return unpack(f"<{count}Q", shake_128(stream).digest(8 * count))


@lru_cache(maxsize=1024)
def _reading_plan(size: int, count: int) -> tuple[int, bytes, bytes]:
    """How many rolls to read for `count` of `size` cards: a little more than the average takes.

    If a byte can name any card, the rest are the arguments for `bytes.translate` that turn random
    bytes into fair rolls below `size`.
    """
    rolls = 1.15 * size * log((size + 0.5) / (size - count + 0.5))
    if size > 256:
        return int(rolls) + 8, b"", b""
    fair = 256 - 256 % size
    fair_rolls = bytes([byte % size for byte in range(256)])
    return int(rolls * 256 / fair) + 3, fair_rolls, bytes(range(fair, 256))
