"""What the encodings of both games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import product
from operator import index as as_int
from typing import Any, Generic, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardcomic import couple, koop
from cardcomic.adapters._encodings.layout import Floats, Layout
from cardcomic.core import CardcomicError, ErrorCode, GameView, IllegalAction
from cardcomic.core._errors import quoted
from cardcomic.core._seats import wrong_type
from cardcomic.core._tokens import token_seat

V = TypeVar("V", bound=GameView[Any])
A = TypeVar("A")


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

    def __init__(self, actions: Layout, fields: Layout, model: V) -> None:
        self.action_count, self.actions = actions.size, actions.indices()
        self.observation_size, self.fields = fields.size, fields.indices()
        self.low, self.high = fields.bounds()
        self._meanings = [
            (kind, arguments)
            for kind, indices in self.actions.items()
            for arguments in product(*map(range, indices.shape))
        ]
        self._zeros = fields.zeros()
        self._view_type, self._settings = type(model), _settings(model)

    def observe(self, view: V) -> NDArray[np.float32]:
        """A new vector of `observation_size` numbers for a seat's view, or the spectator's."""
        self._check(view)
        out = self._zeros[:]
        self._write(view, out)
        numbers = np.frombuffer(out, np.float32)
        # A position may hold more than play can reach.
        np.minimum(numbers, self.high, out=numbers)
        return numbers

    def mask(self, view: V) -> NDArray[np.int8]:
        """A new vector of `action_count` numbers: 1 for each of `view.legal_actions()`, else 0."""
        self._check(view)
        mask = bytearray(self.action_count)
        for index in self._indices(view, view.legal_actions()):
            mask[index] = 1
        return np.frombuffer(mask, np.int8)

    def encode(self, view: V, action: A) -> int:
        """The index of an action.

        Raises:
            IllegalAction: Unless it is one of `view.legal_actions()`.
        """
        self._check(view)
        if not (listed := [move for move in view.legal_actions() if move == action]):
            raise IllegalAction(
                ErrorCode.NOT_AN_ACTION, "Only one of this view's legal actions has an index."
            )
        return self._indices(view, listed)[0]

    def decode(self, view: V, index: SupportsIndex) -> A:
        """The action that an index stands for. `apply` accepts it exactly if its mask bit is set.

        Raises:
            IllegalAction: For what is no index, for a slot that holds no card, and for the
                spectator.
        """
        self._check(view)
        kind, arguments = self._locate(index)
        return self._action(view, token_seat(view.player), kind, arguments)

    def describe(self, index: SupportsIndex) -> str:
        """An index in words, such as `"place 0 -1,0 3"`. It is the same in every view.

        Raises:
            IllegalAction: For what is no index.
        """
        kind, arguments = self._locate(index)
        return " ".join([kind, *self._words(kind, arguments)])

    def _locate(self, index: SupportsIndex) -> tuple[str, tuple[int, ...]]:
        """An index's kind of action, and its place along each of that kind's axes."""
        try:
            if isinstance(index, bool):
                raise TypeError
            number = as_int(index)
        except TypeError:
            refusal = wrong_type("index", index)
            if isinstance(index, couple.Action | koop.Action):
                advice = "encoding.encode(view, action) gives an action's index."
                refusal = IllegalAction(refusal.code, f"{refusal} {advice}")
            raise refusal from None
        if not 0 <= number < self.action_count:
            raise IllegalAction(
                ErrorCode.NOT_AN_ACTION,
                f"Action indices run from 0 to {self.action_count - 1}, not {quoted(number)}.",
            )
        return self._meanings[number]

    def _check(self, view: V) -> None:
        if type(view) is not self._view_type:
            raise CardcomicError(
                f"A {type(self).__name__} reads views of its own game, as given by "
                f"state.view(seat), not {quoted(view)}."
            )
        if other := self._misfit(view):
            raise CardcomicError(f"This {type(self).__name__} was built for another {other}.")

    def _misfit(self, view: V) -> str | None:
        """Which of the view's settings is not the encoding's, if any."""
        if (settings := _settings(view)) == self._settings:
            return None
        names = "number of seats", "pack", "set of rules"
        pairs = zip(names, settings, self._settings, strict=True)
        return next(name for name, theirs, ours in pairs if theirs != ours)

    @abstractmethod
    def _write(self, view: V, out: Floats) -> None:
        """Fill in an observation of zeros."""

    @abstractmethod
    def _indices(self, view: V, moves: Iterable[A]) -> list[int]:
        """The index of each of these legal actions."""

    @abstractmethod
    def _action(self, view: V, seat: int, kind: str, arguments: tuple[int, ...]) -> A: ...

    @abstractmethod
    def _words(self, kind: str, arguments: tuple[int, ...]) -> Iterable[str]: ...


def _settings(view: Any) -> tuple[object, ...]:
    return len(view.names), view._pack_digest, view.rules


def card_in(cards: tuple[Any, ...], slot: int) -> str:
    """The id of the card in a slot."""
    if slot >= len(cards):
        raise IllegalAction(ErrorCode.CARD_NOT_OFFERED, f"There is no card in slot {slot} now.")
    return str(cards[slot].id)
