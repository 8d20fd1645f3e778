"""KÖ-ØP: two partners assemble furniture from hex cards, and try to meet each other's Needs."""

from typing import TYPE_CHECKING

from cardcomic.koop._actions import (
    Action,
    ChooseLeft,
    Compromise,
    CountHint,
    EndStep,
    FlipHint,
    KeepNeed,
    KeepPage,
    Place,
    PlaceKey,
    PointHint,
    Ready,
    Rename,
    Stop,
    TakeBag,
)
from cardcomic.koop._cards.cards import Hardship, HexCard, Need, Page, furniture
from cardcomic.koop._cards.effects import Effect, EffectKind, HintKind
from cardcomic.koop._cards.languages import Language, Tally
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.setup import new_game, rematch
from cardcomic.koop._knowledge import DealtCard, Hint
from cardcomic.koop._result import Ending, Rating, Result, Verdict
from cardcomic.koop._rules import Phase, Rules
from cardcomic.koop._state import State
from cardcomic.koop._view import View

if TYPE_CHECKING:
    from cardcomic.koop._events import (
        Arranged,
        BagTaken,
        Compromised,
        CompromisePicked,
        Dealt,
        DialChanged,
        Event,
        GameEnded,
        HardshipRevealed,
        Hinted,
        Inspected,
        KeyPlaced,
        NeedKept,
        NeedsDealt,
        PageKept,
        PagesDealt,
        PagesRevealed,
        Placed,
        Readied,
        Renamed,
        RoundStarted,
        StepEnded,
        Stopped,
        SupplyChanged,
    )
    from cardcomic.koop._position import position
    from cardcomic.koop._scoresheet import Scoresheet
else:
    from cardcomic.core._later import imported_later as _imported_later

    _LATER = {"_position": ("position",), "_scoresheet": ("Scoresheet",)}

    __getattr__, __dir__ = _imported_later(globals(), _LATER)


__all__ = [
    "Action",
    "Arranged",
    "BagTaken",
    "ChooseLeft",
    "Compromise",
    "CompromisePicked",
    "Compromised",
    "CountHint",
    "Dealt",
    "DealtCard",
    "DialChanged",
    "Effect",
    "EffectKind",
    "EndStep",
    "Ending",
    "Event",
    "FlipHint",
    "GameEnded",
    "Hardship",
    "HardshipRevealed",
    "HexCard",
    "Hint",
    "HintKind",
    "Hinted",
    "Inspected",
    "KeepNeed",
    "KeepPage",
    "KeyPlaced",
    "Language",
    "Need",
    "NeedKept",
    "NeedsDealt",
    "Pack",
    "Page",
    "PageKept",
    "PagesDealt",
    "PagesRevealed",
    "Phase",
    "Place",
    "PlaceKey",
    "Placed",
    "PointHint",
    "Rating",
    "Readied",
    "Ready",
    "Rename",
    "Renamed",
    "Result",
    "RoundStarted",
    "Rules",
    "Scoresheet",
    "State",
    "StepEnded",
    "Stop",
    "Stopped",
    "SupplyChanged",
    "TakeBag",
    "Tally",
    "Verdict",
    "View",
    "furniture",
    "new_game",
    "position",
    "rematch",
]
