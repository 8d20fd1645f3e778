"""Gameplay: the judge adds a Response, the others pass Compromises, and the judge picks one."""

from cardcomic.core._seats import not_offered, other_seats, replaced, without
from cardcomic.couple._actions import ChooseResponse, Pick, Submit
from cardcomic.couple._chapters import between_rounds, endings, hands
from cardcomic.couple._result import Comic, Ending
from cardcomic.couple._rules import DECOYS, Phase
from cardcomic.couple._state import Past, State


def choose_response(state: State, action: ChooseResponse) -> State:
    offer, card = state._round.offer, action.card
    if type(card) is not str or card not in offer:
        raise not_offered(card, "couple.refusal.not_a_response")
    return state._responded(
        response=offer[offer.index(card)],
        phase=Phase.SUBMIT,
        to_move=state._round.answering,
        turn=state.turn + 1,
    )


def submit(state: State, action: Submit) -> State:
    """C3: submissions are simultaneous and final."""
    seat, played = action.player, [*state._played]
    played[seat] = hands.held(state._round.hands[seat], action.card)
    if len(state.to_move) > 1:
        return state._answered(played=tuple(played), to_move=other_seats(state.to_move, seat))
    return reveal(state, tuple(played))


def reveal(state: State, played: tuple[str | None, ...]) -> State:
    """The last card is in: shuffle them, and show them to all."""
    round_, cards = state._round, list(filter(None, played))
    if round_.setup.cooperative:
        # C5: the decoys are drawn after the partner has chosen.
        if not endings.can_draw(round_, DECOYS):
            return endings.ended(state._changed(played=played), Ending.OUT_OF_CARDS)
        round_ = hands.restocked(round_, DECOYS, b"decoys")
        decoys, deck = round_.compromises.draw(DECOYS)
        round_ = round_.changed(compromises=deck)
        cards += decoys
    # C3: sorted first, so that not even the shuffle's input says who played what.
    cards.sort()
    return state._changed(
        round=round_,
        played=played,
        shown=round_.setup.chance.mixed(cards, b"mix %d" % round_.number),
        phase=Phase.PICK,
        to_move=(round_.judge,),
        turn=state.turn + 1,
    )


def pick(state: State, action: Pick) -> State:
    """The judge picks the best Compromise, or guesses the partner's."""
    if type(action.card) is not str or action.card not in state._shown:
        raise not_offered(action.card, "couple.refusal.not_shown")
    past = _scored(state, _comic(state, action.card))
    return between_rounds.after_round(state, past)


def _comic(state: State, picked: str) -> Comic:
    round_ = state._round
    setup, cards = round_.setup, round_.setup.pack._by_id
    assert round_.question and state._response
    if setup.cooperative:
        # C5: the guess reveals the true card, right or wrong.
        (author,) = round_.answering
        true_card = cards[state._played[author] or ""]
        scored = picked == true_card.id
        if setup.rules.copies == "alike":  # C12
            scored = cards[picked]._face == true_card._face
    else:
        # C4: only the winning card's author is named. C9: one who has left scores nothing.
        author, true_card = state._played.index(picked), None
        scored = author in setup.present
    return Comic._made(
        round=round_.number,
        judge=round_.judge,
        question=cards[round_.question],
        response=cards[state._response],
        shown=tuple(map(cards.__getitem__, state._shown)),
        pick=cards[picked],
        author=author,
        true_card=true_card,
        scored=scored,
    )


def _scored(state: State, comic: Comic) -> Past:
    """A winning card becomes a point, and the rest of the round is discarded."""
    round_ = state._round
    past, cooperative = round_.past, round_.setup.cooperative
    points, best_streak, discards = past.points, past.best_streak, state._shown
    if comic.scored:
        points = replaced(points, comic.author, points[comic.author] + (comic.pick.id,))
        discards = without(discards, comic.pick.id)
        if cooperative:
            best_streak = max(best_streak, sum(map(len, points)))
    elif cooperative:
        # C5: a miss discards the point cards, and the streak starts again.
        points, discards = ((), ()), (*discards, *points[0], *points[1])
    question, response = (comic.question.id,), (comic.response.id,)
    # C2: nobody else ever sees the two Responses that were turned down.
    rejected = past.rejected[comic.judge] + without(round_.offer, comic.response.id)
    return Past.made(
        rounds=past.rounds + 1,
        comic=comic,
        points=points,
        best_streak=best_streak,
        face_up=past.face_up + discards,
        questions=past.questions + question,
        responses=past.responses + response,
        rejected=replaced(past.rejected, comic.judge, rejected),
        face_down=past.face_down,
        rebuild=past.rebuild,
    )
