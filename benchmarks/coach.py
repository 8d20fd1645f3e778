"""Print the figures on values and reviews in docs/planner.md.

python benchmarks/coach.py              200 deals of each setting, 50 of them with a planted doom
python benchmarks/coach.py --deals 20   a quick look
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from random import Random
from statistics import correlation, fmean
from time import process_time
from typing import TypeVar

from cardcomic import CautionCode, Match, koop
from cardcomic.arena._internal import estimate
from cardcomic.bots import Planner, review

T = TypeVar("T")

SETTINGS = {
    "starter": (koop.Pack.starter(), koop.Rules()),
    "hard": (koop.Pack.shipped("hard"), koop.Rules(connections="exact")),
}
# By round, phase and step.
MOMENTS = {
    (1, "needs", 1): "The deal",
    (2, "pages", 1): "Round 2",
    (3, "pages", 1): "Round 3",
    (3, "hint", 3): "Round 3, step 3",
    (3, "hint", 4): "Round 3, step 4",
}
PLANTED = 50  # so many of the deals


def played(match: Match[koop.State]) -> tuple[Match[koop.State], dict[str, float]]:
    """The match that two Planners finish, and what they expected at each of the moments."""
    planner, expected = Planner(), {}
    while not match.state.is_over:
        view = match.state.view(match.state.to_move[0])
        if moment := MOMENTS.get((view.round, view.phase, view.step)):
            expected.setdefault(moment, max(planner.values(view).values()))
        match = match.apply(planner.choose(view))
    return match, expected


def planted(match: Match[koop.State], seed: int) -> tuple[Match[koop.State], int]:
    """The match with a dooming move in place of a random one that had any, and its index."""
    dice, chances = Random(seed), {}
    for before, (view, _) in zip(match.replay(), match.decisions(), strict=False):
        for move in view.legal_actions():
            if any(c.grave and c.code is CautionCode.DOOMS_BUILD for c in view.cautions(move)):
                chances.setdefault(before.action_count, (before, []))[1].append(move)
    before, moves = dice.choice(list(chances.values()))
    return played(before.apply(dice.choice(moves)))[0], before.action_count


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = process_time()
    return work(*arguments), process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the Planner's values and reviews.")
    parser.add_argument("--deals", type=int, default=200)
    seeds = range(parser.parse_args().deals)
    for name, (pack, rules) in SETTINGS.items():
        pairs, doomed, playing = defaultdict(list), [], []
        for seed in seeds:
            start = Match(koop.new_game(2, seed=seed, pack=pack, rules=rules))
            (match, expected), seconds = timed(played, start)
            playing.append(seconds)
            for moment, value in expected.items():
                pairs[moment].append((value, match.state.view(None).meatballs))
            if seed < PLANTED:
                doomed.append(planted(match, seed))
        for moment, both in pairs.items():
            errors = [value - score for value, score in both]
            typical, agreement = fmean(map(abs, errors)), correlation(*zip(*both, strict=True))
            print(
                f"| {name} | {moment} | {estimate(errors):+.2f} | {typical:.2f} | {agreement:.2f} |"
            )
        # Only now, so that a review finds nothing of its own game in the caches.
        reviews = [(*timed(review, match), at) for match, at in doomed]
        first = sum([bool(notes) and notes[0].at == at for notes, _, at in reviews])
        games = fmean(seconds for _, seconds, _ in reviews) / fmean(playing)
        print(f"{name}: the doom came first in {first} of {len(reviews)} reviews, ", end="")
        print(f"each of which took the CPU time of {games:.1f} games.", flush=True)


if __name__ == "__main__":
    main()
