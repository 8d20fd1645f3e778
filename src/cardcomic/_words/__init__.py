"""Every word that a player reads. Other packages name a message by its key, and give its values."""

from cardcomic._words.error import CardcomicError
from cardcomic._words.phrasebook import ENGLISH, Locale, Phrasebook, Worded, phrasebook

__all__ = ["ENGLISH", "CardcomicError", "Locale", "Phrasebook", "Worded", "phrasebook"]
