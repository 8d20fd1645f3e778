"""Piles that have grown long are shared between states, and behave as before."""

import pickle
import sys

import attrs
import pytest

from cardcomic import dumps, loads
from cardcomic.couple import Pick, Redraw, Stop
from cardcomic.couple._piles import shared
from tests.couple import insides
from tests.couple.tables import game, to_pick


def states(rounds):
    """Partners who discard a card each round, and guess right all but once."""
    state = game(2, (rounds + 1, 3 * rounds + 3, 5 * rounds + 20))
    for number in range(rounds):
        state = to_pick(state)
        judge = state.to_move[0]
        partner = state.view(1 - judge)
        right = number != rounds // 2
        yield (
            state := state.apply(
                Pick(
                    judge,
                    next(card.id for card in partner.shown if (card == partner.played) == right),
                )
            )
        )
        for seat in 0, 1:
            state = state.apply(Redraw(seat, [state.view(seat).hand[0].id]))


@pytest.fixture(scope="module")
def history():
    return list(states(400))


def test_no_state_copies_a_long_pile(history):
    state = history[-1]
    piles = [*attrs.astuple(state.face_up, recurse=False), *state.points]
    for pile in *piles, *state.rejected, *state.face_down:
        assert len(pile.top) < 70 < len(pile)
        assert pile[-2:] == tuple(pile)[-2:]


def test_a_state_equals_its_save_its_pickle_and_their_futures(history):
    for state in history[100], history[200], history[-1]:
        assert len({id for pile in insides.places(state).values() for id in pile}) == 3624
        for twin in loads(dumps(state)), pickle.loads(pickle.dumps(state)):
            assert (twin, hash(twin)) == (state, hash(state))
            assert state.apply(Stop(0)) == twin.apply(Stop(0))
            assert twin.view(0) == state.view(0)
    assert history[-1].view(0).seen.questions == tuple(f"q{n}" for n in range(400))


def test_a_deep_pile_needs_no_recursion():
    cards, pile = ("a",) * 64, ()
    for _ in range(depth := 3 * sys.getrecursionlimit()):
        pile = shared(pile) + cards
    assert pile == cards * depth == pickle.loads(pickle.dumps(pile))
    assert (len(pile), hash(pile)) == (64 * depth, hash(cards * depth))
    assert pile != cards * (depth - 1) + ("b",) * 64
