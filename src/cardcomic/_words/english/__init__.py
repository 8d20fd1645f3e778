"""The English messages by key, in a file for each part of the library.

A comment directly above a key is its note for translators.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

FILES: Final = tuple(module.name for module in iter_modules(__path__))


@cache
def messages() -> dict[str, str]:
    """All of them. A game that words nothing never loads them."""
    found: dict[str, str] = {}
    for file in FILES:
        found |= import_module(f"{__name__}.{file}").WORDS
    return found


def counted_nouns() -> list[str]:
    """The messages that have plural forms, as `noun.one` and `noun.other`."""
    nouns = [key.removesuffix(".one") for key in messages() if key.endswith(".one")]
    return [noun for noun in nouns if f"{noun}.other" in messages()]
