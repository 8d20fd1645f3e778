"""What a round and a game come to: the comic, the result, and the LOVE-O-METER."""

from collections.abc import Sequence, Sized
from enum import StrEnum
from typing import Final

from attrs import frozen

from cardcomic.core._copier import Maker
from cardcomic.couple._cards import Card


class Ending(StrEnum):
    """Why a game ended."""

    WON = "won"
    """A player reached `points_to_win`."""
    HIGH_SCORE = "high_score"
    """The partners beat their `high_score`."""
    MAX_ROUNDS = "max_rounds"
    """That many rounds were finished, and the last did not end the game in another way."""
    OUT_OF_CARDS = "out_of_cards"
    """The next round, or the decoys, could not be dealt."""
    STOPPED = "stopped"
    """A player sent `Stop`."""
    ABANDONED = "abandoned"
    """Too few players were left."""


class Rating(StrEnum):
    """A couple's place on the LOVE-O-METER."""

    NOTHING_SERIOUS = "Nothing Serious"
    GETTING_FLIRTY = "Getting Flirty"
    CATCHING_FEELS = "Catching Feels"
    HOT_STUFF = "Hot Stuff!"
    TRUE_ROMANCE = "True Romance"
    SOUL_MATES = "Soul Mates"

    @staticmethod
    def of(streak: int) -> "Rating | None":
        """The rating for a best streak; 0 has none."""
        return next((rating for least, rating in _LOVE_O_METER if streak >= least), None)


_LOVE_O_METER: Final = (
    (10, Rating.SOUL_MATES),
    (5, Rating.TRUE_ROMANCE),
    (4, Rating.HOT_STUFF),
    (3, Rating.CATCHING_FEELS),
    (2, Rating.GETTING_FLIRTY),
    (1, Rating.NOTHING_SERIOUS),
)


@frozen
class Comic:
    """A finished round, as everyone saw it.

    Attributes:
        round: Its number.
        judge: Who picked.
        question: The first panel.
        response: The second panel.
        shown: The Compromises that the judge chose from.
        pick: The third panel.
        author: Who played the pick or, in the cooperative mode, the true card.
        true_card: Cooperative mode: the partner's card. Otherwise `None`.
        scored: Whether it earned a point. A wrong guess does not, nor a card whose author left.
        voted: Whether the table voted for it, in place of the judge's picking it.
    """

    round: int
    judge: int
    question: Card
    response: Card
    shown: tuple[Card, ...]
    pick: Card
    author: int
    true_card: Card | None
    scored: bool
    voted: bool = False

    _made = Maker()

    @property
    def panels(self) -> tuple[Card, Card, Card]:
        """The strip, from left to right."""
        return self.question, self.response, self.pick


@frozen
class Result:
    """How a game ended.

    Attributes:
        ending: Why.
        winners: The leaders among the seats still present, whatever the ending. Nobody at 0
            points all round, or in the cooperative mode.
        scores: Points by seat. Partners share theirs, which is the streak that they ended on.
        best_streak: The longest run of right guesses; 0 in the competitive mode.
        rounds: How many rounds were finished. Void ones do not count.
        rating: The LOVE-O-METER's verdict on `best_streak`.
        payoffs: By seat: the best streak for partners, else 1 shared among the leaders.
    """

    ending: Ending
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    best_streak: int
    rounds: int
    rating: Rating | None
    payoffs: tuple[float, ...]

    _made = Maker()


def scores(points: Sequence[Sized], cooperative: bool) -> tuple[int, ...]:
    """Each seat's score, from the point cards in front of each."""
    own = tuple(map(len, points))
    return (sum(own),) * len(own) if cooperative else own
