"""A report for the terminal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

from attrs import asdict

from cardcomic.arena import _parts
from cardcomic.arena._records import FORFEIT, game_key
from cardcomic.arena._statistics import Estimate
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from cardcomic.arena._report import Report

LEFT_OUT: Final = "* leaves out deals that were dropped or not played, so it may be biased."
_FAILURES_SHOWN: Final = 3


def text(report: "Report") -> str:
    scores = _matrix(report) if report.cross_play else _scores(report)
    blocks = [[title(report)], scores, _parts_table(report), _stats_table(report)]
    blocks += [_failures(report, name) for name in report.entrants] + [_stop(report)]
    paragraphs = ["\n".join(map(safe, block)) for block in blocks]
    return "\n\n".join(filter(None, paragraphs))


def digits(report: "Report") -> str:
    """The format of a score."""
    return ".3f" if report.players > 2 else ".2f"


def matrix_caption(report: "Report") -> str:
    score = _parts.score_name(report.game, report.players)
    if report.players > 2:
        return f"Each row's mean {score} against {report.players - 1} × the column"
    return f"Each pair's mean {score}, over both seat orders"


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
    if report.bot_seed:
        settings.append(f"bot seed {report.bot_seed}")
    if report.move_seconds:
        settings.append(f"{report.move_seconds:g} s a move")
    if report.on_failure != "drop":
        settings.append(f"on failure: {report.on_failure}")
    return ", ".join(settings)


def _scores(report: "Report") -> Iterator[str]:
    first, style = report.entrants[0], digits(report)
    rows = [["entrant", "deals", _parts.score_name(report.game, report.players), "lead over first"]]
    for name in report.entrants:
        mean = report.mean(name)
        lead = "" if name == first else f"{report.difference(name, first):+{style}}"
        rows.append([name, str(mean.deals), f"{mean:{style}}", lead])
    yield from _aligned(rows if len(report.entrants) > 1 else [row[:-1] for row in rows])
    yield from _legend(rows, " Leads are paired by deal." * (len(rows) > 2))


def _matrix(report: "Report") -> Iterator[str]:
    rows = [["", *report.cross_play]]
    for name, means in report.matrix().items():
        rows.append([name, *[format(mean, digits(report)) for mean in means.values()]])
    yield from _aligned(rows)
    yield from _legend(rows, f" {matrix_caption(report)}.")


def _legend(rows: Sequence[Sequence[str]], more: str) -> Iterator[str]:
    cells = "".join([cell for row in rows[1:] for cell in row[1:]])
    yield f"± is a 95 % confidence interval.{more}"
    if "?" in cells:
        yield "± ? has no interval: that needs deals whose results differ."
    if "*" in cells:
        yield LEFT_OUT


def _parts_table(report: "Report") -> Iterator[str]:
    parts = report.parts[1:]
    rows = [
        [name, *[_figure(part, report.mean(name, part=part)) for part in parts]]
        for name in report.entrants
    ]
    return _aligned([["entrant", *parts], *rows])


def _figure(part: str, estimate: Estimate) -> str:
    style = ".1%" if part in _parts.SHARES else ".3f" if part in _parts.TIMES else ".2f"
    return format(estimate.mean, style) + "*" * bool(estimate.left_out) if estimate.deals else "-"


def _stats_table(report: "Report") -> Iterator[str]:
    totals = {name: counts for name in report.entrants if (counts := report.stats(name))}
    kinds = list(dict.fromkeys([kind for counts in totals.values() for kind in counts]))
    rows = [
        [name, *[f"{counts[kind]:.10g}" if kind in counts else "-" for kind in kinds]]
        for name, counts in totals.items()
    ]
    return _aligned([["stats, in all", *kinds], *rows] if rows else [])


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    rows = [[safe(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        figures = [cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True)]
        yield "  ".join([name.ljust(widths[0]), *figures]).rstrip()


def _failures(report: "Report", name: str) -> Iterator[str]:
    failures = [failure for failure in report.failures if failure.entrant == name]
    if not failures:
        return
    counted = {game_key(game): game for game in report.records if game.entrant == name}
    kept = [counted[key] for key in map(game_key, failures) if key in counted]
    if dropped := len(failures) - len(kept):
        yield f"{name}: {dropped} of its games failed; their deals are left out of its means."
    if kept:
        moves = sum([game.failed_moves for game in kept])
        how = {
            "drop": "they were over by then, and count",
            "default": f"they count, with the default action for {moves} failed moves",
            "forfeit": f"they count, {sum([game.ending == FORFEIT for game in kept])} as forfeits",
        }
        yield f"{name}: a bot failed in {len(kept)} of its games; {how[report.on_failure]}."
    for failure in failures[:_FAILURES_SHOWN]:
        seat = failure.culprit
        rival = "the opponent " if report.players > 2 and seat != failure.seat else ""
        yield f"  seed {failure.seed}, {rival}{failure.bot} in seat {seat}: {failure.error}"
        if failure.replay:
            yield f"    cardcomic replay {_one_word(str(failure.replay))} --seat {seat}"
    if len(failures) > _FAILURES_SHOWN:
        yield f"  and {len(failures) - _FAILURES_SHOWN} more, saved beside these"
    yield from [f"  {line}" for line in failures[0].traceback.splitlines()]


def _stop(report: "Report") -> Iterator[str]:
    if report.stopped:
        played = len({*map(game_key, report.records), *map(game_key, report.failures)})
        planned = len(report.seeds) * sum(report._games_per_deal)
        yield f"Stopped after {played} of {planned} games: {report.stopped}"


def _one_word(path: str) -> str:
    return f'"{path}"' if " " in path else path
