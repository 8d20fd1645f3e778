"""Text as the letters that a reader sees: how wide they are, and where lines break."""

import unicodedata
from collections.abc import Callable
from typing import Final

_JOINER: Final = "\u200d"
_AS_EMOJI: Final = "\ufe0f"


def letters(text: str) -> list[str]:
    """The text in pieces that must stay whole: a letter with its accents, a flag, an emoji."""
    if text.isascii():
        return list(text)
    found: list[str] = []
    for char in text:
        if found and found[-1] != " " and _continues(found[-1], char):
            found[-1] += char
        else:
            found.append(char)
    return found


def _continues(letter: str, char: str) -> bool:
    if _is_flag_half(char):
        return len(letter) == 1 and _is_flag_half(letter)
    if letter[-1] == _JOINER and unicodedata.category(char) == "So":
        return unicodedata.category(letter[0]) == "So"
    is_skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    return _is_invisible(char) or (is_skin_tone and unicodedata.category(letter[0]) == "So")


def _is_flag_half(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"


def _is_invisible(char: str) -> bool:
    is_hangul_tail = "\u1160" <= char <= "\u11ff"
    # Terminals give a soft hyphen a column.
    return is_hangul_tail or (unicodedata.category(char) in ("Mn", "Me", "Cf") and char != "\xad")


def letter_columns(letter: str) -> int:
    first = letter[0]
    if _is_invisible(first):
        return 0
    wide = unicodedata.east_asian_width(first) in "WF" or _is_flag_half(first)
    return 2 if wide or _AS_EMOJI in letter else 1


def columns(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return len(text) if text.isascii() else sum(map(letter_columns, letters(text)))


def is_right_to_left(text: str) -> bool:
    """Whether the first letter that has a direction runs from the right."""
    directions = map(unicodedata.bidirectional, text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


def wrap(text: str, room: float, width: Callable[[str], float] = columns) -> list[str]:
    """Lines no wider than `room`. Only a word that is wider than a line is split."""
    lines, used, space = [""], 0.0, width(" ")
    for word in filter(None, text.split(" ")):
        gap, needed = " " if lines[-1] else "", width(word)
        if gap and used + space + needed > room:
            lines.append("")
            gap, used = "", 0
        if needed <= room:
            lines[-1] += gap + word
            used += space * len(gap) + needed
            continue
        for letter in letters(word):
            if lines[-1] and used + width(letter) > room:
                lines.append("")
                used = 0
            lines[-1] += letter
            used += width(letter)
    return lines


def shortened(text: str, room: float, width: Callable[[str], float] = columns) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    if width(text) <= room:
        return text
    kept, used = "", width("…")
    for letter in letters(text):
        used += width(letter)
        if used > room:
            break
        kept += letter
    return kept.rstrip() + "…"
