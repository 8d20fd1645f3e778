"""One hex card, centred on (0, 0), with a distance of `SIZE` to its corners."""

from typing import Final
from xml.etree.ElementTree import Element

from cardcomic.hexgrid import ORIGIN, Layout, Tile
from cardcomic.render._svg import art_icons as icons
from cardcomic.render._svg.tree import ALERT, INK, WHITE, at, box, el, points, stroke

SIZE: Final = 50
WOOD: Final = "#f6dfb2"
_STEEL: Final = "#c3cddd"
_PEG: Final = "#ffc928"
_CORNERS: Final = Layout(SIZE - 2).corners(ORIGIN)
_COMPASS: Final = ("east", "north-east", "north-west", "west", "south-west", "south-east")

# Every border is drawn as the east one, then turned.
_STRAIGHT: Final = "M40 21V-21"
_NOTCHED: Final = "M40 21V9H36A9 9 0 0 1 36 -9H40V-21"


def outline(fill: str, color: str = INK, width: float = 1.5, dashes: str | None = None) -> Element:
    corners = points(_CORNERS)
    return el(
        "polygon",
        points=corners,
        fill=fill,
        stroke=color,
        stroke_width=width,
        stroke_dasharray=dashes,
    )


def body(tile: Tile) -> Element:
    """The card without its pegs, which lie on top of its neighbours."""
    if tile.is_key:
        return outline(_STEEL)
    borders = []
    for direction, border in enumerate(tile.borders):
        if border == ".":
            parts = [stroke("M39 20.5V-20.5", 3.6, WHITE)]
        elif border == "+":
            parts = [stroke(_STRAIGHT, 4.6)]
        else:
            hollow = el("path", d="M43 9H36A9 9 0 0 1 36 -9H43Z", fill=WHITE)
            parts = [hollow, stroke(_NOTCHED, 4.6), _sign(direction, 36, "M-3.5 0H3.5")]
        borders.append(_turned(direction, *parts))
    return el("g", outline(WOOD), *borders)


def peg(direction: int, of_key: bool = False) -> Element:
    dowel = stroke("M36 -6.5H50.5A6.5 6.5 0 0 1 50.5 6.5H36Z", 1.6, fill=_STEEL if of_key else _PEG)
    return _turned(direction, dowel, _sign(direction, 48.5, "M-3.5 0H3.5M0 -3.5V3.5"))


def pegs(tile: Tile) -> Element:
    return el("g", *[peg(way) for way, border in enumerate(tile.borders) if border == "+"])


def printed(tile: Tile) -> Element:
    """The card with nothing sticking out, for scissors."""
    borders = []
    for direction, border in enumerate(tile.borders):
        if border in "+-":
            sign = "M-3 0H3" + "M0 -3V3" * (border == "+")
            band = el("polygon", points="41.5,24 41.5,-24 32,-18.5 32,18.5", fill=INK)
            knob = box(14, 14, _PEG if border == "+" else WHITE, 7, x=26, y=-7, stroke=INK)
            borders.append(_turned(direction, band, knob, _sign(direction, 33, sign)))
    return el("g", outline(_STEEL if tile.is_key else WHITE, width=0.5), *borders)


def clash(direction: int) -> Element:
    badge = at(43.3, 0, el("g", icons.cross(0, 0, 9), transform=f"rotate({60 * direction})"))
    return _turned(direction, stroke("M43.3 23V-23", 6, ALERT), badge)


def described(tile: Tile) -> str:
    if tile.is_key:
        return "All-In-One Key"
    black = [
        f"{'peg' if border == '+' else 'socket'} {way}"
        for way, border in zip(_COMPASS, tile.borders, strict=True)
        if border != "."
    ]
    return ", ".join([f"X{tile.connections}", *black])


def _turned(direction: int, *children: Element) -> Element:
    # SVG turns clockwise, and directions run the other way.
    return el("g", *children, transform=f"rotate({-60 * direction})")


def _sign(direction: int, x: float, path: str) -> Element:
    """A plus or minus that stays upright on a turned border."""
    return el("g", stroke(path, 1.9), transform=f"translate({x} 0) rotate({60 * direction})")
