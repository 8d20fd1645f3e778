"""A game with its history, and the checks that a server needs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, cast

from attrs import field, frozen

from cardcomic.core._errors import CardcomicError, ErrorCode, SetupError, illegal, quoted, shown
from cardcomic.core._protocols import GameState
from cardcomic.core._seats import LEFT_OUT, check_seat, check_sender, same_number, whole

_AnyState: TypeAlias = GameState[Any, Any, Any]
S = TypeVar("S", bound=_AnyState)
if TYPE_CHECKING:
    # With a default, a bare `Match` is no unknown type to pyright. Python 3.11 has none.
    import typing_extensions

    S_co = typing_extensions.TypeVar("S_co", bound=_AnyState, covariant=True, default=Any)
else:
    S_co = TypeVar("S_co", bound=_AnyState, covariant=True)
A = TypeVar("A")
E = TypeVar("E")


@frozen(eq=False, repr=False, init=False, getstate_setstate=False, match_args=False)
class Match(Generic[S_co]):
    """An immutable game with its history. Like a state, it holds every secret.

    `Match(state)` starts one from any state. Appending and undoing take constant time.

    Attributes:
        action_count: `len(match.actions)`, in constant time.
    """

    __match_args__ = ("state",)

    _state: Any = field(alias="state")
    _initial: Any = field(alias="initial")
    action_count: int
    _previous: "Match[S_co] | None" = field(alias="previous")
    _action: Any = field(alias="action")

    def __init__(self, state: S_co) -> None:
        if not hasattr(state, "opening_events") or isinstance(state, type):
            raise SetupError(f"A match starts from a game's state, not {quoted(state)}.")
        self.__attrs_init__(state, state, 0, None, None)

    @property
    def state(self) -> S_co:
        """The state after the last action."""
        return cast(S_co, self._state)

    @property
    def initial(self) -> S_co:
        """The state that the match started from."""
        return cast(S_co, self._initial)

    @property
    def actions(self: "Match[GameState[A, Any, Any]]") -> tuple[A, ...]:
        """Every action so far, in order."""
        return tuple([match._action for match in self._moments(0)[1:]])

    def apply(
        self: "Match[S]",
        action: object,
        *,
        player: int | None = LEFT_OUT,
        turn: int = LEFT_OUT,
    ) -> "Match[S]":
        """The match after one more action.

        Args:
            action: The action, as for `state.apply`.
            player: The authenticated seat. `None` is the spectator, who may only `Join`.
            turn: The `view.turn` that the client saw.

        Raises:
            IllegalAction: `wrong_player` or `stale` on a mismatch, else as `state.apply`.
        """
        # Identity comes first: a refusal by the rules could describe another seat's hand.
        if player is not LEFT_OUT:
            check_sender(action, player)
        if turn is not LEFT_OUT and not same_number(turn, self.state.turn):
            if type(whole(turn)) is int:
                raise illegal(ErrorCode.STALE)
            raise illegal(ErrorCode.STALE, "refusal.stale.type", found=shown(turn))
        after = self.state.apply(action)
        longer: Match[S] = object.__new__(Match)
        longer.__attrs_init__(after, self.initial, self.action_count + 1, self, action)
        return longer

    def undo(self) -> "Match[S_co]":
        """The match before its last action. Nobody forgets what that action showed."""
        if self._previous is None:
            raise illegal(ErrorCode.NOTHING_TO_UNDO)
        return self._previous

    def replay(self) -> Iterator["Match[S_co]"]:
        """The match as it stood at the start and after each action."""
        return iter(self._moments(0))

    def events(
        self: "Match[GameState[Any, Any, E]]", player: int | None, since: int = 0
    ) -> tuple[E, ...]:
        """What a seat saw happen after the first `since` actions; 0 includes the opening deal.

        A seat that joined later saw the earlier actions as a spectator.
        """
        if type(since := whole(since)) is not int or not 0 <= since <= self.action_count:
            raise CardcomicError(
                f"since counts actions, from 0 to {self.action_count}, not {quoted(since)}."
            )
        seen = self._events(player, since)
        if since:
            return seen
        return self.initial.opening_events(_seated(player, self.initial)) + seen

    def last_events(self: "Match[GameState[Any, Any, E]]", player: int | None) -> tuple[E, ...]:
        """What a seat saw of the last action alone; before any action, of the opening deal."""
        if not self.action_count:
            return self.events(player)
        return self._events(player, self.action_count - 1)

    def _events(self, player: int | None, since: int) -> tuple[Any, ...]:
        """The events after the first `since` actions, from one view of each stored state."""
        seat = None if player is None else check_seat(player, self.state.names)
        events: list[Any] = []
        view = None
        for before, after in pairwise(self._moments(since)):
            viewer = _seated(seat, before._state)
            if view is None or view.player != viewer:
                view = before._state.view(viewer)
            later = after._state.view(viewer)
            if hasattr(view, "_events_until"):
                events += view._events_until(after._action, later)
            else:  # Somebody else's `GameState`.
                events += before._state.events(after._action, viewer)
            view = later
        return tuple(events)

    def _moments(self, since: int) -> "list[Match[S_co]]":
        """The match as it stood after `since` actions, and after each one that followed."""
        moments = [match := self]
        while match._previous is not None and match.action_count > since:
            moments.append(match := match._previous)
        return moments[::-1]

    # The generated methods would recurse once per action.
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self is other or (self.initial, self.actions) == (other.initial, other.actions)

    def __hash__(self) -> int:
        return hash((self.state, self.action_count))

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.initial, self.actions)

    def __deepcopy__(self, memo: object) -> "Match[S_co]":
        return self

    def __repr__(self) -> str:
        return f"<Match of {self.action_count} actions: {self.state!r}>"


def _seated(player: int | None, state: _AnyState) -> int | None:
    return player if player is not None and player < len(state.names) else None


def _replayed(initial: S, actions: tuple[object, ...]) -> Match[S]:
    match = Match(initial)
    for action in actions:
        match = match.apply(action)
    return match
