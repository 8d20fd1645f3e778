"""The one checker: whether the rules can go on from a state, a view or a scoresheet.

It serves loading, positions and the tests of sampling. It checks shapes and ranges, that each card
is in one place, and that hints are true. It does not ask whether play could have got there.

A problem is `(place, cause)`, where the place is a field, and so a key of the saved document. Take
only the first: each check relies on those before it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Final, TypeAlias

from attrs import fields

from cardcomic.core import SetupError
from cardcomic.core._names import name_problem, same_name
from cardcomic.hexgrid import ORIGIN, Build, Hex, Shape, Tile
from cardcomic.koop._cards.cards import MAX_SYMBOLS, Need, Page
from cardcomic.koop._cards.effects import MAX_AMOUNT, HintKind
from cardcomic.koop._cards.languages import Back
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters import AnyScore
from cardcomic.koop._chapters.pages import shape_of
from cardcomic.koop._chapters.setup import check_size
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Ending, Verdict, inspected, verdict_on
from cardcomic.koop._rules import (
    CARDS,
    HAND,
    OFFER,
    ROUNDS,
    SEATS,
    SLOTS,
    STEPS,
    Phase,
    Rules,
    builder,
)
from cardcomic.koop._sampling import has_deal, stand_in
from cardcomic.koop._state import State
from cardcomic.koop._view import View

if TYPE_CHECKING:
    from cardcomic.koop._scoresheet import Scoresheet

Problems: TypeAlias = Iterator[tuple[str, str]]

# Far above what any game counts to, and far below what JSON can hold.
_MAX_COUNT: Final = 100_000
_MAX_TURN: Final = 10**12  # Each undo raises it too.
_SAVED_AS: Final = {
    "_fronts": "dealt",
    "_backs": "dealt",
    "_spots": "dealt",
    "_moves": "legal_actions",
}


def state_problems(state: State) -> Problems:
    yield from _viewable(state)
    view = state.view(None)
    yield from _table(view)
    yield from _pack_size(state.pack)
    backs = [card.back for card in state.dealt]
    yield from _hexes(state.pack, [card.tile for card in state.dealt], backs)
    yield from _hints(state.hints, backs, view._spots)
    yield from _offers(state)
    yield from _secret_choices(state, _stage(view))


def view_problems(view: View) -> Problems:
    """For a view without its pack. It passes if it is the view of a state that would."""
    yield from _table(view)
    if len(view.choices) not in (0, OFFER):
        yield "choices", f"an offer has {OFFER} cards"
    first: dict[str, str] = {}
    for place, card in _cards_in_sight(view):
        if first.setdefault(card.id, place) != place:
            yield place, f"this card is also {first[card.id]}"
    state = stand_in(view)
    seen = state.view(view.player)
    for field in fields(View):
        name = field.name
        if not name.startswith("_pack") and getattr(seen, name) != getattr(view, name):
            yield _SAVED_AS.get(name, name), "is not what this seat would see"
    for place, cause in _secret_choices(state, _stage(view)):
        yield {"needs": "need", "pages": "kept_page", "picks": "pick"}.get(place, place), cause


def problems_with_pack(view: View) -> Problems:
    """For a view that passes `view_problems`, and has been given its pack."""
    pack = view.pack
    yield from _pack_size(pack)
    if view.hardship not in pack.hardships:
        yield "hardship", "is not as the pack has it"
    if view.baggage_worth != view.hardship._baggage_worth(pack.baggage):
        yield "baggage_worth", "is not as the pack has it"
    cards = {*pack.needs, *pack.pages}
    for place, card in _cards_in_sight(view):
        if card not in cards:
            yield place, "is not as the pack has it"
    yield from _hexes(pack, view._fronts, view._backs)
    if not has_deal(view):
        yield "hints", "no deal of this pack agrees with them"


def sheet_problems(sheet: Scoresheet) -> Problems:
    yield from _score(sheet)
    for index, verdict in enumerate(sheet.verdicts):
        if verdict.round != index + 1:
            yield f"verdicts[{index}].round", f"must be {index + 1}"
    if sheet.pages and (len(sheet.pages) != len(SEATS) or len(sheet.verdicts) == ROUNDS):
        yield "pages", "are the two of a round that has not been inspected, or none"
    if sheet.compromises_owed and (sheet.pages or not sheet.verdicts):
        yield "compromises_owed", "none is owed before the inspection"


def _score(score: AnyScore) -> Problems:
    for place in "baggage", "bags_taken":
        if len(getattr(score, place)) != len(SEATS):
            yield place, "must have an entry for each of the 2 seats"
    counts = {f"dials.{language}": count for language, count in score.dials.items()}
    counts |= {"keys": score.keys, "bags": score.bags, "compromises_owed": score.compromises_owed}
    for place, count in counts.items():
        yield from _within(place, count, 0, _MAX_COUNT)
    yield from _within("head_start", score.head_start or 0, -_MAX_COUNT, _MAX_COUNT)
    for seat in SEATS:
        taken, ever = score.bags_taken[seat], len(score.baggage[seat])
        yield from _within(f"bags_taken[{seat}]", taken, 0, ever)
    for index, picks in enumerate(score.compromises):
        if len(picks) != len(SEATS):
            yield f"compromises[{index}]", "must have a pick for each seat"
    earlier = 0
    for index, verdict in enumerate(score.verdicts):
        if not earlier < verdict.round <= ROUNDS:
            yield f"verdicts[{index}].round", f"rounds must rise, from 1 to {ROUNDS}"
        earlier = verdict.round
        for place, cause in _verdict(verdict, score.rules):
            yield f"verdicts[{index}].{place}", cause


def _within(place: str, number: int, least: int, most: int) -> Problems:
    if not least <= number <= most:
        yield place, f"must be {least:,} to {most:,}"


# What the whole table can see


def _table(view: View) -> Problems:
    yield from _frame(view)
    yield from _score(view)
    if view.left is None:
        if view.step != 1:
            yield "step", "is 1 until Assembly begins"
        for place in "shape", "build", "hints", "_fronts":
            if getattr(view, place):
                yield _SAVED_AS.get(place, place), "must be empty until Assembly begins"
    else:
        yield from _furniture(view.pages, view.left, view.shape, view.build)
        yield from _dealt(view)
    yield from _last_verdict(view)
    yield from _waiting(view)
    yield from _result(view)


def _frame(view: View) -> Problems:
    if len(view.names) != len(SEATS):
        yield "names", "must have an entry for each of the 2 seats"
    for seat, name in enumerate(view.names):
        if problem := name_problem(name):
            yield f"names[{seat}]", str(problem)
    if same_name(*view.names):
        yield "names", "the partners have the same name"
    if view.player not in (None, *SEATS):
        yield "player", f"there is no seat {view.player}"
    yield from _within("round", view.round, 1, ROUNDS)
    yield from _within("step", view.step, 1, STEPS)
    yield from _within("turn", view.turn, 0, _MAX_TURN)
    yield from _within("baggage_worth", view.baggage_worth, -MAX_AMOUNT, MAX_AMOUNT)
    if (view.phase is Phase.OVER) != (view.result is not None):
        yield "result", "a game has a result when it is over, and only then"
    if view.result and {len(view.result.needs), len(view.result.needs_met)} != {len(SEATS)}:
        yield "result.needs", "must have an entry for each of the 2 seats"
    if len(view.pages) != len(SEATS) and (view.pages or view.left is not None):
        yield "pages", "both are shown together, before one is put on the left"


def _stage(view: View) -> Phase:
    """The phase that the table shows: in a finished game, the one that it ended in."""
    if view.phase is Phase.NEEDS or (view.result and None in view.result.needs):
        return Phase.NEEDS
    if view.left is None:
        return Phase.ARRANGE if view.pages else Phase.PAGES
    if verdict_on(view.round, view.verdicts):
        return Phase.COMPROMISE if view.compromises_owed else Phase.SATISFACTION
    # A position may start in the middle of a step, so a step without a hint can be either.
    begun = any(view._spots[-SLOTS:]) or view.step in [hint.step for hint in view.hints]
    return Phase.BUILD if begun or view.phase is Phase.BUILD else Phase.HINT


def _waiting(view: View) -> Problems:
    now = _stage(view)
    if now is Phase.NEEDS and (view.round > 1 or view.pages):
        yield "phase", "Needs are kept before anything else happens"
    if view.phase not in (now, Phase.OVER):
        yield "phase", f"the table is that of the {now} phase"
    if view.compromises_owed and now is not Phase.COMPROMISE:
        yield "compromises_owed", "none is owed before the inspection"
    awaited = [SEATS, (0,), (1,)]
    if view.result:
        awaited = [()]
    elif now is Phase.ARRANGE:
        awaited = [(0,), (1,)]
    elif view.left is not None and now in (Phase.HINT, Phase.BUILD):
        seat = builder(view.left, view.step)
        awaited = [(seat if now is Phase.BUILD else 1 - seat,)]
    if view.to_move not in awaited:
        yield "to_move", f"must be {' or '.join([str(list(seats)) for seats in awaited])}"


def _result(view: View) -> Problems:
    if (result := view.result) is None:
        return
    if result.builds != tuple([verdict.stands for verdict in view.verdicts]):
        yield "result.builds", "must have an entry for each verdict, that agrees with it"
    if result.ending is Ending.HEART_TO_HEART:
        if _stage(view) is not Phase.SATISFACTION:
            yield "result.ending", "the Heart to Heart comes after Customer Satisfaction"
    elif any(result.needs_met):
        yield "result.needs_met", "Needs are met only at the Heart to Heart"


def _furniture(pages: Sequence[Page], left: int, shape: Shape, build: Build) -> Problems:
    if len(pages) != len(SEATS):
        yield "pages", "must have an entry for each of the 2 seats"
    if left not in SEATS:
        yield "left", f"there is no seat {left}"
    if shape != shape_of(pages, left):
        yield "shape", "is not what the two pages make"
    for index, cell in enumerate(build):
        if not is_within_reach(cell, len(build)):
            yield f"build[{index}].cell", "is too far from the grey hex"


def is_within_reach(cell: Hex, pieces: int) -> bool:
    """Whether a page, or a build of so many pieces, could extend to a cell."""
    return max(abs(cell.q), abs(cell.r)) <= 2 * MAX_AMOUNT + pieces


def _card_cells(build: Build) -> list[Hex]:
    return [cell for cell, tile in build.items() if not tile.is_key]


def _dealt(view: View) -> Problems:
    if not len(view._fronts) == len(view._backs) == len(view._spots) == SLOTS * view.step:
        yield "dealt", f"each step deals {SLOTS} cards"
    for card, (front, cell) in enumerate(zip(view._fronts, view._spots, strict=True)):
        if front.is_key:
            yield f"dealt[{card}].tile", "a Key is never dealt"
        if cell and view.build.get(cell) not in [front.rotated(k) for k in range(6)]:
            yield f"dealt[{card}].cell", "this card does not lie there"
        yield from _back(f"dealt[{card}].back", view._backs[card])
    if Counter(_card_cells(view.build)) != Counter(filter(None, view._spots)):
        yield "build", "must hold each placed card once, and otherwise only Keys"
    reachable = {ORIGIN}
    for index, cell in enumerate(view.build):
        if cell not in reachable:
            yield f"build[{index}].cell", "a build starts on the grey hex and grows by touching"
        reachable.update(cell.neighbors())
    yield from _hints(view.hints, view._backs, view._spots)


def _back(place: str, back: Back | None) -> Problems:
    if back is not None and not 1 <= len(back) <= MAX_SYMBOLS:
        yield place, f"a back has 1 to {MAX_SYMBOLS} symbols"


def _verdict(verdict: Verdict, rules: Rules) -> Problems:
    yield from _furniture(verdict.pages, verdict.left, verdict.shape, verdict.build)
    cells = _card_cells(verdict.build)
    if verdict.faults != inspected(verdict.shape, verdict.build, rules):
        yield "faults", "are not what an inspection finds"
    if Counter([cell for cell, _ in verdict.backs]) != Counter(cells if verdict.stands else []):
        yield "backs", "every card is turned over if the furniture stands, and none otherwise"
    for index, (_, back) in enumerate(verdict.backs):
        yield from _back(f"backs[{index}].back", back)
    # Only the hints still say anything of which card was which.
    backs: list[Back | None] = [None] * CARDS
    spots: list[Hex | None] = [None] * CARDS
    for hint in verdict.hints:
        if hint.card is not None and hint.card < CARDS:
            backs[hint.card] = hint.back
            if hint.cell in cells:
                spots[hint.card] = hint.cell
    yield from _hints(verdict.hints, backs, spots)


def _last_verdict(view: View) -> Problems:
    if not view.verdicts or view.verdicts[-1].round < view.round:
        return
    verdict, place = view.verdicts[-1], f"verdicts[{len(view.verdicts) - 1}]"
    judged = verdict.round, STEPS, verdict.pages, verdict.left, verdict.build, verdict.hints
    if judged != (view.round, view.step, view.pages, view.left, view.build, view.hints):
        yield place, "is not about the furniture on the table"
    backs = {cell: back for cell, back in zip(view._spots, view._backs, strict=True) if cell}
    if verdict.stands and dict(verdict.backs) != backs:
        yield f"{place}.backs", "are not those of the cards on the table"


def _hints(
    hints: Sequence[Hint], backs: Sequence[Back | None], spots: Sequence[Hex | None]
) -> Problems:
    """`backs` has an entry for each card dealt so far; it is `None` where the back is not known."""
    earlier = 0
    for index, hint in enumerate(hints):
        place = f"hints[{index}]"
        if not earlier < hint.step <= len(backs) // SLOTS:
            yield f"{place}.step", "each step that has begun has at most one hint, in order"
        earlier = hint.step
        if hint.player not in SEATS:
            yield f"{place}.player", f"there is no seat {hint.player}"
        yield from _back(f"{place}.back", hint.back)
        if not _is_true(hint, backs, spots):
            yield place, "is not a true hint about this round's cards"


def _is_true(hint: Hint, backs: Sequence[Back | None], spots: Sequence[Hex | None]) -> bool:
    hand, card = HAND[hint.step], hint.card
    if hint.kind is HintKind.COUNT:
        known = list(filter(None, [backs[card] for card in hand]))
        found = sum([hint.language in back for back in known])
        return (
            (card, hint.back, hint.slot, hint.cell) == (None,) * 4
            and hint.language is not None
            and hint.count in range(found, found + SLOTS - len(known) + 1)
        )
    if card is None or not 0 <= card <= hand[-1] or hint.language or hint.count is not None:
        return False
    if hint.kind is HintKind.POINT:
        aimed = card in hand and (hint.slot, hint.cell) == (card - hand[0], None)
    else:
        aimed = hint.cell is not None and (hint.slot, hint.cell) == (None, spots[card])
    return aimed and hint.back is not None and hint.back == backs[card]


# Each card in one place


def _viewable(state: State) -> Problems:
    """What `State.view` takes for granted."""
    if len(state.picks) != len(SEATS):
        yield "picks", "must have an entry for each of the 2 seats"
    yield from _within("round", state.round, 1, ROUNDS)
    yield from _within("step", state.step, 1, STEPS)
    if len(state.dealt) != (dealt := 0 if state.left is None else CARDS):
        yield "dealt", f"must have {dealt} cards"
    in_play = SLOTS * state.step if dealt else 0
    for number, card in enumerate(state.dealt):
        if card.cell and number >= in_play:
            yield f"dealt[{number}].cell", "this card's step has not come"
    for index, hint in enumerate(state.hints):
        if hint.card is not None and hint.card >= in_play:
            yield f"hints[{index}].card", "this card's step has not come"


def _pack_size(pack: Pack) -> Problems:
    try:
        check_size(pack)
    except SetupError as error:
        yield "pack", str(error)


def _hexes(pack: Pack, fronts: Sequence[Tile], backs: Sequence[Back | None]) -> Problems:
    if not fronts:
        return
    yield from _drawn_from(pack._fronts, fronts, ".tile")
    yield from _drawn_from(pack._backs, backs, ".back")
    if pack.pairing == "fixed":
        cards = [back and (front, back) for front, back in zip(fronts, backs, strict=True)]
        yield from _drawn_from(zip(pack._fronts, pack._backs, strict=True), cards, "")


def _drawn_from(deck: Iterable[Hashable], cards: Sequence[Hashable], side: str) -> Problems:
    left = Counter(deck)
    for index, card in enumerate(cards):
        left[card] -= 1
        if card is not None and left[card] < 0:
            yield f"dealt[{index}]{side}", "the pack has no such card left"


def _offers(state: State) -> Problems:
    page_offers = [offer for by_seat in state.page_offers for offer in by_seat]
    for place, offers in ("need_offers", state.need_offers), ("page_offers", page_offers):
        if len({card.id for offer in offers for card in offer}) < OFFER * len(offers):
            yield place, "a card is offered twice"
    for seat in SEATS:
        if state.needs[seat] not in (None, *state.need_offers[seat]):
            yield f"needs[{seat}]", "was not on offer"
        if state.pages[seat] not in (None, *state.page_offers[state.round - 1][seat]):
            yield f"pages[{seat}]", "was not on offer"
        for index, verdict in enumerate(state.verdicts):
            if verdict.pages[seat] not in state.page_offers[verdict.round - 1][seat]:
                yield f"verdicts[{index}].pages[{seat}]", "was not on offer"
    if state.result and state.result.needs != state.needs:
        yield "result.needs", "are not the Needs that were kept"


def _secret_choices(state: State, now: Phase) -> Problems:
    choices: dict[str, tuple[Phase, Sequence[object], tuple[int, ...]]] = {
        # The phase of each, and who has yet to choose outside that phase.
        "needs": (Phase.NEEDS, state.needs, ()),
        "pages": (Phase.PAGES, state.pages, SEATS if now is Phase.NEEDS else ()),
        "picks": (Phase.COMPROMISE, state.picks, SEATS),
    }
    for place, (phase, by_seat, otherwise) in choices.items():
        open_seats = tuple([seat for seat in SEATS if by_seat[seat] is None])
        if now is not phase:
            if open_seats != otherwise:
                yield place, f"does not fit the {now} phase"
        elif not open_seats:
            yield place, "the phase ends when both have chosen"
        elif not state.is_over and open_seats != state.to_move:
            yield "to_move", f"the game is waiting for {list(open_seats)}"


def _cards_in_sight(view: View) -> list[tuple[str, Need | Page]]:
    """Each Need and page that the view shows, with its place."""
    cards: dict[str, Need | Page | None] = {"rejected_need": view.rejected_need}
    lists: dict[str, tuple[Need | Page | None, ...]] = {
        "choices": view.choices,
        "rejected_pages": view.rejected_pages,
        "pages": view.pages,
    }
    for index, verdict in enumerate(view.verdicts):
        if verdict.round < view.round:
            lists[f"verdicts[{index}].pages"] = verdict.pages
    if view.result:
        lists["result.needs"] = view.result.needs
    else:
        cards["need"] = view.need
    if not view.pages:
        cards["kept_page"] = view.kept_page
    cards |= {f"{key}[{n}]": card for key, some in lists.items() for n, card in enumerate(some)}
    return [(place, card) for place, card in cards.items() if card]
