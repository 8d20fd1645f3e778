"""A report for people: as tables for a terminal, and as a plot."""

import io
import os
from collections.abc import Sequence
from math import isfinite
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Final

from attrs import asdict
from wcwidth import ljust, rjust, wcswidth

from cardcomic.arena._figures import TIMES, Estimate, game_key
from cardcomic.core import SetupError
from cardcomic.core._extras import require
from cardcomic.core._terminal import for_shell, safe

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from cardcomic.arena._report import Report

_SHARES: Final = ("standing", "both_needs", "guessed")
_LEFT_OUT: Final = "* leaves out deals that were dropped or not played, so it may be biased."
_FAILURES_SHOWN: Final = 3
_SUFFIXES: Final = (".png", ".svg", ".pdf")
_INK: Final = "#1f5fa8"
_GREY: Final = "#666666"
_BACKING: Final = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}


def text(report: "Report") -> str:
    blocks = [[_title(report)], _scores(report), _parts_table(report), _stats_table(report)]
    blocks += [_failures(report, name) for name in report.entrants]
    if report.stopped:
        played = len(set(map(game_key, report.records + report.failures)))
        planned = len(report.seeds) * sum(report._games_per_deal.values())
        blocks.append([f"Stopped after {played} of {planned} games: {report.stopped}"])
    return "\n\n".join("\n".join(map(safe, lines)) for lines in blocks if lines)


def _score_name(report: "Report") -> str:
    if report.game == "koop":
        return "Meatballs"
    return "best streak" if report.players == 2 else "share of wins"


def _digits(report: "Report") -> str:
    """The format of a score."""
    return ".3f" if report.players > 2 else ".2f"


def _matrix_caption(report: "Report") -> str:
    score = _score_name(report)
    if report.players > 2:
        return f"Each row's mean {score} against {report.players - 1} × the column"
    return f"Each pair's mean {score}, over both seat orders"


def _title(report: "Report") -> str:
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
    if report.on_failure != "default":
        settings.append(f"on failure: {report.on_failure}")
    return ", ".join(settings)


def _scores(report: "Report") -> list[str]:
    (first, *others), style = report.entrants, _digits(report)
    if report.cross_play:
        rows = [["", *report.cross_play]]
        for name, means in report.matrix().items():
            rows.append([name, *[format(mean, style) for mean in means.values()]])
        caption = f" {_matrix_caption(report)}."
    else:
        rows = [["entrant", "deals", _score_name(report), "lead over first" if others else ""]]
        for name in report.entrants:
            mean = report.mean(name)
            lead = "" if name == first else f"{report.difference(name, first):+{style}}"
            rows.append([name, str(mean.deals), f"{mean:{style}}", lead])
        caption = " Leads are paired by deal." if others else ""
    lines = [*_aligned(rows), f"± is a 95 % confidence interval.{caption}"]
    figures = "".join(cell for row in rows[1:] for cell in row[1:])
    if "?" in figures:
        lines.append("± ? has no interval: that needs deals whose results differ.")
    if "*" in figures:
        lines.append(_LEFT_OUT)
    return lines + _failed(report)


def _failed(report: "Report") -> list[str]:
    """Beside the scores, since the failures themselves may be a screen further down."""
    counts = {name: _failure_count(report, name) for name in report.entrants}
    return [f"! {name}: {count}." for name, count in counts.items() if count]


def _failure_count(report: "Report", name: str) -> str:
    failed = sum(failure.entrant == name for failure in report.failures)
    games = {game_key(game) for game in report.records + report.failures if game.entrant == name}
    return f"a bot failed in {failed} of {len(games)} games" if failed else ""


def _parts_table(report: "Report") -> list[str]:
    parts = report.parts[1:]
    rows = [
        [name, *[_figure(part, report.mean(name, part=part)) for part in parts]]
        for name in report.entrants
    ]
    return _aligned([["entrant", *parts], *rows])


def _figure(part: str, estimate: Estimate) -> str:
    style = ".1%" if part in _SHARES else ".3f" if part in TIMES else ".2f"
    mark = "*" if estimate.left_out else ""
    return f"{estimate.mean:{style}}{mark}" if estimate.deals else "-"


def _stats_table(report: "Report") -> list[str]:
    totals = {name: counts for name in report.entrants if (counts := report.stats(name))}
    kinds = list(dict.fromkeys([kind for counts in totals.values() for kind in counts]))
    rows = [
        [name, *[f"{counts[kind]:.10g}" if kind in counts else "-" for kind in kinds]]
        for name, counts in totals.items()
    ]
    return _aligned([["stats, in all", *kinds], *rows]) if rows else []


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names to the left and figures to the right, by their width on a terminal."""
    columns = []
    for place, cells in enumerate(zip(*rows, strict=True)):
        width = max(wcswidth(safe(cell)) for cell in cells)
        columns.append([(rjust if place else ljust)(safe(cell), width) for cell in cells])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def _failures(report: "Report", name: str) -> list[str]:
    failures = [failure for failure in report.failures if failure.entrant == name]
    if not failures:
        return []
    moves = sum(game.failed_moves for game in report.records if game.entrant == name)
    consequence = {
        "default": f"They count, with the default action for each failed move: {moves} in all.",
        "drop": "Those left unfinished are not in its means.",
        "forfeit": "Those left unfinished count as forfeits.",
    }
    lines = [f"{name}: {_failure_count(report, name)}. {consequence[report.on_failure]}"]
    for failure in failures[:_FAILURES_SHOWN]:
        seat = failure.culprit
        rival = "the opponent " if report.players > 2 and seat != failure.seat else ""
        lines.append(f"  seed {failure.seed}, {rival}{failure.bot} in seat {seat}: {failure.error}")
        if failure.replay:
            lines.append(f"    cardcomic replay {for_shell(str(failure.replay))} --seat {seat}")
    if len(failures) > _FAILURES_SHOWN:
        lines.append(f"  and {len(failures) - _FAILURES_SHOWN} more, saved beside these")
    return lines + [f"  {line}" for line in failures[0].traceback.splitlines()]


def check_plot(path: str | os.PathLike[str] | None) -> None:
    require("matplotlib", "arena")
    if path is not None and Path(path).suffix.lower() not in _SUFFIXES:
        raise SetupError(f"{path}: a plot's name ends in one of {', '.join(_SUFFIXES)}.")


def image(drawn: "Figure", path: str | os.PathLike[str]) -> bytes:
    """The figure, in the format that the path's suffix names."""
    out = io.BytesIO()
    drawn.savefig(out, format=Path(path).suffix[1:].lower())
    return out.getvalue()


def figure(report: "Report") -> "Figure":
    # Not pyplot, which would pick a window system and keep the figure alive.
    from matplotlib.figure import Figure

    drawn = Figure(dpi=130, layout="constrained")
    drawn.suptitle(fill(safe(_title(report)), 100), fontsize=11, parse_math=False)
    (_draw_matrix if report.cross_play else _draw_means)(drawn, report)
    notes = _failed(report) if report.cross_play else []
    if any(report.mean(name).left_out for name in report.entrants):
        notes.append(_LEFT_OUT)
    if notes:
        drawn.supxlabel(fill(safe(" ".join(notes)), 130), fontsize=9, color=_GREY, parse_math=False)
    return drawn


def _draw_matrix(drawn: "Figure", report: "Report") -> None:
    rows = [list(row.values()) for row in report.matrix().values()]
    places = range(len(rows))
    drawn.set_size_inches(max(9, 3 + 1.3 * len(rows)), 2.4 + 0.7 * len(rows))
    axes = drawn.subplots()
    cells = axes.imshow([[mean.mean for mean in row] for row in rows], cmap="Blues", aspect="auto")
    lightest, darkest = cells.get_clim()
    for y, row in enumerate(rows):
        for x, mean in enumerate(row):
            is_dark = mean.mean > 0.4 * lightest + 0.6 * darkest
            color = "white" if is_dark else "black"
            label = format(mean, _digits(report))
            axes.text(x, y, label, color=color, ha="center", va="center", fontsize=9)
    for axis, width in (axes.xaxis, 16), (axes.yaxis, 32):
        names = [fill(safe(name), width, max_lines=3) for name in report.cross_play]
        axis.set_ticks(places, names, parse_math=False)
    axes.set_xlabel(f"{_matrix_caption(report)}, 95 % interval")


def _draw_means(drawn: "Figure", report: "Report") -> None:
    first, *others = names = report.entrants
    labels = [_label(report, name) for name in names]
    drawn.set_size_inches(9, 1.6 + (0.8 if report.failures else 0.55) * len(names))
    panels = drawn.subplots(1, 2 if others else 1, sharey=True, squeeze=False)[0]
    digits = _digits(report)

    means = panels[0]
    _intervals(means, [report.mean(name) for name in names], 0, digits, "no deal was finished")
    means.set_yticks(range(len(names)), labels, parse_math=False)
    means.set_ylim(len(names) - 0.5, -0.8)
    means.set_xlabel(f"Mean {_score_name(report)}, 95 % interval")
    if "ceiling" in report.parts and (ceiling := report.mean(first, part="ceiling")).deals:
        means.axvline(ceiling.mean, color=_GREY, linestyle="--", linewidth=1)
        where = means.get_xaxis_transform()
        means.text(
            ceiling.mean, 1, "ceiling", transform=where, color=_GREY, ha="center", va="bottom"
        )
    if others:
        leads = panels[1]
        leads.axvline(0, color=_GREY, linewidth=1)
        differences = [report.difference(name, first) for name in others]
        _intervals(leads, differences, 1, f"+{digits}", "no deal that both finished")
        leads.set_xlabel("Lead over the first, paired by deal")


def _label(report: "Report", name: str) -> str:
    label = fill(safe(name), 32, max_lines=3)
    count = _failure_count(report, name)
    return f"{label}\n({count})" if count else label


def _intervals(
    axes: "Axes", estimates: Sequence[Estimate], top: int, style: str, blank: str
) -> None:
    for row, estimate in enumerate(estimates, top):
        if estimate.deals:
            margin = estimate.margin if isfinite(estimate.margin) else None
            axes.errorbar(estimate.mean, row, xerr=margin, fmt="o", color=_INK, capsize=4)
            axes.annotate(
                format(estimate, style),
                (estimate.mean, row),
                xytext=(0, 8),
                textcoords="offset points",
                ha="center",
                fontsize=9,
                bbox=_BACKING,
            )
        else:
            where = axes.get_yaxis_transform()
            axes.text(0.5, row, blank, transform=where, color=_GREY, ha="center", bbox=_BACKING)
    axes.margins(x=0.18)
    axes.grid(axis="x", alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
