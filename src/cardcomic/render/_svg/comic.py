"""Comic cards as pictures: a panel with the couple in it, or a plain card."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Final, NamedTuple, TypeAlias
from urllib.parse import quote

from cardcomic._words import Phrasebook
from cardcomic.couple import Card
from cardcomic.render import _couple_words as wording
from cardcomic.render._svg import cartoon as art
from cardcomic.render._svg.blocks import Block, grid, share
from cardcomic.render._svg.colors import INK, MUTED, WHITE
from cardcomic.render._svg.lettering import LEGIBLE, label, paragraph
from cardcomic.render._svg.markup import Markup, at, box, image, joined, named, points, stroke
from cardcomic.render._svg.page import NARROW

ImageUrl: TypeAlias = Callable[[str], str | None]

# A low panel has its speech bubble between the couple, unless that would make it higher than this.
_MOST_BETWEEN: Final = 200
# What a panel needs besides its words, with the bubble between the couple or above them.
_AROUND_BETWEEN: Final = 26
_AROUND_ABOVE: Final = 168

_lettered: Final = partial(paragraph, centered=True, bold=True)


class Face(NamedTuple):
    """A card as it is shown: an image with words under it, or words alone."""

    words: str
    url: str | None
    name: str


def relative_url(path: str) -> str:
    """With all but slashes encoded, a card's path cannot name a scheme or a host."""
    return quote(path.lstrip("/"))


def face_of(book: Phrasebook, card: Card, image_url: ImageUrl) -> Face:
    name, url = wording.caption(book, card), image_url(card.image) if card.image else None
    return Face(card.text if url else name, url or None, name)


def strip(book: Phrasebook, cards: wording.Strip, width: float, image_url: ImageUrl) -> Block:
    """Three panels, which grow to hold their words: each on its own in a column, all in a row."""
    columns = 1 if width == NARROW else 3
    across = share(width, columns, 8)
    faces = [face_of(book, card, image_url) if card else None for card in cards]
    usual = [across if columns > 1 else 220 if face and face.url else 112 for face in faces]
    heights = [
        panel_height(face, across, height) if face else 52 if columns == 1 else height
        for face, height in zip(faces, usual, strict=True)
    ]
    panels = []
    for index, (kind, face) in enumerate(zip(wording.panels(book), faces, strict=True)):
        height = heights[index] if columns == 1 else max(heights)
        if face is None:
            node = _gap(book, kind, across, height)
        else:
            name = book.say("svg.panel", kind=kind, words=face.name)
            node = named(name, *panel(face, index, across, height, usual[index]))
        panels.append(Block(node, height))
    return grid(panels, width, columns, 8)


def panel_height(face: Face, width: float, usual: float) -> float:
    if face.url:
        return max(usual, 0.65 * usual + _under_image(face.words, width, usual, LEGIBLE).height)
    words, between = _speech(face.words, width, usual)
    return max(usual, words.height + (_AROUND_BETWEEN if between else _AROUND_ABOVE))


def panel(
    face: Face, index: int, width: float, height: float, usual: float, floor: float = LEGIBLE
) -> tuple[Markup, Markup]:
    """A panel's background, which other panels may share, and what is written on it.

    On paper it cannot grow, so with `floor=0` long words take the couple's room, and then shrink.
    """
    frame = box(width, height, "none", 3, stroke=INK, stroke_width=3)
    if face.url:
        words = _under_image(face.words, width, usual, floor)
        shown, lettered = _pictured(face.url, words, width, height)
        return joined(box(width, height, WHITE, 0), shown), joined(lettered, frame)
    if not floor and panel_height(face, width, usual) > height:
        words = _lettered(face.words, width - 20, 14, height=height - 16, floor=0)
        return box(width, height, art.WALLS[index], 0), joined(words.centered(10, height), frame)
    scene, bubble = _spoken(face.words, index, width, height, usual)
    return scene, joined(bubble, frame)


def plain(faces: list[Face], columns: int, width: float, usual: float, size: float) -> list[Block]:
    """Cards' images and words, without scenery. Each is as high as the highest in its row."""
    texts = [
        _under_image(face.words, width, usual, LEGIBLE)
        if face.url
        else paragraph(face.words, width - 20, size, height=usual - 12, centered=True)
        for face in faces
    ]
    pairs = list(zip(faces, texts, strict=True))
    heights = [words.height + (0.65 * usual if face.url else 12) for face, words in pairs]
    cards = []
    for n, ((_, url, _), words) in enumerate(pairs):
        height = max(usual, *heights[n - n % columns :][:columns])
        parts = _pictured(url, words, width, height) if url else [words.centered(10, height)]
        cards.append(Block(joined(*parts), height))
    return cards


def _under_image(text: str, width: float, usual: float, floor: float) -> Block:
    return _lettered(text, width - 16, 14, height=0.35 * usual, floor=floor)


def _pictured(url: str, words: Block, width: float, height: float) -> tuple[Markup, Markup]:
    top = height - words.height - 8 if words.height else height
    return image(url, x=4, y=4, width=width - 8, height=top - 8), at(8, top, words.node)


@lru_cache(maxsize=32)
def _gap(book: Phrasebook, kind: str, width: float, height: float) -> Markup:
    gap = box(width, height, WHITE, 3, stroke=MUTED, stroke_width=2, stroke_dasharray="7 7")
    asked = book.say("svg.panel.gap", kind=kind)
    words = label(asked, width / 2, height / 2, 18, room=width - 12, fill=MUTED)
    return named(book.say("svg.panel.not_chosen", kind=kind), gap, words)


def _speech(text: str, width: float, usual: float) -> tuple[Block, bool]:
    """The lettered words, and whether their bubble goes between the couple or above them."""
    if width > 2 * usual:
        words = _lettered(text, width - 180, 14, height=usual - _AROUND_BETWEEN)
        if words.height + _AROUND_BETWEEN <= _MOST_BETWEEN:
            return words, True
    return _lettered(text, width - 44, 16.5, height=usual - _AROUND_ABOVE), False


@lru_cache(maxsize=256)
def _spoken(
    text: str, index: int, width: float, height: float, usual: float
) -> tuple[Markup, Markup]:
    words, between = _speech(text, width, usual)
    if between:
        scene = art.scene(index, width, height, 40, 0.74)
        side, top, tall, mouth = 80, 9.0, height - 18, height - 68
        edge, out = (width - side - 1.3, 13) if index == 1 else (side + 1.3, -15)
        tail = (edge, mouth - 16), (edge + out, mouth), (edge, mouth)
    else:
        scene = art.scene(index, width, height, width / 2 - (43 if index == 2 else 62), 1)
        side, room = 12, height - 152
        tall = min(max(words.height + 24, 64), room)
        top = 12 + (room - tall) / 2
        x, base = width / 2 + (-34, 36, -16)[index], top + tall - 1.3
        tip = x + (-10, 14, -10)[index], min(base + 28, height - 120)
        tail = (x - 9, base), tip, (x + 9, base)
    return scene, joined(
        box(width - 2 * side, tall, WHITE, 18, x=side, y=top, stroke=INK, stroke_width=2.2),
        stroke(f"M{points(tail)}", 2.2, fill=WHITE),
        at(side + 10, top + (tall - words.height) / 2, words.node),
    )
