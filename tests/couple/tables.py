"""Unshuffled games whose every card is known, and the moves that carry a scenario along.

The cards are q0, q1..., r0, r1... and c0, c1..., dealt in that order: seat 0 holds c0 to c4.
"""

from functools import cache

import pytest

from cardcomic import IllegalAction
from cardcomic.couple import Card, Pack, Pick, Redraw, Rules, Submit, new_game, position

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


@cache
def card(id):
    return Card(id, f"Panel {id}")


def cards(words):
    return tuple(card(id) for id in words.split())


def ids(faces):
    return " ".join(face.id for face in faces)


@cache
def pack(questions=20, responses=60, compromises=70):
    sizes = zip("qrc", (questions, responses, compromises), strict=True)
    return Pack(*[[card(f"{kind}{n}") for n in range(size)] for kind, size in sizes])


def game(players=3, sizes=(), *, seed=0, shuffle=False, **rules):
    return new_game(
        NAMES[:players], seed=seed, pack=pack(*sizes), rules=Rules(**rules), shuffle=shuffle
    )


def at(players=3, sizes=(), *, rules=None, **fields):
    """A position. Point cards are dealt after the hands."""
    return position(
        NAMES[:players], seed=0, pack=pack(*sizes), rules=rules, shuffle=False, **fields
    )


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def hand(state, seat):
    return ids(state.view(seat).hand)


def viewers(state):
    return [*range(len(state.names)), None]


def to_submit(state):
    """The judge keeps the first Response, unless one is chosen already."""
    return state.apply(state.legal_actions()[0]) if state.phase == "response" else state


def to_pick(state):
    """Everyone who is still awaited passes their first card."""
    state = to_submit(state)
    while state.phase == "submit":
        seat = state.to_move[0]
        state = state.apply(Submit(seat, state.view(seat).hand[0].id))
    return state


def won_by(state, *seats):
    """One competitive round for each of these seats, who wins it."""
    for seat in seats:
        state = to_pick(state)
        state = state.apply(Pick(state.to_move[0], state.view(seat).played.id))
    return state


def keeping_all(state):
    while state.phase == "redraw":
        state = state.apply(Redraw(state.to_move[0]))
    return state


def guessed(state, guesses):
    """One cooperative round for each letter: `y` is a right guess and `n` a wrong one."""
    for guess in guesses:
        state = to_pick(keeping_all(state))
        (judge,) = state.to_move
        partner = state.view(1 - judge)
        options = [face.id for face in partner.shown if (face == partner.played) == (guess == "y")]
        state = state.apply(Pick(judge, min(options)))
    return state


def refusal(state, action):
    """The error with which `apply` and `why_not` both refuse an action."""
    with pytest.raises(IllegalAction) as caught:
        state.apply(action)
    error = state.why_not(action)
    assert (error.code, str(error)) == (caught.value.code, str(caught.value))
    return error
