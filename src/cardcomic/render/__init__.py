"""Views as text and pictures, events as sentences, and packs as printable pages."""

from cardcomic.render._narrate import narrate
from cardcomic.render._sentences import SENTENCES
from cardcomic.render._sheet import sheet
from cardcomic.render._svg import svg
from cardcomic.render._text import paragraph, text

__all__ = ["SENTENCES", "narrate", "paragraph", "sheet", "svg", "text"]
