"""Sets of hands as bits, so that one `&` asks a question of every hand at once.

A set of cards is an integer with a bit for each card of the deck. A set of hands is an integer
with a bit for each way to draw three of them: 1,140 bits for a deck of twenty.
"""

from functools import lru_cache
from itertools import combinations

from cardcomic.koop import SLOTS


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
