"""A report as JSON or CSV."""

import csv
import io
import json
from itertools import combinations
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import asdict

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
        "stopped": report.stopped,
        "means": {
            name: {part: _interval(report.mean(name, part=part)) for part in report.parts}
            for name in report.entrants
        },
        "differences": [
            {"entrant": name, "other": other, **_interval(report.difference(name, other))}
            for other, name in combinations(report.entrants, 2)
        ],
        "records": [asdict(record) for record in report.records],
        "failures": [asdict(failure) for failure in report.failures],
    }
    return json.dumps(document, indent=1, default=Path.as_posix, allow_nan=False) + "\n"


def _interval(estimate: Estimate) -> dict[str, float | None]:
    figures = {"mean": estimate.mean, "low": estimate.low, "high": estimate.high}
    known = {name: value if isfinite(value) else None for name, value in figures.items()}
    return known | {"deals": estimate.deals}


def as_csv(report: "Report") -> str:
    rows = [asdict(game) | dict(game.parts) for game in report.records]
    rows += [asdict(failure) | {"ending": "failed"} for failure in report.failures]
    columns = [
        "entrant",
        "seed",
        "seat",
        "ending",
        *report.parts,
        "culprit",
        "bot",
        "error",
        "replay",
    ]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return out.getvalue()


def _cell(value: Any) -> Any:
    """A spreadsheet would take some text for a formula, number or date, unless marked with `'`."""
    if not isinstance(value, str | Path):
        return value
    text = safe(str(value))
    return text if text[:1].isalpha() or text.startswith("/") else f"'{text}"
