"""Draw the geometry page's diagram from `hexgrid`: `python docs/images/draw_directions.py`."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cardcomic.hexgrid import ORIGIN, Hex, Layout, Tile

Point = tuple[float, float]

WIDTH, HEIGHT = 760, 392
INK, FAINT, PAPER, ACCENT = "#22262b", "#59616b", "#ffffff", "#0b5cad"
COMPASS = ("E", "NE", "NW", "W", "SW", "SE")
BORDERS = {"+": "#b3261e", "-": "#0b5cad"}
TILE = Tile("+-....", 1)


def add(svg: Element, tag: str, **attributes: object) -> Element:
    written = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return SubElement(svg, tag, written)


def write(svg: Element, at: Point, words: str, size: int, **style: object) -> None:
    add(svg, "text", x=at[0], y=at[1] + size * 0.35, font_size=size, **style).text = words


def code(svg: Element, at: Point, words: str) -> None:
    write(svg, at, words, 13, font_family="Menlo, Consolas, DejaVu Sans Mono, monospace")


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def outline(svg: Element, layout: Layout, cell: Hex, fill: str) -> None:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in layout.corners(cell))
    add(svg, "polygon", points=points, fill=fill, stroke=INK, stroke_width=1.5)


def directions(svg: Element) -> None:
    layout = Layout(62, origin=(190, 216))
    write(svg, (190, 28), "Hex(0, 0).neighbor(direction)", 16, font_weight="bold")
    outline(svg, layout, ORIGIN, "#dfe3e8")
    code(svg, layout.origin, repr(ORIGIN))
    for direction, cell in enumerate(ORIGIN.neighbors()):
        x, y = layout.center(cell)
        outline(svg, layout, cell, PAPER)
        write(svg, (x, y - 24), str(direction), 24, font_weight="bold", fill=ACCENT)
        write(svg, (x, y), COMPASS[direction], 13, fill=FAINT)
        code(svg, (x, y + 19), repr(cell))


def rotations(svg: Element) -> None:
    write(svg, (565, 28), f"{TILE!r}.rotated(k)", 16, font_weight="bold")
    for k in range(6):
        layout = Layout(44, origin=(450 + 115 * (k % 3), 106 + 150 * (k // 3)))
        x, y = centre = layout.origin
        turned = TILE.rotated(k)
        outline(svg, layout, ORIGIN, PAPER)
        for direction, border in enumerate(turned.borders):
            if border in BORDERS:
                (x1, y1), (x2, y2) = ends = layout.border(ORIGIN, direction)
                pen = {"stroke": BORDERS[border], "stroke_width": 6, "stroke_linecap": "round"}
                add(svg, "line", x1=x1, y1=y1, x2=x2, y2=y2, **pen)
                inside = between(between(*ends, 0.5), centre, 0.36)
                sign = border.replace("-", "−")
                write(svg, inside, sign, 20, font_weight="bold", fill=BORDERS[border])
        write(svg, (x, y + 60), f"k = {k}", 14, font_weight="bold")
        code(svg, (x, y + 78), turned.borders)
    write(svg, (565, 366), "+ peg, − socket, . white. Turns go anticlockwise.", 13, fill=FAINT)


def diagram() -> str:
    svg = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {WIDTH} {HEIGHT}",
            "width": str(WIDTH),
            "height": str(HEIGHT),
            "font-family": "Helvetica, Arial, DejaVu Sans, sans-serif",
            "text-anchor": "middle",
            "fill": INK,
        },
    )
    add(svg, "title").text = "The six directions, and a tile in its six rotations"
    add(svg, "rect", width=WIDTH, height=HEIGHT, rx=8, fill=PAPER)
    directions(svg)
    rotations(svg)
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("directions.svg").write_text(diagram(), encoding="utf-8")
