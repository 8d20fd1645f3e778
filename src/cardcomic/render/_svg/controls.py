"""What can be tapped: moves, toggles, cards and buttons, with their `data-*` hooks."""

from functools import lru_cache
from typing import Any, Final, NamedTuple, TypeAlias

from cardcomic import couple, koop
from cardcomic._words import Phrasebook
from cardcomic.core import CautionCode
from cardcomic.render._subject import move_label
from cardcomic.render._svg import icons
from cardcomic.render._svg.blocks import Block
from cardcomic.render._svg.colors import ALERT, INK, LINE, WHITE
from cardcomic.render._svg.lettering import aside, label
from cardcomic.render._svg.markup import Child, Markup, Value, box, joined, named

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
