"""What both games' pictures have: the page, its header, the prompt, and controls with hooks."""

from functools import lru_cache
from typing import Any, Final, NamedTuple, TypeAlias

from cardcomic import couple, koop
from cardcomic._words import Phrasebook
from cardcomic.core import CautionCode
from cardcomic.render._subject import move_label
from cardcomic.render._svg import icons
from cardcomic.render._svg.blocks import Block, stack
from cardcomic.render._svg.colors import ALERT, INK, LINE, MUTED, WHITE
from cardcomic.render._svg.lettering import aside, cut_names, ems, label, paragraph
from cardcomic.render._svg.markup import (
    Child,
    Markup,
    Value,
    as_text,
    at,
    box,
    el,
    joined,
    named,
    picture,
    title,
)

WIDE: Final = 800
NARROW: Final = 336
# A fingertip needs about 44 pixels.
BUTTON: Final = 44
# How far the browser's focus ring stands off a control, whose dark outline would hide it.
_RING: Final = 3
_TAPPED: Final = {"role": "button", "tabindex": "0", "cursor": "pointer", "pointer_events": "all"}

Size: TypeAlias = tuple[float, float]


class Move(NamedTuple):
    """A legal action, as its control shows it.

    `name` is the label with the cautions' sentences, and `danger` the code of a grave one.
    """

    token: str
    label: str
    name: str
    cautions: tuple[CautionCode, ...] = ()
    danger: CautionCode | None = None

    def control(self, size: Size | None, *children: Child, **hooks: Value) -> Markup:
        codes = " ".join(dict.fromkeys(self.cautions)) or None
        hooks = {"data_token": self.token, "data_caution": codes, **hooks}
        return _control(self.name, size, *children, **hooks)


def move(book: Phrasebook, view: couple.View | koop.View, action: Any, words: str = "") -> Move:
    words, cautions = words or move_label(book, view, action), view.cautions(action)
    if not cautions:
        return Move(token=action.token, label=words, name=words)
    said = book.paragraph([caution._said(book) for caution in cautions])
    return Move(
        token=action.token,
        label=words,
        name=book.say("svg.cautioned", move=words, cautions=said),
        cautions=tuple(caution.code for caution in cautions),
        danger=next((caution.code for caution in cautions if caution.grave), None),
    )


def _control(name: str, size: Size | None, *children: Child, **hooks: Value) -> Markup:
    """Something to tap, of this size. Never scale one: its focus ring would shrink with it."""
    return named(name, size and _room_for_ring(*size), *children, **hooks, **_TAPPED)


def toggle(name: str, size: Size, is_on: bool, *children: Child, **hooks: Value) -> Block:
    """A control that selects, and makes no move."""
    pressed = "true" if is_on else "false"
    return Block(_control(name, size, *children, **hooks, aria_pressed=pressed), size[1])


@lru_cache(maxsize=256)
def _room_for_ring(width: float, height: float) -> Markup:
    across, down = width + 2 * _RING, height + 2 * _RING
    return box(across, down, "none", x=-_RING, y=-_RING, pointer_events="none")


def page(
    name: str, summary: str, content: Block, width: float, paper: str, book: Phrasebook
) -> str:
    """A whole picture. It brings its own paper, so that it reads on a dark page too."""
    margin = 12 if width == NARROW else 20
    across, down = width + 2 * margin, round(content.height + 2 * margin)
    told = title(name), el("desc", as_text(summary))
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


def raised(width: float, height: float) -> Markup:
    """The blank of a card that can be tapped: it has a heavy outline and a shadow."""
    shadow = box(width, height, INK, y=3)
    return joined(shadow, box(width, height, WHITE, stroke=INK, stroke_width=2))


def endangered(width: float, height: float) -> Markup:
    """The blank of a control that dooms the furniture or ends the game."""
    return box(width, height, WHITE, stroke=ALERT, stroke_width=2.5, stroke_dasharray="7 5")


def card(what: Move | str, size: Size, *children: Child, blank: Child = None) -> Block:
    """A move's card, which is raised, or one that only has a name and lies flat."""
    if isinstance(what, str):
        return Block(named(what, blank or box(*size, WHITE, stroke=LINE), *children), size[1])
    return Block(what.control(size, blank or raised(*size), *children), size[1])


@lru_cache(maxsize=256)
def button(book: Phrasebook, offered: Move, width: float) -> Block:
    """A move's button, with a second line for its gravest caution."""
    danger, middle, room = offered.danger, width / 2, width - 12
    discards = CautionCode.DISCARDS_CARDS in offered.cautions
    caution = danger or (CautionCode.DISCARDS_CARDS if discards else None)
    ink, blank, parts = WHITE, box(width, BUTTON, INK), []
    if danger:
        ink, blank, parts = ALERT, endangered(width, BUTTON), [icons.cross(16, BUTTON / 2, 10)]
        middle, room = middle + 12, room - 24
    parts.append(label(offered.label, middle, 15 if caution else 22, 15, room=room, fill=ink))
    if caution:
        parts.append(aside(book.say(f"svg.caution.{caution}"), middle, 32, 12, room=room, fill=ink))
    return card(offered, (width, BUTTON), *parts, blank=blank)
