"""A report as a figure: each mean, and each lead over the first entrant, with its interval."""

import os
from collections.abc import Sequence
from math import isfinite
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Final

from cardcomic.arena import _parts, _text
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


def plot(report: "Report", path: str | os.PathLike[str] | None) -> "Figure":
    check(path)
    # Not pyplot, which would pick a window system and keep the figure alive.
    from matplotlib.figure import Figure

    first, *others = names = report.entrants
    labels = [_label(report, name) for name in names]
    height = 0.7 if report.failures else 0.55
    figure = Figure(figsize=(9, 1.6 + height * len(names)), dpi=130, layout="constrained")
    figure.suptitle(fill(safe(_text.title(report)), 100), fontsize=11, parse_math=False)
    panels = figure.subplots(1, 2 if others else 1, sharey=True, squeeze=False)[0]
    digits = ".3f" if report.opponent else ".2f"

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
    if path is not None:
        figure.savefig(path)
    return figure


def _label(report: "Report", name: str) -> str:
    label = fill(safe(name), 32, max_lines=3)
    failed = sum(failure.entrant == name for failure in report.failures)
    finished = sum(record.entrant == name for record in report.records)
    return f"{label}\n({failed} of {failed + finished} games failed)" if failed else label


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
