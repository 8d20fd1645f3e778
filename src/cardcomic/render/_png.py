"""Pictures as PNG, for chats and for saving."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from os import PathLike
from typing import Final, Literal
from xml.etree import ElementTree

from cardcomic import couple, koop
from cardcomic._words import Locale
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require
from cardcomic.hexgrid import Hex
from cardcomic.render._images import Folder
from cardcomic.render._letters import is_emoji, is_right_to_left, is_wide, letters
from cardcomic.render._subject import Subject
from cardcomic.render._svg import svg
from cardcomic.render._svg.lettering import ems, label
from cardcomic.render._svg.markup import FONT, picture

_SVG: Final = "{http://www.w3.org/2000/svg}"
# For Linux, macOS and Windows.
_EMOJI_FONTS: Final = "'Noto Color Emoji', 'Apple Color Emoji', 'Segoe UI Emoji'"
_CJK_FONTS: Final = "'Noto Sans CJK JP', 'Hiragino Sans', 'Microsoft YaHei'"
_MOST_SCALE: Final = 4
# A picture is drawn in memory, at four bytes a pixel and several times over.
_MOST_PIXELS: Final = 16_000_000
_LONGEST_SIDE: Final = 8000


def png(
    view: Subject,
    *,
    scale: float = 2,
    folder: str | PathLike[str] | None = None,
    narrow: bool = False,
    selected: int | Literal["key"] | None = None,
    rotation: int | Literal["sound"] | None = None,
    discards: Iterable[int] = (),
    names: Sequence[str] = (),
    result: couple.Result | None = None,
    shape: Iterable[Hex] | None = None,
    rules: koop.Rules | None = None,
    locale: Locale = None,
) -> bytes:
    """The picture that `svg` draws with the same arguments, as a PNG. It needs the extra `png`.

    Args:
        view: What to draw.
        scale: Pixels for each of the SVG's, from 0.1 to 4. It is lowered as far as it takes to keep
            within 16 million pixels, and 8,000 on a side.
        folder: Where the cards' image paths start. No file outside it is read. Without it, or if
            an image cannot be read, the card shows its words.
    """
    is_number = isinstance(scale, int | float) and not isinstance(scale, bool)
    if not (is_number and 0.1 <= scale <= _MOST_SCALE):
        raise CardcomicError(f"scale is a number from 0.1 to {_MOST_SCALE}, not {quoted(scale)}.")
    _check_fonts()
    drawn = svg(
        view,
        narrow=narrow,
        selected=selected,
        rotation=rotation,
        discards=discards,
        image_url=(lambda path: None) if folder is None else Folder(folder).url,
        names=names,
        result=result,
        shape=shape,
        rules=rules,
        locale=locale,
    )
    root = ElementTree.fromstring(drawn)
    _name_fonts(root)
    width, height = float(root.attrib["width"]), float(root.attrib["height"])
    scale = min(scale, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / height)
    return _rastered(ElementTree.tostring(root, encoding="unicode"), scale)


def _rastered(drawn: str, scale: float) -> bytes:
    resvg = require("resvg_py", "png")
    return bytes(resvg.svg_to_bytes(svg_string=drawn, zoom=scale, sans_serif_family="DejaVu Sans"))


@cache
def _check_fonts() -> None:
    """Without a font, resvg leaves every word out and says nothing."""
    lettered = picture(20, 20, label("A", 10, 10, 12))
    if _rastered(lettered, 1) == _rastered(picture(20, 20), 1):
        raise CardcomicError(
            "png found no font. Install Liberation Sans, Arial, Helvetica or DejaVu Sans."
        )


def _name_fonts(root: ElementTree.Element) -> None:
    """Name the fonts for emoji and CJK, and set each run of emoji as a text of its own.

    In a line with other words, resvg draws boxes for a flag, a skin tone or a family.
    """
    for text in root.findall(f".//{_SVG}text"):
        for line in list(text) or [text]:
            if any(map(is_wide, letters(line.text or ""))):
                _set_in_runs(line, float(text.attrib["font-size"]), text.attrib)


def _set_in_runs(line: ElementTree.Element, size: float, style: dict[str, str]) -> None:
    words, line.text = (line.text or "").strip(" "), None
    runs = [(emoji, "".join(run)) for emoji, run in groupby(letters(words), is_emoji)]
    before = {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
    x = float(line.attrib["x"]) - before * size * ems(words)
    for emoji, run in reversed(runs) if is_right_to_left(words) else runs:
        wide = any(map(is_wide, letters(run)))
        fonts = _EMOJI_FONTS if emoji else _CJK_FONTS if wide else FONT
        span = ElementTree.SubElement(line, f"{_SVG}tspan", x=str(x + size * ems(run) / 2))
        span.attrib |= {"text-anchor": "middle", "font-family": f"{fonts}, {FONT}"}
        span.text = run.strip(" ")
        x += size * ems(run)
