"""Horrible Couple: build a three-panel comic. Three to eight compete, or two cooperate."""

from typing import TYPE_CHECKING

# The state comes first: its last lines import the rules, which need its classes.
from cardcomic.couple._state import State

# isort: split
from cardcomic.couple._actions import (
    Action,
    Away,
    Back,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Rename,
    Stop,
    Submit,
)
from cardcomic.couple._cards.cards import Card, Pack
from cardcomic.couple._chapters.setup import new_game
from cardcomic.couple._result import Comic, Ending, Rating, Result
from cardcomic.couple._rules import Phase, Rules
from cardcomic.couple._view import Rebuild, Seen, View

if TYPE_CHECKING:
    from cardcomic.couple._chapters.rematch import rematch
    from cardcomic.couple._events import (
        CameBack,
        Dealt,
        Discarded,
        Event,
        GameEnded,
        Joined,
        Left,
        Picked,
        Renamed,
        Reshuffled,
        ResponseChosen,
        ResponsesOffered,
        Revealed,
        RoundStarted,
        RoundVoided,
        Scored,
        Stopped,
        StreakBroken,
        Submitted,
        WentAway,
    )
    from cardcomic.couple._position import position

else:
    from cardcomic.core._later import imported_later as _imported_later

    _LATER = {"_chapters.rematch": ("rematch",), "_position": ("position",)}

    __getattr__, __dir__ = _imported_later(globals(), _LATER)


__all__ = [
    "Action",
    "Away",
    "Back",
    "CameBack",
    "Card",
    "ChooseResponse",
    "Comic",
    "Dealt",
    "Discarded",
    "Ending",
    "Event",
    "GameEnded",
    "Join",
    "Joined",
    "Leave",
    "Left",
    "Pack",
    "Phase",
    "Pick",
    "Picked",
    "Rating",
    "Rebuild",
    "Redraw",
    "Rename",
    "Renamed",
    "Reshuffled",
    "ResponseChosen",
    "ResponsesOffered",
    "Result",
    "Revealed",
    "RoundStarted",
    "RoundVoided",
    "Rules",
    "Scored",
    "Seen",
    "State",
    "Stop",
    "Stopped",
    "StreakBroken",
    "Submit",
    "Submitted",
    "View",
    "WentAway",
    "new_game",
    "position",
    "rematch",
]
