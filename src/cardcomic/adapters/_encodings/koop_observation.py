"""A view of KÖ-ØP as numbers. Saved policies depend on this layout: it never changes."""

from array import array
from functools import lru_cache
from typing import Final, TypeAlias

from cardcomic import koop
from cardcomic.adapters._encodings.koop_cells import page_cells
from cardcomic.adapters._encodings.layout import Floats, Layout
from cardcomic.hexgrid import KEY, Hex
from cardcomic.hexgrid._internal import PEG, SOCKET, pieces_of
from cardcomic.koop import _internal as koop_internal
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
)

_Row: TypeAlias = "Floats | None"

_PHASES: Final = {phase: place for place, phase in enumerate(koop.Phase)}
_HINT_KINDS: Final = {kind: place for place, kind in enumerate(koop.HintKind)}
_LANGUAGES: Final = {language: place for place, language in enumerate(LANGUAGES)}
_FIVE: Final = len(LANGUAGES)

# The most that each column of a row can be: a piece is its `_front`, its step, its back and
# what is `_known` of it; a hint is a `_hint`.
_FRONT_HIGH: Final = [1] * 14 + [6]
_PIECE_HIGH: Final = _FRONT_HIGH + [STEPS] + [MAX_SYMBOLS] * _FIVE + [1] * (1 + 2 * _FIVE)
_HINT_HIGH: Final = [1] * 10 + [SLOTS, STEPS] + [1] * SLOTS + [MAX_SYMBOLS] * _FIVE
_FRONT: Final = len(_FRONT_HIGH)
_PIECE: Final = len(_PIECE_HIGH)
_HINT: Final = len(_HINT_HIGH)
_PAGE: Final = 4 + _FIVE
_PAGE_ROWS: Final = OFFER + len(SEATS)
_MOST_DEDUCTIONS: Final = 20_000


class Observer:
    """Lays out an observation for a pack, and fills one in."""

    def __init__(self, pack: koop.Pack, cells: tuple[Hex, ...]) -> None:
        most = koop_internal.most(pack)
        self._cells = {(cell.q, cell.r): place for place, cell in enumerate(cells)}
        self._page_cells = len(page_cells(pack))
        self._hardships = {hardship.id: place for place, hardship in enumerate(pack.hardships)}
        self._pages = {page.id: self._page_rows(page) for page in pack.pages}
        self._deductions: dict[tuple[object, ...], list[_Row]] = {}

        columns = list(zip(*[numbers for numbers, _ in self._pages.values()], strict=True))
        seats, (least_worth, most_worth) = len(SEATS), most.baggage_worth
        self.layout = fields = Layout()
        fields.add("seat", seats)
        fields.add("phase", len(_PHASES))
        fields.add("round", ROUNDS)
        fields.add("step", STEPS)
        for flags in "to_move", "left", "builder":
            fields.add(flags, seats)
        fields.add("hardship", len(pack.hardships))
        fields.add("banned_hint", len(_HINT_KINDS))
        fields.add("compromise_cost", high=most.compromise_cost)
        fields.add("baggage_worth", low=least_worth, high=most_worth)
        fields.add("dials", _FIVE, high=most.dial)
        fields.add("keys", high=most.keys)
        fields.add("bags", high=most.bags)
        fields.add("baggage", seats, _FIVE, high=most.bags)
        fields.add("bags_taken", seats, high=most.bags)
        fields.add("compromises_owed", high=most.keys)
        fields.add("pick", _FIVE)
        fields.add("compromises", seats, _FIVE, high=most.keys)
        fields.add("builds", ROUNDS, 2)
        fields.add("from_pages", high=most.from_pages)
        fields.add("needs", OFFER + 2, _FIVE, high=most.needed)
        low, high = list(map(min, columns)), list(map(max, columns))
        fields.add("pages", _PAGE_ROWS, _PAGE, low=low, high=high)
        fields.add("page_cells", _PAGE_ROWS, 2, self._page_cells)
        fields.add("shape", len(cells))
        fields.add("build", len(cells), _PIECE, high=_PIECE_HIGH)
        fields.add("hand", SLOTS, _PIECE, high=_PIECE_HIGH)
        fields.add("discards", STEPS, SLOTS, _PIECE, high=_PIECE_HIGH)
        fields.add("hints", ROUNDS, STEPS, _HINT, high=_HINT_HIGH)
        self._at = fields.starts

    def _page_rows(self, page: koop.Page) -> tuple[Floats, list[int]]:
        """A page's row of `pages`, and the places of its 1s in its part of `page_cells`."""
        sides = enumerate([page.cells, page.on_right])
        ones = [n * self._page_cells + self._cells[c.q, c.r] for n, side in sides for c in side]
        return _page_numbers(page), ones

    def write(self, view: koop.View, out: Floats) -> None:
        # Where a field goes by seat, this seat comes first: `seat ^ me`.
        me = view.player or 0
        self._write_turn(view, me, out)
        self._write_ledger(view, me, out)
        self._write_choices(view, me, out)
        self._write_hints(view, me, out)
        if view.left is not None:
            self._write_assembly(view, me, out)

    def _write_turn(self, view: koop.View, me: int, out: Floats) -> None:
        at = self._at
        if view.player is not None:
            out[at["seat"] + me] = 1
        out[at["phase"] + _PHASES[view.phase]] = 1
        out[at["round"] + view.round - 1] = 1
        out[at["step"] + view.step - 1] = 1
        for seat in view.to_move:
            out[at["to_move"] + (seat ^ me)] = 1
        out[at["hardship"] + self._hardships[view.hardship.id]] = 1
        if view.banned_hint:
            out[at["banned_hint"] + _HINT_KINDS[view.banned_hint]] = 1
        out[at["compromise_cost"]] = view.compromise_cost
        out[at["baggage_worth"]] = view.baggage_worth

    def _write_ledger(self, view: koop.View, me: int, out: Floats) -> None:
        at = self._at
        out[at["dials"] : at["dials"] + _FIVE] = array("f", view.dials._counts)
        out[at["keys"]] = view.keys
        out[at["bags"]] = view.bags
        out[at["compromises_owed"]] = view.compromises_owed
        if view.pick:
            out[at["pick"] + _LANGUAGES[view.pick]] = 1
        for seat in SEATS:
            row = (seat ^ me) * _FIVE
            out[at["bags_taken"] + (seat ^ me)] = view.bags_taken[seat]
            for language in view.baggage[seat]:
                out[at["baggage"] + row + _LANGUAGES[language]] += 1
            for picks in view.compromises:
                out[at["compromises"] + row + _LANGUAGES[picks[seat]]] += 1
        for verdict in view.verdicts:
            out[at["builds"] + 2 * (verdict.round - 1) + (not verdict.stands)] = 1
        earned = sum([verdict.meatballs for verdict in view.verdicts]) + (view.head_start or 0)
        out[at["from_pages"]] = max(earned, 0)

    def _write_choices(self, view: koop.View, me: int, out: Floats) -> None:
        at = self._at
        pages = [(OFFER + (seat ^ me), page) for seat, page in enumerate(view.pages)]
        if view.kept_page and not pages:
            pages.append((OFFER, view.kept_page))
        needs = [(OFFER, view.need), (OFFER + 1, view.rejected_need)]
        for row, card in enumerate(view.choices):
            if isinstance(card, koop.Need):
                needs.append((row, card))
            elif isinstance(card, koop.Page):
                pages.append((row, card))
        for row, need in needs:
            if need:
                start = at["needs"] + row * _FIVE
                out[start : start + _FIVE] = _needed(view.hardship, need)
        for row, page in pages:
            numbers, ones = self._pages[page.id]
            start = at["pages"] + row * _PAGE
            out[start : start + _PAGE] = numbers
            start = at["page_cells"] + row * 2 * self._page_cells
            for place in ones:
                out[start + place] = 1

    def _write_hints(self, view: koop.View, me: int, out: Floats) -> None:
        earlier = [(past.round, past.hints) for past in view.verdicts if past.round < view.round]
        for number, hints in *earlier, (view.round, view.hints):
            for hint in hints:
                start = self._at["hints"] + ((number - 1) * STEPS + hint.step - 1) * _HINT
                out[start : start + _HINT] = _hint(
                    hint.player ^ me, hint.kind, hint.language, hint.count, hint.card, hint.back
                )

    def _write_assembly(self, view: koop.View, me: int, out: Floats) -> None:
        at, cells, builder = self._at, self._cells, view.builder
        out[at["left"] + ((view.left or 0) ^ me)] = 1
        if builder is not None:
            out[at["builder"] + (builder ^ me)] = 1
        for cell in view.shape:
            out[at["shape"] + cells[cell.q, cell.r]] = 1

        build = at["build"]
        for cell, tile in pieces_of(view.build):
            start = build + cells[cell.q, cell.r] * _PIECE
            out[start : start + _FRONT] = _front(tile.borders, tile.connections)
        # This is `view.dealt`, read column by column: building it costs as much as all the rest.
        fronts, backs, spots = view._fronts, view._backs, view._spots
        held = len(fronts) - (0 if builder is None else SLOTS)
        for card, known in enumerate(self._common_knowledge(view)):
            if spot := spots[card]:
                start = build + cells[spot.q, spot.r] * _PIECE
            else:
                start = (
                    at["discards"] + card * _PIECE
                    if card < held
                    else at["hand"] + (card - held) * _PIECE
                )
                out[start : start + _FRONT] = _front(fronts[card].borders, fronts[card].connections)
            start += _FRONT
            out[start] = card // SLOTS + 1
            if back := backs[card]:
                out[start + 1 : start + 1 + _FIVE] = _counts(back)
            if known:
                out[start + 1 + _FIVE : start + _PIECE - _FRONT] = known

    def _common_knowledge(self, view: koop.View) -> list[_Row]:
        """For each dealt card, what both partners know of its back, if anything."""
        told: list[Back | None] = [None] * len(view._backs)
        for card in view._told:
            told[card] = view._backs[card]
        counts = {hint.step: (hint.language, hint.count) for hint in view.hints}
        rows: list[_Row] = []
        for step, first in enumerate(range(0, len(told), SLOTS), 1):
            cards = slice(first, first + SLOTS)
            # What follows about a step's cards depends on nothing else, so the view is asked once.
            facts = counts.get(step), *told[cards]
            if (known := self._deductions.get(facts)) is None:
                if len(self._deductions) >= _MOST_DEDUCTIONS:
                    self._deductions.clear()
                known = self._deductions[facts] = list(map(_known, view.dealt[cards]))
            rows += known
        return rows


@lru_cache(maxsize=4096)
def _counts(languages: Back) -> Floats:
    return array("f", map(languages.count, LANGUAGES))


@lru_cache(maxsize=8192)
def _front(borders: str, connections: int) -> Floats:
    key = borders == KEY.borders
    black = [border == kind for kind in (PEG, SOCKET) for border in borders]
    return array("f", [not key, key, *black, connections])


def _known(card: koop.DealtCard) -> _Row:
    row = array("f", [card.told]) + _counts(card.bears) + _counts(card.ruled_out)
    return row if any(row) else None


@lru_cache(maxsize=4096)
def _hint(
    hinter: int,
    kind: koop.HintKind,
    language: koop.Language | None,
    count: int | None,
    card: int | None,
    back: Back | None,
) -> Floats:
    step, slot = (-1, None) if card is None else divmod(card, SLOTS)
    row = [seat == hinter for seat in SEATS] + [each is kind for each in _HINT_KINDS]
    counted = [*_counts((language,) if language else ()), count or 0]
    shown = [step + 1, *[each == slot for each in range(SLOTS)], *_counts(back or ())]
    return array("f", [*row, *counted, *shown])


@lru_cache(maxsize=4096)
def _needed(hardship: koop.Hardship, need: koop.Need) -> Floats:
    return array("f", hardship.needed(need).values())


def _page_numbers(page: koop.Page) -> Floats:
    changes: dict[str, int] = dict.fromkeys([*LANGUAGES, "keys", "bags"], 0)
    for effect in page.effects:
        target = EFFECTS[effect.kind].changes
        dials = [effect.language] if effect.language else LANGUAGES
        # The layout has no column for anything else that a page may change.
        for column in changes.keys() & (dials if target == "dials" else [target]):
            changes[column] += effect.amount
    return array("f", [page.meatballs, len(page.cells), *changes.values()])
