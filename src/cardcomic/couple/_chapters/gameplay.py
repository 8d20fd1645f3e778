"""Gameplay: the judge adds a Response, the others pass Compromises, and the judge picks one."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal
from cardcomic.core._seats import not_offered, other_seats, replaced
from cardcomic.couple._actions import ChooseResponse, Pick, Submit, WriteIn
from cardcomic.couple._cards import Card
from cardcomic.couple._chapters import between_rounds, endings, hands, write_ins
from cardcomic.couple._counting import noting_round
from cardcomic.couple._result import Comic, Ending
from cardcomic.couple._rules import DECOYS, PICK, SUBMIT, Seats

if TYPE_CHECKING:
    from cardcomic.couple._state import State


def choose_response(state: State, action: ChooseResponse) -> State:
    """C2: the judge keeps one of three Responses."""
    offer, card = state.offer, action.card
    if type(card) is not str or card not in offer:
        raise not_offered(card, "couple.refusal.not_a_response")
    return state._moved(
        to_move=state.answering,
        turn=state.turn + 1,
        phase=SUBMIT,
        response=offer[offer.index(card)],
    )


def submit(state: State, action: Submit | WriteIn) -> State:
    """C3: submissions are simultaneous and final."""
    seat, played = action.player, [*state.played]
    played[seat] = hands.held(state.hands[seat], action.card)
    if len(state.to_move) > 1:
        return state._moved(to_move=other_seats(state.to_move, seat), played=tuple(played))
    return _reveal(state, tuple(played))


def write_in(state: State, action: WriteIn) -> State:
    """C14: the card is submitted as ever, but the text is shown in its place."""
    return submit(write_ins.written(state, action), action)


def _reveal(state: State, played: tuple[str | None, ...]) -> State:
    """The last card is in: shuffle them, and show them to all."""
    cards = [*filter(None, played)]
    pickers: Seats = (state.judge,)
    if state.write_ins.writing:
        state = write_ins.numbered(state._changed(played=played))
        cards = list(filter(None, state._submissions()))
    if state.cooperative:
        # C5: the decoys are drawn after the partner has chosen.
        if not hands.can_draw(state, DECOYS):
            return endings.ended(state._changed(played=played), Ending.OUT_OF_CARDS)
        state = hands.restocked(state, DECOYS, b"decoys")
        decoys, deck = state.decks.compromises.draw(DECOYS)
        state = state._changed(decks=state.decks._changed(compromises=deck))
        cards += decoys
    elif state.rules.judging == "vote":
        pickers = tuple(sorted((state.judge, *state.answering)))  # C13
    # C3: sorted first, so that not even the shuffle's input says who played what.
    cards.sort()
    return state._moved(
        to_move=pickers,
        turn=state.turn + 1,
        phase=PICK,
        played=played,
        shown=state.chance.mixed(cards, b"mix %d" % state.round),
    )


def pick(state: State, action: Pick) -> State:
    """The judge picks the best Compromise, or guesses the partner's."""
    if type(action.card) is not str or action.card not in state.shown:
        raise not_offered(action.card, "couple.refusal.not_shown")
    if state.cooperative:
        return _guessed(state, action.card)
    if state.rules.judging == "vote":
        return _vote(state, action.player, state.shown[state.shown.index(action.card)])
    return _won(state, action.card)


def _vote(state: State, seat: int, card: str) -> State:
    """C13: everyone in the round picks at once and in secret, but not their own card."""
    if card == state._submissions()[seat]:
        raise illegal(ErrorCode.OWN_CARD, "couple.refusal.own_card")
    votes = sorted((*state.votes, Pick(seat, card)), key=lambda vote: vote.player)
    state = state._changed(votes=tuple(votes), to_move=other_seats(state.to_move, seat))
    return state if state.to_move else _count_votes(state)


def _count_votes(state: State) -> State:
    """C13: most votes wins. A tie goes to the judge's choice, or else to the first as shown."""
    choices = {vote.player: vote.card for vote in state.votes}
    counts = Counter(choices.values())
    winner = max(state.shown, key=lambda card: (counts[card], card == choices[state.judge]))
    return _won(state, winner)


def _won(state: State, picked: str) -> State:
    """C4: only the winning card's author is named. C9: one who has left scores nothing."""
    author = state._submissions().index(picked)
    comic = _comic(state, picked, author, scored=author in state.present)
    return between_rounds.after_round(_settled(state, comic), comic, cooperative=False)


def _guessed(state: State, picked: str) -> State:
    """C5: the guess reveals the true card, right or wrong."""
    (author,) = state.answering
    true_card = state.pack.card(state.played[author] or "")
    right = picked == true_card.id
    if state.rules.copies == "alike":  # C12
        right = state.pack.card(picked)._face == true_card._face
    if right and (streak := sum(map(len, state.points)) + 1) > state.best_streak:
        state = state._changed(best_streak=streak)
    comic = _comic(state, picked, author, scored=right, true_card=true_card)
    return between_rounds.after_round(_settled(state, comic), comic, cooperative=True)


def _comic(
    state: State, picked: str, author: int, scored: bool, true_card: Card | None = None
) -> Comic:
    faces = state._faces()
    assert state.question and state.response
    return Comic._made(
        round=state.round,
        judge=state.judge,
        question=faces[state.question],
        response=faces[state.response],
        shown=tuple(map(faces.__getitem__, state.shown)),
        pick=faces[picked],
        author=author,
        true_card=true_card,
        scored=scored,
        voted=bool(state.votes),
    )


def withdrawn(state: State, seat: int) -> State:
    """The seat takes back its card or write-in (C14), and its vote (C13).

    C9: a card that has been shown stays, since removing it would name its author.
    """
    if state.shown:
        return state._changed(votes=tuple(vote for vote in state.votes if vote.player != seat))
    return write_ins.refunded(state._changed(played=replaced(state.played, seat, None)), seat)


def all_in(state: State) -> State:
    """The last seat that was awaited has dropped out."""
    return _count_votes(state) if state.shown else _reveal(state, state.played)


def voided(state: State) -> State:
    """C9: the round is called off, and the next one dealt."""
    return between_rounds.next_round(_settled(state, None))


def _settled(state: State, comic: Comic | None) -> State:
    """The round is over. What is left on the table is as in any game by the rulebook."""
    if state.memory.tallies:
        state = noting_round(state, comic.author if comic else None)
    if state.write_ins.writing:
        state = write_ins.settled(state, comic.pick if comic and comic.scored else None)
    return state._changed(votes=()) if state.votes else state
