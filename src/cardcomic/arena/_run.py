"""Playing every entrant on every deal, and keeping what comes back."""

import os
import re
import tempfile
from collections.abc import Collection, Container, Generator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import count
from math import inf
from numbers import Real
from pathlib import Path
from typing import Any, Final, get_args

from attrs import evolve

from cardcomic import _files, couple, koop
from cardcomic._games import GAMES
from cardcomic._numbers import whole
from cardcomic.arena import _entrants, _workers
from cardcomic.arena._calls import error_line
from cardcomic.arena._entrants import Entrant, Entry, Maker
from cardcomic.arena._figures import Failure, OnFailure, Record
from cardcomic.arena._game import Contest, Outcomes
from cardcomic.arena._report import Report
from cardcomic.core import CardcomicError, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require
from cardcomic.packs._internal import own_id

_ROUND_CAP: Final = 20
_POLICIES: Final = get_args(OnFailure)
_DEALS: Final = range(1, 1_000_001)
# Spreadsheets and JavaScript round longer numbers.
_SEEDS: Final = range(10**14)
_A_SEED: Final = "a whole number from 0, of up to 14 digits"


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
    on_failure: OnFailure = "default",
    move_seconds: float | None = None,
    cross_play: bool = False,
    bot_seed: int = 0,
    isolate: bool | None = None,
) -> Report:
    """Play every entrant on the same deals, in every seat, with new bots for each game.

    A bot's `choose(view)` may be `async`. If it has `observe(events)`, that gets what its seat has
    seen since the last call, before each move and at the end. If it has `stats()`, the mapping of
    names to numbers that this gives at the end is kept.

    Ctrl-C, SIGTERM and SIGHUP return the games played so far: see `Report.stopped`.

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
            it follows `joblib.parallel_config`, and without one is 1.
        save: The seeds whose games to save for `cardcomic replay`, or `True` for all. A failed
            game is always saved.
        folder: Where to save them; by default, a new temporary folder.
        progress: Whether to show a progress bar on standard error.
        on_failure: What follows when a bot raises, moves illegally, runs out of time or ends its
            process. `"default"` plays `view.default_action()` and goes on. `"drop"` leaves the
            deal out of the entrant's means. `"forfeit"` ends the game with a score of 0; the other
            competitors share the win. `Report.failures` lists the game in each case.
        move_seconds: The time by the clock that a bot has for `observe` and `choose` together.
        cross_play: Whether to pair every entrant with every other, as partners or as opponents:
            see `Report.matrix`.
        bot_seed: With the deal's seed and the seat, it makes each bot's own seed.
        isolate: Whether a single worker is a process of its own, which works on copies of the
            entrants. By default it is, unless they are all built in or one cannot be pickled.

    Raises:
        SetupError: For a bad argument or a bot that cannot be made, before any game is played.
        ImportError: If an extra is missing.
    """
    deals, seed, players, bot_seed = map(whole, (deals, seed, players, bot_seed))
    workers = _workers.checked(workers)
    _check("game", game, game in list(GAMES), "'couple' or 'koop'")
    _check("players", players, type(players) is int, "a number of seats")
    _check("deals", deals, _is_in(deals, _DEALS), f"a number from 1 to {_DEALS[-1]:,}")
    _check("seed", seed, _is_in(seed, _SEEDS), _A_SEED)
    _check("bot_seed", bot_seed, _is_in(bot_seed, _SEEDS), _A_SEED)
    _check("on_failure", on_failure, on_failure in _POLICIES, "'default', 'drop' or 'forfeit'")
    _check("cross_play", cross_play, isinstance(cross_play, bool), "True or False")
    _check("move_seconds", move_seconds, _is_limit(move_seconds), "a number above 0, or None")
    pack_id, rules = _pack_and_rules(game, players, pack, rules)
    rival = _rival(game, players, opponent, cross_play)
    field = _entrants.entrants(entrants, game)
    lineups = _entrants.lineups(field, rival, players, cross_play)
    plan = Report(
        game=game,
        players=players,
        pack=pack_id,
        rules=rules,
        seeds=range(seed, seed + deals),
        bot_seed=bot_seed,
        on_failure=on_failure,
        move_seconds=None if move_seconds is None else float(move_seconds),
        cross_play=tuple(who.name for who in field) if cross_play else (),
        opponent=rival.name if rival else None,
        entrants=tuple(lineups),
        games_per_deal={name: len(lineup) for name, lineup in lineups.items()},
    )
    everyone, saved = (rival, *field) if rival else field, _saved(save, plan.seeds)
    contest = Contest(plan=plan, pack=pack, entrants=everyone, lineups=lineups, saved=saved)
    results = _workers.results(contest, workers, isolate)
    total = deals * sum(map(len, lineups.values()))
    outcomes, stopped = _collect(results, total, _Replays(folder), progress)
    outcomes.sort(key=lambda game: (plan.entrants.index(game.entrant), game.seed, game.seat))
    return evolve(
        plan,
        records=tuple(each for each in outcomes if isinstance(each, Record)),
        failures=tuple(each for each in outcomes if isinstance(each, Failure)),
        stopped=stopped,
    )


def _collect(
    results: Generator[Outcomes, None, None], total: int, replays: "_Replays", progress: bool
) -> tuple[list[Record | Failure], str | None]:
    """The outcomes, with their replays saved, and why the run stopped if it did."""
    tqdm = require("tqdm.auto" if progress else "tqdm", "arena").tqdm
    outcomes: list[Record | Failure] = []
    try:
        with (
            _workers.stopping_on_signals(),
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
        return outcomes, "terminated" if isinstance(stop, _workers.Terminated) else "interrupted"
    except CardcomicError as error:
        if not outcomes:
            raise
        return outcomes, str(error)
    except Exception as error:  # The cluster went away, or the disk is full.
        if not outcomes:
            raise CardcomicError(f"The workers could play no game. {error_line(error)}") from error
        return outcomes, error_line(error)
    return outcomes, None


class _Replays:
    """A folder that is made only once a game is saved. No other game's file is overwritten."""

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._folder = None if folder is None else Path(folder)
        if self._folder:
            whole_path = self._folder.absolute()
            existing = next(path for path in (whole_path, *whole_path.parents) if path.exists())
            if not existing.is_dir() or not os.access(existing, os.W_OK):
                raise SetupError(f"{folder}: is not a folder that can be written to.")

    def write(self, game: Record | Failure, text: str) -> Path:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="cardcomic-arena-"))
        self._folder.mkdir(parents=True, exist_ok=True)
        name = re.sub("[^A-Za-z0-9]+", "-", game.entrant)[:60].strip("-") or "entrant"
        stem, data = f"{name}-seed{game.seed}-seat{game.seat}", text.encode()
        for copy in count(1):
            path = self._folder / (f"{stem}-{copy}.json" if copy > 1 else f"{stem}.json")
            if not os.path.lexists(path):
                with suppress(FileExistsError):  # Another run may take the name first.
                    _files.write(path, data, overwrite=False)
            if path.is_file() and path.read_bytes() == data:
                break
        return path


def _check(name: str, value: object, is_fine: bool, wanted: str) -> None:
    if not is_fine:
        raise SetupError(f"{name} is {wanted}, not {quoted(value)}.")


def _is_in(number: object, allowed: range) -> bool:
    return type(number) is int and number in allowed


def _is_limit(seconds: Any) -> bool:
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    return seconds is None or (is_number and 0 < seconds < inf)


def _pack_and_rules(game: str, players: int, pack: Any, rules: Any) -> tuple[str, Any]:
    """As the report names them. The engine refuses bad ones here, not in a worker."""
    view = GAMES[game].new_game(players, seed=0, pack=pack, rules=rules).view(None)
    is_endless = game == "couple" and players == 2 and view.rules.max_rounds is None
    rules = evolve(view.rules, max_rounds=_ROUND_CAP) if is_endless else view.rules
    return own_id(view.pack), rules


def _rival(game: str, players: int, opponent: object, cross_play: bool) -> Entrant | None:
    """The bot that fills the other seats for every entrant, if there is one."""
    if players > 2 and not cross_play:
        return _entrants.entrant("TasteBot" if opponent is None else opponent, game)
    if opponent is None:
        return None
    if players > 2:
        raise SetupError("In cross-play the entrants are each other's opponents: name no other.")
    raise SetupError("Two players cooperate, so there is no opponent. Enter a team as A+B.")


def _saved(save: Collection[int] | bool, seeds: range) -> Container[int]:
    if isinstance(save, bool):
        return seeds if save else ()
    is_list = isinstance(save, Collection) and not isinstance(save, str)
    _check("save", save, is_list, "a list of seeds, or True for all")
    for seed in map(whole, save):
        if not _is_in(seed, seeds):
            raise SetupError(
                f"Cannot save seed {quoted(seed)}: the seeds are {seeds[0]} to {seeds[-1]}."
            )
    return frozenset(save)
