"""Hands of Compromises, and the deck that they are drawn from."""

from cardcomic.core import ErrorCode
from cardcomic.core._chance import Deck
from cardcomic.core._errors import illegal
from cardcomic.core._seats import check_id, replaced
from cardcomic.couple._piles import Ids, added_for
from cardcomic.couple._rules import HAND_SIZE
from cardcomic.couple._state import FullRebuild, Round, State


def held(hand: Ids, card: object) -> str:
    """The card, as the hand has it. The refusal is the same wherever else it may be."""
    if type(card) is str and card in hand:
        return hand[hand.index(card)]
    check_id(card)
    raise illegal(ErrorCode.CARD_NOT_IN_HAND, "couple.refusal.card_not_in_hand")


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
        past=past.changed(face_down=added_for(past.face_down, seat, cards)),
    )


def missing(round_: Round) -> int:
    """How many cards it takes to refill the hands."""
    count = 0
    for seat in round_.setup.playing:
        count += HAND_SIZE - len(round_.hands[seat])
    return count


def refilled(round_: Round, count: int) -> Round:
    """C4, C6: hands refill to five, in seat order. That takes `count` cards."""
    round_ = restocked(round_, count, b"refill")
    cards, deck = round_.compromises.draw(count)
    hands, past, start = list(round_.hands), round_.past, 0
    for seat in round_.setup.playing:
        end = start + HAND_SIZE - len(hands[seat])
        hands[seat] += cards[start:end]
        start = end
    if rebuild := past.rebuild:
        by_seat = zip(rebuild.drawn, hands, round_.hands, strict=True)
        drawn = tuple([before + len(new) - len(old) for before, new, old in by_seat])
        past = past.changed(rebuild=rebuild.changed(drawn=drawn))
    return round_.changed(hands=tuple(hands), compromises=deck, past=past)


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
