"""2. Picking Out Furniture: two Manual Pages are chosen, shown, and put side by side."""

from cardcomic.core._seats import check_seat, replaced
from cardcomic.hexgrid import Tile
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._actions import ChooseLeft, KeepPage, offered_card
from cardcomic.koop._cards.cards import furniture
from cardcomic.koop._cards.languages import Back
from cardcomic.koop._chapters.heart_to_heart import cut_short
from cardcomic.koop._moves import ARRANGEMENTS, KEEP_PAGE
from cardcomic.koop._rules import CARDS, ONLY, SEATS, Phase, chooser, hinter
from cardcomic.koop._state import State, Table, answered


def moves(state: State, seat: int) -> tuple[KeepPage, ...]:
    first, second = state._round.table.page_offer(state._round.number, seat)
    return KEEP_PAGE[seat][first.id], KEEP_PAGE[seat][second.id]


def keep(state: State, action: KeepPage) -> State:
    """K5: pages are chosen in secret, and shown together."""
    round_, seat = state._round, action.player
    offer = round_.table.page_offer(round_.number, seat)
    page = offered_card(action.card, offer, "koop.refusal.not_a_page")
    round_ = round_.changed(pages=replaced(round_.pages, seat, page))
    if state.to_move == SEATS:
        return answered(state, seat, round_)
    ledger = state._ledger.show(round_.shown)
    if ledger.argued:
        return cut_short(state._changed(round=round_, ledger=ledger))
    return state._changed(
        round=round_,
        ledger=ledger,
        phase=Phase.ARRANGE,
        to_move=ONLY[chooser(round_.number)],
        turn=state.turn + 1,
    )


def arrangements(state: State, seat: int) -> tuple[ChooseLeft, ...]:
    return ARRANGEMENTS[seat]


def arrange(state: State, action: ChooseLeft) -> State:
    """K7: saying whose page is left fixes the shape, and who builds first."""
    round_, pages = state._round, state._round.shown
    left = check_seat(action.left, round_.table.names)
    fronts, backs = communication_cards(round_.table, round_.number, CARDS)
    return state._changed(
        round=round_.changed(left=left, fronts=fronts, backs=backs),
        board=Board.empty(furniture(pages[left], pages[1 - left])),
        phase=Phase.HINT,
        to_move=ONLY[hinter(left, step=1)],
        turn=state.turn + 1,
    )


def communication_cards(
    table: Table, round_number: int, count: int
) -> tuple[tuple[Tile, ...], tuple[Back, ...]]:
    """The fronts and the backs on top of the reshuffled deck."""
    pack, label = table.pack, b"fronts %d" % round_number
    fronts = table.chance.deal(pack._fronts, label, count)
    # K4: the same label is the same shuffle, which keeps each back with its front.
    if pack.pairing == "shuffled":
        label = b"backs %d" % round_number
    return fronts, table.chance.deal(pack._backs, label, count)
