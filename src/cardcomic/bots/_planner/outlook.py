"""What the dials are worth: the Meatballs that Needs and Baggage can be expected to lose.

Each language is reckoned by itself: the symbols that may still come, against what the two Needs
ask for together.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

from cardcomic.bots._planner.box import Box, Guess
from cardcomic.koop import Language, Tally
from cardcomic.koop._internal import LANGUAGES, NEED_MEATBALLS, NOTHING, ROUNDS, SLOTS, STEPS, Back

# The chance of 0, 1, 2, ... symbols of one language.
Spread = tuple[float, ...]

# The chance that a card of a later round is laid, if it is wanted.
_LAID: Final = 0.72


class Wants:
    """This seat's Need after the Hardship, and the chance of each for the partner."""

    def __init__(self, ours: Tally, theirs: dict[Tally, float]) -> None:
        total = sum(theirs.values())
        self.ours = ours
        self.theirs = {needed: weight / total for needed, weight in theirs.items()}
        self.amounts: dict[Language, dict[int, float]] = {language: {} for language in LANGUAGES}
        for needed, chance in self.theirs.items():
            for amounts, amount in zip(self.amounts.values(), needed._counts, strict=True):
                amounts[amount] = amounts.get(amount, 0.0) + chance

    def losses(self, language: Language, one_short: float) -> list[float]:
        """The loss if a dial ends at 0, 1, 2, ...; the list stops where there is none."""
        ours, amounts = self.ours[language], self.amounts[language]
        losses = [0.0] * (ours + max(amounts))
        for theirs, chance in amounts.items():
            for bar in ours + theirs, min(ours, theirs):
                for dial in range(bar):
                    losses[dial] += chance * (one_short if dial == bar - 1 else NEED_MEATBALLS)
        return losses


class Outlook:
    """The losses to expect in each language, by how many more symbols its dial is given."""

    def __init__(self, losses: dict[Language, list[float]]) -> None:
        self._losses = losses
        self._worths: dict[Back, float] = {}

    @staticmethod
    def of(wants: Wants, dials: Tally, one_short: float) -> "Outlook":
        """If nothing more came. `one_short` is the loss when one Bag would be enough."""
        return Outlook({x: wants.losses(x, one_short)[dials[x] :] for x in LANGUAGES})

    @staticmethod
    def at_start(box: Box, wants: Wants) -> "Outlook":
        return Outlook.of(wants, NOTHING, NEED_MEATBALLS / 2).after_rounds(box, ROUNDS)

    def value(self) -> float:
        """The Meatballs to expect; 0 at best."""
        return -sum([losses[0] for losses in self._losses.values() if losses])

    def worth(self, back: Back) -> float:
        """What a card adds to the value."""
        if back not in self._worths:
            gains = [self._loss(x, 0) - self._loss(x, back.count(x)) for x in dict.fromkeys(back)]
            self._worths[back] = sum(gains)
        return self._worths[back]

    def _loss(self, language: Language, gain: int) -> float:
        losses = self._losses[language]
        return losses[gain] if gain < len(losses) else 0.0

    def after_rounds(self, box: Box, rounds: int) -> "Outlook":
        """With the symbols of this many whole rounds to come."""
        chance = _LAID * STEPS * SLOTS / box.backs.total()
        return self.after_draws(Counter({b: n * rounds for b, n in box.backs.items()}), chance)

    def after_draws(self, backs: Counter[Back], chance: float) -> "Outlook":
        """If each of these cards has this chance to be laid."""
        spreads = _drawn(tuple(backs.items()), round(chance, 2))
        return Outlook({x: _blurred(self._losses[x], spreads[x]) for x in LANGUAGES})

    def after_cards(self, cards: Iterable[Guess]) -> "Outlook":
        """If all these cards are laid."""
        losses = dict(self._losses)
        for guess in cards:
            for language in LANGUAGES:
                if losses[language]:
                    spread = [0.0] * (max(map(len, guess)) + 1)
                    for back, chance in guess.items():
                        spread[back.count(language)] += chance
                    losses[language] = _blurred(losses[language], spread)
        return Outlook(losses)


def _blurred(losses: list[float], spread: Sequence[float]) -> list[float]:
    return [sum(map(float.__mul__, losses[dial:], spread)) for dial in range(len(losses))]


@lru_cache(maxsize=256)
def _drawn(backs: tuple[tuple[Back, int], ...], chance: float) -> dict[Language, Spread]:
    return {
        x: _spread(tuple([(back.count(x), copies) for back, copies in backs if x in back]), chance)
        for x in LANGUAGES
    }


@lru_cache(maxsize=4096)
def _spread(bearers: tuple[tuple[int, int], ...], chance: float) -> Spread:
    spread = [1.0]
    for symbols, copies in bearers:
        gap = [0.0] * symbols
        for _ in range(copies):
            pairs = zip(spread + gap, gap + spread, strict=True)
            spread = [without + chance * (laid - without) for without, laid in pairs]
    return tuple(spread)
