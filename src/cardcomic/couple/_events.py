"""What a seat sees happen. Where it does not see a card, the field is empty or `None`."""

from typing import Literal, TypeAlias

from attrs import frozen

from cardcomic.couple._cards.cards import Card
from cardcomic.couple._result import Comic, Result


@frozen
class Dealt:
    """A player drew `count` Compromises. Only they see the `cards`."""

    player: int
    count: int
    cards: tuple[Card, ...]


@frozen
class RoundStarted:
    """A judge turned over a Question."""

    round: int
    judge: int
    question: Card


@frozen
class ResponsesOffered:
    """The judge drew three Responses. Only they see the `cards`."""

    player: int
    cards: tuple[Card, ...]


@frozen
class ResponseChosen:
    """The judge laid down the second panel."""

    player: int
    card: Card


@frozen
class Submitted:
    """A player passed a Compromise. Only they see the `card`."""

    player: int
    card: Card | None


@frozen
class Revealed:
    """The Compromises were shuffled and shown."""

    cards: tuple[Card, ...]


@frozen
class Picked:
    """The judge finished the comic."""

    comic: Comic


@frozen
class Scored:
    """A player's card earned a point. In the cooperative mode, `score` is the shared streak."""

    player: int
    score: int


@frozen
class StreakBroken:
    """A wrong guess cost the partners the points that they had, perhaps none."""

    lost: int


@frozen
class Discarded:
    """A partner discarded `count` cards between rounds. Only they see the `cards`."""

    player: int
    count: int
    cards: tuple[Card, ...]


@frozen
class Reshuffled:
    """A deck ran out and was rebuilt."""

    deck: Literal["questions", "responses", "compromises"]


@frozen
class Joined:
    """A newcomer took a seat."""

    player: int
    name: str


@frozen
class Left:
    """A player left, and their hand was discarded."""

    player: int


@frozen
class RoundVoided:
    """A round could not be finished. Cards not yet shown went back to their hands."""

    round: int


@frozen
class Stopped:
    """A player stopped the game."""

    player: int


@frozen
class GameEnded:
    """The game is over."""

    result: Result


Event: TypeAlias = (
    Dealt
    | RoundStarted
    | ResponsesOffered
    | ResponseChosen
    | Submitted
    | Revealed
    | Picked
    | Scored
    | StreakBroken
    | Discarded
    | Reshuffled
    | Joined
    | Left
    | RoundVoided
    | Stopped
    | GameEnded
)
"""Any event of Horrible Couple."""
