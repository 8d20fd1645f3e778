"""Print the tables of baselines and of cross-play in docs/bots.md.

python benchmarks/baselines.py                  every row
python benchmarks/baselines.py greedy cross     only these
python benchmarks/baselines.py --deals 10       a quick look
"""

import argparse
import sys
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from attrs import evolve

from cardcomic import arena, couple, koop
from cardcomic.arena._internal import estimate


class Setting(NamedTuple):
    label: str
    game: str
    deals: int
    options: tuple[tuple[str, Any], ...] = ()


class Row(NamedTuple):
    setting: Setting
    entrant: str
    versus: str | None = None


def untagged(pack: couple.Pack) -> couple.Pack:
    decks = pack.questions, pack.responses, pack.compromises
    return couple.Pack(*[[evolve(card, tags=()) for card in deck] for deck in decks])


KOOP = Setting("starter", "koop", 200)
# The pack alone is not the benchmark: it needs the rule too.
HARD = Setting(
    "hard",
    "koop",
    1000,
    (("pack", koop.Pack.shipped("hard")), ("rules", koop.Rules(connections="exact"))),
)
HINTS = Setting("hints", "koop", 400, (("pack", koop.Pack.shipped("hints")),))
COOP = Setting("co-op", "couple", 300)
UNTAGGED = Setting("co-op, untagged", "couple", 300, (("pack", untagged(couple.Pack.starter())),))
FOUR = Setting("four", "couple", 300, (("players", 4),))

DEAF, PLAIN = "Planner(hints=False)", "Planner(conventions=False)"

ROWS = {
    "random": Row(KOOP._replace(deals=1000), "RandomBot"),
    "greedy": Row(KOOP._replace(deals=1000), "GreedyBuilder", "RandomBot"),
    "search": Row(KOOP._replace(deals=10), "SearchBot", "GreedyBuilder"),
    "planner": Row(KOOP, "Planner", "GreedyBuilder"),
    "no-hints": Row(KOOP, DEAF, "Planner"),
    "no-conventions": Row(KOOP, PLAIN, "Planner"),
    "hard-greedy": Row(HARD, "GreedyBuilder"),
    "hard-planner": Row(HARD, "Planner", "GreedyBuilder"),
    "hints-planner": Row(HINTS, "Planner", DEAF),
    "hints-ignored": Row(HINTS, DEAF),
    "coop-random": Row(COOP._replace(deals=3000), "RandomBot"),
    "coop-taste": Row(COOP, "TasteBot", "RandomBot"),
    "coop-untagged": Row(UNTAGGED, "TasteBot"),
    "coop-search": Row(COOP._replace(deals=10), "SearchBot(budget=16)", "TasteBot"),
    "four-random": Row(FOUR, "RandomBot", "TasteBot"),
    "four-search": Row(FOUR._replace(deals=30), "SearchBot(budget=16)", "TasteBot"),
}
HEADER = "Setting", "Entrant", "Deals", "Score", "Paired lead", "Parts", "CPU s"
# For each matrix: its setting, its bots, and the part that it shows.
CROSS_PLAY = {
    "cross": (
        KOOP._replace(deals=20),
        ["RandomBot", "GreedyBuilder", "SearchBot(budget=16)", "Planner"],
        "score",
    ),
    "hints-cross": (HINTS._replace(deals=100), [DEAF, PLAIN, "Planner"], "both_needs"),
    "coop-cross": (COOP, ["RandomBot", "TasteBot"], "score"),
}


def run(setting: Setting, entrants: list[str], workers: int, **options: Any) -> arena.Report:
    report = arena.run(
        setting.game,
        entrants,
        deals=setting.deals,
        workers=workers,
        progress=sys.stderr.isatty(),
        **dict(setting.options),
        **options,
    )
    if report.failures or report.stopped:
        sys.exit(str(report))
    return report


@cache
def measure(setting: Setting, entrant: str, workers: int) -> arena.Report:
    """One entrant a run, so that none is timed on a deal that another has left in the caches."""
    return run(setting, [entrant], workers)


def scores(report: arena.Report) -> list[float]:
    """For each deal, the mean over the entrant's seats."""
    return [fmean(r.parts["score"] for r in report.records if r.seed == s) for s in report.seeds]


def cells(row: Row, workers: int) -> list[str]:
    report = measure(row.setting, row.entrant, workers)

    def mean(part: str) -> float:
        return report.mean(row.entrant, part=part).mean

    if report.game == "koop":
        parts = f"{mean('gap'):.2f}, {mean('standing'):.1%}, {mean('both_needs'):.1%}"
    elif report.players == 2:
        parts = f"{mean('guessed'):.1%}"
    else:
        parts = f"{mean('points'):.2f}"
    score, lead = report.mean(row.entrant), ""
    if row.versus:
        pairs = zip(scores(report), scores(measure(row.setting, row.versus, workers)), strict=True)
        lead = f"{estimate([ours - theirs for ours, theirs in pairs]):+.2f} over `{row.versus}`"
    who = [row.setting.label, f"`{row.entrant}`", f"{score.deals:,}"]
    return [*who, str(score), lead, parts, f"{mean('cpu_seconds'):#.2g}"]


def print_matrix(setting: Setting, entrants: list[str], part: str, workers: int) -> None:
    """Each pair once, since both orders of seats are played."""
    matrix = run(setting, entrants, workers, cross_play=True).matrix(part=part)
    print(f"\n| {setting.label}, {setting.deals} deals |", *[f"`{name}` |" for name in entrants])
    print("|---|" + "--:|" * len(entrants))
    for number, name in enumerate(entrants):
        figures = [f"{matrix[name][other]} |" for other in entrants[: number + 1]]
        print(f"| `{name}` |", *figures, flush=True)


def main() -> None:
    known = [*ROWS, *CROSS_PLAY]
    parser = argparse.ArgumentParser(description="Print the baselines and the cross-play.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(known)}")
    parser.add_argument("--deals", type=int, help="instead of each row's own number")
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    if unknown := [key for key in args.rows if key not in known]:
        parser.error(f"no row is called {unknown[0]}; choose from {', '.join(known)}")
    chosen = args.rows or known

    def sized(setting: Setting) -> Setting:
        return setting._replace(deals=args.deals or setting.deals)

    if rows := [ROWS[key] for key in chosen if key in ROWS]:
        print("|", " | ".join(HEADER), "|")
        print("|---|---|--:|--:|---|--:|--:|")
    for row in rows:
        line = cells(row._replace(setting=sized(row.setting)), args.workers)
        print("|", " | ".join(line), "|", flush=True)
    for setting, entrants, part in [CROSS_PLAY[key] for key in chosen if key in CROSS_PLAY]:
        print_matrix(sized(setting), entrants, part, args.workers)


if __name__ == "__main__":
    main()
