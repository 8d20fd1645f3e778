"""SVG and HTML as strings, laid out in blocks, and the one place where text is escaped.

`Markup` is made only in this file, so a plain `str` gets into a picture only through `_escaped`;
mypy checks that. Pictures have no ids, classes or style sheets, so any number can share a page.
"""

import re
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Final, NamedTuple, NewType, TypeAlias

from cardcomic._memo import Memo
from cardcomic.core._terminal import safe

INK: Final = "#222b45"
MUTED: Final = "#596179"
WHITE: Final = "#ffffff"
LINE: Final = "#c9cedb"
ALERT: Final = "#c62828"
GOOD: Final = "#1b7a43"
FONT: Final = "Helvetica, Arial, 'Liberation Sans', sans-serif"

Markup = NewType("Markup", str)
Child: TypeAlias = Markup | None
Value: TypeAlias = str | float | None

_NOT_XML: Final = re.compile("[\ufffe\uffff]")


def harmless(text: str) -> str:
    """The text on one line, without the characters that XML cannot hold."""
    return text if text.isprintable() else _NOT_XML.sub("\ufffd", safe(text))


def _escaped(text: str) -> str:
    text = harmless(text).replace("&", "&amp;")
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _number(value: float) -> str:
    # Adding 0.0 turns -0.0 into 0.0.
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def _attribute(pair: tuple[str, Value]) -> str:
    name, value = pair
    if value is None:
        return ""
    written = _escaped(value) if isinstance(value, str) else _number(value)
    return f' {name.replace("_", "-")}="{written}"'


number: Final = Memo(_number, 4096).__getitem__
_cached_attribute: Final = Memo(_attribute, 4096).__getitem__


def el(tag: str, /, *children: Child, **attributes: Value) -> Markup:
    """An element. In attribute names `_` stands for `-`; a value or child of `None` is left out."""
    written = "".join(map(_cached_attribute, attributes.items()))
    inside = "".join(filter(None, children))
    return Markup(f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>")


def as_text(text: str) -> Markup:
    return Markup(_escaped(text))


def joined(*children: Child) -> Markup:
    return Markup("".join(filter(None, children)))


def at(x: float, y: float, *children: Child, scale: float = 1) -> Markup:
    inside = "".join(filter(None, children))
    zoom = "" if scale == 1 else f" scale({scale:.4g})"
    return Markup(f'<g transform="translate({number(x)} {number(y)}){zoom}">{inside}</g>')


def image(url: str, **attributes: Value) -> Markup:
    # An embedded image is megabytes long, so its address stays out of the cache.
    written = "".join(map(_attribute, [("href", url), *attributes.items()]))
    return Markup(f"<image{written}/>")


def title(text: str) -> Markup:
    return Markup(f"<title>{_escaped(text)}</title>")


def named(name: str, *children: Child, **attributes: Value) -> Markup:
    """A group with a title, for tooltips and screen readers."""
    return el("g", title(name), *children, **attributes)


def box(width: float, height: float, fill: str, /, rx: float = 10, **attributes: Value) -> Markup:
    return el("rect", width=width, height=height, rx=rx, fill=fill, **attributes)


def stroke(path: str, width: float = 2.5, color: str = INK, fill: str = "none") -> Markup:
    return el("path", d=path, fill=fill, stroke=color, stroke_width=width)


def disc(x: float, y: float, radius: float, fill: str, /, **attributes: Value) -> Markup:
    return el("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join([f"{number(x)},{number(y)}" for x, y in corners])


def picture(width: float, height: float, /, *children: Child, **attributes: Value) -> Markup:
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


class Block(NamedTuple):
    """A drawing that starts at (0, 0). Its width is whatever it was asked to fill."""

    node: Markup
    height: float

    def at_least(self, height: float) -> "Block":
        """The drawing with blank space under it, which keeps what follows in its place."""
        return Block(self.node, max(self.height, height))


def blank(height: float) -> Block:
    return Block(joined(), height)


def stack(
    blocks: Iterable[Block | None], gap: float = 12, *, read_last: Sequence[Block] = ()
) -> Block:
    """Blocks under each other. The Tab key reaches those in `read_last` after the others."""
    nodes, y = [], 0.0
    for block in blocks:
        if block is not None and block.height:
            order = read_last.index(block) if block in read_last else -1
            nodes.append((order, at(0, y, block.node) if y else block.node))
            y += block.height + gap
    nodes.sort(key=itemgetter(0))
    return Block(joined(*[node for _, node in nodes]), max(y - gap, 0))


def share(width: float, columns: int, gap: float = 10) -> float:
    """The width of each of several equal columns."""
    return (width - gap * (columns - 1)) / columns


def grid(blocks: Sequence[Block], width: float, columns: int, gap: float = 10) -> Block:
    pitch = share(width, columns, gap) + gap
    rows = []
    for start in range(0, len(blocks), columns):
        row = blocks[start : start + columns]
        node = joined(*[at(pitch * n, 0, block.node) for n, block in enumerate(row)])
        rows.append(Block(node, max([block.height for block in row])))
    return stack(rows, gap)


def framed(content: Block, width: float, padding: float = 12) -> Block:
    height = content.height + 2 * padding
    frame = box(width, height, WHITE, stroke=LINE)
    return Block(joined(frame, at(padding, padding, content.node)), height)
