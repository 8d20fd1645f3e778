"""Horrible Couple, played by ranking strips."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import shake_128
from math import fsum, isfinite, sqrt
from typing import Final

from cardcomic import couple
from cardcomic.bots._bot import dice, moves
from cardcomic.core import CardcomicError, SetupError
from cardcomic.core._errors import quoted
from cardcomic.couple import Card, Phase

# A redraw tries the hand in this many imagined strips, each against this many other cards.
_OPENINGS: Final = 4
_RIVALS: Final = 6
# The share of those contests that a card must win to be kept.
_KEEP: Final = 0.8
# For the default taste. Shorter words are mostly grammar.
_WORD: Final = re.compile(r"\w{4,}")
_ECHO: Final = 0.4


class TasteBot:
    """Plays Horrible Couple by one rule: the strip that its taste ranks highest is the best.

    It models a taste; it does not know what is funny. It submits and picks the card that
    makes the best strip, keeps the Response that goes best with its hand, and redraws the cards
    that lose too often to random ones.

    Args:
        seed: For its own dice, which break ties and imagine strips. It never changes the taste.
        taste: `taste(question, response, compromise)` gives three `Card`s a number; higher is
            better. It is called at most 56 times a move. All bots share the default, which has
            arbitrary likings for words and tags, and likes panels that echo each other.

    Attributes:
        taste: The function in use. `TasteBot().taste` is the default, for yours to build on.
    """

    def __init__(
        self,
        seed: int | str | None = None,
        *,
        taste: Callable[[Card, Card, Card], float] | None = None,
    ) -> None:
        if taste is not None and not callable(taste):
            raise SetupError(f"taste is a function of three cards, not {quoted(taste)}.")
        self._dice = dice(seed)
        self.taste = default_taste if taste is None else taste

    def choose(self, view: couple.View) -> couple.Action:
        """The move that its taste prefers.

        Raises:
            CardcomicError: If the view has no moves, or the taste gives no finite number.
        """
        legal = moves(self, view, couple.View)
        question, response = view.question, view.response
        if view.phase is Phase.REDRAW or question is None:
            return couple.Redraw(view.seat, self._weak_cards(view))
        if response is None:
            card = self._best(
                view.choices,
                lambda response: fsum([self._rate(question, response, c) for c in view.hand]),
            )
            return couple.ChooseResponse(view.seat, card)
        submitting = view.phase is Phase.SUBMIT
        # A voter is shown their own card too, but may not pick it.
        allowed = {move.card for move in legal if isinstance(move, couple.Submit | couple.Pick)}
        card = self._best(
            [card for card in (view.hand if submitting else view.choices) if card.id in allowed],
            lambda compromise: self._rate(question, response, compromise),
        )
        return (couple.Submit if submitting else couple.Pick)(view.seat, card)

    def _best(self, cards: Sequence[Card], rate: Callable[[Card], float]) -> str:
        return max(cards, key=lambda card: (rate(card), self._dice.random())).id

    def _weak_cards(self, view: couple.View) -> tuple[str, ...]:
        if not view.hand:
            return ()
        questions, responses, compromises = _decks(view)
        wins = dict.fromkeys(view.hand, 0.0)
        for _ in range(_OPENINGS):
            opening = self._dice.choice(questions), self._dice.choice(responses)
            rivals = [self._rate(*opening, c) for c in self._dice.choices(compromises, k=_RIVALS)]
            for card in wins:
                own = self._rate(*opening, card)
                wins[card] += sum([(own > rival) + (own == rival) / 2 for rival in rivals])
        return tuple([card.id for card, won in wins.items() if won < _KEEP * _OPENINGS * _RIVALS])

    def _rate(self, question: Card, response: Card, compromise: Card) -> float:
        rating = self.taste(question, response, compromise)
        try:
            if isfinite(rating):
                return float(rating)
        except (TypeError, OverflowError):
            pass
        raise CardcomicError(
            f"A taste gives a finite number, but gave {quoted(rating)} for the cards "
            f"{question.id!r}, {response.id!r} and {compromise.id!r}."
        )


def _decks(view: couple.View) -> tuple[Sequence[Card], Sequence[Card], Sequence[Card]]:
    """Cards to imagine strips from: the box or, if the view came without it, those in sight."""
    try:
        return view.pack.questions, view.pack.responses, view.pack.compromises
    except SetupError:
        # A position has no last round, and then the hand must stand in for every panel.
        if (last := view.last_round) is None:
            return view.hand, view.hand, view.hand
        return [last.question], [last.response], view.hand + last.shown


def default_taste(question: Card, response: Card, compromise: Card) -> float:
    """The appeal of the last two panels, plus a bonus for each word or tag that panels share."""
    asked = _read(question)[0]
    answered, excuse = _read(response)
    settled, punchline = _read(compromise)
    echoes = len(asked & answered) + len(asked & settled) + len(answered & settled)
    return punchline + excuse / 2 + _ECHO * echoes


@lru_cache(maxsize=4096)
def _read(card: Card) -> tuple[frozenset[str], float]:
    """A card's words and tags, and its appeal alone."""
    topics = frozenset([*_WORD.findall(card.text.casefold()), *map(str.casefold, card.tags)])
    # The whole face counts as one more word, so that pictures differ too. Copies stay equal.
    likings = [_liking(f"{card.text}\0{card.image or ''}"), *map(_liking, topics)]
    # fsum does not depend on the set's order, which differs between processes.
    return topics, fsum(likings) / sqrt(len(likings))


def _liking(word: str) -> float:
    """From -1 to 1."""
    roll = int.from_bytes(shake_128(word.encode("utf-8", "surrogatepass")).digest(4))
    return roll / 2**31 - 1
