"""All that a table remembers, and the two small steps that every change to it is made of."""

from collections.abc import Iterator
from typing import Any, Final

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic._games import AnyMatch, GameAction
from cardcomic.core import IllegalAction
from cardcomic.core._seats import replaced
from cardcomic.hosting._screen import Notice, NoticeKind, ProposalKind

# Older notices are dropped, so that nobody can swell a table by talking to it.
_MOST_NOTICES: Final = 200
# Far above any table's, and far below where a stamp would outgrow its 16 digits.
_LAST_POSITION: Final = 16**13
# The first words of the actions that a table takes only as commands.
SEATING: Final = ("join", "leave", "rename", "away", "back")


@frozen(kw_only=True)
class Seat:
    """Who sits in one of the game's seats.

    Attributes:
        user: `None` for a bot.
        away: Whether its person is away. If the game still waits for the seat, a bot stands in.
        missed: Whether its person missed their last deadline.
        due: When its person must have moved, or answered.
        given_up: Whether it has been left. A rematch does without it if it can.
    """

    user: str | None
    away: bool = False
    missed: bool = False
    due: float | None = None
    given_up: bool = False


@frozen(kw_only=True, repr=False)
class Record:
    """A table's contents. Its fields are the keys of a save.

    Attributes:
        match: The game in play. Earlier ones are not kept.
        seats: By the game's seat numbers.
        host: The user who may set others aside or remove them.
        kicked: The users who cannot join again.
        move_seconds: The time for a move.
        position: Rises whenever a move that was chosen earlier becomes stale.
        proposal: What has been proposed.
        agreed: The seats that want it, beginning with the one that asked.
        undo_points: The places in `match.actions` of the moves that were not bots'.
        notices: The latest of this game.
        first_notice: The number of the first of them. No number is used twice.
        last_result: How the last finished game before this one ended.
        last_names: The names on its seats.
    """

    match: AnyMatch
    seats: tuple[Seat, ...]
    host: str | None
    kicked: tuple[str, ...] = ()
    move_seconds: float | None
    position: int
    proposal: ProposalKind | None = None
    agreed: tuple[int, ...] = ()
    undo_points: tuple[int, ...] = ()
    notices: tuple[Notice, ...] = ()
    first_notice: int
    last_result: couple.Result | koop.Result | None = None
    last_names: tuple[str, ...] = ()

    @property
    def playing(self) -> list[int]:
        """The seats of the people who are not away."""
        return [n for n, seat in enumerate(self.seats) if seat.user is not None and not seat.away]

    @property
    def awaited(self) -> list[int]:
        """The people who hold the table up: by a move, or after the game by an answer."""
        state = self.match.state
        if state.is_over and self.proposal:
            return [seat for seat in self.playing if seat not in self.agreed]
        return [seat for seat in self.playing if seat in state.to_move]

    def seat_of(self, user: str | None) -> int | None:
        users = [seat.user for seat in self.seats]
        return users.index(user) if user is not None and user in users else None

    def with_seat(self, seat: int, **changes: Any) -> "Record":
        changed = evolve(self.seats[seat], **changes)
        return evolve(self, seats=replaced(self.seats, seat, changed))

    def applied(self, action: GameAction) -> "Record":
        after = self.match.apply(action)
        moved_on = after.state.turn != self.match.state.turn
        return evolve(self, match=after, position=self.position + moved_on)

    def noted(self, kind: NoticeKind, seat: int | None = None) -> "Record":
        name = None if seat is None else self.match.state.names[seat]
        notices = (*self.notices, Notice(kind=kind, name=name, at=self.match.action_count))
        dropped = max(len(notices) - _MOST_NOTICES, 0)
        return evolve(self, notices=notices[dropped:], first_notice=self.first_notice + dropped)

    def action(self, seat: int | None, token: str) -> GameAction | None:
        """A seat's action for a token, or `None` if this game has no such thing."""
        try:
            return self.match.state.view(seat).parse(token)
        except IllegalAction:
            return None


def verb(action: GameAction) -> str:
    return action.token.partition(" ")[0]


def present(match: AnyMatch) -> tuple[int, ...]:
    """The seats that are still in the game."""
    state: Any = match.state
    return state.present if isinstance(state, couple.State) else tuple(range(len(state.names)))


def aside(match: AnyMatch) -> tuple[int, ...]:
    """The seats that the game goes on without for now."""
    state: Any = match.state
    return state.away if isinstance(state, couple.State) else ()


def problems(record: Record) -> Iterator[tuple[str, str]]:
    """The place and cause of whatever would keep a loaded table from playing on."""
    match, seats = record.match, record.seats
    if len(seats) != len(match.state.names):
        yield "seats", f"must have one entry for each of the game's {len(match.state.names)} seats"
        return
    for number, seat in enumerate(seats):
        if seat.user is not None and record.seat_of(seat.user) != number:
            yield f"seats[{number}].user", "has another seat already"
        if seat.user is not None and number not in present(match):
            yield f"seats[{number}].user", "sits in a seat that has left the game"
        timed = record.move_seconds and number in record.awaited
        if (seat.due is not None) != bool(timed):
            yield f"seats[{number}].due", "is a time exactly when a person is being timed"
    if record.move_seconds is not None and record.move_seconds <= 0:
        yield "move_seconds", "must be more than 0"
    for name in "position", "first_notice":
        if not 0 <= getattr(record, name) < _LAST_POSITION:
            yield name, f"must be from 0 to {_LAST_POSITION - 1}"
    if bool(record.agreed) != bool(record.proposal) or not {*record.agreed} <= {*record.playing}:
        yield "agreed", "must name people who are playing, exactly when there is a proposal"
    if list(record.undo_points) != sorted({*record.undo_points} & {*range(match.action_count)}):
        yield "undo_points", "must be places among the match's actions, in order"
    if record.proposal == "undo" and not record.undo_points:
        yield "proposal", "there is nothing to undo"
    times = [0, *(notice.at for notice in record.notices), match.action_count]
    if times != sorted(times):
        yield "notices", "must be at places among the match's actions, in order"
    if len(record.last_result.payoffs if record.last_result else ()) != len(record.last_names):
        yield "last_names", "must have a name for each seat of last_result"
