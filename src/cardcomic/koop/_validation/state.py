"""Whether a state or a view could occur.

An audit yields `(place, cause)`, where the place is a key of the saved document. Take only the
first: each check relies on those before it.

A state passes if its secrets are in order, and what the table sees of it is. A view passes if it
is the view of a state that does; where its pack is not at hand, a stand-in supplies that state.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import count, islice
from typing import Final

from attrs import evolve, fields

from cardcomic.core import CardcomicError, SetupError
from cardcomic.hexgrid import Tile
from cardcomic.koop._cards.cards import HexCard, Need, Page
from cardcomic.koop._cards.languages import LANGUAGES, NOTHING, Back
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.heart_to_heart import cut_short, heart_to_heart
from cardcomic.koop._chapters.satisfaction import pickable
from cardcomic.koop._chapters.setup import CARDS_NEEDED, check_size
from cardcomic.koop._result import Ending
from cardcomic.koop._rules import ROUNDS, SEATS, SLOTS, STEPS, Phase
from cardcomic.koop._state import State
from cardcomic.koop._validation.assembly import Problems, hint_problems
from cardcomic.koop._validation.ledger import dials_earned
from cardcomic.koop._validation.view import cards_in_sight, own_card_problems, stage, table_problems
from cardcomic.koop._view import View

_SAVED_AS: Final = {
    "_fronts": "dealt",
    "_backs": "dealt",
    "_spots": "dealt",
    "_moves": "legal_actions",
}


def state_problems(state: State) -> Problems:
    round_ = state._round
    yield from _viewable(state)
    view = state.view(None)
    yield from table_problems(view)
    yield from _pack(view)
    yield from _hexes(state.pack, round_.fronts, round_.backs)
    if round_.left is not None:
        yield from hint_problems(view, state._hints, round_.left, round_.backs, state._spots)
    yield from _offers(state)
    yield from _secret_choices(state, stage(view))
    yield from _unpayable_picks(state)
    yield from _result(state, view)


def view_problems(view: View) -> Problems:
    """For a view without its pack."""
    yield from table_problems(view)
    yield from own_card_problems(view)
    if view.hardship.id in [card.id for _, card in cards_in_sight(view)]:
        yield "hardship.id", "is also the id of another card"
    yield from problems_with_pack(evolve(view, pack=_stand_in(view)))


def problems_with_pack(view: View) -> Problems:
    """For a view that passes `view_problems`."""
    yield from _pack(view)
    yield from _hexes(view.pack, view._fronts, view._backs)
    try:
        state = view.sample(0)
    except CardcomicError as error:
        yield "hints", str(error)
        return
    seen = state.view(view.player)
    for field in fields(View):
        name = field.name
        if not name.startswith("_pack") and getattr(seen, name) != getattr(view, name):
            yield _SAVED_AS.get(name, name), "is not what this seat would see"
    for _, cause in _unpayable_picks(state):
        yield "pick", cause
    yield from _result(state, view)


def _viewable(state: State) -> Problems:
    """What `State.view` takes for granted."""
    round_ = state._round
    if not 1 <= round_.number <= ROUNDS:
        yield "round", f"must be 1 to {ROUNDS}"
    if not 1 <= state._step <= STEPS:
        yield "step", f"must be 1 to {STEPS}"
    if len(round_.fronts) != (dealt := 0 if round_.left is None else STEPS * SLOTS):
        yield "dealt", f"must have {dealt} cards"
    in_play = SLOTS * state._step if dealt else 0
    for card, cell in enumerate(state._spots):
        if cell and card >= in_play:
            yield f"dealt[{card}].cell", "this card's step has not come"
    for index, hint in enumerate(state._hints):
        if hint.card is not None and hint.card >= in_play:
            yield f"hints[{index}].card", "this card's step has not come"


def _pack(view: View) -> Problems:
    pack = view.pack
    try:
        check_size(pack)
    except SetupError as error:
        yield "pack", str(error)
    if view.hardship not in pack.hardships:
        yield "hardship", "is not as the pack has it"
    cards = {*pack.needs, *pack.pages}
    for place, card in cards_in_sight(view):
        if card not in cards:
            yield place, "is not as the pack has it"


def _hexes(pack: Pack, fronts: Sequence[Tile], backs: Sequence[Back | None]) -> Problems:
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
    round_, ledger, table = state._round, state._ledger, state._round.table
    for place, cards in ("need_offers", table.needs), ("page_offers", table.pages):
        if len({card.id for card in cards}) < len(cards):
            yield place, "a card is offered twice"
    for seat in SEATS:
        if ledger.needs[seat] not in (None, *table.need_offer(seat)):
            yield f"needs[{seat}]", "was not on offer"
        if round_.pages[seat] not in (None, *table.page_offer(round_.number, seat)):
            yield f"pages[{seat}]", "was not on offer"
        for index, verdict in enumerate(ledger.verdicts):
            if verdict.pages[seat] not in table.page_offer(verdict.round, seat):
                yield f"verdicts[{index}].pages[{seat}]", "was not on offer"


def _secret_choices(state: State, now: Phase) -> Problems:
    ledger = state._ledger
    choices: dict[str, tuple[Phase, Sequence[object], tuple[int, ...]]] = {
        # The phase of each, and who has yet to choose outside that phase.
        "needs": (Phase.NEEDS, ledger.needs, ()),
        "pages": (Phase.PAGES, state._round.pages, SEATS if now is Phase.NEEDS else ()),
        "picks": (Phase.COMPROMISE, ledger.picks, SEATS),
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


def _unpayable_picks(state: State) -> Problems:
    ledger = state._ledger
    for seat, pick in enumerate(ledger.picks):
        # The pick may have come before any of the Bags that the other took this round.
        bags, taken = ledger.baggage[1 - seat], ledger.bags_taken[1 - seat]
        since = [bags[len(bags) - n :] for n in range(taken + 1)]
        if pick and not any(pick in pickable(state, later) for later in since):
            yield f"picks[{seat}]", "this dial cannot pay, and another can"


def _result(state: State, view: View) -> Problems:
    if state.result is None:
        return
    ledger = evolve(state._ledger, dials=dials_earned(view))
    if state.result.ending is Ending.HEART_TO_HEART:
        ended = heart_to_heart(evolve(state, ledger=ledger))
    else:
        ended = cut_short(state, ledger, state.result.ending)
    if ended.result != state.result:
        yield "result", "does not follow from the game"
    if ended._ledger.dials != view.dials:
        yield "dials", "are not what the Heart to Heart leaves"


def _stand_in(view: View) -> Pack:
    """A pack with every card that the view shows, and blanks enough for any deal of the rest."""
    cards = [card for _, card in cards_in_sight(view)]
    taken = {view.hardship.id, *[card.id for card in cards]}
    ids = (id for id in map(str, count()) if id not in taken)
    pages = [Page(id, id, (), 0) for id in islice(ids, CARDS_NEEDED["pages"])]
    needs = [Need(id, NOTHING) for id in islice(ids, CARDS_NEEDED["needs"])]
    blank = Tile("......", 0)
    hexes = [HexCard(blank, (language,)) for language in LANGUAGES] * CARDS_NEEDED["hexes"]
    for front, back in zip(view._fronts, view._backs, strict=True):
        hexes.append(HexCard(front, back or LANGUAGES))
    return Pack(
        hexes,
        [card for card in cards if isinstance(card, Page)] + pages,
        [card for card in cards if isinstance(card, Need)] + needs,
        [view.hardship],
        baggage=view.baggage_worth,
    )
