"""The working tree beside any git revision of the library.

Each runs the same batches in a process of its own, and the two take turns. This module is that
process too, so it uses only names that every release has.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks import engines, startup
from benchmarks.engines import COUPLE, GAMES, KOOP, each, played
from cardcomic import bots, dumps, loads, render

ROOT = Path(__file__).parent.parent


def on_new_games(work, games, at_once):
    """Other games each time, as at a server: what a cache holds, it has earned."""
    upcoming = cycle([games[n : n + at_once] for n in range(0, len(games), at_once)])
    return lambda: sum(map(work, next(upcoming)))


def mover_views(match):
    states = [past.state for past in match.replay() if past.state.to_move]
    return [state.view(state.to_move[0]) for state in states]


def drawn(views):
    return each(render.svg, views)()


def told(match):
    match.events(0)
    return 1


def batches():
    found = {}
    for game, bot in (COUPLE, bots.RandomBot), (KOOP, bots.GreedyBuilder):
        matches = [played(GAMES[game], seed, bot(seed).choose) for seed in range(90)]
        states = [past.state for past in matches[0].replay()]
        found |= {
            f"Random play, {game}": partial(engines.random_games, GAMES[game], 100),
            f"`render.svg`, {game}": on_new_games(drawn, list(map(mover_views, matches)), 1),
            f"`Match.events` of a game, {game}": on_new_games(told, matches, 10),
            f"`loads` of a state, {game}": each(loads, list(map(dumps, states))),
            f"`loads` of a match, {game}": each(loads, list(map(dumps, matches[:10]))),
        }
    views = [view for view in mover_views(matches[0]) if len(view.legal_actions()) > 1][::8]
    found[f"A move of `SearchBot`, {KOOP}"] = each(
        lambda view: bots.SearchBot(seed=0).choose(view), views
    )
    return found


def timed(batch):
    start = time.process_time()
    units = batch()
    return (time.process_time() - start) / units


def serve():
    """Names its measures, then takes one for each number that it reads."""
    measures = {name: partial(timed, batch) for name, batch in batches().items()}
    for game, program in (COUPLE, "couple"), (KOOP, "koop"):
        first_game = partial(startup.seconds, startup.PROGRAMS[program])
        measures[f"Import and first `new_game`, {game}"] = first_game
        measures[f"Bytes for each state, {game}"] = partial(engines.bytes_per_state, GAMES[game])
    print("\t".join(measures), flush=True)
    for line in sys.stdin:
        print(list(measures.values())[int(line)](), flush=True)


@contextmanager
def serving(source):
    compileall.compile_dir(source, quiet=1)
    with subprocess.Popen(
        [sys.executable, "-X", "utf8", "-m", "benchmarks.revisions"],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        if not (names := process.stdout.readline().strip()):
            sys.exit(f"The library in {source} could not run the benchmark.")

        def measure(number):
            print(number, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield names.split("\t"), measure


def compared(revision, rounds):
    """Each measure's name, its cost in the revision and now, and the median of their ratios."""
    command = ["git", "archive", "--format=zip", "--end-of-options", revision, "src"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"git has no revision {revision!r} of this library.")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(BytesIO(archive.stdout)).extractall(folder)
        with serving(Path(folder, "src")) as (names, old), serving(ROOT / "src") as (_, new):
            for number, name in enumerate(names):
                # The first pair is a warm-up.
                pairs = [(old(number), new(number)) for _ in range(rounds + 1)][1:]
                then, now = map(median, zip(*pairs, strict=True))
                yield name, then, now, median(a / b for a, b in pairs)


if __name__ == "__main__":
    serve()
