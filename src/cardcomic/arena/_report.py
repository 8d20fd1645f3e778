"""The outcome of a run, the estimates that follow from it, and its JSON and CSV."""

import csv
import io
import json
import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import combinations
from math import isfinite
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, Final, Literal, get_type_hints

from attrs import asdict, field, frozen

from cardcomic import _files, couple, koop
from cardcomic._games import GAMES
from cardcomic.arena import _display
from cardcomic.arena._entrants import pairing
from cardcomic.arena._figures import (
    TIMES,
    Estimate,
    Failure,
    OnFailure,
    Record,
    estimate,
    game_key,
    is_count,
    part_names,
)
from cardcomic.codec._internal import LAYOUTS, Reader
from cardcomic.core import CardcomicError, FormatError
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# The value of each key in the reports of releases that did not write it.
_LEFT_OUT: Final = {"on_failure": "drop", "bot_seed": 0, "move_seconds": None, "cross_play": None}
_LEFT_OUT_OF_RECORDS: Final = {"stats": {}, "wall_seconds": 0, "failed_moves": 0}
# The fields of a report that are keys of its JSON just as they are.
_PLAIN: Final = ("game", "players", "pack", "opponent", "bot_seed", "on_failure", "move_seconds")


@frozen(kw_only=True, repr=False)
class Report:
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

    game: str
    players: int
    pack: str
    rules: couple.Rules | koop.Rules
    seeds: range
    bot_seed: int
    on_failure: OnFailure
    move_seconds: float | None
    cross_play: tuple[str, ...]
    opponent: str | None
    entrants: tuple[str, ...]
    _games_per_deal: Mapping[str, int] = field(alias="games_per_deal", hash=False)
    records: tuple[Record, ...] = ()
    failures: tuple[Failure, ...] = ()
    stopped: str | None = None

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
        try:
            return _read(data)
        except FormatError as error:
            raise inside("$", error) from None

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
        whole = self._games_per_deal[entrant]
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
        **{key: getattr(report, key) for key in _PLAIN},
        "rules": asdict(report.rules),
        "seed": report.seeds[0],
        "deals": len(report.seeds),
        "stopped": report.stopped,
        "games_per_deal": report._games_per_deal,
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


class _Reader(Reader):
    """The codec's, with the types that only a report has."""

    def read(self, data: Any, hint: object) -> Any:
        if hint is str and isinstance(data, str):
            return data  # An error or a path may hold what the codec does not take for text.
        if hint is Path:
            return Path(self.read(data, str))
        if hint is Record and isinstance(data, dict):
            return super().read(_LEFT_OUT_OF_RECORDS | data, hint)
        if hint not in (dict, Mapping[str, float]):
            return super().read(data, hint)
        if not isinstance(data, dict):
            raise fault(f"must be an object, not {quoted(data)}")
        for key, value in data.items():
            if hint is not dict and not is_count(value):
                raise fault(f"must be a number, not {quoted(value)}", key)
        return data


def _read(data: Any) -> Report:
    data = _LEFT_OUT | data if isinstance(data, dict) else data
    read = partial(_Reader(LAYOUTS["couple"], closed=False).member, data)
    if read("format", int) != 1 or "means" not in data or not read("means", dict):
        raise fault("is not an arena's report in format 1")
    game = read("game", Literal["couple", "koop"])
    # The game's layout knows what a house rule was in the releases that did not have it.
    read = partial(_Reader(LAYOUTS[game], closed=False).member, data)
    hints = get_type_hints(Report)
    fields = {key: read(key, hints[key]) for key in (*_PLAIN, "stopped", "records", "failures")}
    entrants, players = tuple(data["means"]), fields["players"]
    first, deals = read("seed", int), read("deals", int)
    if not deals:
        raise fault("must be 1 or more", "deals")
    for place, record in enumerate(fields["records"]):
        _check_keys(record.parts, part_names(game, players), f"records[{place}].parts")
    if "games_per_deal" not in data:  # The seats show it: only a lone partner stays in seat 0.
        moving = {each.entrant for each in fields["records"] + fields["failures"] if each.seat}
        data["games_per_deal"] = {
            name: players if name in moving or players > 2 else 1 for name in entrants
        }
    _check_keys(read("games_per_deal", Mapping[str, float]), entrants, "games_per_deal")
    return Report(
        **fields,
        rules=read("rules", GAMES[game].Rules),
        seeds=range(first, first + deals),
        entrants=entrants,
        cross_play=tuple(read("cross_play", dict)) if data["cross_play"] else (),
        games_per_deal=data["games_per_deal"],
    )


def _check_keys(found: Mapping[str, float], keys: tuple[str, ...], place: str) -> None:
    for key in keys:
        if key not in found:
            raise fault("is missing", f"{place}.{key}")
