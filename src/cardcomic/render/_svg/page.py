"""What both games' pictures have: the page, its header, the prompt and headings."""

from functools import lru_cache
from typing import Final

from cardcomic._words import Phrasebook
from cardcomic.render._svg.blocks import Block, stack
from cardcomic.render._svg.colors import LINE, MUTED, WHITE
from cardcomic.render._svg.controls import BUTTON
from cardcomic.render._svg.lettering import aside, cut_names, ems, label, paragraph
from cardcomic.render._svg.markup import at, box, joined, picture, tagged

WIDE: Final = 800
NARROW: Final = 336


def page(
    name: str, summary: str, content: Block, width: float, paper: str, book: Phrasebook
) -> str:
    """A whole picture. It brings its own paper, so that it reads on a dark page too."""
    margin = 12 if width == NARROW else 20
    across, down = width + 2 * margin, round(content.height + 2 * margin)
    told = tagged("title", name), tagged("desc", summary)
    sheet = box(across - 1, down - 1, paper, 16, x=0.5, y=0.5, stroke=LINE)
    drawn = joined(*told, sheet, at(margin, margin, content.node))
    # As an "img", it would hide its buttons and card texts from screen readers.
    return picture(across, down, drawn, width=across, height=down, role="group", lang=book.language)


@lru_cache(maxsize=256)
def header(
    book: Phrasebook, game: str, progress: str, player: int | None, width: float, color: str
) -> Block:
    size = 17 if width == NARROW else 28
    room = width - ems(game) * size - 12
    if player is None:
        seen_by = book.say("caption.spectator")
    else:
        name = cut_names(book.names, 0.55 * room, 12)[player]
        seen_by = book.say("caption.viewer", player=name)
    if width == NARROW:
        game_y, seen_y, second = 3, 4, label(progress, 0, 20, 13, room=width, anchor="start")
    else:
        game_y, seen_y, second = 12, 20, label(progress, width, 4, 14, room=room, anchor="end")
    first = label(game, 0, game_y, size, anchor="start", fill=color)
    third = aside(seen_by, width, seen_y, 12, room=room, anchor="end")
    return Block(joined(first, second, third), 26)


@lru_cache(maxsize=256)
def prompt(text: str, width: float, fill: str = WHITE, indent: float = 0) -> Block:
    """It is as high for two lines as for one, so that nothing under it moves."""
    urgent = fill != WHITE
    words = paragraph(text, width - 20 - indent, 15, height=BUTTON + 1, centered=True, bold=urgent)
    height = BUTTON if words.height <= BUTTON + 1 else words.height + 12
    banner = box(width, height, fill, stroke=None if urgent else LINE)
    return Block(joined(banner, words.centered(10 + indent, height)), height)


def heading(text: str, width: float) -> Block:
    """One line, whatever the language."""
    return Block(label(text, 0, 6, 12.5, room=width, anchor="start", fill=MUTED), 13)


def section(text: str, content: Block, width: float) -> Block | None:
    return stack([heading(text, width), content], 3) if content.height else None
