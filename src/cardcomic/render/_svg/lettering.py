"""Text in SVG, which wraps nothing by itself. Widths are estimates that err on the wide side."""

import math
import unicodedata
from functools import lru_cache
from typing import Final
from xml.etree.ElementTree import Element

from cardcomic.render._letters import is_right_to_left, letter_columns, letters, shortened, wrap
from cardcomic.render._svg.tree import INK, Block, el, harmless

_LEADING: Final = 1.25
_MOST_BALANCED: Final = 5
# In ems, for a bold sans-serif. Other letters take the default for their case.
_WIDTHS: Final = {
    letter: width
    for group, width in (
        (" ijlI.,'’|/\\", 0.29),
        ("ft!:;()[]-·`", 0.34),
        ('r*{}"“”z', 0.47),
        ("aceksvxyJ0123456789#$_", 0.56),
        ("wGOQ", 0.79),
        ("mM%", 0.9),
        ("W@—…", 1.0),
    )
    for letter in group
}


@lru_cache(maxsize=4096)
def _letter_ems(letter: str) -> float:
    if (taken := letter_columns(letter)) != 1:
        return 0.63 * taken
    base = unicodedata.normalize("NFD", letter)[0]
    if base.isascii():
        return _WIDTHS.get(base, 0.73 if base.isupper() else 0.62)
    return 0.7 if base.isalpha() and not base.isupper() else 0.9


def ems(text: str) -> float:
    return sum(map(_letter_ems, letters(text)))


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    *,
    room: float | None = None,
    anchor: str = "middle",
    fill: str = INK,
    bold: bool = True,
) -> Element:
    """One line, centred on the height `y`. To fit `room` it shrinks a little, then is cut short."""
    text = harmless(text)
    if room is not None and ems(text) * size > room:
        size = max(0.99 * room / ems(text), 0.75 * size)
        text = shortened(text, room / size, ems)
    return el(
        "text",
        text=text,
        x=x,
        y=y + 0.35 * size,
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor=None if anchor == "start" else anchor,
        fill=fill,
    )


def paragraph(
    text: str,
    width: float,
    size: float,
    *,
    height: float | None = None,
    centered: bool = False,
    fill: str = INK,
    bold: bool = False,
) -> Block:
    """Wrapped text, which shrinks until it is no higher than `height`. It is never cut short."""
    text = harmless(text)
    room = width if bold else width * 1.03
    lines = wrap(text, room / size, ems)
    while height is not None and len(lines) * size * _LEADING > height:
        size *= 0.93
        lines = wrap(text, room / size, ems)
    if centered and 1 < len(lines) <= _MOST_BALANCED:
        lines = _balanced(text, lines)
    node = el(
        "text",
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor="middle" if centered else None,
        direction="rtl" if centered and is_right_to_left(text) else None,
        fill=fill,
    )
    rest = " ".join(filter(None, text.split(" ")))
    for row, line in enumerate(lines):
        x, y = width / 2 if centered else 0, size * (_LEADING * row + 0.97)
        # The space keeps words apart when the text is copied or read aloud.
        spaced = line + " " * rest.startswith(" ", len(line))
        rest = rest[len(spaced) :]
        node.append(el("tspan", text=spaced, x=x, y=y))
    return Block(node, len(lines) * size * _LEADING if text else 0)


def _balanced(text: str, lines: list[str]) -> list[str]:
    """As many lines, but as even as they can be, so that no word is left alone on the last."""
    longest_word, room = max(map(ems, text.split(" "))), math.inf
    while (room := min(room, max(map(ems, lines))) - 0.3) >= longest_word:
        narrower = wrap(text, room, ems)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines
