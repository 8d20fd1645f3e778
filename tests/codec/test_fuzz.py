"""`loads` raises nothing but `FormatError`, and whatever it accepts can be played and drawn."""

import json
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from cardcomic import FormatError, IllegalAction, Match, couple, dumps, koop, loads
from tests.codec import documents
from tests.codec.documents import evening, landmarks, nodes, one_of_each, put, states, viewers
from tests.codec.mutants import check, mutant

both_games = pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])
often = settings(max_examples=2 * settings().max_examples)

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)
DICE = st.integers(0, 2**32).map(Random)


def any_state(game, dice):
    """One in three is from a position, a rematch or a game with breaks."""
    if dice.randrange(3):
        return dice.choice(states(game))
    return dice.choice(list(dice.choice(evening(game)).replay())).state


def any_text(game, dice):
    state = any_state(game, dice)
    view = state.view(dice.choice(viewers(state)))
    others = dice.choice(one_of_each(game)), dice.choice(documents.every_kind(game))
    return dumps(dice.choice([state, view, *others]))


@often
@given(st.text() | st.binary() | st.text('[]{}",:\\01.e-') | JSON.map(json.dumps))
def test_noise_never_loads(text):
    with pytest.raises(FormatError):
        loads(text)


@both_games
@often
@given(dice=DICE, value=JSON)
def test_any_value_in_any_place(game, dice, value):
    data = json.loads(any_text(game, dice))
    path, _ = dice.choice(list(nodes(data)))
    put(data, path, value)
    check(json.dumps(data), dice)


@both_games
@often
@given(dice=DICE, splice=st.binary(max_size=3), cut=st.integers(0, 8))
def test_damaged_bytes(game, dice, splice, cut):
    text = any_text(game, dice).encode()
    start = dice.randrange(len(text))
    check(text[:start] + splice + text[start + cut :], dice)


@both_games
@pytest.mark.parametrize("kind", ["state", "view", "view with its pack", "match"])
def test_near_misses(game, kind):
    """Most are refused, so this goes on until enough have loaded and been played."""
    loaded, effort = 0, settings().max_examples
    for seed in range(40 * effort):
        dice = Random(seed)
        value = state = any_state(game, dice)
        if kind.startswith("view"):
            value = state.view(dice.choice(viewers(state)))
        elif kind == "match" and not state.is_over:
            value = Match(state).apply(dice.choice(state.legal_actions()))
        text = dumps(value)
        if json.loads(near := mutant(text, dice)) != json.loads(text):
            loaded += check(near, dice, [state.pack] * kind.endswith("pack"))
        if seed >= 3 * effort and loaded >= effort // 25:
            return
    pytest.fail(f"Only {loaded} near misses loaded.")


def test_near_misses_of_a_scoresheet():
    loaded = 0
    for seed in range(3 * settings().max_examples):
        dice = Random(seed)
        loaded += check(mutant(dumps(dice.choice(documents.scoresheets())), dice), dice)
    assert loaded


@both_games
@often
@given(dice=DICE)
def test_an_action_that_loads_is_applied_or_refused(game, dice):
    state = dice.choice([state for state in landmarks(game) if not state.is_over])
    try:
        action = loads(mutant(dumps(dice.choice(state.legal_actions())), dice), expect=game.Action)
        after = state.apply(action)
    except (FormatError, IllegalAction):
        return
    assert action in state.legal_actions(action.player)
    assert loads(dumps(after)) == after
