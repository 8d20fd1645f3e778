"""The refusals and cautions that both games have. Codes are pinned, and words are not."""

import json
import pickle

import attrs
import pytest
from hypothesis import given, strategies as st

import cardcomic
from cardcomic import SetupError, couple, koop, render
from tests.conformance.tables import TABLES, code_of, one_of_each, table_actions, whole_game
from tests.secrecy import probes


def test_what_is_no_action(table, match):
    foreign = (koop if table.game is couple else couple).Stop(0)
    for state in match.initial, match.state:
        for value in "stop", None, 0, [], {"player": 0}, foreign, table.game.Stop:
            assert code_of(state.apply, value) == "not_an_action"


def test_nothing_is_accepted_after_the_end(match):
    assert {code_of(match.state.apply, action) for _, action in one_of_each(match)} == {"game_over"}


def test_an_action_of_a_bad_seat(table, match):
    codes = {"wrong_type": [True, False, 1.0, "1", None, [1]]}
    codes["unknown_seat"] = [-1, table.players, 10**5000]
    for state, action in one_of_each(match):
        for code, seats in codes.items():
            assert {code_of(state.apply, attrs.evolve(action, player=it)) for it in seats} == {code}


def test_a_question_about_a_bad_seat(table, match):
    for state in match.initial, match.state:
        with pytest.raises(TypeError):
            state.view()
        for ask in state.view, state.legal_actions, state.opening_events, match.events:
            assert code_of(ask, table.players) == code_of(ask, -1) == "unknown_seat"
            assert {code_of(ask, seat) for seat in (True, False, "0", 0.0, [])} == {"wrong_type"}


def test_a_field_of_the_wrong_type(match):
    for state, action in one_of_each(match):
        for name in action.__match_args__[1:]:
            for value in 1.5, None, True:
                assert code_of(state.apply, attrs.evolve(action, **{name: value})) == "wrong_type"


def test_a_move_of_another_phase(match):
    error = match.initial.why_not(match.actions[-1])
    assert (error.code, error.details["phase"]) == ("wrong_phase", match.initial.phase)


def test_a_seat_that_is_not_awaited_is_told_who_is(table, landmarks):
    for state in landmarks[:-1]:
        for seat in set(range(table.players)) - set(state.to_move):
            error = state.why_not(attrs.evolve(state.legal_actions()[0], player=seat))
            awaited = [state.names[seat] for seat in state.to_move]
            assert (error.code, error.details["awaited"]) == ("not_your_turn", awaited)
            assert all(name in str(error) for name in awaited)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Player  2", "name_taken"),
        (" ", "bad_name"),
        ("x" * 81, "bad_name"),
        ("\ud800", "bad_name"),
    ],
    ids=ascii,
)
def test_a_bad_name(table, name, code):
    assert code_of(table.new_game().apply, table.game.Rename(0, name)) == code


LOOK_ALIKES = [
    ("Zoë", "Zoe\u0308"),
    ("Zoë", "Z\u200boë"),
    ("Zoë", "Z\u043e\u0451"),
    ("Zoë", "ZOË"),
    ("Bob", "\u0412ob\u3164"),
    ("Вера", "вeра"),
    ("Straße", "STRASSE"),
    ("Ana", "Ａｎａ"),
    ("Ana", "A\u200dna\U000e0061"),
    ("❤", "❤\ufe0f"),
]
DIFFERENT = [
    ("Zoë", "Zoe"),
    ("Ian", "Lan"),
    ("Нана", "Haha"),
    ("שרה", "سارة"),
    ("علی\u200cرضا", "さくら"),
    ("👩\u200d💻", "👩💻"),
    ("🏳\ufe0f\u200d🌈", "🏳\ufe0f🌈"),
    ("🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "🏴"),
]


@pytest.mark.parametrize(("first", "second"), LOOK_ALIKES, ids=ascii)
def test_names_that_look_alike_are_refused_with_both_seats(table, first, second):
    with pytest.raises(SetupError) as at_setup:
        table.game.new_game([first, second])
    renaming = table.game.new_game([first, "Di"]).why_not(table.game.Rename(1, second))
    for error in at_setup.value, renaming:
        assert error.code == "name_looks_alike"
        assert error.details == {"name": second, "seat": 1, "other": first, "other_seat": 0}
    joining = couple.new_game([first, "Di", "Ed"]).why_not(couple.Join(second))
    assert (joining.code, joining.details["seat"]) == ("name_looks_alike", 3)


@pytest.mark.parametrize("names", DIFFERENT, ids=ascii)
def test_names_in_any_script_are_welcome(table, names):
    assert table.game.new_game(names).names == names


def test_ones_own_name_may_change_its_case_but_not_vanish(table):
    state = table.game.new_game(["ana", "Bo"])
    assert state.apply(table.game.Rename(0, "Ana")).names == ("Ana", "Bo")
    assert code_of(state.apply, table.game.Rename(0, "\u200b\u3164")) == "bad_name"


def facts(error):
    return error and (error.code, str(error), error.details)


def test_a_view_refuses_what_its_state_does(table, landmarks):
    for state in landmarks:
        for seat in range(table.players):
            views = state.view(seat), cardcomic.loads(cardcomic.dumps(state.view(seat)))
            for action in (*state.legal_actions(seat), *probes(state, seat)):
                for view in views if hasattr(action, "player") else ():
                    assert facts(view.why_not(action)) == facts(state.why_not(action))


def test_a_view_says_nothing_of_another_seats_actions(match):
    for state, action in one_of_each(match):
        for viewer in None, int(not action.player):
            assert state.view(viewer).why_not(action).code == "wrong_player"
            assert state.view(viewer).cautions(action) == ()


def test_refusals_and_cautions_travel(landmarks):
    for state in landmarks:
        for action in (*probes(state, 0), *table_actions(state, 0)):
            error = state.why_not(action)
            assert not error or (error.__traceback__, error.__context__) == (None, None)
            for told in [error] if error else state.view(0).cautions(action):
                again = pickle.loads(pickle.dumps(told))
                assert facts(again) == facts(told)
                assert render.describe(again) == str(told)
                assert json.loads(json.dumps(told.details)) == told.details


def test_the_default_is_a_listed_move(table, states):
    for state in states:
        for view in map(state.view, [*range(table.players), None]):
            assert view.default_action() in (view.legal_actions() or [None])


def test_a_move_that_is_said_to_end_the_game_does(landmarks):
    for state in landmarks[:-1]:
        seat = state.to_move[0]
        for action in (*state.legal_actions(seat), *table_actions(state, seat)):
            codes = [it.code for it in state.view(seat).cautions(action)]
            if "ends_game" in codes and len(state.to_move) == 1:
                assert state.apply(action).is_over


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 8) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("name", TABLES)
@given(st.data())
def test_junk_is_refused_or_is_a_real_move(name, data):
    for state, action in one_of_each(whole_game(TABLES[name])):
        field = data.draw(st.sampled_from(action.__match_args__))
        odd = attrs.evolve(action, **{field: data.draw(junk)})
        state.view(action.player).cautions(odd)
        if state.why_not(odd) is None:
            assert cardcomic.loads(cardcomic.dumps(odd)) == odd
