"""Before starting the next round: clearing the table, swapping cards, and dealing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal
from cardcomic.core._seats import other_seats, replaced, without, wrong_type
from cardcomic.couple._actions import Redraw
from cardcomic.couple._chapters import endings, hands
from cardcomic.couple._counting import noting_deal
from cardcomic.couple._piles import Decks, FaceUp, Ids, Pile, shared
from cardcomic.couple._result import Comic, Ending
from cardcomic.couple._rules import RESPONSE, RESPONSES_DRAWN, Phase, Rules

if TYPE_CHECKING:
    from cardcomic.couple._state import State

_TIDY_EVERY: Final = 32  # rounds


def after_round(state: State, comic: Comic, cooperative: bool) -> State:
    """A comic is finished: the game ends, or waits for cards to be swapped, or goes on."""
    best = state.best_streak if cooperative else len(state.points[comic.author]) + comic.scored
    if ending := endings.reached(state.rules, cooperative, best, state.rounds + 1):
        return endings.ended(_cleared(state, comic), ending)
    # Nobody is asked to swap cards for a round that cannot be dealt.
    if swaps_cards(state.rules, cooperative) and _can_deal(bare := _cleared(state, comic)):
        took_part = tuple(sorted((state.judge, *state.answering)))
        return bare._moved(phase=Phase.REDRAW, to_move=took_part, turn=state.turn + 1)
    return next_round(state, comic)


def _tidied(state: State) -> State:
    """An equal state, in which piles that have grown long take less memory."""
    face_up = state.face_up
    return state._changed(
        points=tuple(map(shared, state.points)),
        face_up=FaceUp(*map(shared, (face_up.questions, face_up.responses, face_up.compromises))),
        face_down=tuple(map(shared, state.face_down)),
        rejected=tuple(map(shared, state.rejected)),
    )


def _put_away(
    state: State, comic: Comic | None
) -> tuple[tuple[Pile, ...], FaceUp, tuple[Pile, ...], tuple[Ids, ...]]:
    """The points, discards, rejected Responses and hands, once the table is cleared."""
    points, discards, judge, response = state.points, state.shown, state.judge, state.response
    if state.question is None:
        return points, state.face_up, state.rejected, state.hands
    if comic and comic.scored:
        # C4: the winning card becomes a point, and the others are discarded.
        points = replaced(points, comic.author, points[comic.author] + (comic.pick.id,))
        discards = without(discards, comic.pick.id)
    elif comic and state.cooperative:
        # C5: a miss discards the point cards, and the streak starts again.
        points, discards = ((), ()), (*discards, *points[0], *points[1])
    question, chosen = (state.question,), (response,) if response else ()
    face_up = FaceUp._made(
        questions=state.face_up.questions + question,
        responses=state.face_up.responses + chosen,
        compromises=state.face_up.compromises + discards,
    )
    # C2: nobody else ever sees the Responses that were turned down.
    turned_down = without(state.offer, response) if response else state.offer
    rejected = replaced(state.rejected, judge, state.rejected[judge] + turned_down)
    # C9: in a void round, cards not yet shown stay in their hands.
    return points, face_up, rejected, hands.unplayed(state) if state.shown else state.hands


def _cleared(state: State, comic: Comic | None) -> State:
    """The table with no comic on it."""
    points, face_up, rejected, kept = _put_away(state, comic)
    return state._changed(
        rounds=state.rounds + 1 if comic else state.rounds,
        last_round=comic or state.last_round,
        points=points,
        face_up=face_up,
        rejected=rejected,
        hands=kept,
        question=None,
        offer=(),
        response=None,
        answering=(),
        played=(None,) * len(kept),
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
    state = hands.discarded(state, seat, cards, to_move=other_seats(state.to_move, seat))
    return state if state.to_move else next_round(state)


def next_round(state: State, comic: Comic | None = None) -> State:
    """Clear the table, refill the hands, and deal the next judge a Question and three Responses."""
    if (state.round + 1) % _TIDY_EVERY == 0:
        state = _tidied(state)
    points, face_up, rejected, kept = _put_away(state, comic)
    playing, decks = state.playing, state.decks
    missing = hands.missing(state.rules, kept, playing)
    cards, compromises = decks.compromises.draw(missing)
    question, questions = decks.questions.draw(1)
    offer, responses = decks.responses.draw(RESPONSES_DRAWN)
    if len(cards) < missing or not question or len(offer) < RESPONSES_DRAWN:
        # C8: discards make a new deck where the rules allow it. Otherwise the game ends.
        if not _can_deal(bare := _cleared(state, comic)):
            return endings.ended(bare, Ending.OUT_OF_CARDS)
        return next_round(_reshuffled(hands.restocked(bare, missing, b"refill")))

    last_round, full = comic or state.last_round, hands.refilled(state.rules, kept, playing, cards)
    judge = seat_after(state.judge, playing)
    if state.rules.next_judge == "winner" and last_round and last_round.round == state.round:
        # C12: the round's winner judges next, if they can.
        judge = last_round.author if last_round.author in playing else judge
    if state.recycled or state.earlier:
        state = noting_deal(state, kept, full, offer + cards)
    return state._changed(
        phase=RESPONSE,
        to_move=(judge,),
        turn=state.turn + 1,
        round=state.round + 1,
        rounds=state.rounds + 1 if comic else state.rounds,
        judge=judge,
        answering=other_seats(playing, judge),
        question=question[0],
        offer=offer,
        response=None,
        hands=full,
        played=(None,) * len(full),
        shown=(),
        points=points,
        last_round=last_round,
        decks=Decks._made(questions=questions, responses=responses, compromises=compromises),
        face_up=face_up,
        rejected=rejected,
    )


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
    missing = hands.missing(state.rules, state.hands, state.playing)
    return has_comic and hands.can_draw(state, missing)


def _reshuffled(state: State) -> State:
    """C8: under a house rule, when Questions or Responses run out, all of them make a new deck."""
    questions, responses, _ = state.pack._ids
    if not state.decks.questions:
        deck = state.chance.deck(questions, b"questions %d" % state.round)
        state = state._changed(
            decks=state.decks._changed(questions=deck),
            face_up=state.face_up._changed(questions=()),
            memory=state.memory.reshuffling(state.face_up.questions),
        )
    if len(state.decks.responses) < RESPONSES_DRAWN:
        deck = state.chance.deck(responses, b"responses %d" % state.round)
        state = state._changed(
            decks=state.decks._changed(responses=deck),
            face_up=state.face_up._changed(responses=()),
            rejected=((),) * len(state.names),
            memory=state.memory.reshuffling(state.face_up.responses),
        )
    return state
