"""Comic cards as pictures: a panel with the couple in it, or a plain card."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Final, NamedTuple, TypeAlias
from urllib.parse import quote

from cardcomic._words import Phrasebook
from cardcomic.couple import Card
from cardcomic.render import _couple_words as wording
from cardcomic.render._svg.blocks import Block, grid, share
from cardcomic.render._svg.colors import INK, MUTED, ROSE, WHITE
from cardcomic.render._svg.lettering import LEGIBLE, label, paragraph
from cardcomic.render._svg.markup import (
    Markup,
    at,
    box,
    disc,
    el,
    image,
    joined,
    named,
    points,
    stroke,
)
from cardcomic.render._svg.page import NARROW

ImageUrl: TypeAlias = Callable[[str], str | None]

# A low panel has its speech bubble between the couple, unless that would make it higher than this.
_MOST_BETWEEN: Final = 200
# What a panel needs besides its words, with the bubble between the couple or above them.
_AROUND_BETWEEN: Final = 26
_AROUND_ABOVE: Final = 168

WALLS: Final = ("#ffe9a8", "#cdeaf7", "#ffd6e0")
_FLOORS: Final = ("#f2cd6b", "#9fd0e8", "#f5adc0")
_CORAL: Final = "#ff8a6b"
_TEAL: Final = "#4cc3b0"

# By panel: cross, unimpressed, appeased.
_TALL_ARMS: Final = (
    "M-22 -44Q-40 -48 -39 -68M22 -44Q40 -48 41 -68",
    "M-23 -42Q-20 -24 14 -35M23 -42Q20 -24 -12 -32",
    "M-22 -44Q-38 -46 -36 -64M22 -40Q32 -30 43 -32",
)
_TALL_FACES: Final = (
    "M-12 -79L-2 -75M19 -79L9 -75",
    "M-12 -70H0M8 -70H20M-2 -54H11M9 -78L19 -80",
    "M-11 -67Q-6 -74 -1 -67M9 -67Q14 -74 19 -67",
)
# By panel: caught, explaining, relieved.
_ROUND_ARMS: Final = (
    "M-29 -30Q-24 -15 -4 -19M29 -30Q26 -15 5 -19",
    "M-29 -32Q-42 -30 -44 -46L-50 -48M29 -32Q42 -30 44 -46L50 -48",
    "M-29 -32Q-42 -36 -42 -52M29 -30Q36 -28 43 -32",
)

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
        return box(width, height, WALLS[index], 0), joined(words.centered(10, height), frame)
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
        scene = _scene(index, width, height, 40, 0.74)
        side, top, tall, mouth = 80, 9.0, height - 18, height - 68
        edge, out = (width - side - 1.3, 13) if index == 1 else (side + 1.3, -15)
        tail = (edge, mouth - 16), (edge + out, mouth), (edge, mouth)
    else:
        scene = _scene(index, width, height, width / 2 - (43 if index == 2 else 62), 1)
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


def heart(x: float, y: float, size: float, fill: str = ROSE) -> Markup:
    shape = "M0 9C-15 -1 -9 -13 0 -5C9 -13 15 -1 0 9Z"
    return at(x, y, stroke(shape, 1.8, ROSE, fill), scale=size / 20)


@lru_cache(maxsize=64)
def _scene(panel: int, width: float, height: float, left: float, scale: float) -> Markup:
    """A room with the couple in it, each `left` away from their own side.

    The tall one asks and sets the terms, and the round one has the excuses. Each is drawn standing
    on (0, 0), facing east, and about 100 high.
    """
    floor = height - 9 * scale
    mirrored = el("g", _round_one(panel), transform="scale(-1 1)")
    return joined(
        box(width, height, WALLS[panel], 0),
        box(width, 24 * scale, _FLOORS[panel], 0, y=height - 24 * scale),
        at(left, floor, _tall_one(panel), scale=scale),
        at(width - left, floor, mirrored, scale=scale),
        heart(width - left - 26 * scale, floor - 86 * scale, 20 * scale) if panel == 2 else None,
    )


def _legs() -> Markup:
    shadow = el("ellipse", rx=28, ry=4, cy=1, fill=INK, opacity=0.13)
    return el("g", shadow, stroke("M-9 -14V0H-3M9 -14V0H15", 3))


def _smile(x: float, y: float) -> Markup:
    return at(x, y, stroke("M-7 0H7Q6 9 0 9Q-6 9 -7 0Z", 2, fill=WHITE))


def _tall_one(panel: int) -> Markup:
    features = (
        [disc(-5, -68, 2.7, INK), disc(13, -68, 2.7, INK), el("ellipse", cx=4, cy=-53, rx=6, ry=7)],
        [disc(-4, -67, 2.7, INK), disc(16, -67, 2.7, INK)],
        [_smile(4, -59), disc(-13, -60, 4, "#f2604f"), disc(18, -60, 3.5, "#f2604f")],
    )[panel]
    return el(
        "g",
        _legs(),
        disc(-6, -100, 8.5, INK),
        stroke("M-23 -30V-70C-23 -103 23 -103 23 -70V-30C23 -5 -23 -5 -23 -30Z", fill=_CORAL),
        stroke("M-23 -72C-22 -97 12 -101 20 -84Q0 -92 -15 -80Q-18 -74 -23 -72Z", 2, fill=INK),
        stroke(_TALL_FACES[panel], 2.2),
        *features,
        stroke(_TALL_ARMS[panel], 3),
        fill=INK,
    )


def _round_one(panel: int) -> Markup:
    glasses = [disc(x, -50, 9, WHITE, stroke=INK, stroke_width=2.2) for x in (-7, 15)]
    features = (
        [
            disc(-11, -49, 2.4, INK),
            disc(11, -49, 2.4, INK),
            stroke("M-3 -32q2.5 -3 5 0t5 0t5 0", 2),
            stroke("M-33 -72q-7 10 0 11q7 -1 0 -11Z", 1.5, fill="#bfe6ff"),
        ],
        [disc(-5, -53, 2.6, INK), disc(17, -53, 2.6, INK), _smile(4, -35)],
        [stroke("M-11 -48Q-7 -55 -3 -48M11 -48Q15 -55 19 -48M-3 -35Q4 -27 11 -35", 2.2)],
    )[panel]
    return joined(
        _legs(),
        stroke("M0 -74Q-2 -84 -9 -85M1 -74Q3 -84 9 -87"),
        stroke("M-31 -36C-31 -87 31 -87 31 -36C31 -2 -31 -2 -31 -36Z", fill=_TEAL),
        stroke("M2 -51H6M-16 -51L-28 -53", 2.2),
        *glasses,
        *features,
        stroke(_ROUND_ARMS[panel], 3),
    )
