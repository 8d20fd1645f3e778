"""What is saved comes back equal, plays on alike, and is the same text everywhere."""

import hashlib
import json
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, strategies as st

from cardcomic import Match, SetupError, couple, dumps, koop, loads
from tests.codec import documents
from tests.codec.documents import body, evening, landmarks, matches, one_of_each, states, viewers
from tests.couple import strategies as couple_strategies
from tests.koop import strategies as koop_strategies

both_games = pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])


def comes_back(value, **options):
    text = dumps(value)
    loaded = loads(text, **options)
    assert (type(loaded), loaded, hash(loaded)) == (type(value), value, hash(value))
    assert dumps(loaded) == text
    return loaded


@both_games
def test_the_games_here_have_every_phase_action_and_event(game):
    assert {state.phase for state in states(game)} == set(game.Phase)
    assert set(map(type, one_of_each(game))) == {*get_args(game.Action), *get_args(game.Event)}


@both_games
def test_every_step_of_a_game(game):
    for number, state in enumerate(states(game)[::3]):
        comes_back(state, expect=game.State)
        seats = viewers(state)
        comes_back(state.view(seats[number % len(seats)]), expect=game.View)


@both_games
def test_matches_with_their_actions_events_and_results(game):
    for match in *matches(game)[:7], *evening(game):
        comes_back(match, expect=Match[game.State])
        comes_back(match.state.result, expect=game.Result)
        for action in match.actions:
            comes_back(action, expect=game.Action)
        for seat in viewers(match.state):
            comes_back(match.events(seat), expect=tuple[game.Event, ...])
    for value in one_of_each(game):
        comes_back(value, expect=type(value))


@given(couple_strategies.matches() | koop_strategies.matches())
def test_any_generated_game(match):
    comes_back(match)
    state = comes_back(match.state)
    for seat in viewers(state):
        comes_back(match.state.view(seat), packs=[state.pack])
    comes_back(match.last_events(0))


@both_games
def test_a_game_reloaded_after_every_move_goes_on_as_the_unsaved_one(game):
    for match in *matches(game)[:4], *evening(game):
        saved = match.initial
        for past, action in zip(match.replay(), match.actions, strict=False):
            saved = loads(dumps(saved))
            for seat in viewers(saved):
                assert saved.legal_actions(seat) == past.state.legal_actions(seat)
                assert saved.view(seat) == past.state.view(seat)
            assert saved.events(action, 0) == past.state.events(action, 0)
            saved = saved.apply(action)
        assert dumps(saved) == dumps(match.state)


@both_games
def test_a_match_may_start_from_any_state(game):
    for state in landmarks(game)[:8]:
        match = Match(state)
        comes_back(match if state.is_over else match.apply(state.legal_actions()[-1]))


def test_a_scoresheet_after_every_entry():
    for sheet in koop.Scoresheet(), *documents.scoresheets():
        loaded = comes_back(sheet, expect=koop.Scoresheet)
        assert (loaded.dials, loaded.meatballs) == (sheet.dials, sheet.meatballs)
    needs = sheet.pack.needs[:2]
    assert loaded.result(needs) == sheet.result(needs)
    comes_back(sheet.result(needs))
    assert documents.refusal(dumps(sheet).replace('"koop"', '"couple"', 1)).path == "$.kind"


@both_games
def test_a_loaded_match_can_be_undone(game):
    match = matches(game)[0]
    assert loads(dumps(match)).undo() == match.undo()


@both_games
def test_a_loaded_view_offers_the_same_moves_and_samples(game):
    for state in landmarks(game):
        view = state.view((state.to_move or [0])[0])
        loaded = loads(dumps(view), packs=[state.pack])
        assert loaded.legal_actions() == view.legal_actions()
        assert loaded.sample(3) == view.sample(3)


@both_games
def test_the_moves_in_a_view_have_their_own_tokens_and_labels(game):
    for state in landmarks(game):
        for seat in state.to_move:
            view = state.view(seat)
            written = [(move["token"], move["label"]) for move in body(view)["legal_actions"]]
            assert written == [(move.token, view.label(move)) for move in view.legal_actions()]


@both_games
def test_the_starter_pack_is_named_and_any_other_is_embedded(game):
    starter = game.Pack.starter()
    assert body(game.new_game(2, pack=game.Pack.from_data(starter.to_data())))["pack"] == starter.id
    namesake = game.Pack.from_data(starter.to_data() | {"name": "Another, with the same id"})
    state = game.new_game(2, seed=1, pack=namesake)
    assert body(state)["pack"]["name"] == namesake.name
    assert loads(dumps(state)).pack == namesake


@both_games
def test_a_view_finds_its_pack_among_others_or_does_without(game):
    view = matches(game)[0].initial.view(0)
    others = [couple.Pack.starter(), koop.Pack.starter(), documents.small_pack(30)]
    assert loads(dumps(view), packs=iter([*others, view.pack])).pack is view.pack
    bare = loads(dumps(view), packs=others)
    assert bare == view
    with pytest.raises(SetupError, match="packs"):
        bare.sample(0)
    assert loads(dumps(game.new_game(2).view(0))).pack is game.Pack.starter()


def test_no_events_are_of_either_game():
    assert dumps([]) == dumps(())
    for game in couple, koop:
        assert loads(dumps([]), expect=tuple[game.Event, ...]) == ()


@both_games
def test_spacing_key_order_and_encoding_do_not_matter(game):
    for value in documents.every_kind(game):
        text = json.dumps(json.loads(dumps(value)), indent=2, sort_keys=True, ensure_ascii=False)
        assert loads(text) == loads(text.encode()) == value


def test_a_result_that_went_through_javascript():
    result = matches(couple)[2].state.result
    text = dumps(result).replace(".0", "")
    assert text != dumps(result)
    assert dumps(loads(text)) == dumps(result)


def fingerprint():
    values = [
        value
        for game in (couple, koop)
        for value in (
            *documents.every_kind(game),
            *landmarks(game),
            *[state.view(seat) for state in landmarks(game) for seat in viewers(state)],
        )
    ]
    return hashlib.sha256("".join(map(dumps, values)).encode()).hexdigest()


def test_the_same_bytes_in_another_process():
    code = f"from {__name__} import fingerprint; print(fingerprint())"
    output = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        text=True,
    )
    assert output.strip() == fingerprint()


def test_a_match_of_ten_thousand_moves_saves_loads_and_pickles():
    dice = random.Random(1)
    match = Match(couple.new_game(2, seed=1, rules=couple.Rules(when_empty="reshuffle")))
    for _ in range(10_000):
        match = match.apply(dice.choice(match.state.legal_actions()))
    text = dumps(match)
    assert len(text) < 1_000_000
    for copy in loads(text), pickle.loads(pickle.dumps(match)):
        assert (copy.action_count, copy.state) == (10_000, match.state)
        assert copy == match
    comes_back(match.state)


HOSTILE = [
    *couple_strategies.AWKWARD_TEXTS[1:6],
    "</script><!--",
    '\\"],"kind":"state"}\\',
    "[{" * 38,
    "\\u003c \\< %s {v0} ${x}",
    "x\u2028\u202e\x00\x7f\x9b",
]


def stays_text(words):
    decks = [
        [couple.Card(f"{kind}{n}{words}", words, tags=[words]) for n in range(size)]
        for kind, size in (("q", 1), ("r", 3), ("c", 12))
    ]
    pack = couple.Pack(*decks, id=words, name=words)
    match = Match(couple.new_game([words, "Someone else"], seed=1, pack=pack))
    match = match.apply(match.state.legal_actions()[0])
    view, other = match.state.view(1), koop.new_game([words, "Someone else"], seed=1)
    for value in match, view, match.events(1), *match.actions, couple.Join(words), other.view(0):
        text = dumps(value)
        assert text.isascii() and text.isprintable() and "<" not in text
        comes_back(value)
    seen = body(view)
    assert seen["names"][0] == seen["hand"][0]["text"] == words
    assert seen["legal_actions"][0]["label"] == view.label(view.legal_actions()[0])


@pytest.mark.parametrize("words", HOSTILE)
def test_hostile_names_and_cards_stay_text(words):
    stays_text(words)


@given(st.text(max_size=10).map("x".__add__))
def test_any_text_stays_text(words):
    stays_text(words)
