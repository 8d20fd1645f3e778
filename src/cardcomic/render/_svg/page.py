"""What both games' pictures have: the page, its header, the prompt and buttons."""

from collections.abc import Iterable, Sequence
from typing import Final

from cardcomic.render._svg.lettering import ems, label, paragraph
from cardcomic.render._svg.tree import (
    INK,
    LINE,
    MUTED,
    WHITE,
    Block,
    at,
    box,
    el,
    named,
    picture,
    serialized,
    stack,
    title,
)

WIDE: Final = 800
NARROW: Final = 336
YOUR_MOVE: Final = "#ffd95a"
# A fingertip needs about 44 pixels.
BUTTON: Final = 44


def page(name: str, summary: str, blocks: Iterable[Block | None], width: float, paper: str) -> str:
    """A whole picture. It brings its own paper, so that it reads on a dark page too."""
    margin = 12 if width == NARROW else 20
    content = stack(blocks)
    across, down = width + 2 * margin, round(content.height + 2 * margin)
    sheet = box(across - 1, down - 1, paper, 16, x=0.5, y=0.5, stroke=LINE)
    parts = title(name), el("desc", text=summary), sheet, at(margin, margin, content.node)
    # As an "img", it would hide its buttons and card texts from screen readers.
    return serialized(picture(across, down, *parts, width=across, height=down, role="group"))


def viewer(names: Sequence[str], player: int | None) -> str:
    return "Spectator" if player is None else f"{names[player]}'s view"


def header(game: str, progress: str, seen_by: str, width: float, color: str) -> Block:
    size = 20 if width == NARROW else 28
    room = width - ems(game) * size - 12
    node = el(
        "g",
        label(game, 0, 17, size, anchor="start", fill=color),
        label(progress, width, 8, 14, room=room, anchor="end"),
        label(seen_by, width, 26, 13, room=room, anchor="end", fill=MUTED, bold=False),
    )
    return Block(node, 34)


def prompt(text: str, width: float, urgent: bool) -> Block:
    words = paragraph(text, width - 24, 15, centered=True, bold=urgent)
    height = words.height + 16
    banner = box(width, height, YOUR_MOVE if urgent else WHITE, stroke=None if urgent else LINE)
    return Block(el("g", banner, at(12, 8, words.node)), height)


def section(heading: str, content: Block, width: float) -> Block | None:
    if not content.height:
        return None
    return stack([paragraph(heading, width, 13, fill=MUTED, bold=True), content], 6)


def button(text: str, token: str, width: float) -> Block:
    words = label(text, width / 2, BUTTON / 2, 15, room=width - 16, fill=WHITE)
    return Block(named(text, box(width, BUTTON, INK), words, token=token), BUTTON)
