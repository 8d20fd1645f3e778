"""SVG and HTML as strings, and the one place where text is escaped.

`Markup` is made only in this file, so a plain `str` gets into a picture only through `_escaped`;
mypy checks that. Pictures have no ids, classes or style sheets, so any number can share a page.
"""

import re
from collections.abc import Iterable
from typing import Final, NewType, TypeAlias

from cardcomic._memo import Memo
from cardcomic.core._terminal import safe
from cardcomic.render._svg.colors import INK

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


def tagged(tag: str, text: str, /, **attributes: Value) -> Markup:
    """An element that holds anyone's text."""
    return el(tag, Markup(_escaped(text)), **attributes)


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


def named(name: str, *children: Child, **attributes: Value) -> Markup:
    """A group with a title, for tooltips and screen readers."""
    return el("g", Markup(f"<title>{_escaped(name)}</title>"), *children, **attributes)


def faded(opacity: float, drawing: Markup) -> Markup:
    return el("g", drawing, opacity=opacity)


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
