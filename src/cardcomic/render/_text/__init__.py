"""Tables as text: one list of sections for each game, and two layouts for them."""

from collections.abc import Callable, Iterable
from typing import Final, Literal

from attrs import evolve

from cardcomic import couple, koop
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe
from cardcomic.hexgrid import Hex, Shape
from cardcomic.render._letters import shortened_apart, utf16_length
from cardcomic.render._subject import Subject, as_furniture
from cardcomic.render._text import sections
from cardcomic.render._text.layouts import Brevity, Drawn, Layout, Plain, wrapped

# The longest message that Discord takes.
_LIMIT: Final = 2000
_SHORT_NAME: Final = 16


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

    def laid_out(layout: Layout) -> str:
        match view:
            case couple.View():
                return _joined(sections.couple_table(layout, view))
            case koop.View():
                return _joined(sections.koop_table(layout, view, selected))
            case couple.Comic():
                return _joined([layout.comic(view.panels)])
        return _joined([layout.furniture(as_furniture(book, view, shape, rules))])

    if style == "table":
        return laid_out(Drawn(book))
    return _fitted(book, laid_out) if book.names else laid_out(Plain(book))


def paragraph(text: str, *, lead: str = "", locale: Locale = None) -> str:
    """Anyone's text, such as a name, a label or an error, safe to print and in 80 columns.

    Args:
        text: Its line breaks become spaces, and its control characters are spelled out.
        lead: A few characters of your own to start with. Further lines are indented as far.
        locale: Checked as everywhere in `render`, but the text is never translated.
    """
    phrasebook(locale)
    return "\n".join(wrapped([text], lead))


def _fitted(book: Phrasebook, laid_out: Callable[[Layout], str]) -> str:
    """The fullest table that fits the limit or, if a pack's cards are too long for any, all."""
    short_names = shortened_apart(list(map(safe, book.names)), _SHORT_NAME, len, namesakes=True)
    short = evolve(book, names=tuple(short_names))
    for brevity in Brevity:
        table = laid_out(Plain(short if brevity >= Brevity.SHORT_NAMES else book, brevity))
        if utf16_length(table) <= _LIMIT:
            return table
    return laid_out(Plain(book))


def _joined(parts: Iterable[list[str]]) -> str:
    """The sections that are not empty, a blank line apart."""
    return "\n\n".join("\n".join(safe(row).rstrip() for row in rows) for rows in parts if rows)
