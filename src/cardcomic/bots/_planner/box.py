"""The cards that the Planner reckons with, and its guess at the backs that it has not seen.

It knows all of a usual pack, and an even sample of a big one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, TypeVar

from attrs import frozen

from cardcomic.hexgrid import Tile
from cardcomic.koop import DealtCard, Hint, Need, Pack, Page, Tally
from cardcomic.koop._internal import SLOTS, Back

T = TypeVar("T")

_MOST_HEXES: Final = 24
_MOST_PAGES: Final = 16
_MOST_NEEDS: Final = 27


# The chance of each back.
Guess = dict[Back, float]


@frozen(eq=False)
class Box:
    """The cards to reckon with.

    Attributes:
        whole: Whether these are all the hexes, so that a card once seen cannot come again.
        backs_of: If backs stay with their fronts, the backs that each front can have.
        needs: The first Need with each set of symbols, in pack order.
    """

    fronts: tuple[Tile, ...]
    backs: Counter[Back]
    whole: bool
    backs_of: dict[Tile, Counter[Back]]
    pages: tuple[Page, ...]
    needs: tuple[Need, ...]

    def unseen(self, seen: Iterable[Tile]) -> int:
        """The cards that may still be drawn, as a bit for each of `fronts`."""
        gone = Counter(seen if self.whole else ())
        cards = 0
        for card, front in enumerate(self.fronts):
            gone[front] -= 1
            cards |= (gone[front] < 0) << card
        return cards


@lru_cache(maxsize=8)
def box_of(pack: Pack) -> Box:
    backs_of: dict[Tile, Counter[Back]] = {}
    if pack.pairing == "fixed":
        for card in pack.hexes:
            backs_of.setdefault(card.front, Counter())[card.back] += 1
    needs: dict[Tally, Need] = {}
    for need in pack.needs:
        needs.setdefault(need.symbols, need)
    fronts = sorted([card.front for card in pack.hexes], key=lambda t: (t.connections, t.borders))
    return Box(
        _sample(fronts, _MOST_HEXES),
        Counter(_sample(sorted([card.back for card in pack.hexes]), _MOST_HEXES)),
        len(pack.hexes) <= _MOST_HEXES,
        backs_of,
        _sample(sorted(pack.pages, key=lambda page: page.meatballs), _MOST_PAGES),
        _sample(list(needs.values()), _MOST_NEEDS),
    )


def _sample(cards: Sequence[T], most: int) -> tuple[T, ...]:
    size = min(len(cards), most)
    return tuple([cards[(2 * n + 1) * len(cards) // (2 * size)] for n in range(size)])


def unseen_backs(box: Box, known: Sequence[Back | None]) -> Counter[Back]:
    """The backs that are not accounted for."""
    return box.backs - Counter(filter(None, known)) if box.whole else box.backs


def guesses(
    box: Box, cards: Sequence[DealtCard], known: Sequence[Back | None], hints: Sequence[Hint]
) -> list[Guess]:
    """A guess for each card, from the backs that are `known` and the answers to counts."""
    unseen = unseen_backs(box, known)
    counts = {hint.step: hint for hint in hints if hint.language}
    found = []
    for card, back in zip(cards, known, strict=True):
        if back:
            found.append({back: 1.0})
            continue
        guess = _scaled(dict(box.backs_of.get(card.tile, unseen)), 1.0)
        if hint := counts.get(card.step):
            guess = _counted(guess, hint, known[SLOTS * (card.step - 1) : SLOTS * card.step])
        found.append(guess)
    return found


def _counted(guess: Guess, hint: Hint, hand: Sequence[Back | None]) -> Guess:
    """A guess at one of a hand's unknown cards, after a count."""
    bearers = (hint.count or 0) - sum([hint.language in back for back in hand if back])
    chance = bearers / hand.count(None)
    bearing = {back: p for back, p in guess.items() if hint.language in back}
    others = {back: p for back, p in guess.items() if back not in bearing}
    if not (bearing and others):
        return guess
    return _scaled(bearing, chance) | _scaled(others, 1 - chance)


def _scaled(weights: Guess, total: float) -> Guess:
    scale = total / sum(weights.values())
    return {back: weight * scale for back, weight in weights.items()}
