"""KÖ-ØP: two partners assemble furniture from hex cards, and try to meet each other's Needs."""

from typing import TYPE_CHECKING

# The state comes first: its last lines import the rules, which need its classes.
from cardcomic.koop._state import State

# isort: split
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
from cardcomic.koop._chapters.setup import new_game
from cardcomic.koop._knowledge import DealtCard, Hint
from cardcomic.koop._result import Ending, Rating, Result, Verdict
from cardcomic.koop._rules import Phase, Rules
from cardcomic.koop._view import View

# isort: split
# For the library's other packages. Only the names in `__all__` are public.
from cardcomic.koop._cards.cards import MAX_SYMBOLS as MAX_SYMBOLS
from cardcomic.koop._cards.effects import EFFECTS as EFFECTS, apply_effects as apply_effects
from cardcomic.koop._cards.languages import (
    LANGUAGES as LANGUAGES,
    NOTHING as NOTHING,
    Back as Back,
    plus as plus,
)
from cardcomic.koop._cards.pack import KINDS as KINDS, shipped_packs as shipped_packs
from cardcomic.koop._chapters.scoring import needs_met as needs_met
from cardcomic.koop._chapters.setup import CARDS_NEEDED as CARDS_NEEDED, check_size as check_size
from cardcomic.koop._result import inspected as inspected
from cardcomic.koop._rules import (
    BAGS as BAGS,
    KEYS as KEYS,
    NEED_MEATBALLS as NEED_MEATBALLS,
    OFFER as OFFER,
    ROUNDS as ROUNDS,
    SEATS as SEATS,
    SLOTS as SLOTS,
    STEPS as STEPS,
    builder as builder,
)
from cardcomic.koop._state import page_offers as page_offers

if TYPE_CHECKING:
    from cardcomic.koop._advice import laid_tile as laid_tile
    from cardcomic.koop._cards.limits import most as most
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
    from cardcomic.koop._labels import (
        effect_words as effect_words,
        effects_words as effects_words,
        label as label,
        need_words as need_words,
    )
    from cardcomic.koop._position import position
    from cardcomic.koop._saved import Saved as Saved, restore as restore, save as save
    from cardcomic.koop._scoresheet import (
        SavedSheet as SavedSheet,
        Scoresheet,
        restore_sheet as restore_sheet,
        save_sheet as save_sheet,
    )
    from cardcomic.koop._validation import (
        problems_with_pack as problems_with_pack,
        view_problems as view_problems,
    )
else:
    from cardcomic.core._later import imported_later as _imported_later

    _LATER = {
        "_advice": ("laid_tile",),
        "_cards.limits": ("most",),
        "_labels": ("effect_words", "effects_words", "label", "need_words"),
        "_position": ("position",),
        "_saved": ("Saved", "restore", "save"),
        "_scoresheet": ("SavedSheet", "Scoresheet", "restore_sheet", "save_sheet"),
        "_validation": ("problems_with_pack", "view_problems"),
    }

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
]
