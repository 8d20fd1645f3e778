"""Another game for the same partners."""

import pytest

from cardcomic import SetupError, koop
from cardcomic.core._names import StoredName
from cardcomic.koop._internal import next_game


def test_a_rematch_keeps_the_people_the_pack_and_the_rules():
    options = {"pack": koop.Pack.shipped("hard"), "rules": koop.Rules(connections="exact")}
    state = koop.position(["Ana", "Bo"], round=2, seed=1, **options).apply(koop.Rename(1, "Cy"))
    assert koop.rematch(state, seed=2) == koop.new_game(["Ana", "Cy"], seed=2, **options)
    assert koop.rematch(state) != koop.rematch(state)


def test_stored_names_that_look_alike_play_again():
    state = koop.new_game([StoredName("Ana"), StoredName("ana")])
    assert koop.rematch(state).names == ("Ana", "ana")


def test_a_rematch_needs_a_state():
    with pytest.raises(SetupError) as refusal:
        koop.rematch(koop.new_game(2).view(0))
    assert refusal.value.details == {"found": "<koop.View>"}


def test_the_next_game_follows_from_the_secret_of_the_last():
    first, other = koop.new_game(2, seed=1), koop.new_game(2, seed=2)
    assert next_game(first) == next_game(first)
    assert len({first, next_game(first), next_game(other), next_game(next_game(first))}) == 4
