"""Text as the letters that a reader sees: how wide they are, and where lines break."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import Final, TypeAlias

import wcwidth

from cardcomic._numbers import whole
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted

_Width: TypeAlias = Callable[[str], float]

_LINE_BREAK: Final = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
# Where a long message is best cut: between paragraphs, else lines, sentences or words.
_CUTS: Final = (r"\n[ \t\r]*\n", r"\n", r"(?<=[.!?])[”“\"']? |[。！？]", r"[ \t]")


def letters(text: str) -> list[str]:
    """The text in pieces that must stay whole: a letter with its accents, a flag, an emoji."""
    return list(text if text.isascii() else wcwidth.iter_graphemes(text))


def columns(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return wcwidth.width(text, control_codes="ignore")


def utf16_length(text: str) -> int:
    """The length as Telegram and JavaScript count it, which is never less than `len`."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def is_wide(letter: str) -> bool:
    """Chinese, Japanese and Korean letters are, and so are emoji."""
    return unicodedata.east_asian_width(letter[0]) in "WF" or is_emoji(letter)


def is_emoji(letter: str) -> bool:
    # An emoji that is newer than this Python is "not assigned".
    is_symbol = "\ufe0f" in letter or unicodedata.category(letter[0]) in ("So", "Sk", "Cn")
    return is_symbol and columns(letter) > 1


def is_right_to_left(text: str) -> bool:
    """Whether the first letter that has a direction runs from the right."""
    directions = map(unicodedata.bidirectional, text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


def typed_lines(text: str) -> list[str]:
    """The lines as they were typed. Blank ones count once in a row, and not at either end."""
    lines: list[str] = []
    for line in _LINE_BREAK.split(text):
        if line.strip(" \t"):
            lines.append(line)
        elif lines and lines[-1]:
            lines.append("")
    return (lines if lines and lines[-1] else lines[:-1]) or [""]


def wrap(text: str, room: float, width: _Width = columns) -> list[str]:
    """Lines no wider than `room`. Only a word that is wider than a line is split."""
    lines, used, space = [""], 0.0, width(" ")
    for gap, word in _words(text):
        needed = width(word)
        if lines[-1] and used + space * len(gap) + needed > room:
            lines.append("")
            used = 0
        if needed <= room:
            gap = gap if lines[-1] else ""
            lines[-1] += gap + word
            used += space * len(gap) + needed
            continue
        for piece in _pieces(word, room, width):
            if lines[-1] and used + width(piece) > room:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += width(piece)
    return lines


def _words(text: str) -> list[tuple[str, str]]:
    """What a line should not end inside, each with the space before it, if it has one."""
    spaced = list(filter(None, text.split(" ")))
    if text.isascii() or not any(is_wide(char) and not is_emoji(char) for char in text):
        return [(" ", word) for word in spaced]
    # Chinese and Japanese have no spaces, and Unicode's rules say where their lines may end.
    text = " ".join(spaced)
    ends = [found.index for found in wcwidth.iter_line_breaks(text, hyphens=False)]
    return [
        (" " if text[start - 1] == " " else "", text[start:end].rstrip(" "))
        for start, end in pairwise([0, *ends])
    ]


def _pieces(word: str, room: float, width: _Width) -> list[str]:
    """A long word's letters. A closing mark stays with the one before it, if both fit on a line."""
    pieces: list[str] = []
    for letter in letters(word):
        closes = letter[0] in ".,:;!?…。、，！？" or unicodedata.category(letter[0]) in ("Pe", "Pf")
        if pieces and closes and width(pieces[-1] + letter) <= room:
            pieces[-1] += letter
        else:
            pieces.append(letter)
    return pieces


def shortened(text: str, room: float, width: _Width = columns) -> str:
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


def shortened_apart(
    texts: Sequence[str], room: float, width: _Width = columns, *, namesakes: bool = False
) -> list[str]:
    """The texts cut to `room`, and no two alike: they keep where they differ, or are numbered.

    With `namesakes`, equal texts may stay equal, as when a newcomer takes a leaver's name.
    """
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for text in texts:
        alike[shortened(text, room, width)].append(text)
    cut: dict[str, str] = {}
    for short, group in alike.items():
        cut |= _middles(group, room, width) if len(set(group)) > 1 else {group[0]: short}
    are_apart = len(set(cut.values())) == len(set(texts) if namesakes else texts)
    if are_apart and all(width(one) <= room for one in cut.values()):
        return [cut[text] for text in texts]
    return [numbered(number, text, room, width) for number, text in enumerate(texts, 1)]


def numbered(number: int, text: str, room: float, width: _Width) -> str:
    """The number comes first in every language, so that no cut can reach it."""
    start = f"{number}. "
    return shortened(start + text, room, width) if room > len(start) + 1 else str(number)


def _middles(texts: list[str], room: float, width: _Width) -> dict[str, str]:
    """Each text cut to `room` at the cost of the start that they share."""
    spelled = [letters(text) for text in texts]
    shared = len(list(takewhile(lambda nth: len(set(nth)) == 1, zip(*spelled, strict=False))))
    # The word in which they part is kept from its start, if that is near.
    near = range(max(shared - 4, 1), shared + 1)
    shared = max([n for n in near if spelled[0][n - 1] == " "], default=shared)
    start = "".join(spelled[0][:shared])
    ends = {text: shortened(text.removeprefix(start), 0.6 * room, width) for text in texts}
    return {t: shortened(f"{start}…", room - width(end), width) + end for t, end in ends.items()}


def split(text: str, limit: int = 2000) -> tuple[str, ...]:
    """A text as messages for a chat, cut between paragraphs, or else lines, sentences or words.

    Nothing is lost but the blank space at each cut, and no message is blank.

    Args:
        text: Such as `rules(view)` or `text(view, style="plain")`.
        limit: The longest message, in UTF-16 units: 2,000 for Discord, and 4,096 for Telegram.
    """
    if not isinstance(text, str):
        raise CardcomicError(f"split takes text, not {quoted(text)}.")
    if type(limit := whole(limit)) is not int or limit < 2:
        raise CardcomicError(f"limit is a whole number from 2, not {quoted(limit)}.")
    messages, start = [], 0
    while start < len(text):
        # A break that begins just past the limit is still a place to cut.
        ahead = text[start : start + limit + 2]
        end = _best_cut(ahead, limit)
        messages.append(ahead[:end].rstrip().lstrip("\r\n"))
        start += end
    return tuple(filter(None, messages))


def _best_cut(text: str, limit: int) -> int:
    if utf16_length(text) <= limit:
        return len(text)
    places = [[found.end() for found in re.finditer(pattern, text)] for pattern in _CUTS]
    for ends in *places, list(accumulate(map(len, letters(text)))), range(1, len(text)):
        for end in reversed(ends):
            if utf16_length(text[:end].rstrip()) <= limit:
                return end
    raise AssertionError("Any one character fits a limit of 2.")
