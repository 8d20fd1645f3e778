"""The default taste: arbitrary but fixed likings for words and tags, and a liking for echoes."""

import re
from functools import lru_cache
from hashlib import shake_128
from math import fsum, sqrt
from typing import Final

from cardcomic.couple import Card

# Shorter words are mostly grammar.
_WORD: Final = re.compile(r"\w{4,}")
_ECHO: Final = 0.4


def default_taste(question: Card, response: Card, compromise: Card) -> float:
    """The appeal of the last two panels, plus a bonus for each word or tag that panels share."""
    asked = _read(question)[0]
    answered, excuse = _read(response)
    settled, punchline = _read(compromise)
    echoes = len(asked & answered) + len(asked & settled) + len(answered & settled)
    return punchline + excuse / 2 + _ECHO * echoes


@lru_cache(maxsize=4096)
def _read(card: Card) -> tuple[frozenset[str], float]:
    """A card's words and tags, and its appeal alone."""
    topics = frozenset([*_WORD.findall(card.text.casefold()), *map(str.casefold, card.tags)])
    # The whole face counts as one more word, so that pictures differ too. Copies stay equal.
    likings = [_liking(f"{card.text}\0{card.image or ''}"), *map(_liking, topics)]
    # fsum does not depend on the set's order, which differs between processes.
    return topics, fsum(likings) / sqrt(len(likings))


def _liking(word: str) -> float:
    """From -1 to 1."""
    roll = int.from_bytes(shake_128(word.encode("utf-8", "surrogatepass")).digest(4))
    return roll / 2**31 - 1
