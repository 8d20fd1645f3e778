"""Before starting the next round: swapping cards, refilling hands, and passing the turn."""

from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal
from cardcomic.core._seats import other_seats, wrong_type
from cardcomic.couple._actions import Redraw
from cardcomic.couple._chapters import endings, hands
from cardcomic.couple._piles import Ids, added, added_for
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import RESPONSES_DRAWN, Phase
from cardcomic.couple._state import Past, Round, Setup, State


def after_round(state: State, past: Past) -> State:
    """A comic is finished and scored, which has led to this `past`."""
    last = state._round
    state = _cleared(state, past, hands.unplayed(state))
    if ending := endings.reached(state._round):
        return endings.ended(state, ending)
    # Nobody is asked to swap cards for a round that cannot be dealt.
    if swaps_cards(last.setup) and endings.can_deal(state._round, hands.missing(state._round)):
        took_part = tuple(sorted((last.judge, *last.answering)))
        return state._changed(phase=Phase.REDRAW, to_move=took_part, turn=state.turn + 1)
    return next_round(state)


def after_void_round(state: State) -> State:
    """C9: cards not yet shown return to their hands, and the rest of the round is discarded."""
    round_, response = state._round, state._response
    past, rejected = round_.past, tuple([card for card in round_.offer if card != response])
    assert round_.question
    past = past.changed(
        questions=added(past.questions, (round_.question,)),
        responses=added(past.responses, (response,) if response else ()),
        rejected=added_for(past.rejected, round_.judge, rejected),
        face_up=added(past.face_up, state._shown),
    )
    kept = hands.unplayed(state) if state._shown else round_.hands
    return next_round(_cleared(state, past, kept))


def _cleared(state: State, past: Past, kept: tuple[Ids, ...]) -> State:
    """The table with no comic on it."""
    round_ = state._round.changed(past=past, hands=kept, question=None, offer=(), answering=())
    return state._changed(round=round_, response=None, played=(None,) * len(kept), shown=())


def swaps_cards(setup: Setup) -> bool:
    """C6: partners may discard between rounds. C12: under a house rule, so may competitors."""
    return setup.cooperative or setup.rules.redraw == "always"


def redraw(state: State, action: Redraw) -> State:
    """C6: each discards any of their cards in one action, and all draw when the last has."""
    seat = action.player
    if type(action.cards) is not tuple:
        raise wrong_type("cards", action.cards)
    cards = tuple([hands.held(state._round.hands[seat], card) for card in action.cards])
    if len(set(cards)) < len(cards):
        twice = max(cards, key=cards.count)
        raise illegal(ErrorCode.REPEATED_CARD, "couple.refusal.repeated_card", card=twice)
    state = state._changed(
        round=hands.discarded(state._round, seat, cards), to_move=other_seats(state.to_move, seat)
    )
    return state if state.to_move else next_round(state)


def next_round(state: State) -> State:
    """Refill the hands, and deal the next judge a Question and three Responses."""
    last, missing = state._round, hands.missing(state._round)
    if not endings.can_deal(last, missing):
        return endings.ended(state, Ending.OUT_OF_CARDS)
    last = hands.refilled(last, missing)
    if last.setup.rules.when_empty == "reshuffle":
        last = _reshuffled(last)
    (question,), questions = last.questions.draw(1)
    offer, responses = last.responses.draw(RESPONSES_DRAWN)
    judge = _next_judge(last)
    round_ = last.changed(
        number=last.number + 1,
        judge=judge,
        answering=other_seats(last.setup.playing, judge),
        question=question,
        offer=offer,
        questions=questions,
        responses=responses,
    )
    return state._changed(round=round_, phase=Phase.RESPONSE, to_move=(judge,), turn=state.turn + 1)


def _next_judge(last: Round) -> int:
    playing, comic = last.setup.playing, last.past.comic
    # C12: the round's winner judges next, if there is one who can.
    if last.setup.rules.next_judge == "winner" and comic and comic.round == last.number:
        return comic.author if comic.author in playing else seat_after(last.judge, playing)
    return seat_after(last.judge, playing)


def seat_after(judge: int, seats: tuple[int, ...]) -> int:
    """C1: the turn passes round the table, whoever won."""
    for seat in seats:
        if seat > judge:
            return seat
    return seats[0]


def _reshuffled(last: Round) -> Round:
    """C8: when Questions or Responses run out, all of that kind make a new deck."""
    chance, (questions, responses, _) = last.setup.chance, last.setup.pack._ids
    if not last.questions:
        last = last.changed(
            questions=chance.deck(questions, b"questions %d" % last.number),
            past=last.past.changed(questions=()),
        )
    if len(last.responses) < RESPONSES_DRAWN:
        last = last.changed(
            responses=chance.deck(responses, b"responses %d" % last.number),
            past=last.past.changed(responses=(), rejected=((),) * len(last.hands)),
        )
    return last
