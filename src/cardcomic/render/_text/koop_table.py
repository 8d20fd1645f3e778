"""A KÖ-ØP table in text, with its hexes drawn."""

from collections.abc import Iterator
from typing import Final

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.core._terminal import safe
from cardcomic.koop import Language, View
from cardcomic.koop._internal import effects_words
from cardcomic.render._captions import koop as captions
from cardcomic.render._furniture import Furniture
from cardcomic.render._letters import columns, shortened
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._text import hexes, lines, moves
from cardcomic.render._text.lines import card_paragraph, paragraph, side_by_side

_SLOT: Final = 26
_ROW_TITLE: Final = 15
_DIAL: Final = 11


def table(book: Phrasebook, view: View, selected: int | None) -> Iterator[list[str]]:
    title = lines.title(book, captions.TITLE, captions.progress(book, view), view.player)
    yield [
        *lines.underlined(title),
        *card_paragraph(hardship(book, view.hardship)),
        *[line for entry in captions.history(book, view) for line in paragraph(entry)],
    ]
    yield _dials(book, view)
    if view.name:
        yield paragraph(furniture_title(book, view)) + piece(book, Furniture.of(view, book))
    yield from _offer(book, view)
    if view.builder is not None:
        yield paragraph(lines.heading(book, captions.hand_title(book, view))) + _hand(book, view)
        yield from [_turns(book, card) for card in view.hand if card and card.slot == selected]
        yield [line for hint in captions.hints(book, view) for line in paragraph(hint)]
    if result := view.result:
        needs = captions.revealed_needs(book, view, result)
        yield [line for part in needs for line in card_paragraph(part)]
        yield [_row(part, [meatballs]) for part, meatballs in captions.score(book, result)]
    # At the end, the lines above have given the reason.
    prompt = captions.task(book, view) if view.result else captions.prompt(book, view)
    rows = paragraph(prompt)
    for row in moves.listed(book, view):
        rows += [row] if row.startswith(moves.INDENT) else paragraph(row)
    yield rows


def piece(book: Phrasebook, furniture: Furniture) -> list[str]:
    return hexes.furniture(book, furniture) + (paragraph(furniture.note) if furniture.note else [])


def hardship(book: Phrasebook, card: koop.Hardship) -> str:
    """A card's own words may be in another language, or say nothing of its effects."""
    effects = effects_words(card, book)
    told = book.say("text.koop.hardship", name=card.name, text=card.text).rstrip()
    return book.paragraph([told, effects and book.say("koop.hardship_effects", effects=effects)])


def furniture_title(book: Phrasebook, view: View) -> str:
    if not captions.scores(view):
        return view.name or ""
    worth = captions.worth(book, view.pages)
    return book.say("text.koop.furniture", name=view.name, meatballs=worth)


def offered_need(book: Phrasebook, view: View, need: koop.Need) -> str:
    return narration.symbols(book, view.hardship.needed(need))


def arrangements(book: Phrasebook, view: View) -> Iterator[tuple[str, str, Furniture]]:
    """The two ways to join the pages: each one's token, words and shape."""
    if view.phase is koop.Phase.ARRANGE:
        worth = captions.worth(book, view.pages)
        for left, (first, second) in enumerate([view.pages, view.pages[::-1]]):
            name, player = first.name + second.name, book.name(left)
            words = book.say("text.koop.joined", name=name, meatballs=worth, player=player)
            token = koop.ChooseLeft(view.to_move[0], left).token
            yield token, words, Furniture(koop.furniture(first, second))


def _row(title: str, values: list[object]) -> str:
    row = lines.padded(shortened(safe(title), _ROW_TITLE), _ROW_TITLE)
    for value in values:
        cell = shortened(safe(str(value)), _DIAL - 1)
        row += " " * (_DIAL - columns(cell)) + cell
    return row


def _dials(book: Phrasebook, view: View) -> list[str]:
    rows = [
        _row("", [captions.short_name(book, language) for language in Language]),
        _row(book.say("text.koop.dials"), list(view.dials.values())),
    ]
    if view.need:
        rows.append(_row(book.say("text.koop.need"), [n or "-" for n in view.needed.values()]))
    if view.need and not view.result:
        rows += paragraph(book.say("text.koop.shared_dials"))
    return rows + [row for line in supply(book, view) for row in paragraph(line)]


def supply(book: Phrasebook, view: View) -> Iterator[str]:
    yield book.say("text.koop.supply", keys=view.keys, bags=view.bags)
    if view.meatballs and not view.result:
        yield book.say("text.koop.earned", meatballs=view.meatballs)


def _offer(book: Phrasebook, view: View) -> Iterator[list[str]]:
    choices: tuple[koop.Need | koop.Page, ...] = view.choices
    for number, card in enumerate(choices, 1):
        if isinstance(card, koop.Need):
            token = koop.KeepNeed(view.seat, card.id).token
            yield paragraph(offered_need(book, view, card), f"[{number}] {token}: ")
        else:
            token = koop.KeepPage(view.seat, card.id).token
            words = paragraph(narration.pages(book, [card]), f"[{number}] {token}: ")
            yield words + hexes.furniture(book, Furniture.half(card.cells))
    if (kept := view.kept_page) and not view.pages:
        words = paragraph(book.say("text.koop.kept", page=narration.pages(book, [kept])))
        yield words + hexes.furniture(book, Furniture.half(kept.cells))
    for token, title, shape in arrangements(book, view):
        yield paragraph(title, f"{token}: ") + hexes.furniture(book, shape)


def _hand(book: Phrasebook, view: View) -> list[str]:
    slots, room = [], _SLOT - 2
    for slot, card in enumerate(view.hand):
        if card:
            rows = [
                *[
                    f"  {row}"
                    for row in lines.typed(book.say("text.koop.card", slot=slot), room - 2)
                ],
                *hexes.card(card.tile),
                *lines.typed(captions.knowledge(book, card), room),
            ]
        else:
            rows = lines.typed(book.say("text.koop.card.played", slot=slot), room)
        slots.append([f"  {row}" for row in rows])
    placed = [
        f"{narration.cell(book, card.cell)} {captions.knowledge(book, card)}"
        for card in view.dealt
        if card.cell and (card.back or card.bears or card.ruled_out)
    ]
    rows = side_by_side(slots, _SLOT) + paragraph(book.say("text.koop.legend"))
    if placed:
        rows += paragraph(lines.entry(book, book.say("text.koop.backs"), book.clauses(placed)))
    return rows


def _turns(book: Phrasebook, card: koop.DealtCard) -> list[str]:
    turns = [[f"    {k}", *hexes.card(card.tile.rotated(k))] for k in range(6)]
    rows = side_by_side([[f"  {row}" for row in turn] for turn in turns], _SLOT // 2)
    return paragraph(book.say("text.koop.rotations", slot=card.slot)) + rows
