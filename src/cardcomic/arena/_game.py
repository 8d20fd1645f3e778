"""One game, played in a worker. Only its figures, and its JSON if wanted, come back."""

import pickle
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import suppress
from numbers import Integral, Real
from time import perf_counter, thread_time
from typing import IO, Any, TypeAlias

from attrs import frozen

import cardcomic
from cardcomic import couple, koop
from cardcomic._games import GAMES, is_move
from cardcomic.arena._calls import Caller, error_line, error_trace
from cardcomic.arena._entrants import Entrant, Recipe
from cardcomic.arena._figures import Failure, GameKey, Record, is_count, part_names
from cardcomic.arena._report import Report
from cardcomic.bots._internal import dice
from cardcomic.core import Match
from cardcomic.core._errors import quoted
from cardcomic.core._seats import is_text
from cardcomic.koop._internal import NEED_MEATBALLS, ROUNDS, SEATS

# A game's record, its failure or both, each with the text of a replay to save, if any.
Outcomes: TypeAlias = list[tuple[Record | Failure, str | None]]


@frozen(kw_only=True)
class Contest:
    """All the games of a run. Its `plan` is the report before any is played."""

    plan: Report
    pack: couple.Pack | koop.Pack | None
    entrants: tuple[Entrant, ...]
    lineups: dict[str, tuple[Recipe, ...]]
    saved: Container[int]

    def games(self) -> Iterator[GameKey]:
        """Deal by deal, so that a run stopped early can be compared."""
        for seed in self.plan.seeds:
            for entrant, lineup in self.lineups.items():
                yield from [(entrant, seed, seat) for seat in range(len(lineup))]


class _IllegalMove(Exception):
    pass


class Game:
    """All that happens to a game is a step, which goes to its journal if it has one.

    If a bot ends the process, another takes up the journal. The moves made so far stand, so that
    dying does not undo a bad start.
    """

    def __init__(self, contest: Contest, key: GameKey, journal: IO[bytes] | None = None) -> None:
        self._plan = plan = contest.plan
        self._entrant, self._seed, self._seat = key
        self._lineup = contest.lineups[self._entrant]
        self._is_saved = self._seed in contest.saved
        self._journal = journal
        self._caller = Caller(plan.move_seconds)
        new_game = GAMES[plan.game].new_game
        self._match: Match[Any] = Match(
            new_game(plan.players, seed=self._seed, pack=contest.pack, rules=plan.rules)
        )
        self._bots: dict[int, Any] = {}
        # For each bot that observes, the events that it has not been given yet.
        self._news: dict[int, list[Any]] = {}
        self._stats: Counter[str] = Counter()
        self._failed_moves = 0
        # The first failure, and the match up to it.
        self._failure: tuple[Failure, Match[Any]] | None = None
        self._last_called: int | None = None
        self._dead: set[int] = set()

    def resume(self, death: str) -> None:
        """Repeats the journal's steps, and blames the bot that was called last."""
        assert self._journal
        self._journal.seek(0)
        with suppress(EOFError):
            while True:
                self._take(*pickle.load(self._journal))
        if self._last_called is not None:
            self._blame(self._last_called, death)
            self._step("died", self._last_called)

    def play(self) -> Outcomes:
        policy = self._plan.on_failure
        for seat in range(self._plan.players):
            if seat not in self._dead:
                self._attempt(self._make_bot, seat)
        # A Dask worker's threads share a process, and each plays its own game.
        cpu_before, wall_before = thread_time() + self._caller.cpu_seconds, perf_counter()
        while self._match.state.to_move and (policy == "default" or not self._failure):
            seat = self._match.state.to_move[0]
            if seat not in self._bots or not self._attempt(self._move, seat):
                self._step("missed", seat)
        cpu_seconds = thread_time() + self._caller.cpu_seconds - cpu_before
        wall_seconds = perf_counter() - wall_before

        outcomes: Outcomes = []
        if self._match.state.is_over or policy == "forfeit":
            ending, parts = self._score()
            for seat in self._bots:
                self._attempt(self._take_leave, seat)
            record = Record(
                entrant=self._entrant,
                seed=self._seed,
                seat=self._seat,
                ending=ending,
                parts=parts,
                cpu_seconds=cpu_seconds,
                wall_seconds=wall_seconds,
                failed_moves=self._failed_moves,
                stats=dict(self._stats),
            )
            outcomes.append((record, cardcomic.dumps(self._match) if self._is_saved else None))
        if self._failure:
            failure, match = self._failure
            outcomes.append((failure, cardcomic.dumps(match)))
        return outcomes

    def _step(self, kind: str, value: Any) -> None:
        self._take(kind, value)
        if self._journal:
            self._journal.write(pickle.dumps((kind, value)))
            if kind == "called":  # Only a bot's code can end the process.
                self._journal.flush()

    def _take(self, kind: str, value: Any) -> None:
        match kind:
            case "called":
                self._last_called = value
            case "moved":
                self._match = self._match.apply(value)
                for seat, news in self._news.items():
                    news += self._match.last_events(seat)
            case "missed":
                self._failed_moves += 1
                if self._plan.on_failure == "default":
                    self._take("moved", self._match.state.view(value).default_action())
            case "failed":
                self._failure = value, self._match
            case "died":
                self._dead.add(value)

    def _attempt(self, task: Callable[[int], None], seat: int) -> bool:
        """Whether a task that runs the code of a seat's bot went well."""
        self._step("called", seat)
        try:
            task(seat)
        except KeyboardInterrupt:
            raise
        except _IllegalMove as error:
            self._blame(seat, str(error)[:300])
        except BaseException as error:
            self._blame(seat, error_line(error), error_trace(error))
        else:
            return True
        return False

    def _blame(self, seat: int, error: str, traceback: str = "") -> None:
        if not self._failure:
            failure = Failure(
                entrant=self._entrant,
                seed=self._seed,
                seat=self._seat,
                culprit=seat,
                bot=self._recipe(seat).name,
                error=error,
                traceback=traceback,
            )
            self._step("failed", failure)

    def _recipe(self, seat: int) -> Recipe:
        return self._lineup[(seat - self._seat) % len(self._lineup)]

    def _make_bot(self, seat: int) -> None:
        # The same for every entrant, and unrelated to the cards.
        seed = dice(f"{self._plan.bot_seed}/{self._seed}/{seat}").getrandbits(32)
        bot = self._bots[seat] = self._caller.call(lambda: self._recipe(seat).bot(seed))
        if callable(getattr(bot, "observe", None)):
            self._news[seat] = list(self._match.events(seat))

    def _move(self, seat: int) -> None:
        state = self._match.state
        view, deadline = state.view(seat), self._caller.deadline()
        self._tell_news(seat, deadline)
        action = self._caller.call(lambda: self._bots[seat].choose(view), deadline)
        # `apply` alone would let a bot stop the game, or move for another awaited seat.
        if not is_move(view, action):
            why = state.why_not(action) or "It is not one of view.legal_actions()."
            raise _IllegalMove(f"Illegal move {action!r}: {why}")
        # The engine's own twin of it can be pickled, whatever class the bot gave it.
        self._step("moved", next((move for move in view.legal_actions() if move == action), action))

    def _tell_news(self, seat: int, deadline: float) -> None:
        if events := tuple(self._news.get(seat, ())):
            self._news[seat].clear()
            self._caller.call(lambda: self._bots[seat].observe(events), deadline)

    def _take_leave(self, seat: int) -> None:
        """Tells a bot how the game ended, and takes its counts if it plays for the entrant."""
        deadline = self._caller.deadline()
        self._tell_news(seat, deadline)
        ours = self._plan.players == 2 or seat == self._seat
        if ours and callable(stats := getattr(self._bots[seat], "stats", None)):
            self._stats.update(_counts(self._caller.call(stats, deadline)))

    def _score(self) -> tuple[str, dict[str, float]]:
        """The ending, and the score with its parts."""
        game, players, match = self._plan.game, self._plan.players, self._match
        if self._failure and not match.state.is_over:
            culprit = self._failure[0].culprit
            _, *others = _parts(match.apply(GAMES[game].Stop(culprit)), self._seat)
            share = 1 / (players - 1) if players > 2 and self._seat != culprit else 0
            ending, parts = "forfeit", (share, *others)
        else:
            ending, parts = str(match.state.result.ending), _parts(match, self._seat)
        return ending, dict(zip(part_names(game, players), parts, strict=True))


def _parts(match: Match[Any], seat: int) -> tuple[float, ...]:
    """In the order of `part_names`."""
    result: koop.Result | couple.Result = match.state.result
    if isinstance(result, koop.Result):
        best = ceiling(match.initial)
        earned = result.meatballs, result.from_pages, result.from_needs, result.from_baggage
        done = sum(result.builds) / ROUNDS, int(all(result.needs_met))
        return *earned, best, best - result.meatballs, *done
    if len(result.scores) > 2:
        return result.payoffs[seat], result.scores[seat], result.rounds
    right = sum(isinstance(event, couple.Scored) for event in match.events(None))
    return result.best_streak, right / max(result.rounds, 1), result.rounds


def ceiling(state: koop.State) -> int:
    """The better page of each offer, plus both Needs. A game cut short has the same ceiling."""
    offers = [offer for by_seat in state.page_offers for offer in by_seat]
    pages = sum(max(page.meatballs for page in offer) for offer in offers)
    return pages + NEED_MEATBALLS * len(SEATS)


def _counts(stats: Any) -> dict[str, Any]:
    """What `stats()` returned, as plain names and numbers."""
    if not isinstance(stats, Mapping):
        raise TypeError(f"stats() gives a mapping of names to numbers, not {quoted(stats)}")
    counts = {}
    for name, value in stats.items():
        plain: Any = int if isinstance(value, Integral) else float
        if not is_text(name) or not isinstance(value, Real) or not is_count(plain(value)):
            raise TypeError(
                f"stats() maps names to numbers below 1e100, not {quoted(name)} to {quoted(value)}"
            )
        counts[str(name)] = plain(value)
    return counts
