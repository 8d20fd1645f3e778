"""Gameplay, the third panel: everyone but the judge passes a Compromise, face down."""

from operator import itemgetter
from typing import Final

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._changed import changed
from cardcomic.core._seats import check_id, other_seats, prebuilt
from cardcomic.couple._actions import Submit
from cardcomic.couple._chapters.rounds import ended, supply
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import DECOYS, PICK
from cardcomic.couple._state import Pile, Round, State

_SUBMISSIONS: Final = prebuilt(Submit)


def moves(seat: int, hand: Pile, offer: Pile) -> tuple[Submit, ...]:
    listed: tuple[Submit, ...] = itemgetter(*hand)(_SUBMISSIONS[seat])
    return listed


def submit(state: State, action: Submit) -> State:
    round_, seat, card = state._round, action.player, action.card
    if type(card) is not str or card not in round_.hands[seat]:
        raise not_in_hand(card)
    by_seat = [*state._played]
    by_seat[seat] = card
    played = tuple(by_seat)
    if awaited := other_seats(state.to_move, seat):
        return State(round_, state._response, played, (), state.phase, awaited, state.turn, None)
    return reveal(state, round_, played)


def not_in_hand(card: object) -> IllegalAction:
    """The same refusal wherever the card really is, and whether or not it exists."""
    check_id(card)
    return IllegalAction(ErrorCode.CARD_NOT_IN_HAND, "That card is not in your hand.")


def reveal(state: State, round_: Round, played: tuple[str | None, ...]) -> State:
    """The last card is in: add a partner's decoys, shuffle, and show them all."""
    cards = list(filter(None, played))
    table, turn = round_.table, state.turn + 1
    if table.cooperative:
        deck, past = supply(round_, round_.past, DECOYS, b"decoys")
        if len(deck) < DECOYS:
            return ended(changed(state, played=played), Ending.OUT_OF_CARDS, turn)
        decoys, deck = deck.draw(DECOYS)
        cards += decoys
        round_ = changed(round_, past=past, compromises=deck)
    # Sorted first, so that not even the shuffle's input says who played what.
    cards.sort()
    shown = table.chance.mixed(cards, b"mix %d" % round_.number)
    return State(round_, state._response, played, shown, PICK, (round_.judge,), turn, None)
