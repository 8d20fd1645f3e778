"""A report as a figure: each mean and each lead with its interval, or the matrix of cross-play."""

import io
import os
from collections.abc import Sequence
from math import isfinite
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Final

from cardcomic.arena import _parts, _text
from cardcomic.arena._records import game_key
from cardcomic.arena._statistics import Estimate
from cardcomic.core import SetupError
from cardcomic.core._extras import require
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from cardcomic.arena._report import Report

_SUFFIXES: Final = (".png", ".svg", ".pdf")
_INK: Final = "#1f5fa8"
_GREY: Final = "#666666"
_BACKING: Final = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}


def check(path: str | os.PathLike[str] | None) -> None:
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
    drawn.suptitle(fill(safe(_text.title(report)), 100), fontsize=11, parse_math=False)
    (_draw_matrix if report.cross_play else _draw_means)(drawn, report)
    if any(report.mean(name).left_out for name in report.entrants):
        drawn.supxlabel(_text.LEFT_OUT, fontsize=9, color=_GREY)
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
            color = (
                "white" if mean.deals and mean.mean > 0.4 * lightest + 0.6 * darkest else "black"
            )
            label = format(mean, _text.digits(report))
            axes.text(x, y, label, color=color, ha="center", va="center", fontsize=9)
    for axis, width in (axes.xaxis, 16), (axes.yaxis, 32):
        names = [fill(safe(name), width, max_lines=3) for name in report.cross_play]
        axis.set_ticks(places, names, parse_math=False)
    axes.set_xlabel(f"{_text.matrix_caption(report)}, 95 % interval")


def _draw_means(drawn: "Figure", report: "Report") -> None:
    first, *others = names = report.entrants
    labels = [_label(report, name) for name in names]
    drawn.set_size_inches(9, 1.6 + (0.8 if report.failures else 0.55) * len(names))
    panels = drawn.subplots(1, 2 if others else 1, sharey=True, squeeze=False)[0]
    digits = _text.digits(report)

    means = panels[0]
    _intervals(means, [report.mean(name) for name in names], 0, digits, "no deal was finished")
    means.set_yticks(range(len(names)), labels, parse_math=False)
    means.set_ylim(len(names) - 0.5, -0.8)
    means.set_xlabel(f"Mean {_parts.score_name(report.game, report.players)}, 95 % interval")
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
    failed = sum(failure.entrant == name for failure in report.failures)
    games = {game_key(game) for game in report.records + report.failures if game.entrant == name}
    what = "had a failure" if report.on_failure == "default" else "failed"
    return f"{label}\n({failed} of {len(games)} games {what})" if failed else label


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
