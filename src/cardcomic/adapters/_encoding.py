"""What the encodings of both games share: a layout of named blocks, and the public methods."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import prod
from operator import index as as_int
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardcomic import couple, koop
from cardcomic.core import CardcomicError, ErrorCode, GameView, IllegalAction
from cardcomic.core._errors import quoted
from cardcomic.core._seats import wrong_type
from cardcomic.core._tokens import token_seat

V = TypeVar("V", bound=GameView[Any])
A = TypeVar("A")


class Layout:
    """Named blocks of numbers, end to end, with the least and the most that each can be."""

    def __init__(self) -> None:
        self.starts: dict[str, int] = {}
        self.indices: dict[str, NDArray[np.intp]] = {}
        self.low: list[float] = []
        self.high: list[float] = []

    def add(self, name: str, *shape: int, low: ArrayLike = 0, high: ArrayLike = 1) -> None:
        """Append a block. Its bounds are broadcast to its shape."""
        self.starts[name] = start = len(self.low)
        self.indices[name] = _read_only(np.arange(start, start + prod(shape)).reshape(shape))
        # An absent thing is 0, and a range of no width cannot be scaled.
        self.low += np.full(shape, np.minimum(low, 0)).ravel().tolist()
        self.high += np.full(shape, np.maximum(high, 1)).ravel().tolist()


class Axis(NamedTuple):
    """An argument of a kind of action: a word for each place, and what a place means in a view."""

    words: Sequence[str]
    value: Callable[[Any, int], object]


def options(values: Sequence[Any], word: Callable[[Any], str] = str) -> Axis:
    """An axis that means the same in every view."""
    return Axis([word(value) for value in values], lambda _, place: values[place])


def slots(pile: str, count: int) -> Axis:
    """An axis of the slots in one of a view's piles. It gives the id of the card there."""

    def card_in(view: Any, slot: int) -> object:
        if slot >= len(cards := getattr(view, pile)):
            raise IllegalAction(ErrorCode.CARD_NOT_OFFERED, f"There is no card in slot {slot} now.")
        return cards[slot].id

    return Axis([str(slot) for slot in range(count)], card_in)


def _read_only(values: NDArray[Any]) -> NDArray[Any]:
    values.flags.writeable = False
    return values


class Encoding(ABC, Generic[V, A]):
    """One game's views and actions as numbers. Build a `CoupleEncoding` or a `KoopEncoding`.

    Its own constructor is private, and it is not for subclassing.

    It reads views alone, so it cannot show a secret. A view of another game, pack, set of house
    rules or number of seats raises `CardcomicError`.

    Attributes:
        action_count: How many action indices there are.
        actions: For each kind of action, its indices, as an array with an axis for each argument.
        observation_size: How many numbers an observation has.
        fields: For each part of an observation, its indices: `observation[fields["phase"]]`.
        low: The least that each number of an observation can be.
        high: The most. A position that holds more is observed as this.
    """

    action_count: int
    actions: Mapping[str, NDArray[np.intp]]
    observation_size: int
    fields: Mapping[str, NDArray[np.intp]]
    low: NDArray[np.float32]
    high: NDArray[np.float32]

    _view_type: type
    _seats: int
    _pack: Any
    _rules: Any

    def __init__(self, kinds: Mapping[str, tuple[type, Sequence[Axis]]], fields: Layout) -> None:
        """`kinds` has the class and the axes of each kind of action, in the order of indices."""
        actions = Layout()
        self._meanings: list[tuple[str, tuple[int, ...]]] = []
        for kind, (_, axes) in kinds.items():
            shape = [len(axis.words) for axis in axes]
            actions.add(kind, *shape)
            self._meanings += [(kind, places) for places in product(*map(range, shape))]
        self._kinds, self._first_action = kinds, actions.starts
        self.action_count, self.actions = len(self._meanings), MappingProxyType(actions.indices)
        self.observation_size, self.fields = len(fields.low), MappingProxyType(fields.indices)
        self.low, self.high = _read_only(np.array([fields.low, fields.high], np.float32))

    def observe(self, view: V) -> NDArray[np.float32]:
        """A new vector of `observation_size` numbers for a seat's view, or the spectator's."""
        self._check(view)
        return np.minimum(self._follower()(view), self.high)

    def mask(self, view: V) -> NDArray[np.int8]:
        """A new vector of `action_count` numbers: 1 for each of `view.legal_actions()`, else 0."""
        self._check(view)
        return self._mask(self._indices(view, view.legal_actions()))

    def encode(self, view: V, action: A) -> int:
        """The index of an action.

        Raises:
            IllegalAction: Unless it is one of `view.legal_actions()`.
        """
        self._check(view)
        if action not in (moves := view.legal_actions()):
            raise IllegalAction(
                ErrorCode.NOT_AN_ACTION, "Only one of this view's legal actions has an index."
            )
        return self._indices(view, moves)[moves.index(action)]

    def decode(self, view: V, index: SupportsIndex) -> A:
        """The action that an index stands for. `apply` accepts it exactly if its mask bit is set.

        Raises:
            IllegalAction: For what is no index, for a slot that holds no card, and for the
                spectator.
        """
        self._check(view)
        kind, places = self._meanings[self._index(index)]
        seat, (make, axes) = token_seat(view.player), self._kinds[kind]
        action: A = make(seat, *[axis.value(view, places[n]) for n, axis in enumerate(axes)])
        return action

    def describe(self, index: SupportsIndex) -> str:
        """An index in words, such as `"place 0 -1,0 3"`. It is the same in every view.

        Raises:
            IllegalAction: For what is no index.
        """
        kind, places = self._meanings[self._index(index)]
        _, axes = self._kinds[kind]
        return " ".join([kind, *[axis.words[places[n]] for n, axis in enumerate(axes)]]).rstrip()

    # An environment's own views need no check, so it calls the methods below directly.

    def _mask(self, indices: Iterable[int]) -> NDArray[np.int8]:
        mask = bytearray(self.action_count)
        for index in indices:
            mask[index] = 1
        return np.frombuffer(mask, np.int8)

    def _index(self, given: Any) -> int:
        """An index of any whole-number type as an `int`, or the refusal."""
        try:
            index = as_int(given)
        except TypeError:
            index = None
        if index is None or type(given) is bool:
            refusal = wrong_type("index", given)
            if isinstance(given, couple.Action | koop.Action):
                advice = "encoding.encode(view, action) gives an action's index."
                refusal = IllegalAction(refusal.code, f"{refusal} {advice}")
            raise refusal
        if not 0 <= index < self.action_count:
            raise IllegalAction(
                ErrorCode.NOT_AN_ACTION,
                f"Action indices run from 0 to {self.action_count - 1}, not {quoted(index)}.",
            )
        return index

    def _check(self, view: V) -> None:
        if type(view) is not self._view_type:
            raise CardcomicError(
                f"A {type(self).__name__} reads views of its own game, as given by "
                f"state.view(seat), not {quoted(view)}."
            )
        if other := self._misfit(view):
            raise CardcomicError(f"This {type(self).__name__} was built for another {other}.")

    def _misfit(self, view: Any) -> str | None:
        """Which of the view's settings is not the encoding's, if any."""
        if len(view.names) != self._seats:
            return "number of seats"
        if view._pack_digest != self._pack._digest:
            return "pack"
        return None if view.rules is self._rules or view.rules == self._rules else "set of rules"

    @abstractmethod
    def _follower(self) -> Callable[[V], NDArray[np.float32]]:
        """A new function that observes one seat's views of one game, in the order of play."""

    @abstractmethod
    def _indices(self, view: V, moves: tuple[Any, ...]) -> list[int]:
        """The index of each of the view's legal actions, which are `moves`."""
