"""What the library's other packages need of `couple` besides its public names."""

from cardcomic.couple._advice import timeout_action
from cardcomic.couple._cards import KINDS
from cardcomic.couple._chapters.setup import PLAYER_COUNTS, cards_needed, next_game
from cardcomic.couple._checker import state_problems, view_problems
from cardcomic.couple._counting import Tallied, Tallies
from cardcomic.couple._piles import Pile
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    DECOYS,
    MAX_WRITE_IN,
    MOST_PRESENT,
    MOST_SEATS,
    RESPONSES_DRAWN,
)
from cardcomic.couple._tokens import label

__all__ = [
    "COOPERATIVE_PLAYERS",
    "DECOYS",
    "KINDS",
    "MAX_WRITE_IN",
    "MOST_PRESENT",
    "MOST_SEATS",
    "PLAYER_COUNTS",
    "RESPONSES_DRAWN",
    "Pile",
    "Tallied",
    "Tallies",
    "cards_needed",
    "label",
    "next_game",
    "state_problems",
    "timeout_action",
    "view_problems",
]
