"""Actions as words: labels for buttons, and tokens as people and models type them."""

from contextlib import suppress

import attrs
import pytest
from hypothesis import given, strategies as st

from cardcomic import IllegalAction, couple, koop
from tests.conformance.tables import TABLES, code_of, one_of_each, whole_game

UNTIDY = [
    " \n{}",
    "`{}`",
    "```\n{}\n```",
    "[{}]",
    "({})",
    '"{}"',
    "**{}**",
    "`{}`.",
    "<{}>",
    "[2] {}",
]


def test_every_listed_move_has_a_label_and_survives_its_token(states):
    for state in states:
        for view in map(state.view, state.to_move):
            for move in view.legal_actions():
                assert view.label(move).strip()
                assert len(move.token) < 100
                assert view.parse(move.token) == move


@pytest.mark.parametrize("form", UNTIDY)
def test_a_token_may_be_wrapped(match, form):
    for state, action in one_of_each(match):
        assert state.view(action.player).parse(form.format(action.token)) == action


def test_case_spaces_and_a_full_stop_are_forgiven_except_in_a_name(table, match):
    for state, action in one_of_each(match):
        verb, *words = action.token.split()
        if not isinstance(action, table.game.Rename):
            typed = " \t".join([verb, *words]).upper() + "."
            assert state.view(action.player).parse(typed) == action


@pytest.mark.parametrize("game", [couple, koop])
@given(st.text(min_size=1, max_size=80).filter(str.strip) | st.sampled_from(["Jr.", "(B)", "`a`"]))
def test_any_name_survives_its_token(game, name):
    action = game.Rename(0, name)
    assert game.new_game(2).view(0).parse(action.token) == action


def test_a_token_is_the_move_of_whoever_sends_it(table, match):
    assert [match.initial.view(seat).parse("stop") for seat in (0, 1)] == [
        table.game.Stop(0),
        table.game.Stop(1),
    ]
    for state, action in one_of_each(match):
        assert code_of(state.view(None).parse, action.token) == "wrong_player"


@pytest.mark.parametrize("token", ["", " ", "``", ".", "dance", "stop it", "rename", 5, None])
def test_what_is_no_token(table, token):
    assert code_of(table.new_game().view(0).parse, token) == "bad_token"


def test_a_token_has_at_most_99_characters(table):
    view = table.new_game().view(0)
    assert view.parse("stop".ljust(99)) == table.game.Stop(0)
    assert code_of(view.parse, "stop".ljust(100)) == "bad_token"


def test_what_is_no_action_or_is_malformed_has_no_label(match):
    assert code_of(match.initial.view(0).label, "stop") == "not_an_action"
    for state, action in one_of_each(match):
        for name in set(action.__match_args__) - {"player", "name"}:
            malformed = attrs.evolve(action, **{name: 1.5})
            assert code_of(state.view(action.player).label, malformed) == "wrong_type"


@pytest.mark.parametrize("name", TABLES)
@given(st.data())
def test_any_text_gives_an_action_of_the_seat_or_a_refusal(name, data):
    state, action = data.draw(st.sampled_from(one_of_each(whole_game(TABLES[name]))))
    words = st.sampled_from([*action.token.split(), "(", "`", "1,", "-"]) | st.text(max_size=3)
    texts = st.lists(words, max_size=5).map(" ".join) | st.text(max_size=120) | st.binary()
    for text in data.draw(st.lists(texts, max_size=10)):
        with suppress(IllegalAction):
            parsed = state.view(action.player).parse(text)
            assert getattr(parsed, "player", action.player) == action.player
            state.apply(parsed)
