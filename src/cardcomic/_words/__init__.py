"""Every word that a player reads. Other packages name a message by its key, and give its values."""

from cardcomic._words.phrasebook import ENGLISH, Locale, Phrasebook, english_plural, phrasebook

__all__ = ["ENGLISH", "Locale", "Phrasebook", "english_plural", "phrasebook"]
