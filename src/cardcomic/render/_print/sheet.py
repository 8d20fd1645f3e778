"""A whole pack as printable pages."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Final
from xml.etree.ElementTree import Element, tostring

from cardcomic import couple, koop
from cardcomic.core import CardcomicError
from cardcomic.render import _couple_captions, _koop_captions
from cardcomic.render._print import couple_cards, koop_cards
from cardcomic.render._print.cards import Deck
from cardcomic.render._svg.tree import FONT, INK, el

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


def sheet(pack: couple.Pack | koop.Pack, *, folder: str | PathLike[str] | None = None) -> str:
    """Every card of a pack as one HTML document, to proof-read or to print and cut out.

    Args:
        pack: A pack of either game.
        folder: Where the cards' image paths start. Images inside it are embedded, and any that
            cannot be are listed on the first page. Without it, images are relative links.
    """
    if isinstance(pack, couple.Pack):
        printer = couple_cards.Printer(None if folder is None else Path(folder))
        game, decks = _couple_captions.TITLE, printer.decks(pack)
        front = [printer.definitions(), *_unread(printer.unread)]
    elif isinstance(pack, koop.Pack):
        game, decks, front = _koop_captions.TITLE, koop_cards.decks(pack), []
    else:
        raise CardcomicError(f"sheet takes a couple.Pack or koop.Pack, not {type(pack).__name__}.")
    name = " · ".join(filter(None, [game, pack.name or pack.id]))
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("title", text=name),
        el("style", text=_STYLE.strip()),
    )
    body = el("body", *front)
    body.extend([page for deck in decks for page in _pages(name, deck)])
    return f"<!DOCTYPE html>\n{tostring(el('html', head, body), 'unicode', method='html')}\n"


def _unread(problems: list[str]) -> Iterator[Element]:
    if problems:
        lines = [el("p", text=problem) for problem in problems]
        yield el("section", el("h2", text="Images that are left out"), *lines)


def _pages(name: str, deck: Deck) -> Iterator[Element]:
    total = len(deck.cards)
    for start in range(0, total, deck.per_page):
        cards = deck.cards[start : start + deck.per_page]
        heading = el("h2", text=f"{deck.name} {start + 1}–{start + len(cards)} of {total} · {name}")
        note = el("p", text=deck.note) if deck.note else None
        yield el("section", heading, note, el("div", *cards))
