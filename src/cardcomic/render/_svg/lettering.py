"""Text in SVG, which wraps nothing by itself. Widths are estimates that err on the wide side."""

import math
import unicodedata
from functools import lru_cache, partial
from typing import Final

from cardcomic._memo import Memo
from cardcomic.render._letters import (
    columns,
    is_emoji,
    is_right_to_left,
    letters,
    shortened,
    shortened_apart,
    typed_lines,
    wrap,
)
from cardcomic.render._svg.blocks import Block
from cardcomic.render._svg.colors import INK, MUTED
from cardcomic.render._svg.markup import Markup, el, harmless, joined, tagged

# The smallest lettering that can be read on a phone.
LEGIBLE: Final = 12
_LEADING: Final = 1.25
_SHRINK: Final = 0.8
_MOST_BALANCED: Final = 5
# More lines than this are run together, as verse is quoted, so that no card is metres long.
_MOST_TYPED_LINES: Final = 30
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


def _letter_ems(letter: str) -> float:
    if (taken := columns(letter)) != 1:
        return 1.26 if is_emoji(letter) else 0.52 * taken
    base = unicodedata.normalize("NFD", letter)[0]
    if base.isascii():
        return _WIDTHS.get(base, 0.73 if base.isupper() else 0.62)
    return 0.7 if base.isalpha() and not base.isupper() else 0.9


def _ems(text: str) -> float:
    return sum(map(_cached_letter_ems, letters(text)))


_cached_letter_ems: Final = Memo(_letter_ems, 4096).__getitem__
ems: Final = Memo(_ems, 4096).__getitem__


@lru_cache(maxsize=256)
def cut_names(names: tuple[str, ...], room: float, size: float) -> tuple[str, ...]:
    """Names that `label` will not cut any further, and that can still be told apart."""
    whole = list(map(harmless, names))
    return tuple(shortened_apart(whole, room / (_SHRINK * size), ems, namesakes=True))


@lru_cache(maxsize=2048)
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
) -> Markup:
    """One line, centred on the height `y`. To fit `room` it shrinks a little, then is cut short."""
    text = harmless(text)
    if room is not None and ems(text) * size > room:
        size = max(0.99 * room / ems(text), _SHRINK * size)
        text = shortened(text, room / size + 0.001, ems)
    aligned = None if anchor == "start" else anchor
    style = {"font_weight": "bold" if bold else None, "text_anchor": aligned, "fill": fill}
    return tagged("text", text, x=x, y=y + 0.35 * size, font_size=size, **style)


# A label of less importance.
aside: Final = partial(label, fill=MUTED, bold=False)


@lru_cache(maxsize=1024)
def paragraph(
    text: str,
    width: float,
    size: float,
    *,
    height: float = math.inf,
    floor: float = LEGIBLE,
    centered: bool = False,
    fill: str = INK,
    bold: bool = False,
) -> Block:
    """Wrapped text that keeps its typed line breaks, and is never cut short.

    To be no higher than `height` it shrinks as far as the size `floor`. After that it grows.
    """
    typed = [harmless(line) for line in typed_lines(text)]
    if len(typed) > _MOST_TYPED_LINES:
        typed = [" / ".join(filter(None, typed))]
    room = width if bold else width * 1.03
    while True:
        wrapped = [wrap(line, room / size, ems) for line in typed]
        if size <= floor or sum(map(len, wrapped)) * size * _LEADING <= height:
            break
        size = max(0.93 * size, floor)
    rows: list[str] = []
    for line, lines in zip(typed, wrapped, strict=True):
        even = centered and 1 < len(lines) <= _MOST_BALANCED
        rows += _spaced(line, _balanced(line, lines) if even else lines)
    rows[-1] = rows[-1].rstrip(" ")
    if not any(rows):
        return Block(joined(), 0)
    x = width / 2 if centered else 0
    spans = [
        tagged("tspan", row, x=x, y=size * (_LEADING * n + 0.97))
        for n, row in enumerate(rows)
        if row.strip(" ")
    ]
    node = el(
        "text",
        *spans,
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor="middle" if centered else None,
        direction="rtl" if centered and is_right_to_left(text) else None,
        fill=fill,
    )
    return Block(node, len(rows) * size * _LEADING)


def _spaced(text: str, lines: list[str]) -> list[str]:
    """Each line with the space that followed it, so that copied or spoken words stay apart."""
    rest, spaced = " ".join(filter(None, text.split(" "))) + " ", []
    for line in lines:
        spaced.append(line + " " * rest.startswith(" ", len(line)))
        rest = rest[len(spaced[-1]) :]
    return spaced


def _balanced(text: str, lines: list[str]) -> list[str]:
    """As many lines, but as even as they can be, so that no word is left alone on the last."""
    longest_word, room = max(map(ems, text.split(" "))), math.inf
    while (room := min(room, max(map(ems, lines))) - 0.3) >= longest_word:
        narrower = wrap(text, room, ems)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines
