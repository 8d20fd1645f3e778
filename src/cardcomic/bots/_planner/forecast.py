"""What all decisions share: the Meatballs to expect from the later rounds, and from the Needs."""

from collections.abc import Sequence
from functools import lru_cache
from math import pow
from statistics import fmean
from typing import Final

from cardcomic.bots._planner.box import Box, box_of
from cardcomic.bots._planner.estimate import Estimates, Odds
from cardcomic.bots._planner.needs import wants
from cardcomic.bots._planner.outlook import Outlook
from cardcomic.bots._planner.site import site_of
from cardcomic.hexgrid import Shape
from cardcomic.koop import Need, Page, Phase, View, furniture
from cardcomic.koop._internal import NEED_MEATBALLS, ROUNDS, SLOTS, STEPS

# Plans use at most this many Keys, however many there are.
MOST_KEYS: Final = 12
# Hints steer wanted cards into the holes more often than chance would, but never for certain.
_STEER: Final = 0.5
_MOST_LAID: Final = 0.9


class Forecast:
    """The game as one seat sees it, leaving out the round in play.

    Attributes:
        pages: Those that may still be offered, each with how often a player would keep it.
        now: The Needs' worth if no more symbols came.
        outlook: Their worth with the symbols of the later rounds.
    """

    def __init__(self, view: View, conventions: bool, keeping: Need | None = None) -> None:
        self.view, self.box = view, box_of(view.pack)
        self.exact = view.rules.connections == "exact"
        self.wants = wants(view, self.box, conventions, keeping)
        # Needs are kept before the first round begins.
        self._rounds = ROUNDS - view.round + (view.phase is Phase.NEEDS)
        seen = [*view.choices, *view.rejected_pages, *view.pages]
        gone = {card.id for card in seen + [page for past in view.verdicts for page in past.pages]}
        self.pages = _kept([p for p in self.box.pages if p.id not in gone] or self.box.pages)
        self._dearness = sum([chance * page.meatballs for page, chance in self.pages])
        self._banked = view.meatballs
        self.now = Outlook.of(self.wants, view.dials, self._one_short(view.bags))
        self.outlook = self._with_later_rounds(self.now)

    def meatballs(self, keys: int) -> float:
        """Those earned, and those to expect from later pages with this many Keys."""
        later = _reserve(self.box, self._rounds, self.exact)[min(keys, MOST_KEYS)]
        return self._banked + 2 * self._dearness * later

    def _with_later_rounds(self, outlook: Outlook) -> Outlook:
        laid = _laid_later(self.box, self.exact, min(self.view.keys, 1))
        return outlook.after_rounds(self.box, self._rounds, laid)

    def with_bags_gone(self, count: int) -> Outlook:
        """`outlook` with fewer Bags in the supply."""
        one_short = self._one_short(self.view.bags - count)
        return self._with_later_rounds(Outlook.of(self.wants, self.view.dials, one_short))

    def _one_short(self, bags: int) -> float:
        """The loss from ending one symbol short: a Bag's Baggage, or else the Need."""
        if bags and self.view.rules.bags_per_round:
            return min(NEED_MEATBALLS, max(0.1, -self.view.baggage_worth))
        return NEED_MEATBALLS


def _kept(pages: Sequence[Page]) -> list[tuple[Page, float]]:
    """From the cheapest page up, the chance that it is the dearer of two."""
    return [(page, (2 * rank + 1) / len(pages) ** 2) for rank, page in enumerate(pages)]


def chance_laid(holes: int, draws: int) -> float:
    """For a wanted card among so many draws, if so many of them are laid."""
    return pow(min(1, holes / draws), _STEER) * _MOST_LAID if holes and draws else 0.0


def expected(odds: Sequence[float], standing: Sequence[float], fallen: float) -> float:
    """The mean value of a round: `standing[n]` if it takes n Keys, and `fallen` if it fails.

    Furniture that is not worth its Keys can always be left to fall.
    """
    total, before = fallen, 0.0
    for chance, value in zip(odds, standing, strict=False):
        if chance > before:
            total += (chance - before) * max(0.0, value - fallen)
            before = chance
    return total


@lru_cache(maxsize=2048)
def opening_odds(box: Box, left: Page, right: Page, exact: bool) -> Odds:
    """The odds for a piece of furniture before any hand is seen."""
    shape = furniture(left, right)
    if not shape.is_connected:
        return (0.0,) * (MOST_KEYS + 1)
    # Swapping the pages mostly just turns the shape round, and must then change nothing.
    cells = min(sorted(shape), sorted([cell.rotated(3) for cell in shape]))
    return _odds_of(box, Shape(cells), exact)


@lru_cache(maxsize=1024)
def _odds_of(box: Box, shape: Shape, exact: bool) -> Odds:
    site = site_of(shape, box.fronts, exact)
    return Estimates(site, box.unseen([])).odds(site.start, MOST_KEYS, STEPS)


def _typical(box: Box) -> list[tuple[Page, Page]]:
    """Partners keep the dearer of two pages, so the upper half of the pack is typical."""
    dear = box.pages[len(box.pages) // 2 - 1 :]
    return list(zip(dear, dear[len(dear) // 2 :] + dear, strict=False))


@lru_cache(maxsize=64)
def _laid_later(box: Box, exact: bool, keys: int) -> float:
    """The chance that a wanted card of a later round is laid, in furniture that stands."""
    return fmean(
        opening_odds(box, *pair, exact)[keys] * chance_laid(len(furniture(*pair)), SLOTS * STEPS)
        for pair in _typical(box)
    )


@lru_cache(maxsize=64)
def _reserve(box: Box, rounds: int, exact: bool) -> tuple[float, ...]:
    """How many of these rounds can be expected to stand, for each number of Keys in the supply."""
    if not rounds:
        return (0.0,) * (MOST_KEYS + 1)
    later = _reserve(box, rounds - 1, exact)
    odds = [opening_odds(box, *pair, exact) for pair in _typical(box)]
    return tuple(
        fmean(expected(each, [1 + rest for rest in later[keys::-1]], later[keys]) for each in odds)
        for keys in range(MOST_KEYS + 1)
    )
