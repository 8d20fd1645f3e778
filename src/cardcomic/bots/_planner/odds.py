"""The chance of finishing a build, counted over every hand that can still be drawn.

A set of cards is an integer with a bit for each card of the deck. A set of hands is an integer
with a bit for each way to draw three of them: 1,140 bits for a deck of twenty. So one `&` asks a
question of every hand at once. A set of *plays* is six of those, one for each order in which a
hand's cards can be laid.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, permutations, product
from math import comb, pow
from typing import Final, TypeVar

from cardcomic.bots._planner.estimate import Odds, estimates
from cardcomic.bots._planner.site import FILLED, Site
from cardcomic.koop._internal import SLOTS

T = TypeVar("T")

_ORDERS: Final = tuple(permutations(range(SLOTS)))
# A position that fewer than this share of the hands lead to is guessed, not counted.
_RARE: Final = 0.025
# Counts let every hand come from all the unseen cards, but a real hand that lacks a wanted card
# makes it likelier in the next. So the chance of a miss is raised to a power, by steps to come.
# `benchmarks/planner_fit.py` fits these.
THINNING: Final = {1: 1.0, 2: 1.2, 3: 1.34}


def counted(site: Site, position: int, keys: int, steps: int, unseen: int) -> Odds:
    """The odds with up to two hands still to come, or three if there is no Key."""
    odds = unthinned(site, position, keys, steps, unseen)
    return tuple([thinned(chance, THINNING[steps]) for chance in odds])


def thinned(chance: float, power: float) -> float:
    return 1 - pow(max(0.0, 1 - chance), power)


def unthinned(site: Site, position: int, keys: int, steps: int, unseen: int) -> Odds:
    if steps == 3:
        return (in_three_steps(site, position, unseen),)
    return (in_one_step if steps == 1 else in_two_steps)(site, position, keys, unseen)


@lru_cache(maxsize=8192)
def in_one_step(site: Site, position: int, keys: int, unseen: int) -> Odds:
    """The exact odds, with one hand still to come from the `unseen` cards."""
    hands = _drawn_from(len(site.deck), unseen)
    total = hands.bit_count()
    return tuple([(hands & good).bit_count() / total for good in _finishers(site, position, keys)])


@lru_cache(maxsize=1024)
def in_two_steps(site: Site, position: int, keys: int, unseen: int) -> Odds:
    """The odds if the next hand is played for the best chance with the last."""
    futures = [
        (spent, in_one_step(site, after, keys - spent, unseen), plays)
        for spent, reached in enumerate(_reach(site, position, keys, unseen))
        for after, plays in reached.items()
        if site.hole_count(after) <= SLOTS + keys - spent
    ]
    odds = []
    for allowed in range(keys + 1):
        chances = [(last[allowed - n], plays) for n, last, plays in futures if n <= allowed]
        shares = _shares(site, unseen, sorted(chances, reverse=True))
        odds.append(sum([chance * share for chance, share in shares]))
    return tuple(odds)


@lru_cache(maxsize=64)
def in_three_steps(site: Site, position: int, unseen: int) -> float:
    """The chance without Keys, if the next hand goes by the guess and the others as above."""
    guess = estimates(site, unseen)
    reached = _reach(site, position, 0, unseen)[0]
    ranked = sorted(reached.items(), key=lambda future: -guess.keyless(future[0], 2))
    total = 0.0
    for after, share in _shares(site, unseen, ranked):
        if share < _RARE:
            total += share * thinned(guess.keyless(after, 2), 1 / THINNING[2])
        else:
            total += share * in_two_steps(site, after, 0, unseen)[0]
    return total


def _shares(site: Site, unseen: int, ranked: Iterable[tuple[T, int]]) -> Iterator[tuple[T, float]]:
    """Each outcome with its share of the hands, if every hand takes the first that it can."""
    waiting = _drawn_from(len(site.deck), unseen)
    total = waiting.bit_count()
    for outcome, plays in ranked:
        if served := waiting & _hands(len(site.deck), plays):
            yield outcome, served.bit_count() / total
            if not (waiting := waiting ^ served):
                return


def _reach(site: Site, position: int, keys: int, unseen: int) -> list[dict[int, int]]:
    """The plays that lead to each position within one step: without a Key, and then with one."""
    size, ease = len(site.deck), estimates(site, unseen).ease
    levels = [{position: _plays(size, -1)[0]}, {}][: 1 + bool(keys)]
    reached = [dict(level) for level in levels]
    for laid in range(SLOTS):
        if keys:
            # A Key can wait for the last step, unless cells lie beyond it.
            for before, plays in levels[0].items():
                for place, _ in site.openings(before):
                    if before != site.start and site.is_bridge(before, place):
                        after = before | site.key[place]
                        levels[1][after] = levels[1].get(after, 0) | plays
        for spent, level in enumerate(levels):
            following: dict[int, int] = {}
            for before, plays in level.items():
                for hole in site.openings(before):
                    for bits, cards in site.options(*hole):
                        if keys or ease(before | bits):
                            able = plays & _plays(size, cards)[laid]
                            following[before | bits] = following.get(before | bits, 0) | able
            levels[spent] = following
            reached[spent] |= following
    return reached


@lru_cache(maxsize=16384)
def _finishers(site: Site, position: int, keys: int) -> tuple[int, ...]:
    """The hands that finish the build, for each number of Keys. Order no longer matters."""
    places = [place for place, _ in site.holes(position)]
    finishers = []
    for allowed in range(keys + 1):
        plays, cards = 0, max(0, len(places) - allowed)
        if cards <= SLOTS:
            for chosen in combinations(places, cards):
                plays |= _filling(site, position, chosen)
        finishers.append(_hands(len(site.deck), plays))
    return tuple(finishers)


def _filling(site: Site, position: int, places: tuple[int, ...]) -> int:
    """The plays that can fill these holes."""
    size = len(site.deck)
    if not places:
        return _plays(size, -1)[0]
    place, rest = places[0], places[1:]
    matters = sum([FILLED << other for other in rest])
    ways: dict[int, int] = {}
    for bits, cards in site.options(place, position >> place & FILLED):
        ways[bits & matters] = ways.get(bits & matters, 0) | cards
    plays = 0
    for bits, cards in ways.items():
        plays |= _plays(size, cards)[len(rest)] & _filling(site, position | bits, rest)
    return plays


@lru_cache(maxsize=4096)
def _plays(size: int, cards: int) -> tuple[int, ...]:
    """The plays whose first card is one of these; then those whose second is, and their third."""
    plays = [0] * SLOTS
    for card, each in enumerate(_plays_by_card(size)):
        if cards >> card & 1:
            plays = [some | more for some, more in zip(plays, each, strict=True)]
    return tuple(plays)


@lru_cache(maxsize=16)
def _plays_by_card(size: int) -> list[list[int]]:
    plays = [[0] * SLOTS for _ in range(size)]
    for bit, (order, hand) in enumerate(product(_ORDERS, combinations(range(size), SLOTS))):
        for laid, slot in enumerate(order):
            plays[hand[slot]][laid] |= 1 << bit
    return plays


def _hands(size: int, plays: int) -> int:
    """The hands that have one of these plays, in the lowest bits. Those above mean nothing."""
    hands = comb(size, SLOTS)
    plays |= plays >> 3 * hands
    return plays | plays >> hands | plays >> 2 * hands


def _drawn_from(size: int, cards: int) -> int:
    """The hands that hold nothing but these cards."""
    first, second, third = _plays(size, cards)
    return first & second & third & (1 << comb(size, SLOTS)) - 1
