"""The two styles of text. Both have the same methods, and each gives the lines of one thing."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import zip_longest
from typing import Final, TypeAlias

from attrs import frozen

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.core._terminal import safe
from cardcomic.hexgrid import Hex, Shape, Tile
from cardcomic.koop._internal import need_words
from cardcomic.render import _couple_words, _koop_words
from cardcomic.render._couple_words import Strip
from cardcomic.render._letters import columns, shortened, typed_lines, wrap
from cardcomic.render._subject import Furniture
from cardcomic.render._text import hexes

_WIDTH: Final = 80
_PANEL: Final = 22
_SLOT: Final = 26
_ROW_TITLE: Final = 15
_DIAL: Final = 11
_FEW_FAULTS: Final = 2
# The tail of the speech, then the couple.
_SCENES: Final = (
    ("    /", " \\(O_o)/       (._.)"),
    ("               \\", "  (-_-)       \\(^o^)/"),
    ("       /", "    (^o^) <3 (^_^)"),
)


class Brevity(IntEnum):
    """What a table gives up to fit a chat message. Each step includes those before it."""

    NONE = 0
    JOINED_MOVES = 1
    SHORT_NAMES = 2
    NO_PAST = 3
    """Earlier rounds and steps, and the players who have left."""
    ESSENTIALS = 4
    """A hand that cannot be played, and the borders of placed cards."""
    CELLS_ONLY = 5
    """A selected card's rotations, and all of the furniture but its cells."""


@frozen
class Drawn:
    """For a terminal: comics and hexes are drawn, and everything fits 80 columns."""

    book: Phrasebook
    brevity: Brevity = Brevity.JOINED_MOVES

    def lines(self, *sentences: str) -> list[str]:
        return wrapped(sentences)

    def typed(self, text: str) -> list[str]:
        return wrapped(typed_lines(text))

    def title(self, text: str) -> list[str]:
        return [*wrapped([text]), "═" * _WIDTH]

    def together(self, parts: Iterable[list[str]]) -> list[str]:
        return [row for rows in parts if rows for row in ("", *rows)][1:]

    def seats(self, players: list[str]) -> list[str]:
        return wrapped([" · ".join(players)])

    def comic(self, cards: Strip) -> list[str]:
        book = self.book
        captions = [_couple_words.caption(book, card) if card else "" for card in cards]
        speeches = [wrapped(typed_lines(text), width=_PANEL) if text else [] for text in captions]
        height, boxes = max(1, *map(len, speeches)), []
        for name, speech, scene in zip(_couple_words.panels(book), speeches, _SCENES, strict=True):
            rows = [*[""] * (height - len(speech)), *speech, *scene]
            if not speech:
                rows = [""] * len(rows)
                rows[height // 2 + 1] = "?".center(_PANEL)
            top = f"─ {shortened(safe(name), _PANEL - 2)} "
            top, bottom = top + "─" * (_PANEL + 2 - columns(top)), "─" * (_PANEL + 2)
            inside = [f"│ {_padded(row, _PANEL)} │" for row in rows]
            boxes.append([f"┌{top}┐", *inside, f"└{bottom}┘"])
        return [" ".join(row) for row in zip(*boxes, strict=True)]

    def comic_so_far(self, cards: Strip) -> list[str]:
        return self.comic(cards)

    def cards(self, cards: list[tuple[str, str]]) -> list[str]:
        """Each card's text after what to type for it, or whose it is, or nothing."""
        width, rows = max(columns(safe(token)) for token, _ in cards), []
        for token, text in cards:
            lead = _padded(safe(token) or "-", width)
            rows += wrapped(typed_lines(text), f"  {lead}  ")
        return rows

    def dials(self, view: koop.View) -> list[str]:
        book = self.book
        rows = [
            _row("", [_koop_words.short_name(book, language) for language in koop.Language]),
            _row(book.say("text.koop.dials"), view.dials.values()),
        ]
        if view.need:
            rows.append(_row(book.say("text.koop.need"), [n or "-" for n in view.needed.values()]))
        return rows

    def score(self, part: str, meatballs: int) -> str:
        return _row(part, [meatballs])

    def choice(self, lead: str, words: str, shape: Shape | None = None) -> list[str]:
        return wrapped([words], lead) + (self.furniture(Furniture(shape)) if shape else [])

    def furniture(self, piece: Furniture, view: koop.View | None = None) -> list[str]:
        rows: list[str] = []
        for part in hexes.furniture(self.book, piece, _WIDTH - 2):
            if rows:
                rows += self.lines(self.book.say("text.koop.further_east"))
            rows += _indented(part)
        return rows + (self.lines(piece.note) if piece.note else [])

    def hand(self, view: koop.View) -> list[str]:
        book, room, slots = self.book, _SLOT - 2, []
        for slot, card in enumerate(view.hand):
            if card:
                name = wrapped([book.say("text.koop.card", slot=slot)], "  ", room)
                back = wrapped([_koop_words.knowledge(book, card)], width=room)
                slots.append([*name, *hexes.card(card.tile), *back])
            else:
                slots.append(wrapped([book.say("text.koop.card.played", slot=slot)], width=room))
        rows = _side_by_side(slots, _SLOT) + self.lines(book.say("text.koop.legend"))
        backs = _koop_words.known_backs(book, view).items()
        if placed := [f"{_koop_words.cell(book, cell)} {back}" for cell, back in backs]:
            rows += self.lines(_entry(book, book.say("text.koop.backs"), book.clauses(placed)))
        return rows

    def turns(self, tile: Tile) -> list[str]:
        turns = [[f"    {turn}", *hexes.card(tile.rotated(turn))] for turn in range(6)]
        return _side_by_side(turns, _SLOT // 2)


@frozen
class Plain:
    """For chats, screen readers and language models: nothing is drawn, and no card is wrapped."""

    book: Phrasebook
    brevity: Brevity = Brevity.NONE

    def lines(self, *sentences: str) -> list[str]:
        return list(sentences)

    def typed(self, text: str) -> list[str]:
        """Further lines are indented and never blank, so that none passes for the table's own."""
        first, *rest = typed_lines(text)
        return [first, *_indented(filter(None, rest))]

    def title(self, text: str) -> list[str]:
        return [text]

    def together(self, parts: Iterable[list[str]]) -> list[str]:
        return [row for rows in parts for row in rows]

    def seats(self, players: list[str]) -> list[str]:
        return players

    def comic(self, cards: Strip, names: Sequence[str] = ()) -> list[str]:
        book = self.book
        return self.together(
            self.typed(_entry(book, name, _couple_words.caption(book, card)))
            for name, card in zip(names or _couple_words.panels(book), cards, strict=True)
            if card
        )

    def comic_so_far(self, cards: Strip) -> list[str]:
        book = self.book
        names = [*_couple_words.panels(book)[:2], book.say("text.couple.own_card")]
        return [heading(book, book.say("text.couple.this_round")), *self.comic(cards, names)]

    def cards(self, cards: list[tuple[str, str]]) -> list[str]:
        return self.together(
            self.typed(f"{token}: {text}" if token else f"- {text}") for token, text in cards
        )

    def dials(self, view: koop.View) -> list[str]:
        book = self.book
        dials = [
            book.say("text.koop.dial", language=_koop_words.language_name(book, dial), value=value)
            for dial, value in view.dials.items()
        ]
        rows = [_entry(book, book.say("text.koop.dials"), book.series(dials))]
        if view.need and not view.result:
            rows.append(_entry(book, book.say("text.koop.need"), need_words(view.needed, book)))
        return rows

    def score(self, part: str, meatballs: int) -> str:
        return _entry(self.book, part, str(meatballs))

    def choice(self, lead: str, words: str, shape: Shape | None = None) -> list[str]:
        if shape:
            cells = " ".join(map(_koop_words.typed_cell, shape))
            words = self.book.say("text.koop.cells", title=words, cells=cells)
        return [lead + words]

    def furniture(self, piece: Furniture, view: koop.View | None = None) -> list[str]:
        book = self.book
        # Once the furniture is inspected, no move depends on a border.
        building = view is None or view.builder is not None
        borders = self.brevity < (Brevity.ESSENTIALS if building else Brevity.NO_PAST)
        backs = _koop_words.known_backs(book, view) if view else {}
        backs |= {cell: _koop_words.back(book, back) for cell, back in piece.backs.items()}
        built = {}
        for cell, tile in sorted(piece.build.items()):
            whole = borders or tile.is_key
            front = _koop_words.front(book, tile) if whole else f"X{tile.connections}"
            built[cell] = book.clauses(filter(None, [front, backs.get(cell)]))
        empty = [cell for cell in piece.shape if cell not in piece.build]
        beside = {cell: _koop_words.surroundings(book, piece.build, cell) for cell in empty}
        rows = self._listed("text.koop.built", built) + self._listed("text.koop.open", beside)
        note = piece.note
        if self.brevity >= Brevity.NO_PAST and len(piece.faults) > _FEW_FAULTS:
            some = _koop_words.faults(book, piece.faults[:_FEW_FAULTS])
            note = book.count("text.koop.many_faults", len(piece.faults), faults=some)
        return rows + (re.split("(?<=;) ", note) if note else [])

    def _listed(self, key: str, cells: Mapping[Hex, str]) -> list[str]:
        book, named = self.book, {_koop_words.typed_cell(cell): cells[cell] for cell in cells}
        if cells and self.brevity >= Brevity.CELLS_ONLY:
            return [_entry(book, book.say(key), " ".join(named))]
        rows = [_entry(book, name, words) if words else name for name, words in named.items()]
        return rows and [heading(book, book.say(key)), *rows]

    def hand(self, view: koop.View) -> list[str]:
        book, rows = self.book, []
        for slot, card in enumerate(view.hand):
            if card:
                name = book.say("text.koop.card", slot=slot)
                rows.append(_entry(book, name, _koop_words.held(book, card, card.tile)))
            else:
                rows.append(book.say("text.koop.card.played", slot=slot))
        return rows

    def turns(self, tile: Tile) -> list[str]:
        fronts = [_koop_words.front(self.book, tile.rotated(turn)) for turn in range(6)]
        return [_entry(self.book, str(turn), front) for turn, front in enumerate(fronts)]


Layout: TypeAlias = Drawn | Plain


def wrapped(texts: Iterable[str], lead: str = "", width: int = _WIDTH) -> list[str]:
    """Anyone's texts, made safe and wrapped, hanging from a `lead` of our own."""
    rows = [row for text in texts for row in wrap(safe(text), width - columns(lead))]
    return [(" " * columns(lead) if n else lead) + row for n, row in enumerate(rows)]


def heading(book: Phrasebook, words: str) -> str:
    return book.say("text.heading", title=words)


def _entry(book: Phrasebook, name: str, words: str) -> str:
    return book.say("text.entry", title=name, words=words)


def _indented(rows: Iterable[str]) -> list[str]:
    return [f"  {row}" for row in rows]


def _padded(line: str, width: int) -> str:
    # Without left-to-right marks, right-to-left text would swap places with the next column's.
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in line):
        line = f"\u200e{line}\u200e"
    return line + " " * (width - columns(line))


def _side_by_side(blocks: list[list[str]], width: int) -> list[str]:
    rows = zip_longest(*map(_indented, blocks), fillvalue="")
    return ["".join(_padded(line, width) for line in row) for row in rows]


def _row(title: str, values: Iterable[object]) -> str:
    row = _padded(shortened(safe(title), _ROW_TITLE), _ROW_TITLE)
    for value in values:
        cell = shortened(safe(str(value)), _DIAL - 1)
        row += " " * (_DIAL - columns(cell)) + cell
    return row
