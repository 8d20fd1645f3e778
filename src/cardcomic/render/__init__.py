"""Views as text and pictures, events as sentences, and packs as printable pages."""

from cardcomic._words.english.narration import SENTENCES
from cardcomic.render._narration.narrate import narrate
from cardcomic.render._print.sheet import sheet
from cardcomic.render._svg.draw import svg
from cardcomic.render._text.draw import paragraph, text

__all__ = ["SENTENCES", "narrate", "paragraph", "sheet", "svg", "text"]
