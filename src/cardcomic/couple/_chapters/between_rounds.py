"""Before starting the next round: swapping cards, refilling hands, and passing the turn."""

from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal
from cardcomic.core._seats import other_seats, replaced, wrong_type
from cardcomic.couple._actions import Redraw
from cardcomic.couple._chapters import endings, hands
from cardcomic.couple._piles import Ids
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import RESPONSES_DRAWN, Phase
from cardcomic.couple._state import Past, Round, Setup, State


def after_round(state: State, past: Past) -> State:
    """A comic is finished and scored, which has led to this `past`."""
    last, kept = state._round, hands.unplayed(state)
    if ending := endings.reached(last.setup, past):
        return endings.ended(_cleared(state, past, kept), ending)
    if swaps_cards(last.setup):
        pause = _cleared(state, past, kept)
        # Nobody is asked to swap cards for a round that cannot be dealt.
        if endings.can_deal(pause._round):
            took_part = tuple(sorted((last.judge, *last.answering)))
            return pause._changed(phase=Phase.REDRAW, to_move=took_part, turn=state.turn + 1)
    return next_round(state, past, kept)


def after_void_round(state: State) -> State:
    """C9: cards not yet shown return to their hands, and the rest of the round is discarded."""
    round_, judge, response = state._round, state._round.judge, state._response
    past, rejected = round_.past, tuple([card for card in round_.offer if card != response])
    assert round_.question
    question, chosen = (round_.question,), (response,) if response else ()
    past = past.changed(
        questions=past.questions + question,
        responses=past.responses + chosen,
        rejected=replaced(past.rejected, judge, past.rejected[judge] + rejected),
        face_up=past.face_up + state._shown,
    )
    kept = hands.unplayed(state) if state._shown else round_.hands
    return next_round(state, past, kept)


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
    last = hands.discarded(state._round, seat, cards)
    if awaited := other_seats(state.to_move, seat):
        return state._changed(round=last, to_move=awaited)
    return next_round(state, last.past, last.hands)


def next_round(state: State, past: Past, kept: tuple[Ids, ...]) -> State:
    """Refill the hands that were kept, and deal the next judge a Question and three Responses."""
    last, playing = state._round, state._round.setup.playing
    missing = hands.missing(kept, playing)
    cards, compromises = last.compromises.draw(missing)
    question, questions = last.questions.draw(1)
    offer, responses = last.responses.draw(RESPONSES_DRAWN)
    if len(cards) < missing or not question or len(offer) < RESPONSES_DRAWN:
        return _deck_ran_out(_cleared(state, past, kept), missing)

    judge, full = _next_judge(last, past, playing), hands.refilled(kept, playing, cards)
    if past.rebuild:
        past = hands.noting_draws(past, kept, full)
    round_ = Round.made(
        setup=last.setup,
        past=past.handed_on(last.number),
        number=last.number + 1,
        judge=judge,
        answering=other_seats(playing, judge),
        question=question[0],
        offer=offer,
        hands=full,
        questions=questions,
        responses=responses,
        compromises=compromises,
    )
    return State._made(
        round=round_,
        response=None,
        played=(None,) * len(full),
        shown=(),
        phase=Phase.RESPONSE,
        to_move=(judge,),
        turn=state.turn + 1,
        result=None,
    )


def _deck_ran_out(state: State, missing: int) -> State:
    """C8: discards make a new deck where the rules allow it. Otherwise the game ends."""
    if not endings.can_deal(state._round):
        return endings.ended(state, Ending.OUT_OF_CARDS)
    round_ = _reshuffled(hands.restocked(state._round, missing, b"refill"))
    return next_round(state._changed(round=round_), round_.past, round_.hands)


def _next_judge(last: Round, past: Past, playing: tuple[int, ...]) -> int:
    if last.setup.rules.next_judge == "winner":
        # C12: the round's winner judges next, if there is one who can.
        comic = past.comic
        if comic and comic.round == last.number and comic.author in playing:
            return comic.author
    return seat_after(last.judge, playing)


def seat_after(judge: int, seats: tuple[int, ...]) -> int:
    """C1: the turn passes round the table, whoever won."""
    for seat in seats:
        if seat > judge:
            return seat
    return seats[0]


def _reshuffled(last: Round) -> Round:
    """C8: under a house rule, when Questions or Responses run out, all of them make a new deck."""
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
