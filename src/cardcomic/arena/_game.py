"""One game, played in a worker. Only its figures, and its JSON if wanted, come back."""

from collections import Counter
from collections.abc import Callable, Mapping
from math import isfinite
from numbers import Real
from time import perf_counter, thread_time
from traceback import TracebackException
from typing import Any, Final, TypeAlias

import cardcomic
from cardcomic._numbers import whole
from cardcomic.arena import _parts
from cardcomic.arena._calls import Caller, bots_own
from cardcomic.arena._contest import Contest, Seating
from cardcomic.arena._records import FORFEIT, Failure, Record
from cardcomic.bots._bot import dice
from cardcomic.core import Match
from cardcomic.core._errors import quoted
from cardcomic.core._seats import is_text

# A game's record, its failure or both, each with the text of a replay to save, if any.
Outcomes: TypeAlias = list[tuple[Record | Failure, str | None]]

_LONGEST_ERROR: Final = 300


def play(contest: Contest, seating: Seating, seed: int, save: bool) -> Outcomes:
    return _Game(contest, seating, seed).play(save)


def seat_seed(bot_seed: int, deal: int, seat: int) -> int:
    """The seed of a seat's bot. It is the same for every entrant, and unrelated to its cards."""
    return dice(f"{bot_seed}/{deal}/{seat}").getrandbits(32)


class _IllegalMove(Exception):
    pass


class _Game:
    def __init__(self, contest: Contest, seating: Seating, seed: int) -> None:
        self._contest, self._seating, self._seed = contest, seating, seed
        self._caller = Caller(contest.move_seconds)
        self._match: Match[Any] = Match(contest.deal(seed))
        self._bots: dict[int, Any] = {}
        # For each bot that observes, the events that it has not been given yet.
        self._news: dict[int, list[Any]] = {}
        self._stats: Counter[str] = Counter()
        self._failed_moves = 0
        # The first failure, and the match up to it.
        self._failure: tuple[Failure, Match[Any]] | None = None

    def play(self, save: bool) -> Outcomes:
        policy = self._contest.on_failure
        for seat in range(self._contest.players):
            self._attempt(self._make_bot, seat)
        # A Dask worker's threads share a process, and each plays its own game.
        cpu_before, wall_before = thread_time() + self._caller.cpu_seconds, perf_counter()
        while self._match.state.to_move and (policy == "default" or not self._failure):
            seat = self._match.state.to_move[0]
            if seat not in self._bots or not self._attempt(self._move, seat):
                self._failed_moves += 1
                if policy == "default":
                    self._apply(self._match.state.view(seat).default_action())
        cpu_seconds = thread_time() + self._caller.cpu_seconds - cpu_before
        wall_seconds = perf_counter() - wall_before

        outcomes: Outcomes = []
        if self._match.state.is_over or policy == "forfeit":
            ending, parts = self._score()
            for seat in self._bots:
                self._attempt(self._take_leave, seat)
            record = Record(
                entrant=self._seating.entrant,
                seed=self._seed,
                seat=self._seating.seat,
                ending=ending,
                parts=parts,
                cpu_seconds=cpu_seconds,
                wall_seconds=wall_seconds,
                failed_moves=self._failed_moves,
                stats=dict(self._stats),
            )
            outcomes.append((record, cardcomic.dumps(self._match) if save else None))
        if self._failure:
            failure, match = self._failure
            outcomes.append((failure, cardcomic.dumps(match)))
        return outcomes

    def _score(self) -> tuple[str, dict[str, float]]:
        match, seat = self._match, self._seating.seat
        if self._failure and not match.state.is_over:
            return FORFEIT, _parts.forfeited(match, seat, self._failure[0].culprit)
        return str(match.state.result.ending), _parts.parts(match, seat)

    def _attempt(self, task: Callable[[int], None], seat: int) -> bool:
        """Whether a task that runs the code of a seat's bot went well."""
        try:
            task(seat)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._failure = self._failure or (self._blame(seat, error), self._match)
            return False
        return True

    def _blame(self, seat: int, error: BaseException) -> Failure:
        raised = not isinstance(error, _IllegalMove)
        message = f"{type(error).__name__}: {error}" if raised else str(error)
        trace = TracebackException.from_exception(error)
        trace.stack = bots_own(trace.stack)
        return Failure(
            entrant=self._seating.entrant,
            seed=self._seed,
            seat=self._seating.seat,
            culprit=seat,
            bot=self._seating.bots[seat].name,
            error=message[:_LONGEST_ERROR],
            traceback="".join(trace.format()) if raised else "",
        )

    def _make_bot(self, seat: int) -> None:
        seed = seat_seed(self._contest.bot_seed, self._seed, seat)
        bot = self._bots[seat] = self._caller.call(lambda: self._seating.bots[seat].bot(seed))
        if callable(getattr(bot, "observe", None)):
            self._news[seat] = list(self._match.events(seat))

    def _move(self, seat: int) -> None:
        state = self._match.state
        view, deadline = state.view(seat), self._caller.deadline()
        self._tell_news(seat, deadline)
        action = self._caller.call(lambda: self._bots[seat].choose(view), deadline)
        # `apply` alone would let a bot stop the game, or move for another awaited seat.
        if action not in view.legal_actions():
            why = state.why_not(action) or "It is not one of view.legal_actions()."
            raise _IllegalMove(f"Illegal move {action!r}: {why}")
        self._apply(action)

    def _apply(self, action: object) -> None:
        self._match = self._match.apply(action)
        for seat, news in self._news.items():
            news += self._match.last_events(seat)

    def _tell_news(self, seat: int, deadline: float) -> None:
        if events := tuple(self._news.get(seat, ())):
            self._news[seat].clear()
            self._caller.call(lambda: self._bots[seat].observe(events), deadline)

    def _take_leave(self, seat: int) -> None:
        """Tells a bot how the game ended, and takes its counts if it plays for the entrant."""
        deadline = self._caller.deadline()
        self._tell_news(seat, deadline)
        ours = not self._contest.competitive or seat == self._seating.seat
        if ours and callable(stats := getattr(self._bots[seat], "stats", None)):
            self._stats.update(_counts(self._caller.call(stats, deadline)))


def _counts(stats: object) -> dict[str, Any]:
    """What `stats()` returned, as plain names and numbers."""
    if not isinstance(stats, Mapping):
        raise TypeError(f"stats() gives a mapping of names to numbers, not {quoted(stats)}")
    counts = {}
    for name, value in stats.items():
        if not is_text(name) or not isinstance(value, Real) or not isfinite(value):
            raise TypeError(f"stats() maps names to numbers, not {quoted(name)} to {quoted(value)}")
        number = whole(value)  # type: ignore[arg-type]
        counts[str(name)] = number if type(number) is int else float(number)
    return counts
