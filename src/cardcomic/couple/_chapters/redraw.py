"""Cooperative mode, between rounds: partners discard what they like, then draw back to five."""

from functools import lru_cache
from itertools import combinations

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._changed import changed
from cardcomic.core._seats import other_seats, replaced, wrong_type
from cardcomic.couple._actions import Redraw
from cardcomic.couple._chapters.rounds import discard_face_down, open_round
from cardcomic.couple._chapters.submit import not_in_hand
from cardcomic.couple._state import Pile, State


def moves(seat: int, hand: Pile, offer: Pile) -> tuple[Redraw, ...]:
    return _subsets(seat, hand)


@lru_cache(maxsize=64)
def _subsets(seat: int, hand: Pile) -> tuple[Redraw, ...]:
    sizes = range(len(hand) + 1)
    return tuple([Redraw(seat, cards) for size in sizes for cards in combinations(hand, size)])


def redraw(state: State, action: Redraw) -> State:
    round_, seat, cards = state._round, action.player, action.cards
    if type(cards) is not tuple:
        raise wrong_type("cards", cards)
    hand = round_.hands[seat]
    for card in cards:
        if type(card) is not str or card not in hand:
            raise not_in_hand(card)
    if len(set(cards)) < len(cards):
        raise IllegalAction(ErrorCode.REPEATED_CARD, "A card can be discarded only once.")
    hands = replaced(round_.hands, seat, tuple([card for card in hand if card not in cards]))
    past = discard_face_down(round_.past, seat, cards)
    if awaited := other_seats(state.to_move, seat):
        return changed(state, round=changed(round_, past=past, hands=hands), to_move=awaited)
    return open_round(round_, past, list(hands), state.turn + 1)
