"""KÖ-ØP's cards for print."""

from typing import Final

from cardcomic._words import Phrasebook
from cardcomic.hexgrid import KEY
from cardcomic.koop import HexCard, Language, Pack
from cardcomic.koop._internal import BAGS, KEYS, most
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._print.cards import CARD_WIDTH, Deck, card, to_scale
from cardcomic.render._svg import art_hexes as art, art_icons as icons, koop_cards as faces
from cardcomic.render._svg.layout import Block, stack
from cardcomic.render._svg.lettering import label, paragraph
from cardcomic.render._svg.markup import LINE, MUTED, WHITE, Markup, at, box, joined, named

_INNER: Final = CARD_WIDTH - 28
_FACE: Final = CARD_WIDTH - 46
_HEX_SCALE: Final = 2.1
_HEX_WIDTH: Final = 83.14 * _HEX_SCALE


def decks(book: Phrasebook, pack: Pack) -> list[Deck]:
    def square(kind: str, id: str, face: Block) -> Markup:
        return card(book.say(f"sheet.kind.{kind}"), id, at(14, 14, face.node), CARD_WIDTH)

    apart, fold, supply = pack.pairing == "shuffled", book.say("sheet.fold"), most(pack)
    hexes = [_hex(book, one, apart) for one in pack.hexes]
    pages = [
        square("page", one.id, faces.printed_page(book, one, _INNER, _FACE)) for one in pack.pages
    ]
    needs = [
        square("need", one.id, faces.need(book, one.symbols, one.line, _INNER, _FACE, floor=0))
        for one in pack.needs
    ]
    hardships = [
        square("hardship", one.id, faces.hardship(book, one, _INNER, 16, _FACE, floor=0))
        for one in pack.hardships
    ]
    bags = [square("bag", "", _bag(book, pack.baggage))] * supply.bags
    spare_keys = book.paragraph([fold, book.say("sheet.spares", count=KEYS)])
    return [
        Deck("hexes", hexes, 8, book.say("sheet.shuffle") if apart else fold),
        Deck("pages", pages, 12),
        Deck("needs", needs, 12),
        Deck("hardships", hardships, 12),
        Deck("keys", [_key(book)] * supply.keys, 8, spare_keys),
        Deck("bags", bags, 9, book.say("sheet.spares", count=BAGS)),
        Deck("dials", [_dial(book, language) for language in Language], 5, book.say("sheet.dials")),
    ]


def _pair(name: str, front: Markup, back: Markup, apart: bool = False) -> Markup:
    reach = _HEX_WIDTH / 2 + 4 * apart
    blank = art.outline(WHITE, width=0.5)
    sides = (
        at(189 - reach, 112, front, scale=_HEX_SCALE),
        at(189 + reach, 112, blank, back, scale=_HEX_SCALE),
    )
    return to_scale(378, 224, named(name, *sides))


def _hex(book: Phrasebook, one: HexCard, apart: bool) -> Markup:
    front = joined(art.printed(one.front), art.middle(book, one.front, 0))
    words = narration.back(book, one.back)
    caption = paragraph(words, 66, 6.5, height=18, floor=0, centered=True)
    back = joined(icons.languages(one.back, 0, -6, 17, 72), at(-33, 15, caption.node))
    return _pair(book.clauses([art.described(book, one.front), words]), front, back, apart)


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
    name = narration.language_name(book, language)
    words = paragraph(name, 116, 12, height=45, floor=0, centered=True, bold=True)
    parts = [icons.language(language, 62, 62, 34), at(4, 106, words.node)]
    for value in range(20):
        row, column = divmod(value, 10)
        square = box(60, 60, WHITE, 8, stroke=LINE), label(str(value), 30, 30, 20, fill=MUTED)
        parts.append(at(126 + 63 * column, 12 + 63 * row, *square))
    return to_scale(756, 156, *parts)
