"""The table as a frontend meets it: checks of what it is given, and nothing but values back."""

from collections.abc import Mapping, Sequence
from itertools import count, islice
from typing import Any, Final, Protocol

from attrs import frozen

from cardcomic._games import GAMES, AnyMatch, AnyState, AnyView, GameAction
from cardcomic.core import Caution, ErrorCode, IllegalAction, Match, SetupError
from cardcomic.core._errors import illegal, quoted, refusal, shown
from cardcomic.core._seats import is_text
from cardcomic.couple._internal import MOST_SEATS
from cardcomic.hosting import _flow as flow, _showing as showing
from cardcomic.hosting._record import SEATING, Record, Seat, aside, present, verb
from cardcomic.hosting._screen import Screen

# Room enough to add and scale times without overflow.
_LATEST: Final = 1e300


class _Bot(Protocol):
    def choose(self, view: Any, /) -> GameAction: ...


@frozen(repr=False, match_args=False)
class Table:
    """All that a host does besides input and output, as an immutable value. `open` makes one.

    A user is a string of your choosing; one without a seat watches. Times are seconds on a clock
    of yours, such as `time.time()`. Like a match, a table holds every secret.
    """

    _record: Record

    @classmethod
    def open(
        cls,
        state: AnyState | AnyMatch,
        users: Sequence[str | None],
        *,
        host: str | None = None,
        move_seconds: float | None = None,
        now: float = 0.0,
    ) -> "Table":
        """A table for a game.

        Args:
            state: A state of either game, or a `Match`, whose history is kept.
            users: By seat, with `None` for a bot.
            host: By default the first user. They need no seat.
            move_seconds: The time for a move; by default no limit.
            now: The time, from which the first deadline runs. It also keeps this table's stamps
                apart from an earlier table's.

        Raises:
            SetupError: If the users do not fit the game, or the time for a move is none at all.
        """
        match = _checked_match(state)
        seats = _checked_seats(users, match)
        if host is None:
            host = next((seat.user for seat in seats if seat.user is not None), None)
        elif not is_text(host):
            raise SetupError(f"host is a user's string, not {quoted(host)}.")
        if move_seconds is not None and not (_is_time(move_seconds) and move_seconds > 0):
            raise SetupError(f"move_seconds is a number above 0, not {quoted(move_seconds)}.")
        # Counting on from the millisecond, a table never meets the numbers of one before it.
        first = int(_checked_time(now) * 1000) % 16**11
        record = Record(
            match=match,
            seats=seats,
            host=host,
            move_seconds=None if move_seconds is None else float(move_seconds),
            position=first,
            first_notice=first,
            undo_points=tuple(
                place
                for place, action in enumerate(match.actions)
                if verb(action) not in SEATING and seats[action.player or 0].user is not None
            ),
        )
        return cls(flow.settled(record, record, float(now)))

    @classmethod
    def deal(
        cls,
        game: str,
        people: Mapping[str, str],
        *,
        bots: int = 0,
        move_seconds: float | None = None,
        now: float,
    ) -> "Table":
        """`open` for a new game with the starter pack and no house rules.

        Args:
            game: `"couple"` or `"koop"`.
            people: Each user's name, the host first.
            bots: How many bots sit after them, under names that nobody has.
            move_seconds: The time for a move; by default no limit.
            now: The time.

        Raises:
            SetupError: If there is no such game, or it cannot seat these players.
        """
        if not isinstance(game, str) or game not in GAMES:
            raise SetupError(f"The game is {' or '.join(GAMES)}, not {quoted(game)}.")
        if not isinstance(people, Mapping):
            raise SetupError(f"people maps each user to a name, not {quoted(people)}.")
        if type(bots) is not int or not 0 <= bots <= MOST_SEATS:
            raise SetupError(f"bots is a number of seats, not {quoted(bots)}.")
        taken = {str(name).casefold() for name in people.values()}
        free = (f"Bot {number}" for number in count(1) if f"bot {number}" not in taken)
        state = GAMES[game].new_game([*people.values(), *islice(free, bots)])
        return cls.open(state, [*people, *[None] * bots], move_seconds=move_seconds, now=now)

    @property
    def match(self) -> AnyMatch:
        """The game in play, with its history."""
        return self._record.match

    @property
    def users(self) -> tuple[str | None, ...]:
        """By seat; `None` for a bot, or for a seat that has left."""
        return tuple(seat.user for seat in self._record.seats)

    @property
    def playing(self) -> tuple[str, ...]:
        """The users who have a seat and are not away."""
        seats = self._record.seats
        return tuple(seat.user for seat in seats if seat.user is not None and not seat.away)

    @property
    def host(self) -> str | None:
        """The user who may send `away SEAT`, `bot SEAT` and `kick SEAT`."""
        return self._record.host

    @property
    def stamp(self) -> str:
        """Names the position, in at most 16 bytes. It changes with `turn`, and never comes back."""
        return showing.stamp(self._record)

    @property
    def deadline(self) -> float | None:
        """When to call `tick`; `None` while no person is being timed."""
        return showing.deadline(self._record)

    @property
    def bot_views(self) -> tuple[AnyView, ...]:
        """The views for which a bot must move."""
        return tuple(self.match.state.view(seat) for seat in flow.bot_seats(self._record))

    def seat(self, user: str | None) -> int | None:
        """A user's seat, or `None` if they watch. A rematch may change it."""
        return self._record.seat_of(None if user is None else _checked_user(user))

    def screen(self, user: str | None, *, since: str | None = None) -> Screen:
        """All that a user may be sent; for `None`, all that anybody may.

        Args:
            user: Whoever it is for.
            since: The `cursor` of their last screen. Without it, the news begins with the deal.
        """
        return showing.screen(self._record, None if user is None else _checked_user(user), since)

    def send(self, user: str, text: str, *, stamp: str, now: float) -> "Table":
        """The table after a user's message.

        Args:
            user: Who your own login says that they are.
            text: A move's token, or a command. It may come from a stranger.
            stamp: That of the screen on which they chose. Of the commands, only `undo` needs it.
            now: The time.

        Raises:
            IllegalAction: A refusal, which may be shown to this user.
        """
        return self._after(flow.received(self._record, _checked_user(user), text, stamp), now)

    def why_not(self, user: str, text: str) -> IllegalAction | None:
        """What `send` would raise for this text now, or `None`."""
        return refusal(lambda text: self.send(user, text, stamp=self.stamp, now=0), text)

    def cautions(self, user: str, text: str) -> tuple[Caution, ...]:
        """What a move or command is certain to cost in the game; nothing for a refused one."""
        return () if self.why_not(user, text) else flow.cautions(self._record, user, text)

    def tick(self, now: float) -> "Table":
        """The table after the time-outs that are due. It may be called at any time."""
        return self._after(flow.timed_out(self._record, _checked_time(now)), now)

    def restart_clock(self, now: float) -> "Table":
        """Gives those who are awaited their full time again, as is fair after your downtime."""
        return Table(flow.with_clocks(self._record, _checked_time(now), afresh=True))

    def play_bot(self, action: GameAction, *, stamp: str, now: float) -> "Table":
        """The table after a bot's answer to one of `bot_views`.

        Raises:
            IllegalAction: `stale` or `wrong_player` if the table has moved on or the seat's person
                is back, else as `state.apply`.
        """
        asked = flow.bot_seats(self._record)
        return self._after(flow.bot_moved(self._record, action, stamp, asked), now)

    def play_bots(self, bot: _Bot, *, now: float, unattended: bool = False) -> "Table":
        """The table after this bot has made all the bots' moves, until only people are awaited.

        Args:
            bot: It is handed each seat's view in turn.
            now: The time.
            unattended: Whether to play on, to the end of the game, if nobody is playing.
        """
        table = self
        while asked := flow.bot_seats(table._record, unattended=unattended):
            action = bot.choose(table.match.state.view(asked[0]))
            table = table._after(flow.bot_moved(table._record, action, table.stamp, asked), now)
        return table

    def _after(self, record: Record, now: float) -> "Table":
        now = _checked_time(now)
        return self if record is self._record else Table(flow.settled(self._record, record, now))

    def __repr__(self) -> str:
        return f"<Table at {self.stamp}: {self.match!r}>"


def _checked_match(given: Any) -> AnyMatch:
    state = given.state if isinstance(given, Match) else given
    if not any(isinstance(state, game.State) for game in GAMES.values()):
        raise SetupError(f"A table is opened on a game's state or match, not {quoted(given)}.")
    match: AnyMatch = given if isinstance(given, Match) else Match(given)
    return match


def _checked_seats(users: Sequence[str | None], match: AnyMatch) -> tuple[Seat, ...]:
    seats = len(match.state.names)
    if isinstance(users, str | bytes) or not isinstance(users, Sequence):
        raise SetupError(f"users is a list with an entry for each seat, not {quoted(users)}.")
    if len(users) != seats:
        raise SetupError(f"The game has {seats} seats, but users has {len(users)} entries.")
    for seat, user in enumerate(users):
        if user is not None and not is_text(user):
            raise SetupError(f"users[{seat}] is a string, or None for a bot, not {quoted(user)}.")
        if user is not None and user in users[:seat]:
            raise SetupError(f"users[{seat}] has seat {users.index(user)} already.")
    seated = [user if seat in present(match) else None for seat, user in enumerate(users)]
    return tuple(
        Seat(user=user, away=user is not None and seat in aside(match))
        for seat, user in enumerate(seated)
    )


def _checked_user(user: str) -> str:
    if not is_text(user):
        raise illegal(ErrorCode.WRONG_TYPE, "table.refusal.user", found=shown(user))
    return user


def _is_time(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _LATEST


def _checked_time(now: float) -> float:
    if not _is_time(now):
        raise illegal(ErrorCode.WRONG_TYPE, "table.refusal.time", found=shown(now))
    return float(now)
