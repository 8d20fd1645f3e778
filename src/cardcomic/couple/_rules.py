"""The rulebook's numbers, the phases, and the house rules."""

from enum import StrEnum
from sys import intern
from typing import Final, Literal, TypeAlias

from attrs import field, fields, frozen

from cardcomic._numbers import whole
from cardcomic.core._house_rules import one_of, whole_number, whole_or_none

Seats: TypeAlias = tuple[int, ...]

RESPONSES_DRAWN: Final = 3
DECOYS: Final = 2
COOPERATIVE_PLAYERS: Final = 2
FEWEST_COMPETING: Final = 3
MOST_PRESENT: Final = 8
# C9: a lone card would name its author.
FEWEST_ANSWERS: Final = 2
# Seat numbers are never reused, so without this limit a state could grow for ever.
MOST_SEATS: Final = 256
MAX_WRITE_IN: Final = 200


class Phase(StrEnum):
    """What the game is waiting for."""

    RESPONSE = "response"
    """The judge keeps one of three Responses."""
    SUBMIT = "submit"
    """Everyone else passes a Compromise, at the same time."""
    PICK = "pick"
    """The judge picks the best card or guesses the partner's; or the table votes."""
    REDRAW = "redraw"
    """Between rounds, the players discard what they like, at the same time."""
    OVER = "over"


# Python is slow to look up an enum's member, and every round needs these.
RESPONSE, SUBMIT, PICK = Phase.RESPONSE, Phase.SUBMIT, Phase.PICK


@frozen(kw_only=True)
class Rules:
    """House rules. The defaults are the rulebook's.

    Attributes:
        first_player: The seat that judges first.
        points_to_win: Competitive mode: the score that wins.
        high_score: Cooperative mode: the record to beat. The game ends at a streak one longer.
        max_rounds: Either mode ends after this many finished rounds.
        when_empty: Whether the game ends when Questions or Responses run out, or reuses them.
        next_judge: Whether the next seat judges next, or the round's winner if they can.
        redraw: Whether only partners swap cards between rounds, or competitors too.
        copies: Cooperative mode: whether a card that looks like the partner's is a right guess.
        hand_size: How many Compromises a full hand holds, from 3 to 8.
        judging: Competitive mode: whether the judge picks the winner, or the table votes.
        write_ins: Competitive mode: how often in a game each player may write a card of their own.
    """

    first_player: int = field(
        default=0, converter=whole, validator=whole_number(0, MOST_PRESENT - 1)
    )
    points_to_win: int = field(default=3, converter=whole, validator=whole_number(1))
    high_score: int | None = field(
        default=None, converter=whole_or_none, validator=whole_number(0, optional=True)
    )
    max_rounds: int | None = field(
        default=None, converter=whole_or_none, validator=whole_number(1, optional=True)
    )
    when_empty: Literal["end", "reshuffle"] = field(
        default="end", validator=one_of("end", "reshuffle")
    )
    next_judge: Literal["left", "winner"] = field(
        default="left", validator=one_of("left", "winner")
    )
    redraw: Literal["cooperative", "always"] = field(
        default="cooperative", validator=one_of("cooperative", "always")
    )
    copies: Literal["alike", "distinct"] = field(
        default="alike", validator=one_of("alike", "distinct")
    )
    hand_size: int = field(default=5, converter=whole, validator=whole_number(3, 8))
    judging: Literal["judge", "vote"] = field(default="judge", validator=one_of("judge", "vote"))
    write_ins: int = field(default=0, converter=whole, validator=whole_number(0))

    def __attrs_post_init__(self) -> None:
        # Equal words become one object, so that a pickled view does not show where they came from.
        for rule in fields(Rules):
            if type(word := getattr(self, rule.name)) is str:
                object.__setattr__(self, rule.name, intern(word))
