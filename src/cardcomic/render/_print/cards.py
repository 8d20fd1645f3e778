"""Cards at their printed size."""

from typing import Final, NamedTuple

from cardcomic.render._svg.lettering import label
from cardcomic.render._svg.markup import LINE, MUTED, WHITE, Markup, box, number, picture

UNITS_PER_MM: Final = 4
CARD_WIDTH: Final = 63 * UNITS_PER_MM


class Deck(NamedTuple):
    """Cards of one kind. `name` is the end of a `sheet.deck` key."""

    name: str
    cards: list[Markup]
    per_page: int
    note: str = ""


def to_scale(width: float, height: float, *children: Markup) -> Markup:
    across, down = (f"{number(length / UNITS_PER_MM)}mm" for length in (width, height))
    return picture(width, height, *children, width=across, height=down)


def card(kind: str, id: str, face: Markup, height: float) -> Markup:
    """A face inside a line to cut along, over its kind and, for the proof-reader, its id."""
    return to_scale(
        CARD_WIDTH,
        height,
        box(CARD_WIDTH, height, WHITE, 0, stroke=LINE),
        face,
        label(kind, 12, height - 14, 12, room=110, anchor="start"),
        label(id, CARD_WIDTH - 12, height - 14, 10, room=112, anchor="end", fill=MUTED, bold=False),
    )
