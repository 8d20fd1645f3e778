"""The chance of finishing a build, counted over every hand that can still be drawn."""

from functools import lru_cache
from itertools import combinations

from cardcomic.bots._planner.hands import drawn_from, supplying
from cardcomic.bots._planner.site import FILLED, TOUCHED, Site
from cardcomic.koop import SLOTS

# The chance of finishing with no Key, with one at most, with two at most, and so on.
Odds = tuple[float, ...]


@lru_cache(maxsize=16384)
def in_one_step(site: Site, position: int, keys: int, unseen: int) -> Odds:
    """The exact odds, with one hand still to come from the `unseen` cards."""
    hands = drawn_from(len(site.deck), unseen)
    total = hands.bit_count()
    return tuple([(hands & good).bit_count() / total for good in _finishers(site, position, keys)])


@lru_cache(maxsize=1024)
def in_two_steps(site: Site, position: int, keys: int, unseen: int) -> Odds:
    """The odds if the next hand is played for the best chance with the last.

    Both hands are taken to come from all the `unseen` cards.
    """
    hands = drawn_from(len(site.deck), unseen)
    futures = [
        (spent, in_one_step(site, after, keys - spent, unseen), able)
        for (after, spent), able in _reach(site, position, keys).items()
    ]
    odds = []
    for allowed in range(keys + 1):
        chances = [
            (last[allowed - spent], able) for spent, last, able in futures if spent <= allowed
        ]
        waiting, total = hands, 0.0
        for chance, able in sorted(chances, reverse=True):
            if served := waiting & able:
                total += chance * served.bit_count()
                waiting ^= served
        odds.append(total / hands.bit_count())
    return tuple(odds)


def _reach(site: Site, position: int, keys: int) -> dict[tuple[int, int], int]:
    """For each position that one step can lead to, and the Keys it takes, the hands that can."""
    size = len(site.deck)
    level: dict[tuple[int, int], set[tuple[int, ...]]] = {(position, 0): {()}}
    reached = {(position, 0): -1}
    for _ in range(SLOTS):
        # A Key can wait for the last step, unless cells lie beyond it.
        for (before, spent), paths in list(level.items()):
            if keys and not spent:
                for place, field in site.holes(before):
                    if field & TOUCHED and site.is_bridge(before, place):
                        level.setdefault((before | site.key[place], 1), set()).update(paths)
        following: dict[tuple[int, int], set[tuple[int, ...]]] = {}
        for (before, spent), paths in level.items():
            for place, field in site.holes(before):
                if field & TOUCHED:
                    for bits, cards in site.options(place, field):
                        longer = following.setdefault((before | bits, spent), set())
                        longer.update([tuple(sorted((*wants, cards))) for wants in paths])
        level = following
        for end, paths in level.items():
            able = 0
            for wants in paths:
                able |= supplying(size, wants)
            reached[end] = able
    return reached


@lru_cache(maxsize=16384)
def _finishers(site: Site, position: int, keys: int) -> tuple[int, ...]:
    """The hands that finish the build, for each number of Keys. Order no longer matters."""
    places = [place for place, _ in site.holes(position)]
    finishers = []
    for allowed in range(keys + 1):
        hands, cards = 0, max(0, len(places) - allowed)
        if cards <= SLOTS:
            for chosen in combinations(places, cards):
                hands |= _filling(site, position, chosen, ())
        finishers.append(hands)
    return tuple(finishers)


def _filling(site: Site, position: int, places: tuple[int, ...], wants: tuple[int, ...]) -> int:
    """The hands that can fill these holes, and supply `wants` as well."""
    if not places:
        return supplying(len(site.deck), wants)
    rest, matters = places[1:], 0
    for place in rest:
        matters |= FILLED << place
    ways: dict[int, int] = {}
    for bits, cards in site.options(places[0], position >> places[0] & FILLED):
        ways[bits & matters] = ways.get(bits & matters, 0) | cards
    hands = 0
    for bits, cards in ways.items():
        hands |= _filling(site, position | bits, rest, (*wants, cards))
    return hands
