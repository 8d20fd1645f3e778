"""Comic cards as pictures: a panel with the couple in it, or a plain card."""

from collections.abc import Callable
from typing import TypeAlias
from urllib.parse import quote
from xml.etree.ElementTree import Element

from cardcomic.couple import Card
from cardcomic.render._couple_captions import PANELS, Strip, caption
from cardcomic.render._svg import art_couple as art
from cardcomic.render._svg.lettering import label, paragraph
from cardcomic.render._svg.page import NARROW
from cardcomic.render._svg.tree import (
    INK,
    MUTED,
    WHITE,
    Block,
    at,
    box,
    el,
    grid,
    named,
    points,
    share,
    stroke,
)

ImageUrl: TypeAlias = Callable[[str], str | None]


def relative_url(path: str) -> str:
    """With all but slashes encoded, a card's path cannot name a scheme or a host."""
    return quote(path.lstrip("/"))


def strip(cards: Strip, width: float, image_url: ImageUrl) -> Block:
    columns = 1 if width == NARROW else 3
    across, panels = share(width, columns, 8), []
    for index, card in enumerate(cards):
        low = 52 if card is None else 220 if card.image else 112
        panels.append(panel(card, index, across, low if columns == 1 else across, image_url))
    return grid(panels, width, columns, 8)


def panel(
    card: Card | None,
    index: int,
    width: float,
    height: float,
    image_url: ImageUrl,
    reused: Callable[[Element], Element] = lambda drawing: drawing,
) -> Block:
    """One panel. `reused` may swap a drawing that many panels repeat for a reference to it."""
    if card is None:
        gap = box(width, height, WHITE, 3, stroke=MUTED, stroke_width=2, stroke_dasharray="7 7")
        words = label(f"{PANELS[index]}?", width / 2, height / 2, 18, fill=MUTED)
        return Block(named(f"{PANELS[index]}: not chosen yet", gap, words), height)
    if card.image and (url := image_url(card.image)):
        parts = [box(width, height, WHITE, 0), _pictured(card, url, width, height, reused)]
    elif width > 2 * height:
        parts = [reused(art.scene(index, width, height, 40, 0.74))]
        parts.append(_speech_between(caption(card), index, width, height))
    else:
        apart = 43 if index == 2 else 62
        parts = [reused(art.scene(index, width, height, width / 2 - apart, 1))]
        parts.append(_speech_above(caption(card), index, width, height))
    frame = box(width, height, "none", 3, stroke=INK, stroke_width=3)
    return Block(named(f"{PANELS[index]}: {caption(card)}", *parts, frame), height)


def face(card: Card, width: float, height: float, size: float, image_url: ImageUrl) -> Element:
    """A card's image and words, without scenery."""
    if card.image and (url := image_url(card.image)):
        return _pictured(card, url, width, height, lambda drawing: drawing)
    words = paragraph(caption(card), width - 20, size, height=height - 12, centered=True)
    return at(10, (height - words.height) / 2, words.node)


def _pictured(
    card: Card, url: str, width: float, height: float, reused: Callable[[Element], Element]
) -> Element:
    words = paragraph(card.text, width - 16, 14, height=height * 0.35, centered=True, bold=True)
    below = words.height + 8 if card.text else 0
    image = el("image", href=url, x=4, y=4, width=width - 8, height=height - 8 - below)
    return el("g", reused(image), at(8, height - below, words.node) if card.text else None)


def _speech_above(text: str, index: int, width: float, height: float) -> Element:
    lowest = height - 140
    words = paragraph(text, width - 44, 16.5, height=lowest - 28, centered=True, bold=True)
    tall = min(max(words.height + 24, 64), lowest - 12)
    top = 12 + (lowest - 12 - tall) / 2
    base = top + tall - 1.3
    x = width / 2 + (-34, 36, -16)[index]
    tip = x + (-10, 14, -10)[index], min(base + 28, height - 120)
    tail = (x - 9, base), tip, (x + 9, base)
    return _bubble(words, 12, top, width - 24, tall, tail)


def _speech_between(text: str, index: int, width: float, height: float) -> Element:
    side, tall = 80, height - 18
    words = paragraph(text, width - 2 * side - 20, 14, height=tall - 8, centered=True, bold=True)
    edge, out = (width - side - 1.3, 13) if index == 1 else (side + 1.3, -15)
    tail = (edge, 28), (edge + out, 44), (edge, 44)
    return _bubble(words, side, 9, width - 2 * side, tall, tail)


def _bubble(
    words: Block,
    x: float,
    y: float,
    width: float,
    height: float,
    tail: tuple[tuple[float, float], ...],
) -> Element:
    return el(
        "g",
        box(width, height, WHITE, 18, x=x, y=y, stroke=INK, stroke_width=2.2),
        stroke(f"M{points(tail)}", 2.2, fill=WHITE),
        at(x + 10, y + (height - words.height) / 2, words.node),
    )
