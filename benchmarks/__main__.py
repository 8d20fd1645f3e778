"""Every speed and memory figure of the manual, as Markdown: `python -m benchmarks`."""

import argparse
import platform
from importlib.metadata import version
from statistics import median

from benchmarks import engines, evening, loading, revisions, shares, solve_cases, startup
from benchmarks.engines import COUPLE, GREEDY, KOOP
from benchmarks.timing import interleaved, ratio
from cardcomic.hexgrid import solve


def table(heading, *rows):
    print(f"\n| {' | '.join(heading)} |\n|---{'|--:' * (len(heading) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def steps(seconds, names, peer, heading="Random play"):
    table(
        [heading, "Steps a second", "Times Hanabi"],
        *[
            (
                name,
                f"{round(1 / median(seconds[name]), -2):,.0f}",
                f"{ratio(seconds, peer, name):.2f}",
            )
            for name in names
        ],
    )


def profile():
    found = [shares.measure(engines.GAMES[game]) for game in (COUPLE, KOOP)]
    table(
        ["Share of the time", COUPLE, KOOP],
        *[
            (name, *[f"{100 * game[name]:.0f} %" if name in game else "" for game in found])
            for name in found[0] | found[1]
        ],
    )


def costs(seconds, rounds):
    def row(name, figure, form=".1f"):
        return name, *[format(figure(game), form) for game in (COUPLE, KOOP)]

    def in_steps(work):
        return row(f"{work}, in steps", lambda game: ratio(seconds, (game, work), game))

    def tenfold(name, work):
        return row(name, lambda game: ratio(seconds, (game, work, 10), (game, work, 1)), ".2f")

    starts = startup.measure(rounds)
    table(
        ["Work", COUPLE, KOOP],
        *[in_steps(key[1]) for key in seconds if key[0] == KOOP and len(key) == 2],
        row(
            "Import and first `new_game`, times `import attrs`",
            lambda game: ratio(starts, "koop" if game == KOOP else "couple", "attrs"),
        ),
        row("Bytes for each further state", lambda game: bytes_kept(game), ".0f"),
        tenfold("A move with ten times the cards, times", "move"),
        tenfold("`new_game` with ten times the cards, times", "new"),
    )


def bytes_kept(game):
    return engines.bytes_per_state(engines.GAMES[game])


def solving():
    def steps_for(case):
        batches = {
            "solve": engines.each(lambda case: solve(**case), [case]),
            "step": lambda: engines.random_games(engines.GAMES[KOOP], 3),
        }
        return ratio(interleaved(batches, 3), "solve", "step")

    kinds = {"12 starter cards": solve_cases.typical(), "No solution": solve_cases.unsolvable()}
    rows = []
    for name, cases in kinds.items():
        found = [steps_for(case) for case in cases]
        rows.append((f"{name} ({len(cases)} cases)", f"{median(found):.0f}", f"{max(found):.0f}"))
    table(["`solve`, 9 cells, in KÖ-ØP steps", "Median", "Slowest"], *rows)


def training(rounds):
    from benchmarks import environments

    seconds = interleaved(environments.runners(), rounds)
    steps(seconds, list(seconds), environments.PEER, "With observations and masks")
    gains = environments.second_core().items()
    table(["`make_vec` on two cores", "Times one"], *[(way, f"{it:.2f}") for way, it in gains])


def others(seconds):
    table(
        ["Other work", "Ratio"],
        (
            "Time of `Match.apply` at move 10,000, over move 10",
            f"{ratio(seconds, ('append', 10_000), ('append', 10)):.2f}",
        ),
        (
            "Bytes for each action of a match on a big pack, at 60,000 actions over 6,000",
            f"{engines.bytes_per_action(60_000) / engines.bytes_per_action(6_000):.2f}",
        ),
        *[
            (f"Time to load a card from {form}, among 30,000 over 3,000", f"{growth:.2f}")
            for form, growth in loading.measure().items()
        ],
    )


def beside(revision, rounds):
    def cost(name, value):
        return f"{value:,.0f}" if name.startswith("Bytes") else f"{value * 1e6:,.1f} µs"

    table(
        ["Work", f"In {revision}", "Now", "Times as good"],
        *[
            (name, cost(name, then), cost(name, now), f"{gain:.2f}")
            for name, then, now, gain in revisions.compared(revision, rounds)
        ],
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--rounds", type=int, default=21, help="turns that each batch gets")
    parser.add_argument("--steps-only", action="store_true", help="stop after the first table")
    parser.add_argument(
        "--against", metavar="REVISION", help="only compare with this git revision of the library"
    )
    args = parser.parse_args()
    if args.against:
        return beside(args.against, args.rounds)
    from benchmarks import peers  # Comparing revisions needs none of the peers.

    used = ", ".join(f"{name} {version(name)}" for name in ("attrs", "open_spiel", "chess"))
    print(f"Python {platform.python_version()} on {platform.machine()}; {used}")
    rivals = peers.batches()
    seconds = interleaved(rivals | engines.batches(), args.rounds)
    steps(seconds, [COUPLE, KOOP, GREEDY, *rivals], peers.HANABI)
    if not args.steps_only:
        profile()
        costs(seconds, args.rounds)
        solving()
        training(args.rounds)
        others(seconds)
        print()
        evening.main()


if __name__ == "__main__":
    main()
