"""The couple: a tall one who asks and sets the terms, and a round one with the excuses.

Each stands on (0, 0), faces east, and is about 100 high.
"""

from functools import lru_cache
from typing import Final

from cardcomic.render._svg.colors import INK, ROSE, WHITE
from cardcomic.render._svg.markup import Markup, at, box, disc, el, joined, stroke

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


def heart(x: float, y: float, size: float, fill: str = ROSE) -> Markup:
    shape = "M0 9C-15 -1 -9 -13 0 -5C9 -13 15 -1 0 9Z"
    return at(x, y, stroke(shape, 1.8, ROSE, fill), scale=size / 20)


@lru_cache(maxsize=64)
def scene(panel: int, width: float, height: float, left: float, scale: float) -> Markup:
    """A room with the couple in it, each `left` away from their own side."""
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
