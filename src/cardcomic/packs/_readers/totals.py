"""Telling a count of the cards above from one more card."""

import re
from typing import Final

from cardcomic.core._errors import quoted
from cardcomic.packs._readers.pile import Pile
from cardcomic.packs._readers.words import SENTENCE_ENDS, word

_NAME: Final = "(?:(?:grand |sub ?)?totals?|sum|count)(?: cards)?"
_UNIT: Final = "(?:total|cards|questions|responses|compromises)"
_NAMED: Final = re.compile(rf"{_NAME}(?: {_UNIT})? (\d{{1,9}})(?: {_UNIT})?")
_COUNTED: Final = re.compile(rf"(\d{{1,9}})(?: {_UNIT})?")


def names_total(cell: str) -> bool:
    return bool(re.fullmatch(_NAME, word(cell))) and not cell.strip().endswith(SENTENCE_ENDS)


def is_total(pile: Pile, place: str, cell: str, above: int) -> bool:
    """Whether a text is a total like "Total: 12". It notes that, and what only may be one."""
    if len(cell) > 40 or cell.strip().endswith(SENTENCE_ENDS):
        return False
    named, counted = _NAMED.fullmatch(word(cell)), _COUNTED.fullmatch(word(cell))
    if named and int(named[1]) == above:
        pile.note(place, f"the total {quoted(cell)} is not read")
        return True
    if named or (counted and counted[1] == str(above)):
        note_total(pile, place, cell)
    return False


def note_total(pile: Pile, place: str, cell: str) -> None:
    pile.note(place, f"{quoted(cell)} is read as a card; delete it if it is a total")
