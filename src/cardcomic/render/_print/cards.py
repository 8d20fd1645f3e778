"""Cards at their printed size."""

from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from cardcomic.render._svg.lettering import label
from cardcomic.render._svg.tree import LINE, MUTED, WHITE, box, number, picture

UNITS_PER_MM: Final = 4
CARD_WIDTH: Final = 63 * UNITS_PER_MM


class Deck(NamedTuple):
    name: str
    cards: list[Element]
    per_page: int
    note: str = ""


def to_scale(width: float, height: float, *children: Element) -> Element:
    across, down = (f"{number(length / UNITS_PER_MM)}mm" for length in (width, height))
    return picture(width, height, *children, width=across, height=down)


def card(kind: str, id: str, face: Element, height: float) -> Element:
    """A face inside a line to cut along, over its kind and, for the proof-reader, its id."""
    return to_scale(
        CARD_WIDTH,
        height,
        box(CARD_WIDTH, height, WHITE, 0, stroke=LINE),
        face,
        label(kind, 12, height - 14, 12, anchor="start"),
        label(id, CARD_WIDTH - 12, height - 14, 10, room=140, anchor="end", fill=MUTED, bold=False),
    )
