"""What the library's other packages need of `couple` besides its public names."""

from cardcomic.couple._cards.cards import KINDS
from cardcomic.couple._chapters.setup import PLAYER_COUNTS, cards_needed
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    DECOYS,
    HAND_SIZE,
    MOST_PRESENT,
    RESPONSES_DRAWN,
)
from cardcomic.couple._saved import Saved, restore, save, view_with_pack
from cardcomic.couple._tokens import label
from cardcomic.couple._validation import view_problems

__all__ = [
    "COOPERATIVE_PLAYERS",
    "DECOYS",
    "HAND_SIZE",
    "KINDS",
    "MOST_PRESENT",
    "PLAYER_COUNTS",
    "RESPONSES_DRAWN",
    "Saved",
    "cards_needed",
    "label",
    "restore",
    "save",
    "view_problems",
    "view_with_pack",
]
