"""The chance of finishing a build, counted over every hand that can still be drawn.

A set of cards is an integer with a bit for each card of the deck. A set of hands is an integer
with a bit for each way to draw three of them: 1,140 bits for a deck of twenty. So one `&` asks a
question of every hand at once.
"""

from functools import lru_cache
from itertools import combinations

from cardcomic.bots._planner.site import FILLED, TOUCHED, Site
from cardcomic.koop._internal import SLOTS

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


@lru_cache(maxsize=16)
def _holding(size: int) -> tuple[int, ...]:
    """For each card, the hands that hold it."""
    holding = [0] * size
    for number, hand in enumerate(combinations(range(size), SLOTS)):
        for card in hand:
            holding[card] |= 1 << number
    return tuple(holding)


@lru_cache(maxsize=2048)
def _at_least(size: int, cards: int) -> tuple[int, ...]:
    """The hands that hold at least none, one, two and three of these cards."""
    hands = [-1] + [0] * SLOTS
    for card, holding in enumerate(_holding(size)):
        if cards >> card & 1:
            for count in range(SLOTS, 0, -1):
                hands[count] |= hands[count - 1] & holding
    return tuple(hands)


def drawn_from(size: int, cards: int) -> int:
    """The hands that hold nothing but these cards."""
    return _at_least(size, cards)[SLOTS]


@lru_cache(maxsize=32768)
def supplying(size: int, wants: tuple[int, ...]) -> int:
    """The hands that hold a different card from each of these sets; -1, all bits, for no sets."""
    # Hall's marriage theorem: every n of the sets must offer n cards between them.
    hands = -1
    unions = [(0, 0)]
    for want in wants:
        unions += [(count + 1, cards | want) for count, cards in unions]
    for count, cards in unions[1:]:
        hands &= _at_least(size, cards)[count]
    return hands
