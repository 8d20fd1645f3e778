"""The one checker: whether the rules can go on from a state, a view or a scoresheet.

It serves loading, positions and the tests of sampling. It checks shapes and ranges, that each card
is in one place, and that hints are true. It does not ask whether play could have got there.

A problem is `(place, cause)`, where the place is a field, and so a key of the saved document. Take
only the first: each check relies on those before it.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from attrs import fields

from cardcomic.core import CardcomicError, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._names import name_problem, same_name
from cardcomic.hexgrid import Build, Hex, Tile
from cardcomic.koop._cards.cards import MAX_SYMBOLS, Need, Page
from cardcomic.koop._cards.effects import MAX_AMOUNT
from cardcomic.koop._cards.languages import LANGUAGES, Back
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters import AnyScore
from cardcomic.koop._chapters.pages import shape_of
from cardcomic.koop._chapters.setup import check_size
from cardcomic.koop._knowledge import Hint, count_hint, flip_hint, point_hint
from cardcomic.koop._result import Verdict, inspected, verdict_on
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
    hinter,
)
from cardcomic.koop._sampling import stand_in
from cardcomic.koop._state import State
from cardcomic.koop._view import View

if TYPE_CHECKING:
    from cardcomic.koop._scoresheet import Scoresheet

Problems: TypeAlias = Iterator[tuple[str, str]]

# Far above what any game counts to, and far below what JSON can hold.
_MAX_COUNT: Final = 100_000
_MAX_TURN: Final = 10**12  # Each undo raises it too.
# The key of a saved view, for a place that has another name in a state or in the class.
_IN_A_VIEW: Final = {
    **dict.fromkeys(["_fronts", "_backs", "_spots"], "dealt"),
    "_moves": "legal_actions",
    "need_offers": "need",
    "page_offers": "pages",
    "picks": "pick",
}


def state_problems(state: State) -> Problems:
    yield from _score(state)
    yield from _within("round", state.round, 1, ROUNDS)
    backs = [card.back for card in state.dealt]
    yield from _table(state, backs)
    yield from _from_pack(state.pack, [card.tile for card in state.dealt], backs)


def view_problems(view: View) -> Problems:
    """A view passes if a state with blanks for its secrets does, and shows just that view."""
    yield from _score(view)
    yield from _within("round", view.round, 1, ROUNDS)
    yield from _within("player", view.player or 0, 0, len(SEATS) - 1)
    yield from _within("baggage_worth", view.baggage_worth, -MAX_AMOUNT, MAX_AMOUNT)
    yield from _by_seat(pages=view.pages or SEATS)
    if len(view.choices) not in (0, OFFER):
        yield "choices", f"an offer has {OFFER} cards"
    state = stand_in(view)
    for place, cause in _table(state, view._backs):
        yield _IN_A_VIEW.get(place, place), cause
    seen = state.view(view.player)
    for name in [field.name for field in fields(View) if not field.name.startswith("_pack")]:
        if getattr(seen, name) != getattr(view, name):
            yield _IN_A_VIEW.get(name, name), "is not what this seat would see"


def problems_with_pack(view: View) -> Problems:
    """For a view that passes `view_problems`, and has been given its pack."""
    pack = view.pack
    if view.hardship not in pack.hardships:
        yield "hardship", "is not as the pack has it"
    if view.baggage_worth != view.hardship._baggage_worth(pack.baggage):
        yield "baggage_worth", "is not as the pack has it"
    yield from _from_pack(pack, view._fronts, view._backs)
    try:
        state = view.sample(0)
    except CardcomicError:
        yield "hints", "no deal of this pack agrees with them"
    own = {*pack.needs, *pack.pages}
    for place, card in _offered(state):
        if card not in own:
            yield _IN_A_VIEW[place], f"{quoted(card.id)} is not as the pack has it"


def sheet_problems(sheet: "Scoresheet") -> Problems:
    yield from _score(sheet)
    if sheet.verdicts and sheet.verdicts[-1].round != len(sheet.verdicts):
        yield "verdicts", "a round is left out"
    if sheet.pages and (len(sheet.pages) != len(SEATS) or len(sheet.verdicts) == ROUNDS):
        yield "pages", "are the two of a round that has not been inspected, or none"
    if sheet.compromises_owed and (sheet.pages or not sheet.verdicts):
        yield "compromises_owed", "none is owed before the inspection"


def _within(place: str, number: int, least: int, most: int) -> Problems:
    if not least <= number <= most:
        yield place, f"must be {least:,} to {most:,}"


def _by_seat(**entries: Sequence[object]) -> Problems:
    for place in entries:
        if len(entries[place]) != len(SEATS):
            yield place, "must have an entry for each of the 2 seats"


# What a state, a view and a scoresheet all have


def _score(score: AnyScore) -> Problems:
    yield from _by_seat(baggage=score.baggage, bags_taken=score.bags_taken)
    yield from _by_seat(**{f"compromises[{n}]": it for n, it in enumerate(score.compromises)})
    counts = {f"dials.{language}": count for language, count in score.dials.items()}
    counts |= {"keys": score.keys, "bags": score.bags, "compromises_owed": score.compromises_owed}
    for place, count in counts.items():
        yield from _within(place, count, 0, _MAX_COUNT)
    yield from _within("head_start", score.head_start or 0, -_MAX_COUNT, _MAX_COUNT)
    for seat, taken in enumerate(score.bags_taken):
        yield from _within(f"bags_taken[{seat}]", taken, 0, len(score.baggage[seat]))
    earlier = 0
    for index, verdict in enumerate(score.verdicts):
        if not earlier < verdict.round <= ROUNDS:
            yield f"verdicts[{index}].round", f"rounds must rise, from 1 to {ROUNDS}"
        earlier = verdict.round
        for place, cause in _verdict(verdict, score.rules):
            yield f"verdicts[{index}].{place}", cause


def _verdict(verdict: Verdict, rules: Rules) -> Problems:
    """Its pages and its `left` are checked as it is loaded, since a verdict may come alone."""
    if verdict.shape != shape_of(verdict.pages, verdict.left):
        yield "shape", "is not what the two pages make"
    yield from _cells(verdict.build)
    if verdict.faults != inspected(verdict.shape, verdict.build, rules):
        yield "faults", "are not what an inspection finds"
    cells = [cell for cell, tile in verdict.build.items() if not tile.is_key]
    if sorted(cell for cell, _ in verdict.backs) != sorted(cells if verdict.stands else []):
        yield "backs", "every card is turned over if the furniture stands, and none otherwise"
    yield from _backs("backs", [back for _, back in verdict.backs])
    # Only the hints still say anything of which card was which.
    backs = {hint.card: hint.back for hint in verdict.hints}
    spots = {hint.card: hint.cell for hint in verdict.hints if hint.cell in cells}
    yield from _hints(verdict.hints, STEPS, backs, spots)


def _cells(build: Build) -> Problems:
    for index, cell in enumerate(build):
        if not is_within_reach(cell, len(build)):
            yield f"build[{index}].cell", "is too far from the grey hex"


def is_within_reach(cell: Hex, pieces: int) -> bool:
    """Whether a page, or a build of so many pieces, could extend to a cell."""
    return max(abs(cell.q), abs(cell.r)) <= 2 * MAX_AMOUNT + pieces


def _backs(place: str, backs: Iterable[Back | None]) -> Problems:
    for index, back in enumerate(backs):
        if back is not None and not 1 <= len(back) <= MAX_SYMBOLS:
            yield f"{place}[{index}].back", f"a back has 1 to {MAX_SYMBOLS} symbols"


def _hints(
    hints: Sequence[Hint],
    steps: int,
    backs: Mapping[Any, Back | None],
    spots: Mapping[Any, Hex | None],
) -> Problems:
    """`backs` and `spots` are by card, as far as they are known, after so many `steps`."""
    yield from _backs("hints", [hint.back for hint in hints])
    earlier = 0
    for index, hint in enumerate(hints):
        if not earlier < hint.step <= steps:
            yield f"hints[{index}].step", "each step that has begun has at most one hint, in order"
        yield from _within(f"hints[{index}].player", hint.player, 0, len(SEATS) - 1)
        step, seat, hand = hint.step, hint.player, HAND[hint.step]
        known = {slot: back for slot, card in enumerate(hand) if (back := backs.get(card))}
        true = [point_hint(step, seat, slot, back) for slot, back in known.items()]
        for language in LANGUAGES:
            found = sum(language in back for back in known.values())
            counts = range(found, found + SLOTS - len(known) + 1)
            true += [count_hint(step, seat, language, count) for count in counts]
        for card in range(SLOTS * step):
            if (back := backs.get(card)) and (cell := spots.get(card)):
                true.append(flip_hint(step, seat, card, back, cell))
        if hint not in true:
            yield f"hints[{index}]", "is not a true hint about this round's cards"
        earlier = step


# The game in progress


def _table(state: State, backs: Sequence[Back | None]) -> Problems:
    """`backs` are those of the dealt cards, as far as they are known."""
    yield from _by_seat(names=state.names, picks=state.picks)
    for seat, name in enumerate(state.names):
        if problem := name_problem(name):
            yield f"names[{seat}]", str(problem)
    if same_name(*state.names):
        yield "names", "the partners have the same name"
    yield from _within("turn", state.turn, 0, _MAX_TURN)
    yield from _within("left", state.left or 0, 0, len(SEATS) - 1)
    yield from _within("step", state.step, 1, 1 if state.left is None else STEPS)
    yield from _choices(state)
    yield from _dealt(state, backs)
    if state.verdicts and (last := state.verdicts[-1]).round >= state.round:
        judged = last.round, STEPS, last.pages, last.left, last.build, last.hints
        table = state.round, state.step, state.pages, state.left, state.build, state.hints
        turned = {(card.cell, card.back) for card in state.dealt}
        if judged != table or not turned.issuperset(last.backs):
            yield f"verdicts[{len(state.verdicts) - 1}]", "is not about the furniture on the table"
    yield from _waiting(state)


def _offered(state: State) -> list[tuple[str, Need | Page]]:
    """Every Need and page that the game deals, with its place."""
    pages = [page for by_seat in state.page_offers for offer in by_seat for page in offer]
    needs = [("need_offers", need) for offer in state.need_offers for need in offer]
    return [*needs, *[("page_offers", page) for page in pages]]


def _choices(state: State) -> Problems:
    for (place, id), count in Counter((place, card.id) for place, card in _offered(state)).items():
        if count > 1:
            yield place, f"{quoted(id)} is in two places"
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
    if any(state.pages) and not all(state.needs):
        yield "pages", "are kept after both Needs"
    if state.left is not None and not all(state.pages):
        yield "pages", "both are kept before one is put on the left"


def _dealt(state: State, backs: Sequence[Back | None]) -> Problems:
    steps = 0 if state.left is None else state.step
    if len(state.dealt) != (CARDS if steps else 0) or len(backs) < SLOTS * steps:
        yield "dealt", f"each step deals {SLOTS} cards, once a page is on the left"
    spots = {number: card.cell for number, card in enumerate(state.dealt) if card.cell}
    for number, card in enumerate(state.dealt):
        if card.tile.is_key:
            yield f"dealt[{number}].tile", "a Key is never dealt"
        if card.cell and number >= SLOTS * steps:
            yield f"dealt[{number}].cell", "this card's step has not come"
        if card.cell and state.build.get(card.cell) not in [*map(card.tile.rotated, range(6))]:
            yield f"dealt[{number}].cell", "this card does not lie there"
    yield from _backs("dealt", backs)
    yield from _cells(state.build)
    cells = [cell for cell, tile in state.build.items() if not (steps and tile.is_key)]
    if sorted(cells) != sorted(spots.values()):
        yield "build", "must hold each placed card once, and otherwise only Keys laid in Assembly"
    yield from _hints(state.hints, steps, dict(enumerate(backs)), spots)


def _waiting(state: State) -> Problems:
    now, awaited = _stage(state)
    if (state.phase is Phase.OVER) != state.is_over:
        yield "result", "a game has a result when it is over, and only then"
    if state.phase not in (now, Phase.OVER):
        yield "phase", f"the table is that of the {now} phase"
    if state.compromises_owed and now is not Phase.COMPROMISE:
        yield "compromises_owed", "none is owed before the inspection"
    if all(state.picks) or (any(state.picks) and now is not Phase.COMPROMISE):
        yield "picks", "one is kept only while a Compromise waits for the other"
    awaited = [()] if state.is_over else awaited
    if state.to_move not in awaited:
        yield "to_move", f"must be {' or '.join(str(list(seats)) for seats in awaited)}"


def _stage(state: State) -> tuple[Phase, list[tuple[int, ...]]]:
    """The phase that the table shows, or that it ended in, and each `to_move` that suits it."""

    def undecided(choices: Sequence[object]) -> list[tuple[int, ...]]:
        return [tuple(seat for seat in SEATS if choices[seat] is None)]

    if not all(state.needs):
        return Phase.NEEDS, undecided(state.needs)
    if not all(state.pages):
        return Phase.PAGES, undecided(state.pages)
    if state.left is None:
        return Phase.ARRANGE, [(0,), (1,)]
    if verdict_on(state.round, state.verdicts):
        if state.compromises_owed:
            return Phase.COMPROMISE, undecided(state.picks)
        return Phase.SATISFACTION, [SEATS, (0,), (1,)]
    # A position may start in the middle of a step, so a step without a hint can be either.
    begun = any(state.dealt[card].cell for card in HAND[state.step])
    if begun or state.phase is Phase.BUILD or state.step in [hint.step for hint in state.hints]:
        return Phase.BUILD, [(builder(state.left, state.step),)]
    return Phase.HINT, [(hinter(state.left, state.step),)]


def _from_pack(pack: Pack, fronts: Sequence[Tile], backs: Sequence[Back | None]) -> Problems:
    """That a game can be dealt from the pack, and these hex cards too."""
    try:
        check_size(pack)
    except SetupError as error:
        yield "pack", str(error)
    sides: dict[str, tuple[Iterable[Hashable], Sequence[Hashable]]] = {
        ".tile": (pack._fronts, fronts),
        ".back": (pack._backs, backs),
    }
    if pack.pairing == "fixed":
        whole = [back and (front, back) for front, back in zip(fronts, backs, strict=True)]
        sides[""] = zip(pack._fronts, pack._backs, strict=True), whole
    for side, (deck, cards) in sides.items():
        left = Counter(deck)
        for index, card in enumerate(cards):
            left[card] -= 1
            if card is not None and left[card] < 0:
                yield f"dealt[{index}]{side}", "the pack has no such card left"
