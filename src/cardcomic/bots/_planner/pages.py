"""What furniture is worth: which page to keep and put left, and what Keys are worth later."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from cardcomic.bots._planner.box import Box
from cardcomic.bots._planner.estimate import estimate
from cardcomic.bots._planner.odds import Odds
from cardcomic.bots._planner.outlook import Outlook
from cardcomic.bots._planner.site import site_of
from cardcomic.koop import Page, View, furniture
from cardcomic.koop._internal import LANGUAGES, NOTHING, ROUNDS, STEPS, apply_effects

# Plans use at most this many Keys, however many there are.
MOST_KEYS: Final = 12
# What a failed round costs the Needs, roughly.
SYMBOLS_LOST: Final = 1.0


def page_value(view: View, box: Box, outlook: Outlook, page: Page) -> float:
    """The Meatballs to expect from keeping a page, over those that the partner may keep."""
    dials = apply_effects(page.effects, "dials", view.dials)
    keys = apply_effects(page.effects, "keys", view.keys)
    if not dials.covers(NOTHING):
        return float("-inf")
    gone = {*view.choices, *view.rejected_pages, *(p for v in view.verdicts for p in v.pages)}
    others = [other for other in box.pages if other not in gone] or list(box.pages)
    # The partner keeps the dearer of two, so a page's rank is how often it is kept.
    ranks = range(1, 2 * len(others), 2)
    kept = zip(ranks, others, strict=True)
    furniture = sum([rank * _value(view, box, page, other, keys) for rank, other in kept])
    now = outlook.after_rounds(box, 1)
    symbols = sum([(dials[x] - view.dials[x]) * now.worth((x,)) for x in LANGUAGES])
    return furniture / sum(ranks) + symbols + len(page.cells) * _per_card(box, now)


def arrangement_value(view: View, box: Box, left: int) -> float:
    return _value(view, box, view.pages[left], view.pages[1 - left], view.keys)


def _value(view: View, box: Box, left: Page, right: Page, keys: int) -> float:
    exact, keys = view.rules.connections == "exact", min(keys, MOST_KEYS)
    later = reserve(box, ROUNDS - view.round, exact)
    stake = left.meatballs + right.meatballs + SYMBOLS_LOST
    standing = [stake + later[keys - used] for used in range(keys + 1)]
    return expected(opening_odds(box, left, right, exact), standing, later[keys])


def _per_card(box: Box, outlook: Outlook) -> float:
    """What one more cell is worth: about half a card, as steering finds the best ones anyway."""
    return sum([outlook.worth(back) * n for back, n in box.backs.items()]) / box.backs.total() / 2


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
