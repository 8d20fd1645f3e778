"""A quick guess at the odds, for positions too open to count.

`WEIGHTS` and `WAITING` are least-squares fits to counted odds. `benchmarks/planner_fit.py` makes
them, and the manual's page on the Planner gives the method.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import exp, hypot, inf, log, prod
from operator import mul
from typing import Final

from cardcomic.bots._planner.site import FILLED, Site
from cardcomic.koop._internal import SLOTS

# The chance of finishing with no Key, with one at most, with two at most, and so on.
Odds = tuple[float, ...]

# By the steps still to come, the weight of each of `Estimates.signs`.
WEIGHTS: Final = {
    2: (-1.21, 1.582, -0.182, 5.736, 0.718),
    3: (-2.423, 2.588, -0.032, 4.067, 0.29),
    4: (-4.313, 5.315, 0.045),
}
# For `shortfalls`: how fast a hole's cards come, and how much its rivals slow that.
WAITING: Final = 1.277, 2.199

# A wait is over, and lost, as often as a card comes that has this many copies.
_IMPATIENCE: Final = 2
# A group of holes is tried in every order up to the first size, and cut up beyond the second.
_ANY_ORDER: Final = 4
_GROUP: Final = 6


class Estimates:
    """Guesses for one site, while the `unseen` cards are still to be drawn.

    They rest on a simpler game, which can be solved: cards come one at a time, each is laid or
    passed over, and every wait may be the last. Holes that do not touch cannot spoil each other
    there, so each group of them is solved alone, and once for all positions that have it.
    """

    def __init__(self, site: Site, unseen: int) -> None:
        self._site, self._unseen = site, unseen
        self._eases: dict[int, float] = {}
        self._groups: dict[int, list[int]] = {}
        self.keyless = cache(self._keyless)

    def ease(self, position: int) -> float:
        """The chance of winning the simpler game. It is 0 if no cards can finish the build."""
        if (ease := self._eases.get(position)) is None:
            groups = [position | others for others in self._split(position)]
            # A group is a position too: the one in which all other cells are filled.
            ease = self._solve(position) if groups == [position] else prod(map(self.ease, groups))
            self._eases[position] = ease
        return ease

    def _keyless(self, position: int, steps: int) -> float:
        """The chance of finishing without a Key, with this many hands still to come."""
        holes = self._site.hole_count(position)
        if not holes:
            return 1.0
        if holes > SLOTS * steps or not self.ease(position):
            return 0.0
        return chance(WEIGHTS[max(steps, 2)], self.signs(position))

    def signs(self, position: int) -> tuple[float, ...]:
        """What the guess goes by, for a position that has holes and some `ease`."""
        site = self._site
        troubles = [-log(self.ease(position | others)) for others in self._split(position)]
        wants = [site.fitting(*hole) & self._unseen for hole in site.holes(position)]
        # Holes are rivals if they wait for the same few cards.
        rivalry = sum(
            [
                (one & other).bit_count() / (one.bit_count() * other.bit_count()) ** 1.5
                for one, other in combinations(wants, 2)
            ]
        )
        return 1.0, log(sum(troubles)), len(wants), rivalry, hypot(*troubles)

    def odds(self, position: int, keys: int, steps: int) -> Odds:
        """`keyless`, followed by the chance with each number of Keys."""
        keyless = self.keyless(position, steps)
        if not keys:
            return (keyless,)
        # `shortfalls` sees each hole by itself, so it is trusted only for how bad a miss is.
        none, *some = shortfalls(self._site, position, keys, steps)
        scale = (1 - keyless) / (1 - none) if none < 1 else 0.0
        return keyless, *[odds and 1 - (1 - odds) * scale for odds in some]

    def _split(self, position: int) -> list[int]:
        """For each group of holes, the bits that fill all other cells."""
        site = self._site
        if (groups := self._groups.get(taken := position & site.taken)) is None:
            groups = self._groups[taken] = []
            left = [place for place, _ in site.holes(position)]
            everything = sum([FILLED << place for place in site.around])
            # The first card cuts most shapes in two by itself.
            most = _GROUP if taken else inf
            while left:
                group = [left.pop(0)]
                for place in group:
                    for near in site.around[place].values():
                        if near in left and len(group) < most:
                            left.remove(near)
                            group.append(near)
                groups.append(everything - sum([FILLED << place for place in group]))
        return groups

    def _solve(self, group: int) -> float:
        site, unseen = self._site, self._unseen
        # A group that was cut from a larger one may not touch the build.
        holes = site.openings(group) or site.holes(group)
        if site.hole_count(group) > _ANY_ORDER:
            holes = [min(holes, key=lambda hole: (site.fitting(*hole) & unseen).bit_count())]
        options = [
            (self.ease(group | bits), cards & unseen)
            for hole in holes
            for bits, cards in site.options(*hole)
            if cards & unseen
        ]
        # A card is laid if that is better than waiting for one of the better cards.
        welcome, total, ease = 0, 0.0, 0.0
        for after, cards in sorted(options, reverse=True):
            if after <= ease:
                break
            total += after * (cards & ~welcome).bit_count()
            welcome |= cards
            ease = total / (welcome.bit_count() + _IMPATIENCE)
        return ease


estimates = lru_cache(maxsize=8)(Estimates)


def chance(weights: Sequence[float], signs: Sequence[float]) -> float:
    """From 0 to 1, falling as the weighted signs of trouble rise."""
    return exp(-exp(min(sum(map(mul, weights, signs)), 9)))


def shortfalls(
    site: Site, position: int, keys: int, steps: int, waiting: Sequence[float] = WAITING
) -> Odds:
    """Rough odds: each hole waits for a card that fits it, and loses some to its rivals."""
    (rate, rivalry), draws = waiting, SLOTS * steps
    holes = [site.fitting(*hole) for hole in site.holes(position)]
    claims = [(cards, 1 / cards.bit_count()) for cards in holes if cards]
    exactly = [1.0] + [0.0] * keys
    for cards in holes:
        rivals = sum([(cards & theirs).bit_count() * share for theirs, share in claims]) - 1
        coming = draws * cards.bit_count() / len(site.deck)
        miss = exp(-rate * coming * exp(-rivalry * rivals / draws))
        for count in range(keys, 0, -1):
            exactly[count] += miss * (exactly[count - 1] - exactly[count])
        exactly[0] *= 1 - miss
    return tuple(
        [sum(exactly[: used + 1]) * (len(holes) <= draws + used) for used in range(keys + 1)]
    )
