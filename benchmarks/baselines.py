"""Print the table of baselines in docs/bots.md.

python benchmarks/baselines.py                  every row
python benchmarks/baselines.py greedy taste     only these
python benchmarks/baselines.py --deals 10       a quick look
"""

import argparse
import sys
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from attrs import evolve

from cardcomic import arena, couple, koop
from cardcomic.arena._statistics import estimate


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


def keyless(pack: koop.Pack) -> koop.Pack:
    no_keys = koop.Hardship("no-keys", "No Keys", effects=[koop.Effect(koop.EffectKind.KEYS, -2)])
    return evolve(pack, id="koop-hard", hardships=[no_keys])


KOOP = Setting("KÖ-ØP", "koop", 1000)
HARD = Setting(
    "KÖ-ØP, hard",
    "koop",
    1000,
    (("pack", keyless(koop.Pack.starter())), ("rules", koop.Rules(connections="exact"))),
)
COOP = Setting("Couple, co-op", "couple", 300)
UNTAGGED = Setting(
    "Couple, co-op, no tags", "couple", 300, (("pack", untagged(couple.Pack.starter())),)
)
FOUR = Setting("Couple, 4 players", "couple", 300, (("players", 4),))

DEAF, PLAIN = "Planner(hints=False)", "Planner(conventions=False)"

ROWS = {
    "random": Row(KOOP, "RandomBot"),
    "greedy": Row(KOOP, "GreedyBuilder", "RandomBot"),
    "search": Row(KOOP._replace(deals=40), "SearchBot", "GreedyBuilder"),
    "planner": Row(KOOP, "Planner", "GreedyBuilder"),
    "no-hints": Row(KOOP, DEAF, "Planner"),
    "no-conventions": Row(KOOP, PLAIN, "Planner"),
    "with-plain": Row(KOOP._replace(deals=500), f"Planner+{PLAIN}", f"{DEAF}+{PLAIN}"),
    "with-greedy": Row(KOOP._replace(deals=500), "Planner+GreedyBuilder", "GreedyBuilder"),
    "hard-greedy": Row(HARD, "GreedyBuilder"),
    "hard-planner": Row(HARD, "Planner", "GreedyBuilder"),
    "coop-random": Row(COOP._replace(deals=3000), "RandomBot"),
    "coop-taste": Row(COOP, "TasteBot", "RandomBot"),
    "coop-untagged": Row(UNTAGGED, "TasteBot"),
    "coop-search": Row(COOP._replace(deals=20), "SearchBot(budget=16)", "TasteBot"),
    "four-random": Row(FOUR, "RandomBot", "TasteBot"),
    "four-search": Row(FOUR._replace(deals=30), "SearchBot(budget=16)", "TasteBot"),
}
HEADER = "Row", "Game", "Entrant", "Deals", "Score", "Paired lead", "Parts", "CPU s"


@cache
def measure(setting: Setting, entrant: str, workers: int) -> arena.Report:
    """One entrant a run, so that none is timed on a deal that another has left in the caches."""
    report = arena.run(
        setting.game,
        [entrant],
        deals=setting.deals,
        workers=workers,
        progress=sys.stderr.isatty(),
        **dict(setting.options),
    )
    if report.failures or report.stopped:
        sys.exit(str(report))
    return report


def scores(report: arena.Report) -> list[float]:
    """For each deal, the mean over the entrant's seats."""
    return [fmean(r.parts["score"] for r in report.records if r.seed == s) for s in report.seeds]


def cells(key: str, row: Row, workers: int) -> list[str]:
    report = measure(row.setting, row.entrant, workers)

    def mean(part: str) -> float:
        return report.mean(row.entrant, part=part).mean

    if report.game == "koop":
        parts = (
            f"gap {mean('gap'):.2f}, standing {mean('standing'):.1%}, "
            f"both Needs {mean('both_needs'):.1%}"
        )
    elif report.players == 2:
        parts = f"guessed {mean('guessed'):.1%}"
    else:
        parts = f"points {mean('points'):.2f}"
    score, lead = report.mean(row.entrant), ""
    if row.versus:
        pairs = zip(scores(report), scores(measure(row.setting, row.versus, workers)), strict=True)
        lead = f"{estimate([ours - theirs for ours, theirs in pairs]):+.2f} over `{row.versus}`"
    who = [key, row.setting.label, f"`{row.entrant}`", f"{score.deals:,}"]
    return [*who, str(score), lead, parts.replace("%", " %"), f"{mean('cpu_seconds'):#.2g}"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the table of baselines.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--deals", type=int, help="instead of each row's own number")
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    if unknown := [key for key in args.rows if key not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; choose from {', '.join(ROWS)}")
    chosen = {key: row for key, row in ROWS.items() if key in (args.rows or ROWS)}

    print("|", " | ".join(HEADER), "|")
    print("|---|---|---|--:|--:|---|---|--:|")
    for key, row in chosen.items():
        setting = row.setting._replace(deals=args.deals or row.setting.deals)
        line = cells(key, row._replace(setting=setting), args.workers)
        print("|", " | ".join(line), "|", flush=True)


if __name__ == "__main__":
    main()
