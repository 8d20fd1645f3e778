"""What may be on the backs of this round's cards."""

from collections import Counter
from collections.abc import Sequence

from cardcomic.bots._planner.box import Box
from cardcomic.koop import SLOTS, Back, DealtCard, Hint

# The chance of each back.
Guess = dict[Back, float]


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
