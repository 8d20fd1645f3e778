"""A KÖ-ØP table in text."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from cardcomic import koop
from cardcomic._words import ENGLISH
from cardcomic.koop import Language, View
from cardcomic.render import _koop_captions as captions
from cardcomic.render._furniture import Furniture
from cardcomic.render._letters import wrap
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._text import hexes
from cardcomic.render._text.lines import heading, paragraph, side_by_side

_SLOT: Final = 26
_LEGEND: Final = "+ peg, - socket, X2 needs 2 connections. A rotation turns 1/6 anticlockwise."


def table(view: View, selected: int | None) -> Iterator[list[str]]:
    hardship = view.hardship
    yield [
        *heading(captions.TITLE, captions.progress(view), view.names, view.player),
        *paragraph(f"{hardship.name}. {hardship.text or captions.effects(hardship)}", "Hardship: "),
        *[line for entry in captions.history(view) for line in paragraph(entry)],
    ]
    yield _dials(view)
    if view.name:
        yield paragraph(f"{view.name}, {captions.worth(view.pages)}") + piece(Furniture.of(view))
    yield from _offer(view)
    if view.builder is not None:
        yield paragraph(f"{captions.holder(view, view.builder)} hand:") + _hand(view)
        yield from [_turns(card) for card in view.hand if card and card.slot == selected]
        yield [line for hint in captions.hints(view) for line in paragraph(hint)]
    if result := view.result:
        yield [line for part in captions.revealed_needs(view, result) for line in paragraph(part)]
        yield [f"  {part:<10}{meatballs:>4}" for part, meatballs in captions.score(result)]
    yield paragraph(captions.prompt(view)) + _moves(view)


def piece(furniture: Furniture) -> list[str]:
    return hexes.furniture(furniture) + (paragraph(furniture.note) if furniture.note else [])


def _dials(view: View) -> list[str]:
    def row(title: str, values: list[object]) -> str:
        return f"{title:<10}" + "".join([f"{value:>9}" for value in values])

    supply = f"   {ENGLISH.count('keys', view.keys)}, {ENGLISH.count('bags', view.bags)}"
    lines = [row("", list(Language)), row("Dials", list(view.dials.values())) + supply]
    if view.need:
        lines.append(row("Your Need", [count or "-" for count in view.needed.values()]))
    return lines


def _offer(view: View) -> Iterator[list[str]]:
    choices: tuple[koop.Need | koop.Page, ...] = view.choices
    for number, card in enumerate(choices, 1):
        if isinstance(card, koop.Need):
            needed = narration.symbols(ENGLISH, view.hardship.needed(card))
            yield paragraph(needed, f"[{number}] {koop.KeepNeed(view.seat, card.id).token}: ")
        else:
            yield _page(card, f"[{number}] {koop.KeepPage(view.seat, card.id).token}: ")
    if view.kept_page and not view.pages:
        yield _page(view.kept_page, "You kept ")
    if view.phase is koop.Phase.ARRANGE:
        for left, (first, second) in enumerate([view.pages, view.pages[::-1]]):
            title = f"{first.name}{second.name}, {captions.worth(view.pages)}"
            yield [
                *paragraph(f"{title}; {view.names[left]} builds first", f"left {left}: "),
                *hexes.furniture(Furniture(koop.furniture(first, second))),
            ]


def _page(page: koop.Page, lead: str) -> list[str]:
    words = ", ".join(filter(None, [narration.pages(ENGLISH, [page]), captions.effects(page)]))
    return paragraph(words, lead) + hexes.furniture(Furniture.half(page.cells))


def _hand(view: View) -> list[str]:
    slots = []
    for slot, card in enumerate(view.hand):
        lines = [f"card {slot}: played"]
        if card:
            known = captions.knowledge(card) + " (told)" * card.told
            lines = [f"  card {slot}", *hexes.card(card.tile), *wrap(known, _SLOT - 2)]
        slots.append([f"  {line}" for line in lines])
    lines = side_by_side(slots, _SLOT)
    placed = [
        f"{narration.cell(ENGLISH, card.cell)} {captions.knowledge(card)}"
        for card in view.dealt
        if card.cell and (card.back or card.bears or card.ruled_out)
    ]
    return lines + (paragraph("; ".join(placed), "Backs on the table: ") if placed else [])


def _turns(card: koop.DealtCard) -> list[str]:
    turns = [[f"    {k}", *hexes.card(card.tile.rotated(k))] for k in range(6)]
    lines = side_by_side([[f"  {line}" for line in turn] for turn in turns], _SLOT // 2)
    return [f"Card {card.slot} in each rotation:", *lines]


def _moves(view: View) -> list[str]:
    """Every token, with those that differ only in their last word on one line."""
    endings: defaultdict[str, list[str]] = defaultdict(list)
    for move in view.legal_actions():
        start, _, last = move.token.rpartition(" ")
        endings[start or last] += [last] if start else []
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for start, lasts in endings.items():
        # No-break spaces keep each token on one line.
        token = f"{start} {'|'.join(lasts)}".strip().replace(" ", "\xa0")
        groups[" ".join(start.split()[:2])].append(token)
    lines = [
        line.replace("\xa0", " ")
        for tokens in groups.values()
        for line in paragraph(";\xa0 ".join(tokens), "  ")
    ]
    if view.phase is koop.Phase.COMPROMISE and lines and view.cannot_pay:
        lines += paragraph(f"Too low, and would end the game: {', '.join(view.cannot_pay)}.")
    if view.phase is koop.Phase.BUILD and lines:
        lines += ["place SLOT Q,R ROTATION lays that card on that cell; a|b means a or b.", _LEGEND]
    return lines
