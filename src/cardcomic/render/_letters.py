"""Text as the letters that a reader sees: how wide they are, and where lines break."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Final

_JOINER: Final = "\u200d"
_AS_EMOJI: Final = "\ufe0f"
_LINE_BREAK: Final = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
# Chinese and Japanese have no spaces. A line may end after any of their letters, except that it
# may not begin with a closing mark or a small kana, nor end with an opening mark.
_UNSPACED: Final = re.compile(
    "[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]"
)
_NEVER_FIRST: Final = (
    "。、，．：；！？）］｝〉》」』】〕〗〙〟｠｡､｣・ー々ゝゞヽヾ〜～％"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
    ".,:;!?)]}%…‥’”"
)
_NEVER_LAST: Final = "（［｛〈《「『【〔〖〘〝｟｢([{‘“"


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


def is_emoji(letter: str) -> bool:
    # An emoji that is newer than this Python is "not assigned".
    is_symbol = _AS_EMOJI in letter or unicodedata.category(letter[0]) in ("So", "Sk", "Cn")
    return is_symbol and letter_columns(letter) == 2


def columns(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return len(text) if text.isascii() else sum(map(letter_columns, letters(text)))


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


def wrap(text: str, room: float, width: Callable[[str], float] = columns) -> list[str]:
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
    spaced = filter(None, text.split(" "))
    if text.isascii() or not _UNSPACED.search(text):
        return [(" ", word) for word in spaced]
    words: list[tuple[str, str]] = []
    for word in spaced:
        gap = " "
        for letter in letters(word):
            if words and not _may_break(words[-1][1], gap, letter):
                words[-1] = words[-1][0], words[-1][1] + gap + letter
            else:
                words.append((gap, letter))
            gap = ""
    return words


def _may_break(before: str, gap: str, letter: str) -> bool:
    if not _UNSPACED.search(before[-1] + letter):
        return bool(gap)
    return before[-1] not in _NEVER_LAST and letter[0] not in _NEVER_FIRST


def _pieces(word: str, room: float, width: Callable[[str], float]) -> list[str]:
    """A long word's letters. A closing mark stays with the one before it, if both fit on a line."""
    pieces: list[str] = []
    for letter in letters(word):
        if pieces and letter[0] in _NEVER_FIRST and width(pieces[-1]) + width(letter) <= room:
            pieces[-1] += letter
        else:
            pieces.append(letter)
    return pieces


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


def shortened_apart(
    texts: Sequence[str], room: float, width: Callable[[str], float] = columns
) -> list[str]:
    """The texts cut to `room`. Any that would then look alike keep the part where they differ."""
    cut = [shortened(text, room, width) for text in texts]
    for short in dict.fromkeys(cut):
        alike = [n for n, other in enumerate(cut) if other == short]
        if len({texts[n] for n in alike}) > 1:
            middles = _without_shared_start([texts[n] for n in alike], room, width)
            for n, middle in zip(alike, middles, strict=True):
                cut[n] = middle
    # A number is the last resort.
    while len(set(cut)) < len(set(zip(cut, texts, strict=True))):
        cut = [
            f"{shortened(texts[n], room - width(f' {n + 1}'), width)} {n + 1}"
            if cut.count(short) > 1
            else short
            for n, short in enumerate(cut)
        ]
    return cut


def _without_shared_start(
    texts: list[str], room: float, width: Callable[[str], float]
) -> Iterator[str]:
    spelled = [letters(text) for text in texts]
    shared = 0
    while all(shared < len(one) and one[shared] == spelled[0][shared] for one in spelled):
        shared += 1
    # The word in which they part is kept from its start, if that is near.
    near = range(max(shared - 4, 1), shared + 1)
    shared = max([n for n in near if spelled[0][n - 1] == " "], default=shared)
    for one in spelled:
        end = shortened("".join(one[shared:]), 0.6 * room, width)
        yield shortened("".join(one[:shared]) + "…", room - width(end), width) + end
