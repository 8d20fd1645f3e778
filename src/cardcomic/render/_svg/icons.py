"""KÖ-ØP's icons. Each is centred on its point, and differs from the others in outline too."""

from functools import partial
from typing import Final

from cardcomic.koop import Language
from cardcomic.render._svg.colors import ALERT, BLUE, GOOD, INK, ROSE, WHITE
from cardcomic.render._svg.markup import Markup, at, disc, el, faded, joined, stroke

COLORS: Final = {
    Language.TOUCH: ROSE,
    Language.GIFTS: "#7b4bc4",
    Language.WORDS: "#1c74c9",
    Language.SERVICE: "#23874b",
    Language.TIME: "#c75b0b",
}


def _glyph(language: Language) -> list[Markup]:
    """A hand, a parcel, a speech bubble, a wrench or an hourglass, for a disc of radius 16."""
    color = COLORS[language]
    match language:
        case Language.TOUCH:
            fingers = "M-3.6 1V-7.5M0 1V-9.5M3.6 1V-8M7 2V-4.5M-3 7L-8.5 1"
            palm = "M-4.2 0H7.6V4Q7.6 10 1.5 10Q-4.2 10 -4.2 4Z"
            return [stroke(fingers, 2.7, WHITE), stroke(palm, 1.4, WHITE, WHITE)]
        case Language.GIFTS:
            return [
                stroke("M-7 0H7V9H-7ZM-8.5 -4H8.5V0H-8.5Z", 1, WHITE, WHITE),
                stroke("M0 -4V10M-9 1H9", 1.5, color),
                stroke("M0 -5C-9 -5 -5 -14 0 -5C5 -14 9 -5 0 -5", 1.7, WHITE),
            ]
        case Language.WORDS:
            bubble = "M-6 -8H6Q10 -8 10 -4V1Q10 5 6 5H0L-6 10V5Q-10 5 -10 1V-4Q-10 -8 -6 -8Z"
            dots = [disc(x, -1.5, 1.5, color) for x in (-5, 0, 5)]
            return [el("path", d=bubble, fill=WHITE), *dots]
        case Language.SERVICE:
            return [
                stroke("M-7 7L2 -2", 4.6, WHITE),
                disc(3.5, -3.5, 6.5, WHITE),
                stroke("M4.5 -4.5L8.5 -8.5", 4.4, color),
            ]
        case Language.TIME:
            glass = "M-5.5 -9Q-5.5 -3 -1 0Q-5.5 3 -5.5 9H5.5Q5.5 3 1 0Q5.5 -3 5.5 -9Z"
            return [
                stroke(glass, 1.6, WHITE),
                stroke("M-7 -9.5H7M-7 9.5H7", 2.2, WHITE),
                el("path", d="M-4 -4.5H4L0 1ZM-5 9Q0 0 5 9Z", fill=WHITE),
            ]


def language(which: Language, x: float, y: float, radius: float) -> Markup:
    face = disc(0, 0, 16, COLORS[which]), *_glyph(which)
    return at(x, y, *face, scale=radius / 16)


def languages(
    symbols: tuple[Language, ...], x: float, y: float, radius: float, room: float
) -> Markup:
    """A row of symbols, which shrink to fit."""
    radius = min(radius, room / (2.15 * max(len(symbols), 1)))
    first = x - 1.075 * radius * (len(symbols) - 1)
    row = [language(one, first + 2.15 * radius * n, y, radius) for n, one in enumerate(symbols)]
    return joined(*row)


def ruled_out(which: Language, x: float, y: float, radius: float) -> Markup:
    slash = "M-15 15L15 -15"
    icon = faded(0.55, language(which, 0, 0, 16))
    return at(x, y, icon, stroke(slash, 7, WHITE), stroke(slash, 3.5), scale=radius / 16)


def meatball(x: float, y: float, radius: float) -> Markup:
    crumbs = [disc(dx, dy, 1.2, "#5e3217") for dx, dy in ((3, 4), (-3, 3), (5, -2))]
    ball = disc(0, 0, 9.5, "#9a5b2e", stroke="#5e3217", stroke_width=1.5)
    shine = stroke("M-6 -2Q-5 -6 -1 -6.5", 1.8, "#dba674")
    return at(x, y, ball, *crumbs, shine, scale=radius / 10)


def key(x: float, y: float, radius: float) -> Markup:
    bend = "M-9 10L6 -8Q8 -10 10 -8L14 -4.5"
    parts = stroke(bend, 6), stroke(bend, 2.6, "#dfe5ee")
    return at(x - radius / 7, y, *parts, scale=radius / 14)


def bag(x: float, y: float, radius: float) -> Markup:
    sack = "M-3 -6C-16 4 -11 12 0 12C11 12 16 4 3 -6L6 -12H-6Z"
    parts = stroke(sack, 1.8, fill="#f3d9a4"), stroke("M-4 -6H4M-4 3L-1 7M3 2L5 5", 1.8)
    return at(x, y, *parts, scale=radius / 14)


def flip(x: float, y: float, radius: float) -> Markup:
    """An eye, on a card whose back may be shown."""
    eye = stroke("M-7 0Q0 -9 7 0Q0 9 -7 0Z", 1, WHITE, WHITE), disc(0, 0, 2.8, BLUE)
    return _badge(BLUE, joined(*eye), x, y, radius)


def _badge(color: str, sign: Markup, x: float, y: float, radius: float) -> Markup:
    return at(x, y, disc(0, 0, 10, color, stroke=WHITE, stroke_width=1.8), sign, scale=radius / 10)


tick: Final = partial(_badge, GOOD, stroke("M-4.5 0L-1 3.5L4.5 -3.5", 2.6, WHITE))
cross: Final = partial(_badge, ALERT, stroke("M-3.5 -3.5L3.5 3.5M-3.5 3.5L3.5 -3.5", 2.6, WHITE))
warning: Final = partial(_badge, ALERT, stroke("M0 -5V1M0 5V5.1", 2.6, WHITE))
point: Final = partial(_badge, INK, stroke("M0 5V-5M-4 -1L0 -5L4 -1", 2.6, WHITE))
