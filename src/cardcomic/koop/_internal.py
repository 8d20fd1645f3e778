"""What the library's other packages need of `koop` besides its public names."""

from cardcomic.koop._advice import laid_tile
from cardcomic.koop._cards.cards import MAX_SYMBOLS
from cardcomic.koop._cards.effects import EFFECTS, apply_effects
from cardcomic.koop._cards.languages import LANGUAGES, NOTHING, Back, plus
from cardcomic.koop._cards.limits import most
from cardcomic.koop._cards.pack import KINDS, SHIPPED, shipped_packs
from cardcomic.koop._chapters.heart_to_heart import needs_met
from cardcomic.koop._chapters.setup import CARDS_NEEDED, check_size, next_game
from cardcomic.koop._checker import (
    problems_with_pack,
    sheet_problems,
    state_problems,
    view_problems,
)
from cardcomic.koop._result import inspected
from cardcomic.koop._rules import (
    BAGS,
    KEYS,
    NEED_MEATBALLS,
    OFFER,
    ROUNDS,
    SEATS,
    SLOTS,
    STEPS,
    builder,
)
from cardcomic.koop._wording import effect_words, effects_words, label, need_words

__all__ = [
    "BAGS",
    "CARDS_NEEDED",
    "EFFECTS",
    "KEYS",
    "KINDS",
    "LANGUAGES",
    "MAX_SYMBOLS",
    "NEED_MEATBALLS",
    "NOTHING",
    "OFFER",
    "ROUNDS",
    "SEATS",
    "SHIPPED",
    "SLOTS",
    "STEPS",
    "Back",
    "apply_effects",
    "builder",
    "check_size",
    "effect_words",
    "effects_words",
    "inspected",
    "label",
    "laid_tile",
    "most",
    "need_words",
    "needs_met",
    "next_game",
    "plus",
    "problems_with_pack",
    "sheet_problems",
    "shipped_packs",
    "state_problems",
    "view_problems",
]
