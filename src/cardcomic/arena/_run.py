"""Playing every entrant on every deal, and keeping what comes back."""

import os
from collections.abc import Collection, Container, Mapping, Sequence
from contextlib import closing
from numbers import Integral
from typing import Any, Final

from attrs import evolve

from cardcomic import couple, koop
from cardcomic.arena import _entrants, _workers
from cardcomic.arena._contest import contest
from cardcomic.arena._entrants import Entry, Maker
from cardcomic.arena._game import play
from cardcomic.arena._records import Failure, Record
from cardcomic.arena._replays import Replays
from cardcomic.arena._report import INTERRUPTED, Report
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
) -> Report:
    """Play every entrant on the same deals, in every seat, with new bots for each game.

    A bot that raises or moves illegally loses only that game: see `Report.failures`. Ctrl-C
    returns the games played so far: see `Report.stopped`.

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

    Raises:
        SetupError: For a bad argument or a bot that cannot be made, before any game is played.
        ImportError: If an extra is missing.
    """
    deals, seed, players, workers = map(_plain, (deals, seed, players, workers))
    _workers.check(workers)
    tqdm = require("tqdm.auto" if progress else "tqdm", "arena").tqdm
    seeds = _seeds(deals, seed)
    saved, replays = _saved(save, seeds), Replays(folder)
    played = contest(game, players, pack, rules, opponent)
    tables = {who.name: played.seatings(who) for who in _entrants.entrants(entrants, game)}
    # Deal by deal, so that entrants can be compared however early the run is stopped.
    games = (
        (played, name, table, deal, seat, deal in saved)
        for deal in seeds
        for name, seatings in tables.items()
        for seat, table in enumerate(seatings)
    )
    total = len(seeds) * sum(map(len, tables.values()))

    outcomes: list[Record | Failure] = []
    stopped = None
    try:
        with (
            tqdm(total=total, unit="game", leave=False, disable=not progress) as bar,
            closing(_workers.spread(play, games, workers)) as results,
        ):
            for outcome, text in results:
                outcomes.append(outcome)
                if text:
                    outcomes[-1] = evolve(outcome, replay=replays.write(outcome, text))
                bar.update()
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    except Exception as error:
        # A worker died, the cluster went away, or the disk is full.
        stopped = f"{type(error).__name__}: {error}"
        if not outcomes and isinstance(error, CardcomicError):
            raise
        if not outcomes:
            raise CardcomicError(f"The workers could play no game. {stopped}") from error

    places = {name: place for place, name in enumerate(tables)}
    outcomes.sort(key=lambda outcome: (places[outcome.entrant], outcome.seed, outcome.seat))
    return Report(
        game=game,
        players=players,
        pack=(pack or played.deal(seed).view(None).pack).id,
        rules=played.rules,
        seeds=seeds,
        entrants=tuple(tables),
        opponent=played.opponent.name if played.opponent else None,
        records=tuple([outcome for outcome in outcomes if isinstance(outcome, Record)]),
        failures=tuple([outcome for outcome in outcomes if isinstance(outcome, Failure)]),
        stopped=stopped,
        games_per_deal=tuple(map(len, tables.values())),
    )


def _plain(value: object) -> Any:
    """An integer of another type, such as NumPy's, as an `int`; all else as it is."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _seeds(deals: int, seed: int) -> range:
    if type(deals) is not int or not 1 <= deals <= _MOST_DEALS:
        raise SetupError(f"deals is a number from 1 to {_MOST_DEALS:,}, not {quoted(deals)}.")
    if type(seed) is not int or not 0 <= seed < _LARGEST_SEED:
        raise SetupError(f"seed is a whole number from 0, of up to 14 digits, not {quoted(seed)}.")
    return range(seed, seed + deals)


def _saved(save: Collection[int] | bool, seeds: range) -> Container[int]:
    if isinstance(save, bool):
        return seeds if save else ()
    if isinstance(save, str) or not isinstance(save, Collection):
        raise SetupError(f"save is a list of seeds, or True for all, not {quoted(save)}.")
    for seed in map(_plain, save):
        if type(seed) is not int or seed not in seeds:
            raise SetupError(
                f"Cannot save seed {quoted(seed)}: the seeds are {seeds[0]} to {seeds[-1]}."
            )
    return frozenset(save)
