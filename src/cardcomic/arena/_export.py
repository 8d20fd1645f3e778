"""A report as JSON or CSV."""

import csv
import io
import json
from itertools import combinations
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import asdict

from cardcomic.arena import _parts
from cardcomic.arena._records import game_key
from cardcomic.arena._statistics import Estimate
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from cardcomic.arena._report import Report


def as_json(report: "Report") -> str:
    document = {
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
        "means": {
            name: {part: _interval(report.mean(name, part=part)) for part in report.parts}
            for name in report.entrants
        },
        "differences": [
            {"entrant": name, "other": other, **_interval(report.difference(name, other))}
            for other, name in combinations(report.entrants, 2)
        ],
        "cross_play": _matrix(report) if report.cross_play else None,
        "stats": {name: report.stats(name) for name in report.entrants},
        "records": [asdict(record) for record in report.records],
        "failures": [asdict(failure) for failure in report.failures],
    }
    return json.dumps(document, indent=1, default=Path.as_posix, allow_nan=False) + "\n"


def _matrix(report: "Report") -> dict[str, dict[str, object]]:
    return {
        name: {other: _interval(mean) for other, mean in row.items()}
        for name, row in report.matrix().items()
    }


def _interval(estimate: Estimate) -> dict[str, float | None]:
    figures = {"mean": estimate.mean, "low": estimate.low, "high": estimate.high}
    known = {name: value if isfinite(value) else None for name, value in figures.items()}
    mark = {"left_out": estimate.left_out} if estimate.deals and estimate.left_out else {}
    return known | {"deals": estimate.deals} | mark


def as_csv(report: "Report") -> str:
    rows: dict[object, dict[str, Any]] = {}
    for game in report.records:
        stats = {f"stats.{name}": count for name, count in game.stats.items()}
        rows[game_key(game)] = asdict(game) | dict(game.parts) | stats
    for failure in report.failures:
        rows.setdefault(game_key(failure), {"ending": "failed"}).update(asdict(failure))
    # New columns go at the end, for readers that count them.
    columns = ["entrant", "seed", "seat", "ending", *_parts.names(report.game, report.players)]
    columns += ["cpu_seconds", "culprit", "bot", "error", "replay", "wall_seconds", "failed_moves"]
    columns += sorted({f"stats.{name}" for game in report.records for name in game.stats})
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows.values())
    return out.getvalue()


def _cell(value: Any) -> Any:
    """A spreadsheet would take some text for a formula, number or date, unless marked with `'`."""
    if not isinstance(value, str | Path):
        return value
    text = safe(str(value))
    return text if text[:1].isalpha() or text.startswith("/") else f"'{text}"
