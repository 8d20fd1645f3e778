"""Views as text and pictures, the game in words, and packs as printable pages."""

from cardcomic.render._buttons import Button, label, menu
from cardcomic.render._explain import LOCALES, describe, prompt, rules
from cardcomic.render._letters import split
from cardcomic.render._narration import narrate
from cardcomic.render._png import png
from cardcomic.render._screens import buttons, news
from cardcomic.render._sheet import sheet
from cardcomic.render._svg import svg
from cardcomic.render._text import paragraph, text

__all__ = [
    "LOCALES",
    "Button",
    "buttons",
    "describe",
    "label",
    "menu",
    "narrate",
    "news",
    "paragraph",
    "png",
    "prompt",
    "rules",
    "sheet",
    "split",
    "svg",
    "text",
]
