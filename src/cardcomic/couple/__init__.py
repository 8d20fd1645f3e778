"""Horrible Couple: build a three-panel comic. Three to eight compete, or two cooperate."""

# The state comes first: its last lines import the rules, which need its classes.
from cardcomic.couple._state import State

# isort: split
from cardcomic.couple._actions import (
    Action,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Stop,
    Submit,
)
from cardcomic.couple._cards.cards import Card, Pack
from cardcomic.couple._chapters.setup import new_game
from cardcomic.couple._events import (
    Dealt,
    Discarded,
    Event,
    GameEnded,
    Joined,
    Left,
    Picked,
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
)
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
from cardcomic.couple._saved import (
    ByKind as ByKind,
    Recycled as Recycled,
    Saved as Saved,
    restore as restore,
    save as save,
)
from cardcomic.couple._validation.state import problems_with_pack as problems_with_pack
from cardcomic.couple._validation.view import view_problems as view_problems

__all__ = [
    "Action",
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
    "new_game",
]
