"""Tables as text."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Literal

from cardcomic import couple, koop
from cardcomic._words import Locale, phrasebook
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted
from cardcomic.hexgrid import Hex, Shape
from cardcomic.render._furniture import Furniture
from cardcomic.render._subject import Subject, not_drawable
from cardcomic.render._text import couple_plain, couple_table, koop_plain, koop_table, lines, plain


def text(
    view: Subject,
    *,
    style: Literal["table", "plain"] = "table",
    selected: int | None = None,
    shape: Shape | Iterable[Hex] | None = None,
    rules: koop.Rules | None = None,
    locale: Locale = None,
) -> str:
    """The table as text, ending with what to do and the seat's moves as tokens.

    It is safe to print: control characters in names and on cards are spelled out.

    Args:
        view: A view of either game. A `couple.Comic` gives its strip alone, a `koop.Verdict` its
            furniture, and a mapping of `Hex` to `Tile` that build with its faults.
        style: `"table"` draws comics and hexes in 80 columns. `"plain"` draws nothing and wraps
            no card, and with the starter packs takes at most 2,000 characters.
        selected: KÖ-ØP: the slot of a card in the hand, to show in its six rotations too.
        shape: For a build: the cells to fill. By default, its own.
        rules: For a build: the house rules to inspect it by.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    if style not in ("table", "plain"):
        raise CardcomicError(f"style is 'table' or 'plain', not {quoted(style)}.")
    book = phrasebook(locale, view.names if isinstance(view, couple.View | koop.View) else ())
    match view, style:
        case couple.View() as seen, "table":
            return lines.joined(couple_table.table(book, seen))
        case couple.View() as seen, _:
            return plain.fitted(book, partial(couple_plain.table, seen))
        case koop.View() as seen, "table":
            return lines.joined(koop_table.table(book, seen, selected))
        case koop.View() as seen, _:
            return plain.fitted(book, partial(koop_plain.table, seen, selected))
        case couple.Comic() as comic, "table":
            return lines.joined([couple_table.strip(book, comic.panels)])
        case couple.Comic() as comic, _:
            return plain.joined([couple_plain.comic(book, comic.panels)])
    if isinstance(view, koop.Verdict):
        furniture = Furniture.inspected(view, book)
    elif isinstance(view, Mapping):
        furniture = Furniture.bare(view, shape, rules, book)
    else:
        raise not_drawable(view)
    if style == "table":
        return lines.joined([koop_table.piece(book, furniture)])
    return plain.joined([koop_plain.piece(book, furniture, {})])


def paragraph(text: str, *, lead: str = "", locale: Locale = None) -> str:
    """Anyone's text, such as a name, a label or an error, safe to print and in 80 columns.

    Args:
        text: Its line breaks become spaces, and its control characters are spelled out.
        lead: A few characters of your own to start with. Further lines are indented as far.
        locale: Checked as everywhere in `render`, but the text is never translated.
    """
    phrasebook(locale)
    return "\n".join(lines.paragraph(text, lead))
