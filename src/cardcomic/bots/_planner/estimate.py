"""A quick guess at the odds, for positions too open to count.

Each hole waits for a card that fits it, and loses some of those to its rivals. The four constants
are a least-squares fit to counted odds, two and three steps from the end, on the starter deck.
"""

from functools import lru_cache
from math import exp
from typing import Final

from cardcomic.bots._planner.odds import Odds
from cardcomic.bots._planner.site import FILLED, Site
from cardcomic.koop._internal import SLOTS

_RATE: Final = 1.4
_CURVE: Final = 1.13
_RIVALRY: Final = 1.75
_NEIGHBORLINESS: Final = 0.35


@lru_cache(maxsize=8192)
def estimate(site: Site, position: int, keys: int, steps: int) -> Odds:
    """The odds with this many hands still to come."""
    draws = SLOTS * steps
    holes = [_hole(site, place, position & site.near[place]) for place, _ in site.holes(position)]
    claims = [(cards, 1 / cards.bit_count()) for cards, _ in holes if cards]
    exactly = [1.0] + [0.0] * keys
    for cards, ease in holes:
        rivals = sum([(cards & theirs).bit_count() * share for theirs, share in claims]) - 1
        miss = exp(-_RATE * ease * draws * exp(-_RIVALRY * rivals / draws))
        for count in range(keys, 0, -1):
            exactly[count] += miss * (exactly[count - 1] - exactly[count])
        exactly[0] *= 1 - miss
    return tuple(
        [sum(exactly[: used + 1]) * (len(holes) <= draws + used) for used in range(keys + 1)]
    )


@lru_cache(maxsize=65536)
def _hole(site: Site, place: int, position: int) -> tuple[int, float]:
    """The cards that fit a hole, and its ease: their share of the deck, less for each card that
    would leave the holes next door hard to fill."""
    neighbors = [
        (near, field, fitting)
        for near in site.around[place].values()
        if (field := position >> near & FILLED) < FILLED
        and (fitting := site.fitting(near, field).bit_count())
    ]
    options = []
    for bits, cards in site.options(place, position >> place & FILLED):
        left = 1.0
        for near, field, fitting in neighbors:
            left *= site.fitting(near, field | bits >> near & FILLED).bit_count() / fitting
        options.append((left, cards))
    counted, ease = 0, 0.0
    for left, cards in sorted(options, reverse=True):
        ease += (cards & ~counted).bit_count() * (1 - _NEIGHBORLINESS * (1 - left))
        counted |= cards
    return counted, (ease / len(site.deck)) ** _CURVE
