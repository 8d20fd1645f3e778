"""KÖ-ØP's cards for print."""

from typing import Final
from xml.etree.ElementTree import Element

from cardcomic._words import ENGLISH
from cardcomic.hexgrid import KEY
from cardcomic.koop import (
    BAGS,
    KEYS,
    ROUNDS,
    SEATS,
    EffectKind,
    Hardship,
    HexCard,
    Language,
    Pack,
    Page,
)
from cardcomic.render import _koop_captions as captions
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._print.cards import CARD_WIDTH, Deck, card, to_scale
from cardcomic.render._svg import art_hexes as art, art_icons as icons, koop_cards as faces
from cardcomic.render._svg.lettering import label, paragraph
from cardcomic.render._svg.tree import LINE, MUTED, WHITE, Block, at, box, el, named, stack

_INNER: Final = CARD_WIDTH - 28
_FACE: Final = CARD_WIDTH - 46
_HEX_SCALE: Final = 2.1
_HEX_WIDTH: Final = 83.14 * _HEX_SCALE
_FOLD: Final = "Cut out each pair in one piece, fold it where the two touch, and glue it."
_PAIRING: Final = {
    "fixed": _FOLD,
    "shuffled": (
        "In this pack any back can go with any front. Cut them apart, and before each round "
        "shuffle the backs and clip one under each front, unseen. Gluing them works too, but then "
        "a good memory can tell a back from its front."
    ),
}


def decks(pack: Pack) -> list[Deck]:
    hexes = [_hex(one, apart=pack.pairing == "shuffled") for one in pack.hexes]
    pages = [
        _card("Manual Page", one.id, faces.manual_page(one, _INNER, _FACE, both_sides=True))
        for one in pack.pages
    ]
    needs = [
        _card("Need", one.id, faces.need(one.symbols, one.line, _INNER, _FACE))
        for one in pack.needs
    ]
    keys = [_key() for _ in range(KEYS + _most_gained(pack, EffectKind.KEYS))]
    bags = [_bag(pack.baggage) for _ in range(BAGS + _most_gained(pack, EffectKind.BAGS))]
    spare = "Start with {}; effects may bring in any others."
    return [
        Deck("Hex cards", hexes, 8, _PAIRING[pack.pairing]),
        Deck("Manual Pages", pages, 12),
        Deck("Needs", needs, 12),
        Deck("Hardships", [_hardship(one) for one in pack.hardships], 12),
        Deck("Keys", keys, 8, f"{_FOLD} {spare.format(KEYS)}"),
        Deck("Bags", bags, 9, spare.format(BAGS)),
        Deck("Dials", [_dial(language) for language in Language], 5, "Keep count with a coin."),
    ]


def _most_gained(pack: Pack, kind: EffectKind) -> int:
    """How many more Keys or Bags than usual one game could call for."""

    def gains(cards: tuple[Page, ...] | tuple[Hardship, ...], played: int) -> int:
        each = [sum([max(e.amount, 0) for e in one.effects if e.kind is kind]) for one in cards]
        return sum(sorted(each)[-played:])

    return gains(pack.hardships, 1) + gains(pack.pages, ROUNDS * len(SEATS))


def _card(kind: str, id: str, face: Block) -> Element:
    return card(kind, id, at(14, 14, face.node), CARD_WIDTH)


def _hardship(one: Hardship) -> Element:
    # The effects are what the game plays by, so the proof-reader must see them beside the words.
    rule = paragraph(captions.effects(one) if one.text else "", _INNER, 13, height=56, bold=True)
    return _card("Hardship", one.id, stack([faces.hardship(one, _INNER, 16, _FACE - 68), rule]))


def _pair(name: str, front: Element, back: Element, apart: bool = False) -> Element:
    reach = _HEX_WIDTH / 2 + 4 * apart
    blank = art.outline(WHITE, width=0.5)
    sides = (
        at(189 - reach, 112, front, scale=_HEX_SCALE),
        at(189 + reach, 112, blank, back, scale=_HEX_SCALE),
    )
    return to_scale(378, 224, named(name, *sides))


def _hex(one: HexCard, apart: bool) -> Element:
    front = el("g", art.printed(one.front), label(f"X{one.front.connections}", 0, 0, 20))
    words = narration.back(ENGLISH, one.back)
    caption = paragraph(words, 66, 6.5, height=18, centered=True)
    back = el("g", icons.languages(one.back, 0, -6, 17, 72), at(-33, 15, caption.node))
    return _pair(f"{art.described(one.front)}; {words}", front, back, apart)


def _key() -> Element:
    front = el("g", art.printed(KEY), icons.key(0, -10, 18), label("All-In-One Key", 0, 18, 8))
    rule = "Each of you secretly picks a dial. Both picks go down; the same dial only once."
    words = paragraph(rule, 70, 6.5, centered=True)
    return _pair("Key", front, el("g", label("Compromise", 0, -16, 10), at(-35, -7, words.node)))


def _bag(baggage: int) -> Element:
    worth = ENGLISH.count("meatballs", baggage)
    rule = f"Raise any dial by 1, then keep this card as Personal Baggage, worth {worth}."
    picture = Block(icons.bag(_INNER / 2, 60, 52), 120)
    return _card("Bag", "", stack([picture, paragraph(rule, _INNER, 15, centered=True)]))


def _dial(language: Language) -> Element:
    parts = [icons.language(language, 62, 62, 34), label(language.full_name, 62, 116, 12, room=120)]
    for value in range(20):
        row, column = divmod(value, 10)
        square = box(60, 60, WHITE, 8, stroke=LINE), label(str(value), 30, 30, 20, fill=MUTED)
        parts.append(at(126 + 63 * column, 12 + 63 * row, *square))
    return to_scale(756, 156, *parts)
