"""Fit the numbers in the Planner's odds, and print them as they stand in its source.

python benchmarks/planner_fit.py               about two minutes; needs scipy
python benchmarks/planner_fit.py --rounds 30   a quick look

docs/planner.md gives the method.
"""

import argparse
from random import Random
from statistics import fmean
from typing import NamedTuple

from scipy.optimize import least_squares

from cardcomic import koop
from cardcomic.bots._planner import estimate, odds, plans
from cardcomic.bots._planner.box import box_of
from cardcomic.bots._planner.odds import thinned
from cardcomic.bots._planner.site import Site, site_of

FIRST_SEED = 100_000
# Of the positions that a hand can leave, so many of the likeliest are counted, and a few others.
LIKELIEST, OTHERS = 8, 3
# Choosing needs the differences between one hand's positions more than their common level, so
# this share of the error that they have in common is forgiven.
FORGIVEN = 0.7


class Position(NamedTuple):
    site: Site
    position: int
    signs: tuple[float, ...]
    counted: float  # before thinning


class Round(NamedTuple):
    """By the steps still to come: the positions that were counted, the best of which was played."""

    opening: tuple[float, ...]
    counted: dict[int, list[Position]]

    def best(self, steps: int) -> float:
        return max([each.counted for each in self.counted.get(steps, [])], default=0.0)


def played(seed: int) -> Round:
    """One round without Keys, on the pages that a greedy couple would keep."""
    dice, box = Random(seed), box_of(koop.Pack.starter())
    pages = dice.sample(box.pages, 4)
    kept = [max(pages[n : n + 2], key=lambda page: page.meatballs) for n in (0, 2)]
    # Most rounds are played by the rule under which odds matter most.
    site = site_of(koop.furniture(*kept), box.fronts, seed % 4 > 0)
    cards, position = dice.sample(box.fronts, 9), site.start
    found = Round(estimate.Estimates(site, box.unseen([])).signs(position), {})
    for steps in 3, 2, 1:
        dealt = cards[: 3 * (4 - steps)]
        unseen = box.unseen(dealt)
        guess = estimate.estimates(site, unseen)
        ends = plans.reachable(site, position, tuple(dealt[-3:]), steps, unseen)
        ends = sorted(filter(guess.ease, ends), key=lambda end: -guess.keyless(end, max(2, steps)))
        others = dice.sample(ends[LIKELIEST:], min(OTHERS, len(ends[LIKELIEST:])))
        found.counted[steps] = counted = [
            Position(site, end, guess.signs(end) if site.hole_count(end) else (), chance)
            for end in (ends if steps == 1 else ends[:LIKELIEST] + others)
            if (chance := odds.unthinned(site, end, 0, steps, unseen)[0])
        ]
        if not counted:
            break
        position = max(counted, key=lambda each: each.counted).position
    return found


def fit_thinning(rounds: list[Round]) -> dict[int, float]:
    """Each power makes the mean of the counts agree with that of the last step's exact odds."""
    exact = fmean(each.best(1) for each in rounds)
    powers = {1: 1.0}
    for steps in 2, 3:
        counts = [each.best(steps) for each in rounds]
        fit = least_squares(lambda x, c=counts: [fmean(thinned(p, x[0]) for p in c) - exact], [1])
        powers[steps] = round(float(fit.x[0]), 2)
    return powers


def fit_weights(
    hands: list[list[tuple[tuple[float, ...], float]]], forgiven: float, start: list[float]
) -> tuple[float, ...]:
    """`hands` holds, for each hand, the signs and the odds of its positions."""

    def errors(weights: list[float]) -> list[float]:
        found = []
        for hand in filter(None, hands):
            misses = [estimate.chance(weights, signs) - chance for signs, chance in hand]
            common = forgiven * fmean(misses)
            found += [miss - common for miss in misses]
        return found

    fit = least_squares(errors, start)
    return rounded(fit.x)


def fit_waiting(rounds: list[Round], powers: dict[int, float]) -> tuple[float, ...]:
    def errors(waiting: list[float]) -> list[float]:
        return [
            estimate.shortfalls(p.site, p.position, 0, steps, waiting)[0]
            - thinned(p.counted, powers[steps])
            for each in rounds
            for steps in (2, 3)
            for p in each.counted.get(steps, [])
        ]

    return rounded(least_squares(errors, [1, 1]).x)


def rounded(numbers: list[float]) -> tuple[float, ...]:
    return tuple([round(float(number), 3) for number in numbers])


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the numbers in the Planner's odds.")
    parser.add_argument("--rounds", type=int, default=800)
    rounds = [played(FIRST_SEED + n) for n in range(parser.parse_args().rounds)]
    powers, weights = fit_thinning(rounds), {}
    print(f"THINNING = {powers}")
    for steps in 2, 3:
        hands = [
            [
                (p.signs, thinned(p.counted, powers[steps]))
                for p in each.counted.get(steps, [])
                if p.signs
            ]
            for each in rounds
        ]
        weights[steps] = fit_weights(hands, FORGIVEN, [-2, 1, 0, 0, 0])
    # An empty shape is one group of holes, so only the first three signs are weighed.
    openings = [[(each.opening, thinned(each.best(3), powers[3]))] for each in rounds]
    weights[4] = fit_weights(openings, 0, [-2, 1, 0])
    print(f"WEIGHTS = {weights}")
    print(f"WAITING = {fit_waiting(rounds, powers)}")


if __name__ == "__main__":
    main()
