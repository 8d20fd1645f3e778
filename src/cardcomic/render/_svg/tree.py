"""SVG as a tree, and blocks of it laid out on a page.

Pictures use no ids, classes with rules, or style sheets, so any number can share a page.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple
from xml.etree.ElementTree import Element, tostring

from cardcomic.core._terminal import safe

INK: Final = "#222b45"
MUTED: Final = "#596179"
WHITE: Final = "#ffffff"
LINE: Final = "#c9cedb"
ALERT: Final = "#c62828"
GOOD: Final = "#1b7a43"
FONT: Final = "Helvetica, Arial, 'Liberation Sans', sans-serif"

_NOT_XML: Final = re.compile("[\ufffe\uffff]")


class Block(NamedTuple):
    """A drawing that starts at (0, 0). Its width is whatever it was asked to fill."""

    node: Element
    height: float


def harmless(text: str) -> str:
    """The text on one line, without the characters that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", safe(text))


def number(value: float) -> str:
    # Adding 0.0 turns -0.0 into 0.0.
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def el(tag: str, /, *children: Element | None, text: str = "", **attributes: Any) -> Element:
    """An element. In attribute names `_` stands for `-`; a value or child of `None` is left out."""
    node = Element(tag)
    for name, value in attributes.items():
        if value is not None:
            written = number(value) if isinstance(value, float) else str(value)
            node.set(name.replace("_", "-"), harmless(written))
    node.text = harmless(text) or None
    node.extend([child for child in children if child is not None])
    return node


def title(text: str) -> Element:
    return el("title", text=text)


def at(x: float, y: float, *children: Element | None, scale: float = 1) -> Element:
    zoom = "" if scale == 1 else f" scale({scale:.4g})"
    return el("g", *children, transform=f"translate({number(x)} {number(y)}){zoom}")


def box(width: float, height: float, fill: str, rx: float = 10, **attributes: Any) -> Element:
    return el("rect", width=width, height=height, rx=rx, fill=fill, **attributes)


def stroke(path: str, width: float = 2.5, color: str = INK, fill: str = "none") -> Element:
    return el("path", d=path, fill=fill, stroke=color, stroke_width=width)


def disc(x: float, y: float, radius: float, fill: str, **attributes: Any) -> Element:
    return el("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join([f"{number(x)},{number(y)}" for x, y in corners])


def named(name: str, *children: Element | None, **hooks: object) -> Element:
    """A group with a title. With a hook that is not `None`, such as `token`, it is a button."""
    data: dict[str, Any] = {
        f"data_{hook}": value for hook, value in hooks.items() if value is not None
    }
    if data:
        data |= {"role": "button", "tabindex": 0, "cursor": "pointer", "pointer_events": "all"}
    return el("g", title(name), *children, **data)


def stack(blocks: Iterable[Block | None], gap: float = 12) -> Block:
    node, y = el("g"), 0.0
    for block in blocks:
        if block is not None and block.height:
            node.append(at(0, y, block.node))
            y += block.height + gap
    return Block(node, max(y - gap, 0))


def share(width: float, columns: int, gap: float = 10) -> float:
    """The width of each of several equal columns."""
    return (width - gap * (columns - 1)) / columns


def grid(blocks: Sequence[Block], width: float, columns: int, gap: float = 10) -> Block:
    pitch = share(width, columns, gap) + gap
    rows = []
    for start in range(0, len(blocks), columns):
        row = blocks[start : start + columns]
        node = el("g", *[at(pitch * n, 0, block.node) for n, block in enumerate(row)])
        rows.append(Block(node, max([block.height for block in row])))
    return stack(rows, gap)


def framed(content: Block, width: float, fill: str = WHITE, padding: float = 12) -> Block:
    height = content.height + 2 * padding
    frame = box(width, height, fill, stroke=LINE)
    return Block(el("g", frame, at(padding, padding, content.node)), height)


def picture(
    width: float, height: float, /, *children: Element | None, **attributes: Any
) -> Element:
    return el(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family=FONT,
        direction="ltr",
        stroke_linejoin="round",
        stroke_linecap="round",
        **attributes,
    )


def serialized(node: Element) -> str:
    return tostring(node, encoding="unicode")
