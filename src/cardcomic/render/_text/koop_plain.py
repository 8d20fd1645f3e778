"""A KÖ-ØP table in words alone."""

import re
from collections.abc import Iterator
from typing import Final

from attrs import evolve

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.hexgrid import Hex, Tile
from cardcomic.hexgrid._internal import ANY, PEG, SOCKET, WHITE, opposite
from cardcomic.render._captions import koop as captions
from cardcomic.render._furniture import Furniture
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._text import koop_table, lines, moves
from cardcomic.render._text.plain import Brevity, Sections, typed

_FEW_FAULTS: Final = 2
_BORDERS: Final = {PEG: "peg", SOCKET: "socket", WHITE: "white", ANY: "key"}


def table(view: koop.View, selected: int | None, book: Phrasebook, brevity: Brevity) -> Sections:
    past = brevity < Brevity.NO_PAST
    hardship = view.hardship if past else evolve(view.hardship, text="")
    yield [
        lines.title(book, captions.TITLE, captions.progress(book, view), view.player),
        *typed(koop_table.hardship(book, hardship)),
        *(captions.history(book, view) if past or view.builder is None else ()),
    ]
    yield list(_dials(book, view))
    if view.name:
        backs = {
            card.cell: captions.knowledge(book, card)
            for card in view.dealt
            if card.cell and (card.back or card.bears or card.ruled_out)
        }
        # Once it is inspected, no move depends on a border.
        borders = brevity < (Brevity.NO_PAST if view.builder is None else Brevity.ESSENTIALS)
        furniture = Furniture.of(view, book)
        if not past and len(furniture.faults) > _FEW_FAULTS:
            some = narration.faults(book, furniture.faults[:_FEW_FAULTS])
            note = book.count("text.koop.many_faults", len(furniture.faults), faults=some)
            furniture = evolve(furniture, note=note)
        if brevity < Brevity.CELLS_ONLY:
            built = piece(book, furniture, backs, borders=borders)
        else:
            built = list(_outline(book, furniture))
        yield [koop_table.furniture_title(book, view), *built]
    yield list(_offer(book, view))
    if view.builder is not None:
        hints = [hint for hint in view.hints if past or hint.step == view.step]
        hand = _hand(book, view, selected if brevity < Brevity.CELLS_ONLY else None)
        yield [*hand, *[captions.hint(book, hint) for hint in hints]]
    if result := view.result:
        needs = captions.revealed_needs(book, view, result)
        yield [line for part in needs for line in typed(part)]
        yield [lines.entry(book, part, str(n)) for part, n in captions.score(book, result)]
    yield [
        captions.task(book, view) if view.result else captions.prompt(book, view),
        *moves.listed(
            book,
            view,
            joined=brevity >= Brevity.JOINED_MOVES,
            doomed_places=brevity < Brevity.NO_PAST,
        ),
    ]


def piece(
    book: Phrasebook, furniture: Furniture, backs: dict[Hex, str], *, borders: bool = True
) -> list[str]:
    """What is built and what is still open. `backs` has what is known of each card's back."""
    rows = [lines.heading(book, book.say("text.koop.built"))] if furniture.build else []
    for cell, tile in sorted(furniture.build.items()):
        turned = furniture.backs.get(cell)
        back = narration.back(book, turned) if turned else backs.get(cell, "")
        words = book.clauses(filter(None, [_front(book, tile, borders=borders), back]))
        rows.append(lines.entry(book, _cell(cell), words))
    if empty := [cell for cell in furniture.shape if cell not in furniture.build]:
        rows.append(lines.heading(book, book.say("text.koop.open")))
        rows += [_open_cell(book, furniture, cell) for cell in empty]
    return rows + _note(furniture)


def _outline(book: Phrasebook, furniture: Furniture) -> Iterator[str]:
    empty = [cell for cell in furniture.shape if cell not in furniture.build]
    for key, cells in ("text.koop.built", sorted(furniture.build)), ("text.koop.open", empty):
        if cells:
            yield lines.entry(book, book.say(key), " ".join(map(_cell, cells)))
    yield from _note(furniture)


def _note(furniture: Furniture) -> list[str]:
    """A line for each fault."""
    return re.split("(?<=;) ", furniture.note) if furniture.note else []


def _cell(cell: Hex) -> str:
    """As a token writes it."""
    return f"{cell.q},{cell.r}"


def _direction(book: Phrasebook, direction: int) -> str:
    return book.say(f"text.koop.direction.{direction}")


def _front(book: Phrasebook, tile: Tile, *, borders: bool = True) -> str:
    if tile.is_key:
        return book.say("text.koop.key")
    number, parts = f"X{tile.connections}", []
    for kind, noun in (PEG, "text.koop.pegs"), (SOCKET, "text.koop.sockets"):
        if ways := [_direction(book, way) for way in range(6) if tile.borders[way] == kind]:
            parts.append(book.count(noun, len(ways), directions=book.listed(ways)))
    parts = parts or [book.say("text.koop.all_white")]
    return book.clauses([number, *parts]) if borders else number


def _open_cell(book: Phrasebook, furniture: Furniture, cell: Hex) -> str:
    facing = [
        book.say(
            f"text.koop.beside.{_BORDERS[tile.borders[opposite(way)]]}",
            direction=_direction(book, way),
        )
        for way, neighbor in enumerate(cell.neighbors())
        if (tile := furniture.build.get(neighbor))
    ]
    if not facing:
        return _cell(cell)
    return lines.entry(book, _cell(cell), book.say("text.koop.beside", borders=book.listed(facing)))


def _dials(book: Phrasebook, view: koop.View) -> Iterator[str]:
    dials = [
        book.say("text.koop.dial", language=narration.language_name(book, language), value=value)
        for language, value in view.dials.items()
    ]
    yield lines.entry(book, book.say("text.koop.dials"), book.series(dials))
    if view.need and not view.result:
        yield lines.entry(book, book.say("text.koop.need"), narration.symbols(book, view.needed))
        yield book.say("text.koop.shared_dials")
    yield from koop_table.supply(book, view)


def _offer(book: Phrasebook, view: koop.View) -> Iterator[str]:
    def with_cells(title: str, furniture: Furniture) -> str:
        return book.say("text.koop.cells", title=title, cells=" ".join(map(_cell, furniture.shape)))

    choices: tuple[koop.Need | koop.Page, ...] = view.choices
    for number, card in enumerate(choices, 1):
        if isinstance(card, koop.Need):
            token = koop.KeepNeed(view.seat, card.id).token
            words = koop_table.offered_need(book, view, card)
        else:
            token = koop.KeepPage(view.seat, card.id).token
            words = with_cells(narration.pages(book, [card]), Furniture.half(card.cells))
        yield f"[{number}] {token}: {words}"
    if (kept := view.kept_page) and not view.pages:
        title = book.say("text.koop.kept", page=narration.pages(book, [kept]))
        yield with_cells(title, Furniture.half(kept.cells))
    for token, title, shape in koop_table.arrangements(book, view):
        yield f"{token}: {with_cells(title, shape)}"


def _hand(book: Phrasebook, view: koop.View, selected: int | None) -> Iterator[str]:
    yield lines.heading(book, captions.hand_title(book, view))
    for slot, card in enumerate(view.hand):
        if card:
            words = book.clauses([_front(book, card.tile), captions.knowledge(book, card)])
            yield lines.entry(book, book.say("text.koop.card", slot=slot), words)
        else:
            yield book.say("text.koop.card.played", slot=slot)
    for card in view.hand:
        if card and card.slot == selected:
            yield book.say("text.koop.rotations", slot=card.slot)
            for k in range(6):
                yield lines.entry(book, str(k), _front(book, card.tile.rotated(k)))
