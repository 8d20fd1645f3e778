"""A game with its history, and the checks that a server needs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar, cast

import attrs
from attrs import frozen

from cardcomic._numbers import whole
from cardcomic.core._errors import CardcomicError, ErrorCode, SetupError, illegal, quoted, shown
from cardcomic.core._protocols import GameState
from cardcomic.core._seats import LEFT_OUT, check_seat, check_sender, same_number

_AnyState: TypeAlias = GameState[Any, Any, Any]
if TYPE_CHECKING:
    # With a default, a bare `Match` is no unknown type to pyright. Python 3.11 has none.
    import typing_extensions

    S_co = typing_extensions.TypeVar("S_co", bound=_AnyState, covariant=True, default=Any)
else:
    S_co = TypeVar("S_co", bound=_AnyState, covariant=True)
A_co = TypeVar("A_co", covariant=True)
V_co = TypeVar("V_co", covariant=True)
E_co = TypeVar("E_co", covariant=True)
M_co = TypeVar("M_co", covariant=True)


class _Gives(Protocol[A_co, V_co, E_co]):
    def legal_actions(self) -> tuple[A_co, ...]: ...
    def view(self, player: None) -> V_co: ...
    def opening_events(self, player: None) -> tuple[E_co, ...]: ...


class _Of(Protocol[A_co, V_co, E_co, M_co]):
    """For type checkers: a match's actions, views and events, read off the type of its state."""

    @property
    def state(self) -> _Gives[A_co, V_co, E_co]: ...
    def undo(self) -> M_co: ...


A = TypeVar("A")
V = TypeVar("V")
E = TypeVar("E")
M = TypeVar("M")


@frozen(eq=False, repr=False, init=False, getstate_setstate=False, match_args=False)
class Match(Generic[S_co]):
    """An immutable game with its history. Like a state, it holds every secret.

    `Match(state)` starts one from any state. Appending and undoing take constant time.

    Attributes:
        action_count: `len(match.actions)`, in constant time.
    """

    __match_args__ = ("state",)

    _state: Any
    _initial: Any
    action_count: int
    _previous: "Match[S_co] | None"
    _action: Any
    _was_undone: bool = False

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
    def actions(self: _Of[A, Any, Any, Any]) -> tuple[A, ...]:
        """Every action so far, in order."""
        return tuple(moment._action for moment in _moments(self)[1:])

    def apply(
        self: _Of[A, Any, Any, M], action: A, *, player: int | None = LEFT_OUT, turn: int = LEFT_OUT
    ) -> M:
        """The match after one more action.

        Args:
            action: The action, as for `state.apply`.
            player: The authenticated seat. `None` is the spectator, who may only `Join`.
            turn: The `view.turn` that the client saw.

        Raises:
            IllegalAction: `wrong_player` or `stale` on a mismatch, else as `state.apply`.
        """
        match: Any = self
        # Identity comes first: a refusal by the rules could describe another seat's hand.
        if player is not LEFT_OUT:
            check_sender(action, player)
        if turn is not LEFT_OUT and not same_number(turn, match._state.turn):
            if type(whole(turn)) is int:
                raise illegal(ErrorCode.STALE)
            raise illegal(ErrorCode.STALE, "refusal.stale.type", found=shown(turn))
        after = match._state.apply(action)
        longer: Any = object.__new__(Match)
        longer.__attrs_init__(after, match._initial, match.action_count + 1, match, action)
        return cast(M, longer)

    def undo(self) -> "Match[S_co]":
        """The match before its last action. Nobody forgets what that action showed.

        Only `turn` is not restored: it rises, so that a move chosen before the undo is stale.
        """
        if self._previous is None:
            raise illegal(ErrorCode.NOTHING_TO_UNDO)
        return resumed(self._previous, turn=self._state.turn + 1)

    def replay(self) -> Iterator["Match[S_co]"]:
        """The match as it stood at the start and after each action."""
        return iter(_moments(self))

    def decisions(self: _Of[A, V, Any, Any], player: int | None = None) -> tuple[tuple[V, A], ...]:
        """For each move, the mover's view before it and the move: one seat's, or everyone's.

        Table actions, such as `Stop` and `Join`, are no moves.
        """
        moments = _moments(self)
        seat = None if player is None else check_seat(player, moments[-1]._state.names)
        return tuple(
            (before._state.view(after._action.player), after._action)
            for before, after in pairwise(moments)
            if seat in (None, after._action.player) and _is_move(after._action, before._state)
        )

    def events(self: _Of[Any, Any, E, Any], player: int | None, since: int = 0) -> tuple[E, ...]:
        """What a seat saw happen after the first `since` actions; 0 includes the opening deal.

        A seat that joined later saw the earlier actions as a spectator.
        """
        match: Any = self
        if type(since := whole(since)) is not int or not 0 <= since <= match.action_count:
            raise CardcomicError(
                f"since counts actions, from 0 to {match.action_count}, not {quoted(since)}."
            )
        seen: tuple[E, ...] = match._events(player, since)
        opening = () if since else match._initial.opening_events(_seated(player, match._initial))
        return (*opening, *seen)

    def last_events(self: _Of[Any, Any, E, Any], player: int | None) -> tuple[E, ...]:
        """What a seat saw of the last action alone; before any action, of the opening deal."""
        match: Any = self
        count = match.action_count
        seen: tuple[E, ...] = match._events(player, count - 1) if count else match.events(player)
        return seen

    def _events(self, player: int | None, since: int) -> tuple[Any, ...]:
        """The events after the first `since` actions, from one view of each stored state."""
        seat = None if player is None else check_seat(player, self.state.names)
        events: list[Any] = []
        view = None
        for before, after in pairwise(_moments(self, since)):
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

    # The generated methods would recurse once per action.
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self is other or history(self) == history(other)

    def __hash__(self) -> int:
        return hash((self.state, self.action_count))

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, history(self)

    def __deepcopy__(self, memo: object) -> "Match[S_co]":
        return self

    def __repr__(self) -> str:
        return f"<Match of {self.action_count} actions: {self.state!r}>"


def resumed(match: Match[Any], turn: int) -> Match[Any]:
    """The match as an undo comes back to it: the same, at a later turn."""
    state = match.state
    # Somebody else's `GameState` may have no such field.
    if attrs.has(type(state)) and "turn" in attrs.fields_dict(type(state)):
        state = attrs.evolve(state, turn=turn)
    again: Any = object.__new__(Match)
    again.__attrs_init__(
        state, match._initial, match.action_count, match._previous, match._action, was_undone=True
    )
    return cast(Match[Any], again)


def history(match: Match[Any]) -> tuple[Any, tuple[Any, ...], dict[int, int]]:
    """The first state, the actions, and the turn at each action count that an undo came back to."""
    moments = _moments(match)
    turns = {it.action_count: it._state.turn for it in moments if it._was_undone}
    return match.initial, tuple(moment._action for moment in moments[1:]), turns


def _replayed(initial: Any, actions: tuple[Any, ...], turns: dict[int, int]) -> Match[Any]:
    match: Match[Any] = Match(initial)
    for count in range(len(actions) + 1):
        if count:
            match = match.apply(actions[count - 1])
        if count in turns:
            match = resumed(match, turns[count])
    return match


def _moments(match: Any, since: int = 0) -> list[Match[Any]]:
    """The match as it stood after `since` actions, and after each one that followed."""
    moments = [match]
    while match._previous is not None and match.action_count > since:
        moments.append(match := match._previous)
    return moments[::-1]


def _is_move(action: Any, state: _AnyState) -> bool:
    """A move is of a kind that its seat was offered, or one with too many forms to be listed."""
    offered = {type(move) for move in state.legal_actions(action.player)}
    return type(action) in offered or getattr(action, "_is_unlisted_move", False)


def _seated(player: int | None, state: _AnyState) -> int | None:
    return player if player is not None and player < len(state.names) else None
