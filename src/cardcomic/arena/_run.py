"""Playing every entrant on every deal, and keeping what comes back."""

import os
from collections import Counter
from collections.abc import Collection, Container, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any, Final

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic._numbers import whole
from cardcomic.arena import _contest, _entrants, _workers
from cardcomic.arena._contest import Contest, OnFailure, Seating
from cardcomic.arena._entrants import Entrant, Entry, Maker
from cardcomic.arena._game import Outcomes, play
from cardcomic.arena._records import Failure, Record
from cardcomic.arena._replays import Replays
from cardcomic.arena._report import INTERRUPTED, TERMINATED, Report
from cardcomic.core import CardcomicError, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require

_MOST_DEALS: Final = 1_000_000
# Spreadsheets and JavaScript round longer numbers.
_LARGEST_SEED: Final = 10**14


def run(
    game: str,
    entrants: Sequence[Entry] | Mapping[str, Entry],
    *,
    deals: int = 100,
    seed: int = 0,
    players: int = 2,
    opponent: Maker | None = None,
    pack: couple.Pack | koop.Pack | None = None,
    rules: couple.Rules | koop.Rules | None = None,
    workers: int | str | None = None,
    save: Collection[int] | bool = False,
    folder: str | os.PathLike[str] | None = None,
    progress: bool = False,
    on_failure: OnFailure = "drop",
    move_seconds: float | None = None,
    cross_play: bool = False,
    bot_seed: int = 0,
    isolate: bool = False,
) -> Report:
    """Play every entrant on the same deals, in every seat, with new bots for each game.

    A bot's `choose(view)` may be `async`. If it has `observe(events)`, that gets what its seat has
    seen since the last call, before each move and at the end. If it has `stats()`, the mapping of
    names to numbers that this gives at the end is kept.

    Ctrl-C and SIGTERM return the games played so far: see `Report.stopped`.

    Args:
        game: `"couple"` or `"koop"`.
        entrants: A list, or a dict by name. Each is a bot's class, a function that makes a bot,
            or text such as `"Planner"` or `"my_bots:Careful(depth=2)"`; it is called with `seed=`
            if it takes one. In a cooperative game a bot partners itself, and a pair or `"A+B"` is
            a mixed team. The others are compared with the first. `Entry` is the type of one.
        deals: How many deals, up to a million.
        seed: The first deal's seed; the others count up from it.
        players: The number of seats. Three or more compete at Horrible Couple.
        opponent: The bot in the other seats of a competitive game; by default `TasteBot`.
        pack: The cards; by default, the starter pack.
        rules: House rules. Cooperative Horrible Couple gets `max_rounds=20` if it has none.
        workers: A number of processes, `"all"` cores, or a Dask scheduler's address. By default
            it follows `joblib.parallel_config`, and without one plays in this process.
        save: The seeds whose games to save for `cardcomic replay`, or `True` for all. A failed
            game is always saved.
        folder: Where to save them; by default, a new temporary folder.
        progress: Whether to show a progress bar on standard error.
        on_failure: What follows when a bot raises, moves illegally or runs out of time. `"drop"`
            leaves the deal out of the entrant's means. `"default"` plays `view.default_action()`
            and goes on. `"forfeit"` ends the game with a score of 0; the other competitors share
            the win. `Report.failures` lists the game in each case.
        move_seconds: The time by the clock that a bot has for `observe` and `choose` together.
        cross_play: Whether to pair every entrant with every other, as partners or as opponents:
            see `Report.matrix`.
        bot_seed: With the deal's seed and the seat, it makes each bot's own seed.
        isolate: Whether to keep the bots out of this process even with one worker, so that a bot
            which crashes or ends its process cannot take the results with it.

    Raises:
        SetupError: For a bad argument or a bot that cannot be made, before any game is played.
        ImportError: If an extra is missing.
    """
    players = whole(players)
    workers = whole(workers)  # type: ignore[arg-type]
    _workers.check(workers)
    seeds = _seeds(whole(deals), _checked_seed("seed", seed))
    contest = Contest(
        game=game,
        players=players,
        pack=pack,
        rules=_contest.checked_rules(game, players, pack, rules),
        bot_seed=_checked_seed("bot_seed", bot_seed),
        on_failure=_contest.checked_policy(on_failure),
        move_seconds=_contest.checked_seconds(move_seconds),
    )
    if not isinstance(cross_play, bool):
        raise SetupError(f"cross_play is True or False, not {quoted(cross_play)}.")
    rival = _contest.chosen_opponent(contest, opponent, cross_play)
    field = _entrants.entrants(entrants, game)
    if cross_play:
        seatings = _contest.cross_seatings(field, players)
    else:
        seatings = [each for who in field for each in _contest.seatings(who, rival, players)]
    schedule = _Schedule(
        contest=contest,
        entrants=(rival, *field) if rival else field,
        seatings=seatings,
        seeds=seeds,
        saved=_saved(save, seeds),
    )
    results = schedule.results(workers, isolate)
    outcomes, stopped = _collect(results, len(seeds) * len(seatings), Replays(folder), progress)

    games_per_deal = Counter([seating.entrant for seating in seatings])
    places = {name: place for place, name in enumerate(games_per_deal)}
    outcomes.sort(key=lambda outcome: (places[outcome.entrant], outcome.seed, outcome.seat))
    return Report(
        game=game,
        players=players,
        pack=(pack or contest.deal(seeds[0]).view(None).pack).id,
        rules=contest.rules,
        seeds=seeds,
        bot_seed=contest.bot_seed,
        on_failure=contest.on_failure,
        move_seconds=contest.move_seconds,
        entrants=tuple(games_per_deal),
        cross_play=tuple([who.name for who in field]) if cross_play else (),
        opponent=rival.name if rival else None,
        records=tuple([outcome for outcome in outcomes if isinstance(outcome, Record)]),
        failures=tuple([outcome for outcome in outcomes if isinstance(outcome, Failure)]),
        stopped=stopped,
        games_per_deal=tuple(games_per_deal.values()),
    )


@frozen(kw_only=True)
class _Schedule:
    """All the games of a run."""

    contest: Contest
    entrants: tuple[Entrant, ...]
    seatings: list[Seating]
    seeds: range
    saved: Container[int]
    notes: str | None = None  # the folder in which other processes note what they are doing

    def results(self, workers: int | str | None, isolate: bool) -> Generator[Outcomes, None, None]:
        if _workers.is_one(workers) and not isolate:
            yield from self.play(workers)
            return
        with _workers.naming_the_dead() as folder:
            schedule = evolve(self, notes=folder)
            yield from schedule.play_apart(workers) if isolate else schedule.play(workers)

    def play(self, workers: int | str | None = 1) -> Generator[Outcomes, None, None]:
        self._try_out()
        yield from _workers.spread(_workers.noted, self._games(), workers)

    def play_apart(self, workers: int | str | None) -> Generator[Outcomes, None, None]:
        """Like `play`, but no bot's code runs in this process."""
        if _workers.is_one(workers):
            yield from _workers.apart(self.play)
        else:
            yield from _workers.apart(self._try_out)
            yield from _workers.spread(_workers.noted, self._games(), workers)

    def _try_out(self) -> tuple[()]:
        for who in self.entrants:
            _workers.noted(self.notes, f"making {who.name}", _entrants.try_out, who)
        return ()

    def _games(self) -> Iterator[tuple[Any, ...]]:
        # Deal by deal, so that entrants can be compared however early the run is stopped.
        for seed in self.seeds:
            for seating in self.seatings:
                note = f"{seating.entrant} on seed {seed}"
                yield self.notes, note, play, self.contest, seating, seed, seed in self.saved


def _collect(
    results: Generator[Outcomes, None, None], total: int, replays: Replays, progress: bool
) -> tuple[list[Record | Failure], str | None]:
    """The outcomes, with their replays saved, and why the run stopped if it did."""
    tqdm = require("tqdm.auto" if progress else "tqdm", "arena").tqdm
    outcomes: list[Record | Failure] = []
    try:
        with (
            _workers.raising_on_sigterm(),
            tqdm(total=total, unit="game", leave=False, disable=not progress) as bar,
            closing(results),
        ):
            for game in results:
                first = len(outcomes)
                outcomes += [outcome for outcome, _ in game]
                for place, (outcome, text) in enumerate(game, first):
                    if text:
                        outcomes[place] = evolve(outcome, replay=replays.write(outcome, text))
                bar.update()
    except KeyboardInterrupt as stop:
        return outcomes, TERMINATED if isinstance(stop, _workers.Terminated) else INTERRUPTED
    except Exception as error:
        # A worker died, the cluster went away, or the disk is full.
        ours = isinstance(error, CardcomicError)
        stopped = str(error) if ours else f"{type(error).__name__}: {error}"
        if outcomes:
            return outcomes, stopped
        if ours:
            raise
        raise CardcomicError(f"The workers could play no game. {stopped}") from error
    return outcomes, None


def _checked_seed(name: str, seed: int) -> int:
    seed = whole(seed)
    if type(seed) is not int or not 0 <= seed < _LARGEST_SEED:
        raise SetupError(
            f"{name} is a whole number from 0, of up to 14 digits, not {quoted(seed)}."
        )
    return seed


def _seeds(deals: int, first: int) -> range:
    if type(deals) is not int or not 1 <= deals <= _MOST_DEALS:
        raise SetupError(f"deals is a number from 1 to {_MOST_DEALS:,}, not {quoted(deals)}.")
    return range(first, first + deals)


def _saved(save: Collection[int] | bool, seeds: range) -> Container[int]:
    if isinstance(save, bool):
        return seeds if save else ()
    if isinstance(save, str) or not isinstance(save, Collection):
        raise SetupError(f"save is a list of seeds, or True for all, not {quoted(save)}.")
    for seed in map(whole, save):
        if type(seed) is not int or seed not in seeds:
            raise SetupError(
                f"Cannot save seed {quoted(seed)}: the seeds are {seeds[0]} to {seeds[-1]}."
            )
    return frozenset(save)
