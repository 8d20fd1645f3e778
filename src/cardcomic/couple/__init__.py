"""Horrible Couple."""

from cardcomic.couple._cards import Card, Pack

__all__ = ["Card", "Pack"]
