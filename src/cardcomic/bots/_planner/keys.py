"""What Keys are worth to the rounds still to come."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from cardcomic.bots._planner.box import Box
from cardcomic.bots._planner.estimate import estimate
from cardcomic.bots._planner.odds import Odds
from cardcomic.bots._planner.site import site_of
from cardcomic.koop import STEPS, Page, furniture

# More Keys than this are planned with as if there were this many.
MOST_KEYS: Final = 12
# What a failed round costs the Needs, roughly.
SYMBOLS_LOST: Final = 1.0


@lru_cache(maxsize=2048)
def opening_odds(box: Box, left: Page, right: Page, exact: bool) -> Odds:
    """The odds for a piece of furniture before any hand is seen."""
    shape = furniture(left, right)
    if not shape.is_connected:
        return (0.0,) * (MOST_KEYS + 1)
    site = site_of(shape, box.fronts, exact)
    return estimate(site, site.start, MOST_KEYS, STEPS)


def expected(odds: Sequence[float], standing: Sequence[float], fallen: float) -> float:
    """The mean value of a round: `standing[n]` if it takes n Keys, and `fallen` if it fails.

    Furniture that is not worth its Keys can always be left to fall.
    """
    total, before = fallen, 0.0
    for chance, value in zip(odds, standing, strict=False):
        total += max(0.0, chance - before) * max(0.0, value - fallen)
        before = max(before, chance)
    return total


@lru_cache(maxsize=64)
def reserve(box: Box, rounds: int, exact: bool) -> tuple[float, ...]:
    """The Meatballs to expect from this many rounds, for each number of Keys in the supply."""
    if not rounds:
        return (0.0,) * (MOST_KEYS + 1)
    later = reserve(box, rounds - 1, exact)
    # Partners keep the dearer of two pages, so the upper half of the pack is typical.
    dear = box.pages[len(box.pages) // 2 - 1 :]
    pairs = list(zip(dear, dear[len(dear) // 2 :] + dear, strict=False))
    values = []
    for keys in range(MOST_KEYS + 1):
        total = 0.0
        for left, right in pairs:
            stake = left.meatballs + right.meatballs + SYMBOLS_LOST
            standing = [stake + later[keys - used] for used in range(keys + 1)]
            total += expected(opening_odds(box, left, right, exact), standing, later[keys])
        values.append(total / len(pairs))
    return tuple(values)
