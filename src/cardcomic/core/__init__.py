"""What all games share: protocols, errors, shuffling and `Match`.

Its public names are used from the top level, as in `cardcomic.Match`.
"""

from cardcomic.core._cautions import Caution, CautionCode
from cardcomic.core._errors import (
    CardcomicError,
    ErrorCode,
    FormatError,
    IllegalAction,
    PackError,
    PackWarning,
    SetupError,
)
from cardcomic.core._match import Match
from cardcomic.core._protocols import GameResult, GameState, GameView

__all__ = [
    "CardcomicError",
    "Caution",
    "CautionCode",
    "ErrorCode",
    "FormatError",
    "GameResult",
    "GameState",
    "GameView",
    "IllegalAction",
    "Match",
    "PackError",
    "PackWarning",
    "SetupError",
]
