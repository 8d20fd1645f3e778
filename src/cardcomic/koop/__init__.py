"""KÖ-ØP."""

from cardcomic.koop._cards import Effect, EffectKind, Hardship, HexCard, HintKind, Need, Page
from cardcomic.koop._languages import Language, Tally
from cardcomic.koop._pack import Pack

__all__ = [
    "Effect",
    "EffectKind",
    "Hardship",
    "HexCard",
    "HintKind",
    "Language",
    "Need",
    "Pack",
    "Page",
    "Tally",
]
