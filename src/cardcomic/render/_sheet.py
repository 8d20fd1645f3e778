"""A whole pack as printable pages."""

from collections.abc import Iterator
from os import PathLike
from typing import Final, NamedTuple

from cardcomic import couple, koop
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.core import CardcomicError
from cardcomic.hexgrid import KEY
from cardcomic.koop import HexCard, Language
from cardcomic.koop._internal import BAGS, KEYS, most
from cardcomic.render import _couple_words, _koop_words
from cardcomic.render._images import Folder
from cardcomic.render._svg import comic, hexes as art, icons, koop_cards as faces
from cardcomic.render._svg.blocks import Block, stack
from cardcomic.render._svg.colors import INK, LINE, MUTED, WHITE
from cardcomic.render._svg.lettering import aside, label, paragraph
from cardcomic.render._svg.markup import FONT, Markup, at, box, el, joined, named, picture, tagged

_UNITS_PER_MM: Final = 4
_CARD_WIDTH: Final = 63 * _UNITS_PER_MM
_HEIGHT: Final = 84 * _UNITS_PER_MM
_PANEL: Final = _CARD_WIDTH - 24, _HEIGHT - 40
_INNER: Final = _CARD_WIDTH - 28
_FACE: Final = _CARD_WIDTH - 46
_HEX_SCALE: Final = 2.1
_HEX_WIDTH: Final = 83.14 * _HEX_SCALE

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


class _Deck(NamedTuple):
    """Cards of one kind. `name` is the end of a `sheet.deck` key."""

    name: str
    cards: list[Markup]
    per_page: int
    note: str = ""


def _to_scale(width: float, height: float, *children: Markup) -> Markup:
    across, down = (f"{length / _UNITS_PER_MM:g}mm" for length in (width, height))
    return picture(width, height, *children, width=across, height=down)


def _printed(kind: str, id: str, face: Markup, height: float) -> Markup:
    """A face inside a line to cut along, over its kind and, for the proof-reader, its id."""
    cut, foot = box(_CARD_WIDTH, height, WHITE, 0, stroke=LINE), height - 14
    left = label(kind, 12, foot, 12, room=110, anchor="start")
    right = aside(id, _CARD_WIDTH - 12, foot, 10, room=112, anchor="end")
    return _to_scale(_CARD_WIDTH, height, cut, face, left, right)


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
            cannot be are listed on the first page. That needs the extra `png`. Without a folder,
            images are relative links.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    book = phrasebook(locale)
    if isinstance(pack, couple.Pack):
        game, (decks, front) = _couple_words.TITLE, _comic_decks(book, pack, folder)
    elif isinstance(pack, koop.Pack):
        game, decks, front = _koop_words.TITLE, _koop_decks(book, pack), []
    else:
        raise CardcomicError(f"sheet takes a couple.Pack or koop.Pack, not {type(pack).__name__}.")
    name = pack.name or pack.id
    title = book.say("sheet.title", game=game, pack=name) if name else game
    style = tagged("style", _STYLE.strip())
    head = el("head", el("meta", charset="utf-8"), tagged("title", title), style)
    body = el("body", *front, *[page for deck in decks for page in _pages(book, title, deck)])
    return f"<!DOCTYPE html>\n{el('html', head, body, lang=book.language)}\n"


def _pages(book: Phrasebook, title: str, deck: _Deck) -> Iterator[Markup]:
    name, total = book.say(f"sheet.deck.{deck.name}"), len(deck.cards)
    note = tagged("p", deck.note) if deck.note else None
    for start in range(0, total, deck.per_page):
        cards = deck.cards[start : start + deck.per_page]
        numbers = {"first": start + 1, "last": start + len(cards), "total": total}
        heading = book.say("sheet.heading", deck=name, title=title, **numbers)
        yield el("section", tagged("h2", heading), note, el("div", *cards))


def _comic_decks(
    book: Phrasebook, pack: couple.Pack, folder: str | PathLike[str] | None
) -> tuple[list[_Deck], list[Markup]]:
    """The decks, and what goes first: one copy of each room and image, and the images left out."""
    images = None if folder is None else Folder(folder)
    (width, height), decks = _PANEL, []
    ids: dict[Markup, str] = {}
    for index, name in enumerate(("questions", "responses", "compromises")):
        kind, cards = _couple_words.panels(book)[index], []
        for one in getattr(pack, name):
            face = comic.face_of(book, one, images.url if images else comic.relative_url)
            background, lettering = comic.panel(face, index, width, height, height, floor=0)
            use = el("use", href="#" + ids.setdefault(background, f"drawing-{len(ids)}"))
            drawn = named(book.say("svg.panel", kind=kind, words=face.name), use, lettering)
            cards.append(_printed(kind, one.id, at(12, 12, drawn), _HEIGHT))
        decks.append(_Deck(name, cards, 9))
    shared = el("defs", *[el("g", drawing, id=id) for drawing, id in ids.items()])
    front = [picture(1, 1, shared, width=0, height=0, display="block", aria_hidden="true")]
    if images and images.left_out:
        lines = [tagged("p", book.say(key, **values)) for key, values in images.left_out]
        front.append(el("section", tagged("h2", book.say("sheet.images")), *lines))
    return decks, front


def _koop_decks(book: Phrasebook, pack: koop.Pack) -> list[_Deck]:
    def square(kind: str, id: str, face: Block) -> Markup:
        return _printed(book.say(f"sheet.kind.{kind}"), id, at(14, 14, face.node), _CARD_WIDTH)

    apart, fold, supply = pack.pairing == "shuffled", book.say("sheet.fold"), most(pack)
    hexes = [_hex(book, one, apart) for one in pack.hexes]
    size = _INNER, _FACE
    pages = [square("page", p.id, faces.manual_page(book, p, *size, floor=0)) for p in pack.pages]
    needs = [
        square("need", one.id, faces.need(book, one.symbols, one.line, *size, floor=0))
        for one in pack.needs
    ]
    hardships = [
        square("hardship", one.id, faces.hardship(book, one, *size, floor=0))
        for one in pack.hardships
    ]
    bags = [square("bag", "", _bag(book, pack.baggage))] * supply.bags
    dials = [_dial(book, language) for language in Language]
    spare_keys = book.paragraph([fold, book.say("sheet.spares", count=KEYS)])
    return [
        _Deck("hexes", hexes, 8, book.say("sheet.shuffle") if apart else fold),
        _Deck("pages", pages, 12),
        _Deck("needs", needs, 12),
        _Deck("hardships", hardships, 12),
        _Deck("keys", [_key(book)] * supply.keys, 8, spare_keys),
        _Deck("bags", bags, 9, book.say("sheet.spares", count=BAGS)),
        _Deck("dials", dials, 5, book.say("sheet.dials")),
    ]


def _pair(name: str, front: Markup, back: Markup, apart: bool = False) -> Markup:
    reach = _HEX_WIDTH / 2 + 4 * apart
    blank = art.outline(WHITE, width=0.5)
    left = at(189 - reach, 112, front, scale=_HEX_SCALE)
    right = at(189 + reach, 112, blank, back, scale=_HEX_SCALE)
    return _to_scale(378, 224, named(name, left, right))


def _hex(book: Phrasebook, one: HexCard, apart: bool) -> Markup:
    front = joined(art.printed(one.front), art.middle(book, one.front, 0))
    words = _koop_words.back(book, one.back)
    caption = paragraph(words, 66, 6.5, height=18, floor=0, centered=True)
    back = joined(icons.languages(one.back, 0, -6, 17, 72), at(-33, 15, caption.node))
    return _pair(book.clauses([_koop_words.front(book, one.front), words]), front, back, apart)


def _key(book: Phrasebook) -> Markup:
    name = book.say("svg.key.name")
    front = joined(art.printed(KEY), icons.key(0, -10, 18), label(name, 0, 18, 8, room=78))
    rule = paragraph(book.say("sheet.compromise"), 70, 6.5, height=33, floor=0, centered=True)
    heading = label(book.say("sheet.kind.compromise"), 0, -16, 10, room=76)
    return _pair(name, front, joined(heading, at(-35, -7, rule.node)))


def _bag(book: Phrasebook, baggage: int) -> Block:
    rule = book.say("sheet.bag", meatballs=book.count("meatballs", baggage))
    words = paragraph(rule, _INNER, 15, height=_FACE - 126, floor=0, centered=True)
    return stack([Block(icons.bag(_INNER / 2, 60, 52), 120), words], 6)


def _dial(book: Phrasebook, language: Language) -> Markup:
    name = _koop_words.language_name(book, language)
    words = paragraph(name, 116, 12, height=45, floor=0, centered=True, bold=True)
    parts = [icons.language(language, 62, 62, 34), at(4, 106, words.node)]
    for value in range(20):
        row, column = divmod(value, 10)
        square = box(60, 60, WHITE, 8, stroke=LINE), label(str(value), 30, 30, 20, fill=MUTED)
        parts.append(at(126 + 63 * column, 12 + 63 * row, *square))
    return _to_scale(756, 156, *parts)
