"""A view of KÖ-ØP as numbers. Saved policies depend on this layout: it never changes.

Trainers wait for this, and a move changes few of the 1,500 numbers. So a `Follower` keeps a seat's
last observation and writes only what is new in its next view, in rows that come from tables.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardcomic import koop
from cardcomic.adapters._encoding import Layout
from cardcomic.hexgrid import KEY, Hex
from cardcomic.hexgrid._internal import PEG, SOCKET, pieces_of
from cardcomic.koop._internal import (
    EFFECTS,
    LANGUAGES,
    MAX_SYMBOLS,
    OFFER,
    ROUNDS,
    SEATS,
    SLOTS,
    STEPS,
    Back,
    most,
)

# Writing a few numbers is several times faster in an `array` than in a NumPy array.
Floats: TypeAlias = "array[float]"

_FIVE: Final = len(LANGUAGES)
# The most that each column can be. A piece is its `_front`, what was `_seen`, and what both know.
_FRONT_HIGH: Final = [1] * 14 + [6]
_SEEN_HIGH: Final = [STEPS] + [MAX_SYMBOLS] * _FIVE
_PIECE_HIGH: Final = _FRONT_HIGH + _SEEN_HIGH + [1] * (1 + 2 * _FIVE)
_HINT_HIGH: Final = [1] * 10 + [SLOTS, STEPS] + [1] * SLOTS + [MAX_SYMBOLS] * _FIVE
_FRONT, _PIECE, _HINT = len(_FRONT_HIGH), len(_PIECE_HIGH), len(_HINT_HIGH)
_SEEN_END: Final = _FRONT + len(_SEEN_HIGH)
# A hint's columns: the hinter, its kind, a count's language and answer, and the card `_shown`.
_KIND_COLUMNS: Final = {kind: column for column, kind in enumerate(koop.HintKind, len(SEATS))}
_LANGUAGE, _COUNT, _CARD = 5, 10, 11
_PAGE: Final = 4 + _FIVE
_PAGE_ROWS: Final = OFFER + len(SEATS)
_NO_PIECE: Final = array("f", [0]) * _PIECE
_TABLE_SIZE: Final = 4096

_counts: Final = attrgetter(*LANGUAGES)


class Tables:
    """The layout of an observation for one pack, and what is worked out once for it."""

    def __init__(self, pack: koop.Pack, cells: tuple[Hex, ...], page_cells: int) -> None:
        self.cell_places = cell_places = {(cell.q, cell.r): n for n, cell in enumerate(cells)}
        self.page_cells = page_cells
        self.hardships = {card.id: place for place, card in enumerate(pack.hardships)}
        numbers = [_page_numbers(page) for page in pack.pages]
        self.pages = {
            page.id: (_row(*row), self.flags(page.cells) + self.flags(page.on_right))
            for page, row in zip(pack.pages, numbers, strict=True)
        }
        self.layout = self._layout(pack, numbers)
        self.zeros = _row(0) * len(self.layout.low)
        build = self.layout.starts["build"]
        self.build_rows = {cell: build + place * _PIECE for cell, place in cell_places.items()}
        self.turns: dict[tuple[object, ...], tuple[Floats, bool]] = {}
        self.deductions: dict[tuple[object, ...], list[Floats]] = {}

    def _layout(self, pack: koop.Pack, pages: list[list[int]]) -> Layout:
        limit, seats, cells = most(pack), len(SEATS), len(self.cell_places)
        fields = Layout()
        fields.add("seat", seats)
        fields.add("phase", len(koop.Phase))
        fields.add("round", ROUNDS)
        fields.add("step", STEPS)
        for flags in "to_move", "left", "builder":
            fields.add(flags, seats)
        fields.add("hardship", len(pack.hardships))
        fields.add("banned_hint", len(koop.HintKind))
        fields.add("compromise_cost", high=limit.compromise_cost)
        fields.add("baggage_worth", low=limit.baggage_worth[0], high=limit.baggage_worth[1])
        fields.add("dials", _FIVE, high=limit.dial)
        fields.add("keys", high=limit.keys)
        fields.add("bags", high=limit.bags)
        fields.add("baggage", seats, _FIVE, high=limit.bags)
        fields.add("bags_taken", seats, high=limit.bags)
        fields.add("compromises_owed", high=limit.keys)
        fields.add("pick", _FIVE)
        fields.add("compromises", seats, _FIVE, high=limit.keys)
        fields.add("builds", ROUNDS, 2)
        fields.add("from_pages", high=limit.from_pages)
        fields.add("needs", OFFER + 2, _FIVE, high=limit.needed)
        fields.add("pages", _PAGE_ROWS, _PAGE, low=np.min(pages, 0), high=np.max(pages, 0))
        fields.add("page_cells", _PAGE_ROWS, 2, self.page_cells)
        fields.add("shape", cells)
        fields.add("build", cells, _PIECE, high=_PIECE_HIGH)
        fields.add("hand", SLOTS, _PIECE, high=_PIECE_HIGH)
        fields.add("discards", STEPS, SLOTS, _PIECE, high=_PIECE_HIGH)
        fields.add("hints", ROUNDS, STEPS, _HINT, high=_HINT_HIGH)
        return fields

    def flags(self, cells: Iterable[Hex]) -> Floats:
        """A flag for each cell that a page can ask for."""
        flags = _row(0) * self.page_cells
        for cell in cells:
            flags[self.cell_places[cell.q, cell.r]] = 1
        return flags


class Follower:
    """Observes one seat's views of one game, in the order of play. It may miss any of them."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._at = tables, tables.layout.starts
        self._out = tables.zeros[:]
        self._numbers = np.frombuffer(self._out, np.float32)  # the same memory
        # What has been written: the last view, and how much of its round.
        self._last: koop.View | None = None
        self._round = self._pieces = self._hints = self._verdicts = self._settled = 0
        self._card_rows: list[int] = []

    def observe(self, view: koop.View) -> NDArray[np.float32]:
        last, self._last = self._last, view
        turn = view.player, view.phase, view.round, view.step, view.to_move, view.left
        row, has_hand = self._tables.turns.get(turn) or self._new_turn(view, turn)
        self._out[: len(row)] = row
        if view.round != self._round:
            self._begin_round(view)
        # `is` is quicker than `==`, and the game hands on whatever a move leaves alone.
        if not (
            last and view.dials is last.dials and view.keys == last.keys and view.bags == last.bags
        ):
            supply = slice(self._at["dials"], self._at["baggage"])
            self._out[supply] = _row(*_counts(view.dials), view.keys, view.bags)
        if not (
            last
            and view.baggage is last.baggage
            and view.bags_taken == last.bags_taken
            and view.compromises_owed == last.compromises_owed
            and view.pick is last.pick
            and view.compromises is last.compromises
            and view.verdicts is last.verdicts
        ):
            self._write_ledger(view)
        if not (last and view.need is last.need and (view.need or view.choices is last.choices)):
            self._write_needs(view)
        if not (
            last
            and view.choices is last.choices
            and view.kept_page is last.kept_page
            and view.pages == last.pages
        ):
            self._write_pages(view)
        if view.left is not None:
            self._lay_pieces(view, has_hand)
            if len(view.hints) > self._hints or len(view.verdicts) > self._verdicts:
                self._learn(view)
        return self._numbers.copy()

    def _new_turn(self, view: koop.View, turn: tuple[object, ...]) -> tuple[Floats, bool]:
        """The fields from `seat` to `builder`, and whether a hand is held."""
        seats = _own_first(view.player)
        row = _row(
            *_one_hot(view.player, SEATS),
            *_one_hot(view.phase, koop.Phase),
            *_one_hot(view.round - 1, range(ROUNDS)),
            *_one_hot(view.step - 1, range(STEPS)),
            *[seat in view.to_move for seat in seats],
            *_one_hot(view.left, seats),
            *_one_hot(view.builder, seats),
        )
        return self._tables.turns.setdefault(turn, (row, view.builder is not None))

    def _clear(self, first_field: str, next_field: str) -> None:
        fields = slice(self._at[first_field], self._at[next_field])
        self._out[fields] = self._tables.zeros[fields]

    def _begin_round(self, view: koop.View) -> None:
        if self._round:
            self._clear("shape", "hints")
        else:
            self._write_hardship(view)
        self._verdicts = 0
        for verdict in view.verdicts:
            if verdict.round < view.round:
                self._verdicts += 1
                if verdict.round >= self._round:
                    unwritten = self._hints if verdict.round == self._round else 0
                    self._write_hints(verdict.hints[unwritten:], verdict.round, view.player)
        self._round, self._card_rows = view.round, []
        self._pieces = self._hints = self._settled = 0

    def _write_hardship(self, view: koop.View) -> None:
        out, at = self._out, self._at
        out[at["hardship"] + self._tables.hardships[view.hardship.id]] = 1
        if view.banned_hint:
            out[at["banned_hint"] + list(koop.HintKind).index(view.banned_hint)] = 1
        out[at["compromise_cost"]] = view.compromise_cost
        out[at["baggage_worth"]] = view.baggage_worth

    def _write_ledger(self, view: koop.View) -> None:
        out, at, column = self._out, self._at, LANGUAGES.index
        self._clear("baggage", "needs")
        for row, seat in enumerate(_own_first(view.player)):
            out[at["bags_taken"] + row] = view.bags_taken[seat]
            for language in view.baggage[seat]:
                out[at["baggage"] + row * _FIVE + column(language)] += 1
            for picks in view.compromises:
                out[at["compromises"] + row * _FIVE + column(picks[seat])] += 1
        out[at["compromises_owed"]] = view.compromises_owed
        if view.pick:
            out[at["pick"] + column(view.pick)] = 1
        earned = view.head_start or 0
        for verdict in view.verdicts:
            out[at["builds"] + 2 * (verdict.round - 1) + (0 if verdict.stands else 1)] = 1
            earned += verdict.meatballs
        out[at["from_pages"]] = max(earned, 0)

    def _write_needs(self, view: koop.View) -> None:
        self._clear("needs", "pages")
        kept = view.need, view.rejected_need
        for row, need in *enumerate(view.choices), *enumerate(kept, OFFER):
            if type(need) is koop.Need:
                start = self._at["needs"] + row * _FIVE
                self._out[start : start + _FIVE] = array("f", _counts(view.hardship.needed(need)))

    def _write_pages(self, view: koop.View) -> None:
        self._clear("pages", "shape")
        kept = (view.pages[::-1] if view.player else view.pages) or [view.kept_page]
        for row, page in *enumerate(view.choices), *enumerate(kept, OFFER):
            if type(page) is koop.Page:
                numbers, cells = self._tables.pages[page.id]
                start = self._at["pages"] + row * _PAGE
                self._out[start : start + _PAGE] = numbers
                start = self._at["page_cells"] + row * len(cells)
                self._out[start : start + len(cells)] = cells

    def _lay_pieces(self, view: koop.View, has_hand: bool) -> None:
        """Write new cards and pieces, and move a card's row when it is placed or discarded."""
        out, rows, build_rows = self._out, self._card_rows, self._tables.build_rows
        if not rows:
            flags, start = self._tables.flags(view.shape.cells), self._at["shape"]
            out[start : start + len(flags)] = flags
        # This is `view.dealt`, read column by column: building it costs more than all the rest.
        fronts, spots = view._fronts, view._spots
        first_held = len(fronts) - SLOTS if has_hand else len(fronts)
        for card in range(self._settled, len(fronts)):
            if cell := spots[card]:
                row = build_rows[cell.q, cell.r]
            elif card < first_held:
                row = self._at["discards"] + card * _PIECE
            else:
                row = self._at["hand"] + (card - first_held) * _PIECE
            if card == len(rows):
                rows.append(row)
                front, seen = fronts[card], _seen(card // SLOTS + 1, view._backs[card])
                out[row : row + _SEEN_END] = _front(front.borders, front.connections) + seen
            elif row != (old := rows[card]):
                rows[card] = row
                out[row : row + _PIECE] = out[old : old + _PIECE]
                out[old : old + _PIECE] = _NO_PIECE
        self._settled = first_held
        # The build has the Keys too, and each front as it was turned.
        for cell, tile in tuple(pieces_of(view.build))[self._pieces :]:
            row = build_rows[cell.q, cell.r]
            out[row : row + _FRONT] = _front(tile.borders, tile.connections)
            self._pieces += 1

    def _learn(self, view: koop.View) -> None:
        """Write the new hints, and what they or a verdict tell of the cards' backs."""
        hints = view.hints[self._hints :]
        self._write_hints(hints, view.round, view.player)
        steps = {hint.step if hint.card is None else hint.card // SLOTS + 1 for hint in hints}
        if len(view.verdicts) > self._verdicts and view.verdicts[-1].backs:
            steps = set(range(1, view.step + 1))
        self._hints, self._verdicts = len(view.hints), len(view.verdicts)

        out, backs, deductions = self._out, view._backs, self._tables.deductions
        told: list[Back | None] = [None] * len(backs)
        for card in view._told:
            told[card] = backs[card]
        counts = {hint.step: (hint.language, hint.count) for hint in view.hints}
        for step in steps:
            first = (step - 1) * SLOTS
            # What follows about a step's cards depends on nothing else, so the view is asked once.
            facts = counts.get(step), *told[first : first + SLOTS]
            if (deduced := deductions.get(facts)) is None:
                if len(deductions) >= _TABLE_SIZE:
                    deductions.clear()
                deductions[facts] = deduced = [
                    _row(card.told, *_counted(card.bears), *_counted(card.ruled_out))
                    for card in view.dealt[first : first + SLOTS]
                ]
            for card, known in enumerate(deduced, first):
                row = self._card_rows[card]
                out[row + _FRONT : row + _PIECE] = _seen(step, backs[card]) + known

    def _write_hints(self, hints: Iterable[koop.Hint], number: int, player: int | None) -> None:
        out, first = self._out, self._at["hints"] + (number - 1) * STEPS * _HINT
        for hint in hints:
            row = first + (hint.step - 1) * _HINT
            out[row + (hint.player != (player or 0))] = out[row + _KIND_COLUMNS[hint.kind]] = 1
            if hint.language:
                out[row + _LANGUAGE + LANGUAGES.index(hint.language)] = 1
                out[row + _COUNT] = hint.count or 0
            if hint.card is not None:
                out[row + _CARD : row + _HINT] = _shown(hint.card, hint.back)


def _row(*numbers: float) -> Floats:
    return array("f", numbers)


def _own_first(player: int | None) -> tuple[int, int]:
    return (1, 0) if player == 1 else (0, 1)


def _one_hot(value: object, options: Iterable[object]) -> list[bool]:
    return [value == option for option in options]


def _counted(languages: Back) -> list[int]:
    return [languages.count(language) for language in LANGUAGES]


@lru_cache(_TABLE_SIZE)
def _front(borders: str, connections: int) -> Floats:
    is_key = borders == KEY.borders
    return _row(
        not is_key, is_key, *_one_hot(PEG, borders), *_one_hot(SOCKET, borders), connections
    )


@lru_cache(_TABLE_SIZE)
def _seen(step: int, back: Back | None) -> Floats:
    return _row(step, *_counted(back or ()))


@lru_cache(_TABLE_SIZE)
def _shown(card: int, back: Back | None) -> Floats:
    return _row(card // SLOTS + 1, *_one_hot(card % SLOTS, range(SLOTS)), *_counted(back or ()))


def _page_numbers(page: koop.Page) -> list[int]:
    changes: dict[str, int] = dict.fromkeys([*LANGUAGES, "keys", "bags"], 0)
    for effect in page.effects:
        target = EFFECTS[effect.kind].target
        dials = [effect.language] if effect.language else LANGUAGES
        # The layout has no column for anything else that a page may change.
        for column in changes.keys() & (dials if target == "dials" else [target]):
            changes[column] += effect.amount
    return [page.meatballs, len(page.cells), *changes.values()]
