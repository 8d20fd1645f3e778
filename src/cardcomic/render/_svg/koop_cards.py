"""The faces of Needs, Manual Pages and Hardships, for the table and for print.

On the table a face grows to keep its words legible. On paper it cannot: pass `floor=0`.
"""

from functools import lru_cache

from cardcomic._words import Phrasebook
from cardcomic.hexgrid import Hex
from cardcomic.koop import Hardship, Page, Tally
from cardcomic.koop._internal import effects_words
from cardcomic.render._furniture import Furniture
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._svg import art_icons as icons
from cardcomic.render._svg.furniture import plan
from cardcomic.render._svg.layout import Block, grid, share, stack
from cardcomic.render._svg.lettering import LEGIBLE, label, paragraph
from cardcomic.render._svg.markup import MUTED, at, joined


def need(
    book: Phrasebook, symbols: Tally, line: str, width: float, height: float, floor: float = LEGIBLE
) -> Block:
    wanted = [(language, count) for language, count in symbols.items() if count]
    pitch = 30 if floor else min(32, 0.62 * height / max(len(wanted), 1))
    rows = []
    for language, count in wanted:
        words = paragraph(
            book.say("koop.symbols", count=count, language=narration.language_name(book, language)),
            width - 31,
            13 if floor else 15,
            height=pitch,
            floor=floor,
            bold=True,
        )
        icon = icons.language(language, 13, pitch / 2, 0.42 * pitch)
        tall = max(pitch, words.height)
        rows.append(Block(joined(icon, at(31, (tall - words.height) / 2, words.node)), tall))
    top = stack(rows, 0)
    quoted = book.say("quoted", text=line) if line else ""
    room = height - top.height - 6
    aloud = paragraph(quoted, width, 13, height=room, floor=floor, centered=True, fill=MUTED)
    height = max(height, top.height + 6 + aloud.height)
    return Block(joined(top.node, at(0, height - aloud.height, aloud.node)), height)


@lru_cache(maxsize=256)
def named_worth(name: str, meatballs: int | None, width: float, floor: float = LEGIBLE) -> Block:
    """A name, with its Meatballs at the other end of the line."""
    words = paragraph(name, width - 44, 17, height=22, floor=floor, bold=True)
    height = max(22, words.height)
    node = at(0, (height - words.height) / 2, words.node)
    if meatballs is not None:
        worth = label(str(meatballs), width - 22, 11, 16, anchor="end")
        node = joined(node, worth, icons.meatball(width - 9, 11, 9))
    return Block(node, height)


@lru_cache(maxsize=128)
def manual_page(book: Phrasebook, page: Page, width: float, height: float) -> Block:
    heading = named_worth(page.name, page.meatballs, width)
    effects = effects_words(page, book)
    rule = paragraph(effects, width, 13, height=height / 4, centered=True, bold=True)
    room = height - heading.height - 4 - (rule.height + 4 if rule.height else 0)
    shape = plan(book, Furniture.half(page.cells).shape, width, max(room, 44))
    return stack([heading, shape, rule], 4)


def printed_page(book: Phrasebook, page: Page, width: float, height: float) -> Block:
    """A Manual Page as it lies on the left, and on the right."""
    heading = named_worth(page.name, page.meatballs, width, 0)
    effects = effects_words(page, book)
    rule = paragraph(effects, width, 13, height=height / 4, floor=0, centered=True, bold=True)
    room, half = height - heading.height - rule.height - 28, share(width, 2)

    def side(key: str, cells: tuple[Hex, ...]) -> Block:
        words = label(book.say(key), half / 2, 7, 11, room=half, fill=MUTED, bold=False)
        return stack([plan(book, Furniture.half(cells).shape, half, room), Block(words, 14)], 2)

    sides = [side("sheet.on_the_left", page.cells), side("sheet.on_the_right", page.on_right)]
    return stack([heading, grid(sides, width, 2), rule], 6)


def hardship(
    book: Phrasebook,
    card: Hardship,
    width: float,
    size: float,
    height: float,
    floor: float = LEGIBLE,
) -> Block:
    """The name, the card's own words, and its effects, which are what the game plays by."""
    effects = effects_words(card, book)
    parts = [
        paragraph(card.name, width, size + 3, height=0.22 * height, floor=floor, bold=True),
        paragraph(card.text, width, size, height=0.5 * height - 8, floor=floor),
        paragraph(effects, width, 13, height=0.28 * height, floor=floor, bold=True),
    ]
    return stack(parts, 4)
