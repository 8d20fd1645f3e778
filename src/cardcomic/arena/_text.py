"""A report for the terminal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

from attrs import asdict

from cardcomic.arena import _parts
from cardcomic.arena._statistics import Estimate
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from cardcomic.arena._report import Report

_FAILURES_SHOWN: Final = 3


def text(report: "Report") -> str:
    lines = [title(report), "", *_scores(report), "", *_parts_table(report), *_troubles(report)]
    return "\n".join([safe(line) for line in lines])


def title(report: "Report") -> str:
    usual = asdict(type(report.rules)())
    settings = ["KÖ-ØP" if report.game == "koop" else "Horrible Couple"]
    if report.opponent:
        settings.append(f"against {report.players - 1} × {report.opponent}")
    first, last = report.seeds[0], report.seeds[-1]
    seeds = f"seeds {first} to {last}" if last > first else f"seed {first}"
    settings.append(f"stopped partway through {seeds}" if report.stopped else seeds)
    settings.append(f"pack {report.pack}" if report.pack else "unnamed pack")
    settings += [f"{rule}={to}" for rule, to in asdict(report.rules).items() if to != usual[rule]]
    return ", ".join(settings)


def _scores(report: "Report") -> Iterator[str]:
    first, digits = report.entrants[0], ".3f" if report.opponent else ".2f"
    rows = [["entrant", "deals", _parts.score_name(report.game, report.players), "lead over first"]]
    for name in report.entrants:
        mean = report.mean(name)
        lead = "" if name == first else f"{report.difference(name, first):+{digits}}"
        rows.append([name, str(mean.deals), f"{mean:{digits}}", lead])
    yield from _aligned(rows if len(report.entrants) > 1 else [row[:-1] for row in rows])
    yield "± is a 95 % confidence interval." + " Leads are paired by deal." * (len(rows) > 2)
    if any(cell.endswith("?") for row in rows for cell in row[1:]):
        yield "± ? has no interval: that needs deals whose results differ."


def _parts_table(report: "Report") -> Iterator[str]:
    parts = report.parts[1:]
    rows = [
        [name, *[_figure(part, report.mean(name, part=part)) for part in parts]]
        for name in report.entrants
    ]
    return _aligned([["entrant", *parts], *rows])


def _figure(part: str, estimate: Estimate) -> str:
    style = ".1%" if part in _parts.SHARES else ".3f" if part == _parts.CPU else ".2f"
    return format(estimate.mean, style) if estimate.deals else "-"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    rows = [[safe(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        figures = [cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True)]
        yield "  ".join([name.ljust(widths[0]), *figures]).rstrip()


def _troubles(report: "Report") -> Iterator[str]:
    for name in report.entrants:
        failures = [failure for failure in report.failures if failure.entrant == name]
        if not failures:
            continue
        yield ""
        yield f"{name}: {len(failures)} of its games failed; their deals are left out of its means."
        for failure in failures[:_FAILURES_SHOWN]:
            seat = failure.culprit
            rival = "the opponent " if report.opponent and seat != failure.seat else ""
            yield f"  seed {failure.seed}, {rival}{failure.bot} in seat {seat}: {failure.error}"
            if failure.replay:
                yield f"    cardcomic replay {_one_word(str(failure.replay))} --seat {seat}"
        if len(failures) > _FAILURES_SHOWN:
            yield f"  and {len(failures) - _FAILURES_SHOWN} more, saved beside these"
        yield from [f"  {line}" for line in failures[0].traceback.splitlines()]
    if report.stopped:
        yield ""
        played = len(report.records) + len(report.failures)
        planned = len(report.seeds) * sum(report._games_per_deal)
        yield f"Stopped after {played} of {planned} games: {report.stopped}"


def _one_word(path: str) -> str:
    return f'"{path}"' if " " in path else path
