"""Hands of Compromises, and the deck that they are drawn from."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcomic.core import ErrorCode
from cardcomic.core._chance import Deck
from cardcomic.core._errors import illegal
from cardcomic.core._seats import replaced, wrong_type
from cardcomic.couple._counting import noting_rebuild
from cardcomic.couple._piles import Ids, Recycled
from cardcomic.couple._rules import Rules, Seats

if TYPE_CHECKING:
    from cardcomic.couple._state import State


def held(hand: Ids, card: object) -> str:
    """The card, as the hand has it. The refusal is the same wherever else it may be."""
    if type(card) is not str:
        raise wrong_type("card", card)
    for own in hand:
        if own == card:
            return own
    raise illegal(ErrorCode.CARD_NOT_IN_HAND, "couple.refusal.card_not_in_hand")


def unplayed(state: State) -> tuple[Ids, ...]:
    """Every hand without the card that it submitted."""
    hands = [*state.hands]
    for seat, card in enumerate(state.played):
        if card:
            hand = [*hands[seat]]
            hand.remove(card)
            hands[seat] = tuple(hand)
    return tuple(hands)


def discarded(state: State, seat: int, cards: Ids, to_move: Seats) -> State:
    """C6: all see how many cards a seat throws away, but not which. Then `to_move` are awaited."""
    kept = tuple([card for card in state.hands[seat] if card not in cards])
    return state._changed(
        to_move=to_move,
        hands=replaced(state.hands, seat, kept),
        face_down=replaced(state.face_down, seat, state.face_down[seat] + cards),
    )


def missing(rules: Rules, hands: tuple[Ids, ...], seats: Seats) -> int:
    """How many cards it takes to refill these seats' hands."""
    count = rules.hand_size * len(seats)
    for seat in seats:
        count -= len(hands[seat])
    return count


def refilled(rules: Rules, hands: tuple[Ids, ...], seats: Seats, cards: Ids) -> tuple[Ids, ...]:
    """C4, C6, C15: these seats take the cards in seat order, until each has a full hand."""
    full, size, taken = [*hands], rules.hand_size, 0
    for seat in seats:
        if count := size - len(hands[seat]):
            full[seat] += cards[taken : taken + count]
            taken += count
    return tuple(full)


def can_draw(state: State, count: int) -> bool:
    """C8: Compromises come from the deck and its discards, never from hands or point cards."""
    short = count - len(state.decks.compromises) - len(state.face_up.compromises)
    return short <= 0 or short <= sum(map(len, state.face_down)) + state.write_ins.spent_count()


def restocked(state: State, count: int, occasion: bytes) -> State:
    """C8: if the deck has too few cards, its discards are shuffled in underneath."""
    if len(state.decks.compromises) >= count:
        return state
    last, seats = state.recycled, len(state.names)
    recycled = Recycled(
        times=last.times + 1 if last else 1,
        face_up=tuple(state.face_up.compromises),
        face_down=tuple(
            (*pile, *state.write_ins.spent_by(seat)) for seat, pile in enumerate(state.face_down)
        ),
        drawn=(0,) * seats,
    )
    discards = set(recycled.face_up).union(*recycled.face_down)
    in_pack_order = tuple([card for card in state.pack._ids[2] if card in discards])
    shuffled = state.chance.deck(in_pack_order, b"%b %d" % (occasion, state.round))
    deck = Deck.stacked((*state.decks.compromises, *shuffled))
    rebuilt = state._changed(
        decks=state.decks._changed(compromises=deck),
        face_up=state.face_up._changed(compromises=()),
        face_down=((),) * seats,
        write_ins=state.write_ins.emptied(),
        recycled=recycled,
        memory=state.memory.reshuffling(last.face_up if last else ()),
    )
    return noting_rebuild(state, rebuilt)
