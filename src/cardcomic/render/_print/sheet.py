"""A whole pack as printable pages."""

from collections.abc import Iterator
from os import PathLike
from typing import Final

from cardcomic import couple, koop
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.core import CardcomicError
from cardcomic.render._captions import couple as couple_captions, koop as koop_captions
from cardcomic.render._print import couple_cards, koop_cards
from cardcomic.render._print.cards import Deck
from cardcomic.render._svg.markup import FONT, INK, Markup, as_text, el

# A page is 189 by 260 mm, which fits both A4 and Letter.
_STYLE: Final = f"""
@page {{ margin: 8mm }}
body {{ margin: 0; font: 10pt {FONT}; color: {INK}; background: white }}
section {{ width: 189mm; margin: 0 auto; break-after: page }}
section:last-child {{ break-after: auto }}
h2 {{ margin: 0; font-size: 9pt; line-height: 7mm; overflow: hidden; white-space: nowrap }}
p {{ margin: 0 0 2mm; font-size: 9pt; overflow-wrap: anywhere }}
div {{ display: flex; flex-wrap: wrap; width: 190mm }}
@media screen {{ section {{ margin: 8mm auto }} }}
"""


def sheet(
    pack: couple.Pack | koop.Pack,
    *,
    folder: str | PathLike[str] | None = None,
    locale: Locale = None,
) -> str:
    """Every card of a pack as one HTML document, to proof-read or to print and cut out.

    Args:
        pack: A pack of either game.
        folder: Where the cards' image paths start. Images inside it are embedded, and any that
            cannot be are listed on the first page. Without it, images are relative links.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    book = phrasebook(locale)
    if isinstance(pack, couple.Pack):
        printer = couple_cards.Printer(book, folder)
        game, decks = couple_captions.TITLE, printer.decks(pack)
        front = [printer.definitions(), _left_out(book, printer.left_out)]
    elif isinstance(pack, koop.Pack):
        game, decks, front = koop_captions.TITLE, koop_cards.decks(book, pack), []
    else:
        raise CardcomicError(f"sheet takes a couple.Pack or koop.Pack, not {type(pack).__name__}.")
    name = pack.name or pack.id
    title = book.say("sheet.title", game=game, pack=name) if name else game
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("title", as_text(title)),
        el("style", as_text(_STYLE.strip())),
    )
    pages = [page for deck in decks for page in _pages(book, title, deck)]
    body = el("body", *front, *pages)
    return f"<!DOCTYPE html>\n{el('html', head, body, lang=book.language)}\n"


def _left_out(book: Phrasebook, problems: list[str]) -> Markup | None:
    lines = [el("p", as_text(problem)) for problem in problems]
    return el("section", el("h2", as_text(book.say("sheet.images"))), *lines) if lines else None


def _pages(book: Phrasebook, title: str, deck: Deck) -> Iterator[Markup]:
    name, total = book.say(f"sheet.deck.{deck.name}"), len(deck.cards)
    note = el("p", as_text(deck.note)) if deck.note else None
    for start in range(0, total, deck.per_page):
        cards = deck.cards[start : start + deck.per_page]
        heading = book.say(
            "sheet.heading",
            deck=name,
            first=start + 1,
            last=start + len(cards),
            total=total,
            title=title,
        )
        yield el("section", el("h2", as_text(heading)), note, el("div", *cards))
