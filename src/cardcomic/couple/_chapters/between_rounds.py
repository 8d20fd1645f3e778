"""Before starting the next round: clearing the table, swapping cards, and dealing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal
from cardcomic.core._seats import other_seats, replaced, without, wrong_type
from cardcomic.couple._actions import Redraw
from cardcomic.couple._chapters import endings, hands, write_ins
from cardcomic.couple._counting import noting_deal, noting_round
from cardcomic.couple._piles import Decks, FaceUp, Ids, Pile, added
from cardcomic.couple._result import Comic, Ending
from cardcomic.couple._rules import RESPONSE, RESPONSES_DRAWN, Phase, Rules

if TYPE_CHECKING:
    from cardcomic.couple._state import State


def after_round(state: State, comic: Comic, points: tuple[Pile, ...], discards: Ids) -> State:
    """A comic is finished. It has led to these points, and these Compromises are left over."""
    bare = _cleared(state, comic, points, discards)
    cooperative = state.cooperative
    best = state.best_streak if cooperative else len(points[comic.author])
    if ending := endings.reached(state.rules, cooperative, best, bare.rounds):
        return endings.ended(bare, ending)
    # Nobody is asked to swap cards for a round that cannot be dealt.
    if swaps_cards(state.rules, cooperative) and _can_deal(bare):
        took_part = tuple(sorted((state.judge, *state.answering)))
        return bare._moved(phase=Phase.REDRAW, to_move=took_part, turn=state.turn + 1)
    return next_round(bare)


def after_void_round(state: State) -> State:
    """C9: cards not yet shown stay in their hands, and the rest of the round is discarded."""
    return next_round(_cleared(state, None, state.points, state.shown))


def _cleared(state: State, comic: Comic | None, points: tuple[Pile, ...], discards: Ids) -> State:
    """The table with no comic on it."""
    if state.tallies:
        state = noting_round(state, comic.author if comic else None)
    if state.writing:
        state, discards = write_ins.settled(state, discards)
    if state.votes:
        state = state._changed(votes=())
    judge, response, face_up = state.judge, state.response, state.face_up
    assert state.question
    # C2: nobody else ever sees the Responses that were turned down.
    rejected = without(state.offer, response) if response else state.offer
    return state._changed(
        rounds=state.rounds + 1 if comic else state.rounds,
        last_round=comic or state.last_round,
        points=points,
        face_up=FaceUp._made(
            questions=added(face_up.questions, (state.question,)),
            responses=added(face_up.responses, (response,) if response else ()),
            compromises=added(face_up.compromises, discards),
        ),
        rejected=replaced(state.rejected, judge, added(state.rejected[judge], rejected)),
        hands=hands.unplayed(state) if state.shown else state.hands,
        question=None,
        offer=(),
        response=None,
        answering=(),
        played=(None,) * len(points),
        shown=(),
    )


def swaps_cards(rules: Rules, cooperative: bool) -> bool:
    """C6: partners may discard between rounds. C12: under a house rule, so may competitors."""
    return cooperative or rules.redraw == "always"


def redraw(state: State, action: Redraw) -> State:
    """C6: each discards any of their cards in one action, and all draw when the last has."""
    seat = action.player
    if type(action.cards) is not tuple:
        raise wrong_type("cards", action.cards)
    cards = tuple([hands.held(state.hands[seat], card) for card in action.cards])
    if len(set(cards)) < len(cards):
        twice = max(cards, key=cards.count)
        raise illegal(ErrorCode.REPEATED_CARD, "couple.refusal.repeated_card", card=twice)
    state = hands.discarded(state, seat, cards)
    if awaited := other_seats(state.to_move, seat):
        return state._moved(to_move=awaited)
    return next_round(state)


def next_round(state: State) -> State:
    """On a bare table: refill the hands, and deal the next judge a Question and three Responses."""
    playing, decks = state.playing, state.decks
    missing = hands.missing(state, playing)
    cards, compromises = decks.compromises.draw(missing)
    question, questions = decks.questions.draw(1)
    offer, responses = decks.responses.draw(RESPONSES_DRAWN)
    if len(cards) < missing or not question or len(offer) < RESPONSES_DRAWN:
        # C8: discards make a new deck where the rules allow it. Otherwise the game ends.
        if not _can_deal(state):
            return endings.ended(state, Ending.OUT_OF_CARDS)
        return next_round(_reshuffled(hands.restocked(state, missing, b"refill")))

    judge, full = _next_judge(state, playing), hands.refilled(state, playing, cards)
    if state.recycled or state.earlier:
        state = noting_deal(state, full, offer + cards)
    return state._changed(
        round=state.round + 1,
        judge=judge,
        answering=other_seats(playing, judge),
        question=question[0],
        offer=offer,
        hands=full,
        decks=Decks._made(questions=questions, responses=responses, compromises=compromises),
        phase=RESPONSE,
        to_move=(judge,),
        turn=state.turn + 1,
    )


def _next_judge(state: State, playing: tuple[int, ...]) -> int:
    if state.rules.next_judge == "winner":
        # C12: the round's winner judges next, if there is one who can.
        comic = state.last_round
        if comic and comic.round == state.round and comic.author in playing:
            return comic.author
    return seat_after(state.judge, playing)


def seat_after(judge: int, seats: tuple[int, ...]) -> int:
    """C1: the turn passes round the table, whoever won."""
    for seat in seats:
        if seat > judge:
            return seat
    return seats[0]


def _can_deal(state: State) -> bool:
    """C8: a round needs a Question, three Responses and full hands."""
    source = state.pack if state.rules.when_empty == "reshuffle" else state.decks
    has_comic = len(source.questions) > 0 and len(source.responses) >= RESPONSES_DRAWN
    return has_comic and hands.can_draw(state, hands.missing(state, state.playing))


def _reshuffled(state: State) -> State:
    """C8: under a house rule, when Questions or Responses run out, all of them make a new deck."""
    questions, responses, _ = state.pack._ids
    if not state.decks.questions:
        deck = state.chance.deck(questions, b"questions %d" % state.round)
        state = state._changed(
            decks=state.decks._changed(questions=deck),
            face_up=state.face_up._changed(questions=()),
            reshuffled=hands.seen_again(state.reshuffled, state.face_up.questions),
        )
    if len(state.decks.responses) < RESPONSES_DRAWN:
        deck = state.chance.deck(responses, b"responses %d" % state.round)
        state = state._changed(
            decks=state.decks._changed(responses=deck),
            face_up=state.face_up._changed(responses=()),
            rejected=((),) * len(state.names),
            reshuffled=hands.seen_again(state.reshuffled, state.face_up.responses),
        )
    return state
