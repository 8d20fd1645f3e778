"""The outcome of a run, the estimates that follow from it, and its JSON and CSV."""

import csv
import io
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations
from math import isfinite
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, Final, get_args

from attrs import asdict, field, fields_dict, frozen

from cardcomic import _files
from cardcomic._games import GAMES
from cardcomic.arena import _display
from cardcomic.arena._entrants import pairing
from cardcomic.arena._figures import (
    TIMES,
    Estimate,
    Failure,
    OnFailure,
    Record,
    Settings,
    estimate,
    game_key,
    is_count,
    part_names,
)
from cardcomic.codec._internal import LAYOUTS, Reader
from cardcomic.core import CardcomicError, FormatError
from cardcomic.core._errors import quoted
from cardcomic.core._saving import inside
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# What each key of the JSON holds, and its value in the reports of releases that did not write it.
_KINDS: Final[dict[Any, str]] = {
    int: "format players seed deals bot_seed seat culprit failed_moves",
    int | float: "cpu_seconds wall_seconds",
    int | float | None: "move_seconds",
    str: "game pack on_failure entrant ending bot error traceback",
    str | None: "opponent stopped replay",
    list: "records failures",
    dict: "rules means games_per_deal parts stats",
    dict | None: "cross_play",
}
_KIND_OF: Final = {key: kind for kind, keys in _KINDS.items() for key in keys.split()}
_LEFT_OUT: Final[dict[str, object]] = {"on_failure": "drop", "stats": {}, "games_per_deal": {}}
_LEFT_OUT.update(bot_seed=0, wall_seconds=0.0, failed_moves=0)


@frozen(kw_only=True, repr=False)
class Report(Settings):
    """What `run` measured. `print` it for a table. Its constructor is private.

    An estimate counts each deal once, as the mean of the entrant's games in every seat. It leaves
    out a deal of which a game was dropped or not played, and says so: see `Estimate.left_out`.

    Attributes:
        game: `"couple"` or `"koop"`.
        players: The number of seats.
        pack: The pack's id.
        rules: The house rules, with any cap on rounds.
        seeds: The deals that were asked for.
        bot_seed: As given to `run`.
        on_failure: As given to `run`.
        move_seconds: As given to `run`.
        entrants: Their names, in the order given. Cross-play adds its pairings, as `"A+B"` for
            partners and `"A vs B"` for competitors.
        cross_play: The entrants that were paired with each other; empty without cross-play.
        opponent: The bot in the other seats of a competitive game, except in cross-play.
        records: Every game that counts, by entrant, seed and seat.
        failures: Every game in which a bot failed, in the same order.
        stopped: `None` if all games were played, `"interrupted"` after Ctrl-C, `"terminated"`
            after SIGTERM or SIGHUP, or else the error that ended the run, such as a full disk.
    """

    pack: str
    entrants: tuple[str, ...]
    cross_play: tuple[str, ...]
    opponent: str | None
    records: tuple[Record, ...]
    failures: tuple[Failure, ...]
    stopped: str | None
    _games_per_deal: tuple[int, ...] = field(alias="games_per_deal")

    @property
    def parts(self) -> tuple[str, ...]:
        """What can be estimated: `"score"`, its parts in this game, and a game's two times."""
        return (*part_names(self.game, self.players), *TIMES)

    def mean(self, entrant: str, *, part: str = "score") -> Estimate:
        """An entrant's mean."""
        return self._estimate(list(self._by_deal(entrant, part).values()))

    def difference(self, entrant: str, other: str, *, part: str = "score") -> Estimate:
        """An entrant's lead over another, paired deal by deal."""
        own, theirs = self._by_deal(entrant, part), self._by_deal(other, part)
        return self._estimate([own[seed] - theirs[seed] for seed in own if seed in theirs])

    def matrix(self, *, part: str = "score") -> dict[str, dict[str, Estimate]]:
        """The means of cross-play: `matrix[a][b]` is `a`'s with `b` in the other seats.

        Partners play in both orders, so theirs is symmetric.

        Raises:
            CardcomicError: If the run had no cross-play.
        """
        if not (names := self.cross_play):
            raise CardcomicError("Only a run with cross_play=True has a matrix.")
        return {
            a: {b: self.mean(pairing(names, a, b, self.players), part=part) for b in names}
            for a in names
        }

    def stats(self, entrant: str) -> dict[str, float]:
        """The counts from its bots' `stats()`, summed over the entrant's records."""
        _check_name("entrant", entrant, self.entrants)
        totals: Counter[str] = Counter()
        for game in self.records:
            if game.entrant == entrant:
                totals.update(game.stats)
        return dict(totals)

    def to_json(self) -> str:
        """The settings, every estimate, every record and every failure."""
        return json.dumps(_document(self), indent=1, default=Path.as_posix, allow_nan=False) + "\n"

    @staticmethod
    def from_json(text: str | bytes) -> "Report":
        """The report that `to_json` or `--json` wrote, in this release or an earlier one.

        Raises:
            FormatError: If the text is no such report.
        """
        try:
            data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        except (TypeError, ValueError, RecursionError) as error:
            raise FormatError(f"is not JSON: {error}") from None
        return _read(data)

    def to_csv(self) -> str:
        """A header, then a row for each game, failed ones included."""
        rows: dict[object, dict[str, Any]] = {}
        for game in self.records:
            stats = {f"stats.{name}": count for name, count in game.stats.items()}
            rows[game_key(game)] = asdict(game) | dict(game.parts) | stats
        for failure in self.failures:
            rows.setdefault(game_key(failure), {"ending": "failed"}).update(asdict(failure))
        columns = ["entrant", "seed", "seat", "ending", *self.parts]
        columns += ["failed_moves", "culprit", "bot", "error", "replay"]
        columns += sorted({f"stats.{name}" for game in self.records for name in game.stats})
        out = io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows.values())
        return out.getvalue()

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """A matplotlib figure of the means and differences, or of cross-play's matrix.

        Args:
            path: A `.png`, `.svg` or `.pdf` file to save it as, or to replace.
        """
        _display.check_plot(path)
        figure = _display.figure(self)
        if path is not None:
            _files.write(path, _display.image(figure, path))
        return figure

    def __str__(self) -> str:
        return _display.text(self)

    def __repr__(self) -> str:
        return f"<arena.Report of {len(self.records)} games, {len(self.failures)} failures>"

    def _estimate(self, values: list[float]) -> Estimate:
        return estimate(values, left_out=len(self.seeds) - len(values))

    def _by_deal(self, entrant: str, part: str) -> dict[int, float]:
        _check_name("entrant", entrant, self.entrants)
        _check_name("part", part, self.parts)
        values: dict[int, list[float]] = defaultdict(list)
        for game in self.records:
            if game.entrant == entrant:
                value = getattr(game, part) if part in TIMES else game.parts[part]
                values[game.seed].append(value)
        whole = self._games_per_deal[self.entrants.index(entrant)]
        return {seed: fmean(games) for seed, games in values.items() if len(games) == whole}


def _check_name(kind: str, name: str, known: tuple[str, ...]) -> None:
    if name not in known:
        names = ", ".join(map(repr, known))
        raise CardcomicError(f"{kind} is one of the names {names}, not {quoted(name)}.")


def _cell(value: Any) -> Any:
    """A spreadsheet would take some text for a formula, number or date, unless marked with `'`."""
    if not isinstance(value, str | Path):
        return value
    text = safe(str(value))
    return text if text[:1].isalpha() or text.startswith("/") else f"'{text}"


def _document(report: Report) -> dict[str, Any]:
    matrix = None
    if report.cross_play:
        matrix = {
            name: {other: _interval(mean) for other, mean in row.items()}
            for name, row in report.matrix().items()
        }
    return {
        "format": 1,
        "game": report.game,
        "players": report.players,
        "pack": report.pack,
        "rules": asdict(report.rules),
        "seed": report.seeds[0],
        "deals": len(report.seeds),
        "opponent": report.opponent,
        "bot_seed": report.bot_seed,
        "on_failure": report.on_failure,
        "move_seconds": report.move_seconds,
        "stopped": report.stopped,
        "games_per_deal": dict(zip(report.entrants, report._games_per_deal, strict=True)),
        "means": {
            name: {part: _interval(report.mean(name, part=part)) for part in report.parts}
            for name in report.entrants
        },
        "differences": [
            {"entrant": name, "other": other, **_interval(report.difference(name, other))}
            for other, name in combinations(report.entrants, 2)
        ],
        "cross_play": matrix,
        "stats": {name: report.stats(name) for name in report.entrants},
        "records": [asdict(record) for record in report.records],
        "failures": [asdict(failure) for failure in report.failures],
    }


def _interval(estimate: Estimate) -> dict[str, float | None]:
    figures = {"mean": estimate.mean, "low": estimate.low, "high": estimate.high}
    known = {name: value if isfinite(value) else None for name, value in figures.items()}
    mark = {"left_out": estimate.left_out} if estimate.deals and estimate.left_out else {}
    return known | {"deals": estimate.deals} | mark


def _read(data: Any) -> Report:
    plain = ["game", "players", "pack", "bot_seed", "on_failure", "move_seconds", "opponent"]
    tables = ["rules", "means", "games_per_deal", "cross_play", "records", "failures"]
    top = _checked(data, "$", ["format", "seed", "deals", "stopped", *plain, *tables])
    if (
        top["format"] != 1
        or top["on_failure"] not in get_args(OnFailure)
        or not top["means"]
        or top["deals"] < 1
    ):
        raise FormatError("is not an arena's report in format 1")
    if top["game"] not in LAYOUTS:
        raise FormatError(f"cannot be {quoted(top['game'])}", "$.game")
    parts = part_names(top["game"], top["players"])
    records, failures = _games(top, "records", Record), _games(top, "failures", Failure)
    for place, record in enumerate(records):
        _check_numbers(record.parts, f"$.records[{place}].parts", parts)
        _check_numbers(record.stats, f"$.records[{place}].stats", record.stats)
    # Where the count is not stored, the seats show it: only a lone partner stays in seat 0.
    rotating = {each.entrant for each in records + failures if each.seat or top["players"] > 2}
    counts = {name: top["players"] if name in rotating else 1 for name in top["means"]}
    counts = top["games_per_deal"] or counts
    _check_numbers(counts, "$.games_per_deal", top["means"])
    return Report(
        **{key: top[key] for key in plain},
        stopped=top["stopped"],
        rules=_rules(top),
        seeds=range(top["seed"], top["seed"] + top["deals"]),
        entrants=tuple(top["means"]),
        cross_play=tuple(top["cross_play"] or ()),
        records=records,
        failures=failures,
        games_per_deal=tuple(counts[name] for name in top["means"]),
    )


def _rules(top: dict[str, Any]) -> Any:
    """The codec knows what a house rule was in the releases that did not have it."""
    reader = Reader(LAYOUTS[top["game"]], closed=True)
    try:
        return reader.member(top, "rules", GAMES[top["game"]].Rules)
    except FormatError as error:
        raise inside("$", error) from None


def _games(top: dict[str, Any], key: str, kind: Any) -> tuple[Any, ...]:
    games = [_checked(each, f"$.{key}[{n}]", fields_dict(kind)) for n, each in enumerate(top[key])]
    return tuple(
        kind(**each | {"replay": each["replay"] and Path(each["replay"])}) for each in games
    )


def _checked(data: object, path: str, keys: Iterable[str]) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise FormatError(f"must be an object, not {quoted(data)}", path)
    values = {key: data.get(key, _LEFT_OUT.get(key)) for key in keys}
    for key, value in values.items():
        if not isinstance(value, _KIND_OF[key]):
            cause = f"cannot be {quoted(value)}" if key in data else "is missing"
            raise FormatError(cause, f"{path}.{key}")
    return values


def _check_numbers(data: Mapping[str, Any], path: str, keys: Iterable[str]) -> None:
    for key in keys:
        if not isinstance(value := data.get(key), int | float) or not is_count(value):
            raise FormatError(f"must be a number, not {quoted(value)}", f"{path}.{key}")
