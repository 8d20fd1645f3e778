"""Tables as text."""

from cardcomic import couple, koop
from cardcomic.render import _text_couple, _text_koop
from cardcomic.render._furniture import Furniture
from cardcomic.render._subject import Subject, not_drawable
from cardcomic.render._text_lines import joined


def text(view: Subject) -> str:
    """The table in at most 80 columns, ending with the seat's moves as tokens.

    It is safe to print: control characters in names and on cards are spelled out.

    Args:
        view: A view of either game. A `couple.Comic` gives its strip alone, and a
            `koop.Verdict` its furniture.
    """
    match view:
        case couple.View():
            return joined(_text_couple.table(view))
        case koop.View():
            return joined(_text_koop.table(view))
        case couple.Comic():
            return joined([_text_couple.strip(view.panels)])
        case koop.Verdict():
            return joined([_text_koop.piece(Furniture.inspected(view))])
    raise not_drawable(view)
