"""Hands of Compromises, and the deck that they are drawn from."""

from cardcomic.core import ErrorCode
from cardcomic.core._chance import Deck
from cardcomic.core._errors import illegal
from cardcomic.core._seats import replaced, wrong_type
from cardcomic.couple._piles import Ids
from cardcomic.couple._rules import HAND_SIZE
from cardcomic.couple._state import FullRebuild, Past, Round, State


def held(hand: Ids, card: object) -> str:
    """The card, as the hand has it. The refusal is the same wherever else it may be."""
    if type(card) is not str:
        raise wrong_type("card", card)
    if card not in hand:
        raise illegal(ErrorCode.CARD_NOT_IN_HAND, "couple.refusal.card_not_in_hand")
    return hand[hand.index(card)]


def unplayed(state: State) -> tuple[Ids, ...]:
    """Every hand without the card that it submitted."""
    hands = list(state._round.hands)
    for seat, card in enumerate(state._played):
        if card:
            hand = [*hands[seat]]
            hand.remove(card)
            hands[seat] = tuple(hand)
    return tuple(hands)


def discarded(round_: Round, seat: int, cards: Ids) -> Round:
    """C6: all see how many cards a seat throws away, but not which."""
    past, kept = round_.past, [card for card in round_.hands[seat] if card not in cards]
    return round_.changed(
        hands=replaced(round_.hands, seat, tuple(kept)),
        past=past.changed(face_down=replaced(past.face_down, seat, past.face_down[seat] + cards)),
    )


def missing(hands: tuple[Ids, ...], seats: tuple[int, ...]) -> int:
    """How many cards it takes to refill these seats' hands."""
    count = HAND_SIZE * len(seats)
    for seat in seats:
        count -= len(hands[seat])
    return count


def refilled(hands: tuple[Ids, ...], seats: tuple[int, ...], cards: Ids) -> tuple[Ids, ...]:
    """C4, C6: these seats take the cards in seat order, until each holds five."""
    full = list(hands)
    for seat in seats:
        if count := HAND_SIZE - len(hands[seat]):
            full[seat] += cards[:count]
            cards = cards[count:]
    return tuple(full)


def noting_draws(past: Past, old: tuple[Ids, ...], new: tuple[Ids, ...]) -> Past:
    """Players who count cards know how many each seat has drawn from a rebuilt deck."""
    assert past.rebuild
    by_seat = zip(past.rebuild.drawn, old, new, strict=True)
    drawn = tuple([so_far + len(after) - len(before) for so_far, before, after in by_seat])
    return past.changed(rebuild=past.rebuild.changed(drawn=drawn))


def restocked(round_: Round, count: int, occasion: bytes) -> Round:
    """C8: if the deck has too few cards, its discards are shuffled in underneath."""
    if len(round_.compromises) >= count:
        return round_
    setup, past, seats = round_.setup, round_.past, len(round_.hands)
    discards = set(past.face_up).union(*past.face_down)
    in_pack_order = tuple([card for card in setup.pack._ids[2] if card in discards])
    shuffled = setup.chance.deck(in_pack_order, b"%b %d" % (occasion, round_.number))
    rebuild = FullRebuild(
        times=past.rebuild.times + 1 if past.rebuild else 1,
        face_up=tuple(past.face_up),
        face_down=tuple(map(tuple, past.face_down)),
        drawn=(0,) * seats,
    )
    return round_.changed(
        compromises=Deck.stacked((*round_.compromises, *shuffled)),
        past=past.changed(face_up=(), face_down=((),) * seats, rebuild=rebuild),
    )
