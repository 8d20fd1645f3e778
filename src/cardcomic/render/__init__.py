"""Views as text and pictures, the game in words, and packs as printable pages."""

from cardcomic.render._explain import LOCALES, describe, narrate, prompt, rules
from cardcomic.render._labels import label
from cardcomic.render._png import png
from cardcomic.render._print.sheet import sheet
from cardcomic.render._svg.draw import svg
from cardcomic.render._text.draw import paragraph, text

__all__ = [
    "LOCALES",
    "describe",
    "label",
    "narrate",
    "paragraph",
    "png",
    "prompt",
    "rules",
    "sheet",
    "svg",
    "text",
]
