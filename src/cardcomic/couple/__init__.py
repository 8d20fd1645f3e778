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

# isort: split
# For the library's other packages. Only the names in `__all__` are public.
from cardcomic.couple._cards.cards import KINDS as KINDS
from cardcomic.couple._chapters.setup import (
    PLAYER_COUNTS as PLAYER_COUNTS,
    cards_needed as cards_needed,
)
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS as COOPERATIVE_PLAYERS,
    DECOYS as DECOYS,
    HAND_SIZE as HAND_SIZE,
    MOST_PRESENT as MOST_PRESENT,
    RESPONSES_DRAWN as RESPONSES_DRAWN,
)
from cardcomic.couple._tokens import label as label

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
    from cardcomic.couple._saved import (
        Saved as Saved,
        restore as restore,
        save as save,
        view_with_pack as view_with_pack,
    )
    from cardcomic.couple._validation import (
        view_problems as view_problems,
    )

else:
    from cardcomic.core._later import imported_later as _imported_later

    _LATER = {
        "_chapters.rematch": ("rematch",),
        "_position": ("position",),
        "_saved": ("Saved", "restore", "save", "view_with_pack"),
        "_validation": ("view_problems",),
    }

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
