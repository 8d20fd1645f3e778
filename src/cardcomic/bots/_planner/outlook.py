"""What the dials are worth: the Meatballs to expect from both Needs, less the Baggage for them.

A goal is reached if no language falls short of it. There are four: both Needs together, ours,
theirs, and each of them alone. The Needs met are the first three, less the last.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import prod
from operator import mul
from typing import Final

from cardcomic.bots._planner.box import Box, Guess
from cardcomic.koop import Language, Tally
from cardcomic.koop._internal import LANGUAGES, NEED_MEATBALLS, SLOTS, STEPS, Back

# The chance of 0, 1, 2, ... symbols of one language.
Spread = Sequence[float]
# For each goal, the share of it that is lost if a dial ends at 0, 1, 2, ..., until none is.
_Losses = list[list[float]]

_CERTAINLY_NONE: Final = (1.0,)


class Wants:
    """This seat's Need after the Hardship, and the chance of each for the partner."""

    def __init__(self, ours: Tally, theirs: Mapping[Tally, float]) -> None:
        total = sum(theirs.values())
        self.ours = ours
        self.theirs = {needed: weight / total for needed, weight in theirs.items()}
        self.amounts: dict[Language, dict[int, float]] = {language: {} for language in LANGUAGES}
        for needed, chance in self.theirs.items():
            for amounts, amount in zip(self.amounts.values(), needed.values(), strict=True):
                amounts[amount] = amounts.get(amount, 0.0) + chance


@lru_cache(maxsize=64)
def _losses(wants: Wants, one_short: float) -> dict[Language, _Losses]:
    found = {}
    for language, amounts in wants.amounts.items():
        ours = wants.ours[language]
        found[language] = goals = [[0.0] * (ours + max(amounts)) for _ in range(4)]
        for theirs, chance in amounts.items():
            bars = ours + theirs, ours, theirs, max(ours, theirs)
            for losses, bar in zip(goals, bars, strict=True):
                for dial in range(bar):
                    losses[dial] += chance * (one_short / NEED_MEATBALLS if dial == bar - 1 else 1)
    return found


class Outlook:
    """The dials, the symbols that may still come, and what the Needs ask of them."""

    def __init__(
        self, losses: dict[Language, _Losses], dials: Tally, spreads: dict[Language, Spread]
    ) -> None:
        self._losses, self._dials, self._spreads = losses, dials, spreads
        self._kept: dict[tuple[Language, int], list[float]] = {}
        self._values: dict[tuple[Back, int], float] = {}
        self._worths: dict[Back, float] = {}

    @staticmethod
    def of(wants: Wants, dials: Tally, one_short: float) -> "Outlook":
        """If nothing more came. `one_short` is the loss when one Bag would be enough."""
        return Outlook(_losses(wants, one_short), dials, dict.fromkeys(LANGUAGES, _CERTAINLY_NONE))

    def value(self, symbols: Back = (), each: int = 1) -> float:
        """The Meatballs to expect, once the dials have moved by `each` for these symbols."""
        if (value := self._values.get((symbols, each))) is None:
            shares = [self._shares(x, n + each * symbols.count(x)) for x, n in self._dials.items()]
            both, ours, theirs, alone = map(prod, zip(*shares, strict=True))
            value = self._values[symbols, each] = NEED_MEATBALLS * (both + ours + theirs - alone)
        return value

    def worth(self, back: Back) -> float:
        """What a card adds to the value."""
        if (worth := self._worths.get(back)) is None:
            worth = self._worths[back] = self.value(back) - self.value()
        return worth

    def _shares(self, language: Language, dial: int) -> list[float]:
        """Of each goal, the share that one language can be expected to leave."""
        if (shares := self._kept.get((language, dial))) is None:
            spread, start = self._spreads[language], max(0, dial)
            shares = self._kept[language, dial] = [
                1 - sum(map(mul, losses[start : start + len(spread)], spread))
                for losses in self._losses[language]
            ]
        return shares

    def payments(self, cost: int) -> Spread:
        """The chance that the dials can pay for 0, 1, 2, ... picks of a Compromise."""
        total: Spread = _CERTAINLY_NONE
        for language, spread in self._spreads.items():
            dial = self._dials[language]
            paid = [0.0] * ((dial + len(spread)) // cost + 1)
            for more, chance in enumerate(spread):
                paid[(dial + more) // cost] += chance
            total = _added(total, paid)
        return total

    def moved(self, dials: Tally) -> "Outlook":
        """With other dials."""
        return Outlook(self._losses, dials, self._spreads)

    def after_rounds(self, box: Box, rounds: int, laid: float) -> "Outlook":
        """With this many whole rounds to come, in which a wanted card has this chance to score."""
        backs = Counter({back: copies * rounds for back, copies in box.backs.items()})
        return self.after_draws(backs, laid * STEPS * SLOTS / box.backs.total())

    def after_draws(self, backs: Counter[Back], chance: float) -> "Outlook":
        """If each of these cards has this chance to be laid."""
        return self._after(_drawn(tuple(backs.items()), round(chance, 2)))

    def after_cards(self, cards: Iterable[Guess]) -> "Outlook":
        """If all these cards are laid."""
        spreads: dict[Language, Spread] = dict.fromkeys(LANGUAGES, _CERTAINLY_NONE)
        for guess in cards:
            for language, spread in _borne(tuple(guess.items())).items():
                spreads[language] = _added(spreads[language], spread)
        return self._after(spreads)

    def _after(self, more: dict[Language, Spread]) -> "Outlook":
        spreads = {x: _added(self._spreads[x], more[x]) for x in LANGUAGES}
        return Outlook(self._losses, self._dials, spreads)


def _added(one: Spread, other: Spread) -> Spread:
    """The spread of the sum of two counts."""
    if len(one) == 1 or len(other) == 1:
        return max(one, other, key=len)
    total = [0.0] * (len(one) + len(other) - 1)
    for count, chance in enumerate(other):
        if chance:
            for place, more in enumerate(one, count):
                total[place] += chance * more
    return total


@lru_cache(maxsize=256)
def _borne(guess: tuple[tuple[Back, float], ...]) -> dict[Language, Spread]:
    spreads: dict[Language, Spread] = {}
    for language in LANGUAGES:
        counts = [(back.count(language), chance) for back, chance in guess]
        spreads[language] = spread = [0.0] * (max(counts)[0] + 1)
        for count, chance in counts:
            spread[count] += chance
    return spreads


@lru_cache(maxsize=256)
def _drawn(backs: tuple[tuple[Back, int], ...], chance: float) -> dict[Language, Spread]:
    return {
        x: _spread(tuple([(back.count(x), copies) for back, copies in backs if x in back]), chance)
        for x in LANGUAGES
    }


@lru_cache(maxsize=4096)
def _spread(bearers: tuple[tuple[int, int], ...], chance: float) -> Spread:
    spread: Spread = _CERTAINLY_NONE
    for symbols, copies in bearers:
        for _ in range(copies):
            spread = _added(spread, [1 - chance, *[0.0] * (symbols - 1), chance])
    return spread
