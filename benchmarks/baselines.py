"""Print the table of baselines in docs/bots.md.

python benchmarks/baselines.py                  every row
python benchmarks/baselines.py greedy taste     only these
python benchmarks/baselines.py --deals 10       a quick look
"""

import argparse
import sys
from typing import Any, NamedTuple

from attrs import evolve

from cardcomic import arena, couple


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


KOOP = Setting("KÖ-ØP", "koop", 1000)
COOP = Setting("Couple, co-op", "couple", 300)
UNTAGGED = Setting(
    "Couple, co-op, no tags", "couple", 300, (("pack", untagged(couple.Pack.starter())),)
)
FOUR = Setting("Couple, 4 players", "couple", 300, (("players", 4),))

ROWS = {
    "random": Row(KOOP, "RandomBot"),
    "greedy": Row(KOOP, "GreedyBuilder", "RandomBot"),
    "search": Row(KOOP._replace(deals=30), "SearchBot", "GreedyBuilder"),
    "planner": Row(KOOP, "Planner", "GreedyBuilder"),
    "coop-random": Row(COOP, "RandomBot"),
    "coop-taste": Row(COOP, "TasteBot", "RandomBot"),
    "coop-untagged": Row(UNTAGGED, "TasteBot"),
    "coop-search": Row(COOP._replace(deals=20), "SearchBot(budget=16)", "TasteBot"),
    "four-random": Row(FOUR, "RandomBot", "TasteBot"),
    "four-search": Row(FOUR._replace(deals=30), "SearchBot(budget=16)", "TasteBot"),
}
HEADER = "Row", "Game", "Entrant", "Deals", "Score", "Paired lead", "Parts", "CPU s"


def measure(rows: list[Row], deals: int | None, workers: int) -> arena.Report:
    """One run for rows of the same setting, so that a shared rival plays only once."""
    setting = rows[0].setting
    report = arena.run(
        setting.game,
        list(dict.fromkeys(name for row in rows for name in (row.entrant, row.versus) if name)),
        deals=deals or setting.deals,
        workers=workers,
        progress=sys.stderr.isatty(),
        **dict(setting.options),
    )
    if report.failures or report.stopped:
        sys.exit(str(report))
    return report


def cells(key: str, row: Row, report: arena.Report) -> list[str]:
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
        lead = f"{report.difference(row.entrant, row.versus):+.2f} over `{row.versus}`"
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
    reports: dict[Setting, arena.Report] = {}
    for key, row in chosen.items():
        if row.setting not in reports:
            alike = [other for other in chosen.values() if other.setting == row.setting]
            reports[row.setting] = measure(alike, args.deals, args.workers)
        print("|", " | ".join(cells(key, row, reports[row.setting])), "|", flush=True)


if __name__ == "__main__":
    main()
