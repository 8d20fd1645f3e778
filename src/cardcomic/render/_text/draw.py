"""Tables as text."""

from cardcomic import couple, koop
from cardcomic._words import Locale
from cardcomic.render._furniture import Furniture
from cardcomic.render._subject import Subject, not_drawable
from cardcomic.render._text import couple_table, koop_table, lines
from cardcomic.render._text.lines import joined


def text(
    view: Subject, *, style: str = "table", selected: int | None = None, locale: Locale = None
) -> str:
    """The table in at most 80 columns, ending with the seat's moves as tokens.

    It is safe to print: control characters in names and on cards are spelled out.

    Args:
        view: A view of either game. A `couple.Comic` gives its strip alone, and a
            `koop.Verdict` its furniture.
        selected: KÖ-ØP: the slot of a card in the hand, to show in its six rotations too.
    """
    match view:
        case couple.View():
            return joined(couple_table.table(view))
        case koop.View():
            return joined(koop_table.table(view, selected))
        case couple.Comic():
            return joined([couple_table.strip(view.panels)])
        case koop.Verdict():
            return joined([koop_table.piece(Furniture.inspected(view))])
    raise not_drawable(view)


def paragraph(text: str, *, lead: str = "") -> str:
    """Anyone's text, such as a name, a label or an error, safe to print and in 80 columns.

    Args:
        text: Its line breaks become spaces, and its control characters are spelled out.
        lead: A few characters of your own to start with. Further lines are indented as far.
    """
    return "\n".join(lines.paragraph(text, lead))
