"""States that differ only in what a seat cannot know give that seat the same numbers."""

import pytest
from hypothesis import given, settings

pytest.importorskip("numpy")

from tests.adapters.drivers import any_match, dice, encoding_for, numbers, viewers
from tests.adapters.twins import TWINS


@pytest.mark.parametrize("secret", TWINS)
def test_a_secret_swapped_by_hand_shows_to_those_who_know_it_and_nobody_else(secret):
    state, twin, insiders = TWINS[secret]
    encoding = encoding_for(state)
    assert state != twin
    for player in viewers(state):
        same = numbers(encoding, state, player) == numbers(encoding, twin, player)
        assert same == (player not in insiders), player


@settings(max_examples=settings().max_examples // 2)
@given(any_match, dice)
def test_secrets_swapped_by_the_sampler(match, dice):
    state = match.state
    player = dice.choice(viewers(state))
    twin = state.view(player).sample(dice.randrange(10**9))
    # One encoding has seen every seat's secrets, and the other none.
    used, fresh = encoding_for(state), encoding_for(twin)
    for other in viewers(state):
        numbers(used, state, other)
    assert numbers(used, state, player) == numbers(fresh, twin, player)
