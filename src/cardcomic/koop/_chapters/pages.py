"""2. Picking Out Furniture: two Manual Pages are chosen, shown, and put side by side."""

from typing import Final

from cardcomic.core._changed import changed
from cardcomic.core._seats import check_seat, not_offered, prebuilt, replaced
from cardcomic.hexgrid import Board, Tile
from cardcomic.koop._actions import ChooseLeft, KeepPage
from cardcomic.koop._cards.effects import Effect, batches, fired
from cardcomic.koop._cards.languages import Back, overdrawn
from cardcomic.koop._chapters.heart_to_heart import cut_short
from cardcomic.koop._furniture import furniture
from cardcomic.koop._result import Ending
from cardcomic.koop._rules import ARRANGE, HINT, SEATS, SLOTS, STEPS, chooser
from cardcomic.koop._state import NO_BOARD, NO_SPOTS, Round, State, Table, answered

_KEEPS: Final = prebuilt(KeepPage)
_ARRANGEMENTS: Final = [tuple([ChooseLeft(seat, left) for left in SEATS]) for seat in SEATS]


def moves(state: State, seat: int) -> tuple[KeepPage, ...]:
    first, second = state._round.table.page_offer(state._round.number, seat)
    return _KEEPS[seat][first.id], _KEEPS[seat][second.id]


def keep(state: State, action: KeepPage) -> State:
    round_, seat = state._round, action.player
    for page in round_.table.page_offer(round_.number, seat):
        if type(action.card) is str and page.id == action.card:
            break
    else:
        raise not_offered(action.card, "koop.refusal.not_a_page")
    other = round_.pages[1 - seat]
    round_ = Round(round_.table, round_.number, replaced(round_.pages, seat, page), None, (), ())
    if other is None:
        return answered(state, round_, state._ledger, seat)
    return _shown(state, round_, page.effects + other.effects)


def _shown(state: State, round_: Round, effects: tuple[Effect, ...]) -> State:
    """Both pages are face up, and their effects fire."""
    ledger = state._ledger
    for batch in batches(effects):
        dials, keys, bags = fired(batch, ledger.dials, ledger.keys, ledger.bags)
        if overdrawn(dials):
            return cut_short(changed(state, round=round_), ledger, Ending.ARGUMENT)
        ledger = changed(ledger, dials=dials, keys=keys, bags=bags)
    to_move = (chooser(round_.number),)
    return State(round_, ledger, 1, (), NO_BOARD, NO_SPOTS, ARRANGE, to_move, state.turn + 1, None)


def arrangements(state: State, seat: int) -> tuple[ChooseLeft, ...]:
    return _ARRANGEMENTS[seat]


def arrange(state: State, action: ChooseLeft) -> State:
    round_, left = state._round, action.left
    check_seat(left, round_.table.names)
    on_left, on_right = round_.pages[left], round_.pages[1 - left]
    assert on_left
    assert on_right
    fronts, backs = _communication_cards(round_.table, round_.number)
    round_ = Round(round_.table, round_.number, round_.pages, left, fronts, backs)
    board, hinter = Board.empty(furniture(on_left, on_right)), 1 - left
    return State(
        round_, state._ledger, 1, (), board, NO_SPOTS, HINT, (hinter,), state.turn + 1, None
    )


def _communication_cards(table: Table, number: int) -> tuple[tuple[Tile, ...], tuple[Back, ...]]:
    """Four stacks of three, from the reshuffled deck."""
    pack, label = table.pack, b"fronts %d" % number
    fronts = table.chance.deal(pack._fronts, label, STEPS * SLOTS)
    # The same label is the same shuffle, which keeps each back with its front.
    if pack.pairing == "shuffled":
        label = b"backs %d" % number
    return fronts, table.chance.deal(pack._backs, label, STEPS * SLOTS)
