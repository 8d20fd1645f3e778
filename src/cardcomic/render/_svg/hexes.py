"""One hex card, centred on (0, 0), with a distance of `SIZE` to its corners.

Pegs and sockets take the middle of each border, and the coordinate, X number and back take the
middle of the card. That leaves the corners, where badges go.
"""

from functools import lru_cache
from typing import Final

from cardcomic._words import Phrasebook
from cardcomic.hexgrid import ORIGIN, Layout, Tile
from cardcomic.hexgrid._internal import PEG, SOCKET, WHITE as WHITE_BORDER
from cardcomic.render._svg import icons
from cardcomic.render._svg.colors import ALERT, INK, WHITE
from cardcomic.render._svg.lettering import label
from cardcomic.render._svg.markup import Markup, Value, at, box, el, joined, points, stroke

SIZE: Final = 50
WOOD: Final = "#f6dfb2"
_STEEL: Final = "#c3cddd"
_PEG: Final = "#ffc928"
_CORNERS: Final = points(Layout(SIZE - 2).corners(ORIGIN))
# The centre and radius of a badge in the top corner.
BADGE: Final = 0, -37, 10.5

# Every border is drawn as the east one, then turned.
_STRAIGHT: Final = "M40 21V-21"
_NOTCHED: Final = "M40 21V9H36A9 9 0 0 1 36 -9H40V-21"


def outline(fill: str, color: str = INK, width: float = 1.5, dashes: str | None = None) -> Markup:
    style: dict[str, Value] = {"stroke": color, "stroke_width": width, "stroke_dasharray": dashes}
    return el("polygon", points=_CORNERS, fill=fill, **style)


@lru_cache(maxsize=512)
def body(tile: Tile) -> Markup:
    """The card without its pegs, which lie on top of its neighbours."""
    if tile.is_key:
        return outline(_STEEL)
    borders = []
    for direction, border in enumerate(tile.borders):
        if border == WHITE_BORDER:
            parts = [stroke("M39 20.5V-20.5", 3.6, WHITE)]
        elif border == PEG:
            parts = [stroke(_STRAIGHT, 4.6)]
        else:
            hollow = el("path", d="M43 9H36A9 9 0 0 1 36 -9H43Z", fill=WHITE)
            parts = [hollow, stroke(_NOTCHED, 4.6), _sign(direction, 36, "M-3.5 0H3.5")]
        borders.append(_turned(direction, *parts))
    return el("g", outline(WOOD), *borders)


@lru_cache(maxsize=32)
def peg(direction: int, *, of_key: bool = False, blocked: bool = False) -> Markup:
    """One that is `blocked` by the next card stays on its own, where it covers nothing."""
    base, end, sign = (29, 35.5, 35) if blocked else (36, 50.5, 48.5)
    shape = f"M{base} -6.5H{end}A6.5 6.5 0 0 1 {end} 6.5H{base}Z"
    dowel = stroke(shape, 1.6, fill=_STEEL if of_key else _PEG)
    return _turned(direction, dowel, _sign(direction, sign, "M-3.5 0H3.5M0 -3.5V3.5"))


@lru_cache(maxsize=256)
def pegs(tile: Tile, blocked: tuple[int, ...] = ()) -> Markup:
    ways = [way for way, border in enumerate(tile.borders) if border == PEG]
    return joined(*[peg(way, blocked=way in blocked) for way in ways])


def printed(tile: Tile) -> Markup:
    """The card with nothing sticking out, for scissors."""
    borders = []
    for direction, border in enumerate(tile.borders):
        if border in (PEG, SOCKET):
            sign = "M-3 0H3" + "M0 -3V3" * (border == PEG)
            band = el("polygon", points="41.5,24 41.5,-24 32,-18.5 32,18.5", fill=INK)
            knob = box(14, 14, _PEG if border == PEG else WHITE, 7, x=26, y=-7, stroke=INK)
            borders.append(_turned(direction, band, knob, _sign(direction, 33, sign)))
    return el("g", outline(_STEEL if tile.is_key else WHITE, width=0.5), *borders)


def clash(direction: int) -> Markup:
    """A red border, with a gap for its peg and a badge at its end."""
    end = 25 if direction % 2 else -25  # The other end is a top corner, where `BADGE` sits.
    badge = at(43.3, end, el("g", icons.cross(0, 0, 9), transform=f"rotate({60 * direction})"))
    return _turned(direction, stroke("M43.3 23V13M43.3 -13V-23", 7, ALERT), badge)


def middle(book: Phrasebook, tile: Tile, y: float) -> Markup:
    """The X number, or the Key's picture."""
    if tile.is_key:
        return icons.key(0, y + 4, 16)
    return label(book.say("svg.x_number", count=tile.connections), 0, y, 21, room=54)


@lru_cache(maxsize=512)
def front(book: Phrasebook, tile: Tile, blocked: tuple[int, ...] = ()) -> Markup:
    """A loose card."""
    return joined(body(tile), pegs(tile, blocked), middle(book, tile, 0))


def _turned(direction: int, *children: Markup) -> Markup:
    # SVG turns clockwise, and directions run the other way.
    return el("g", *children, transform=f"rotate({-60 * direction})")


def _sign(direction: int, x: float, path: str) -> Markup:
    """A plus or minus that stays upright on a turned border."""
    return el("g", stroke(path, 1.9), transform=f"translate({x} 0) rotate({60 * direction})")
