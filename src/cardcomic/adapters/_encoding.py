"""What the encodings of both games share: a layout of named blocks, and the public methods."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import prod
from operator import index as as_int
from types import MappingProxyType
from typing import Any, Generic, SupportsIndex, TypeVar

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
        self.size = 0
        self.starts: dict[str, int] = {}
        self._blocks: dict[str, tuple[tuple[int, ...], ArrayLike, ArrayLike]] = {}

    def add(self, name: str, *shape: int, low: ArrayLike = 0, high: ArrayLike = 1) -> None:
        """Append a block. Its bounds are broadcast to its shape."""
        self.starts[name] = self.size
        self._blocks[name] = shape, low, high
        self.size += prod(shape)

    def indices(self) -> Mapping[str, NDArray[np.intp]]:
        every = _read_only(np.arange(self.size))
        return MappingProxyType(
            {
                name: every[self.starts[name] :][: prod(shape)].reshape(shape)
                for name, (shape, _, _) in self._blocks.items()
            }
        )

    def bounds(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        lows, highs = np.empty((2, self.size), np.float32)
        for name, indices in self.indices().items():
            _, lows[indices], highs[indices] = self._blocks[name]
        # An absent thing is 0, and a range of no width cannot be scaled.
        return _read_only(np.minimum(lows, 0)), _read_only(np.maximum(highs, 1))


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

    def __init__(self, actions: Layout, fields: Layout) -> None:
        self.action_count, self.actions = actions.size, actions.indices()
        self.observation_size, self.fields = fields.size, fields.indices()
        self.low, self.high = fields.bounds()
        self._meanings = [
            (kind, arguments)
            for kind, indices in self.actions.items()
            for arguments in product(*map(range, indices.shape))
        ]

    def observe(self, view: V) -> NDArray[np.float32]:
        """A new vector of `observation_size` numbers for a seat's view, or the spectator's."""
        self._check(view)
        return self._clipped(self._follower()(view))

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
        kind, arguments = self._meanings[self._index(index)]
        return self._action(view, token_seat(view.player), kind, arguments)

    def describe(self, index: SupportsIndex) -> str:
        """An index in words, such as `"place 0 -1,0 3"`. It is the same in every view.

        Raises:
            IllegalAction: For what is no index.
        """
        kind, arguments = self._meanings[self._index(index)]
        return " ".join([kind, *self._words(kind, arguments)])

    # An environment's own views need no check, so it calls the methods below directly.

    def _clipped(self, observation: NDArray[np.float32]) -> NDArray[np.float32]:
        """A position may hold more than play from a deal can reach."""
        return np.minimum(observation, self.high, out=observation)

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

    @abstractmethod
    def _action(self, view: V, seat: int, kind: str, arguments: tuple[int, ...]) -> A: ...

    @abstractmethod
    def _words(self, kind: str, arguments: tuple[int, ...]) -> list[str]: ...


def card_in(cards: Sequence[Any], slot: int) -> str:
    """The id of the card in a slot."""
    if slot >= len(cards):
        raise IllegalAction(ErrorCode.CARD_NOT_OFFERED, f"There is no card in slot {slot} now.")
    return str(cards[slot].id)
