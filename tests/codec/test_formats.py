"""What is written, and what a document may leave out or add."""

import json
import pickle
from typing import Literal, get_args, get_origin

import attrs
import pytest

from cardcomic import CardcomicError, Match, SetupError, couple, dumps, koop, loads
from cardcomic.hexgrid import Hex
from tests.codec.documents import GONE, body, every_kind, nodes, put, refusal, tampered

both_games = pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])


def other_values(rule):
    if get_origin(rule.type) is Literal:
        return [option for option in get_args(rule.type) if option != rule.default]
    return [not rule.default] if rule.type is bool else [(rule.default or 0) + 1]


HOUSE_RULES = [
    pytest.param(game, rule.name, value, id=f"{rule.name}={value}")
    for game in (couple, koop)
    for rule in attrs.fields(game.Rules)
    for value in other_values(rule)
]


@pytest.mark.parametrize(("game", "rule", "value"), HOUSE_RULES)
def test_every_house_rule_survives_a_save(game, rule, value):
    rules = game.Rules(**{rule: value})
    state = game.new_game(2, seed=1, rules=rules)
    for saved in state, state.view(0), Match(state):
        assert loads(dumps(saved)) == saved
    assert body(state)["rules"] == body(state.view(0))["rules"] == attrs.asdict(rules)


@pytest.mark.parametrize(
    ("game", "then"), [(couple, {"copies": "distinct"}), (koop, {"first_piece": "any"})]
)
def test_a_house_rule_that_is_left_out_plays_as_it_did_before_it_had_another_default(game, then):
    state = game.new_game(2, seed=1)
    for value in state, state.view(0):
        assert loads(tampered(value, {"rules": {}})).rules == game.Rules(**then)


@both_games
def test_a_subclass_of_rules_is_refused_before_any_save_could_lose_it(game):
    @attrs.frozen(kw_only=True)
    class Mine(game.Rules):
        free_parking: bool = False

    for start in game.new_game, game.position:
        with pytest.raises(SetupError, match="Mine"):
            start(players=2, rules=Mine())


@both_games
def test_format_2_is_written_and_a_document_that_says_1_still_loads(game):
    for value in every_kind(game):
        text = dumps(value)
        assert text == dumps(value, format=2) and text.startswith('{"format":2,')
        assert loads(text.replace('{"format":2', '{"format":1')) == value


@pytest.mark.parametrize(
    ("undos", "place"),
    [
        ([{"actions": 2, "turn": 9}], "undos[0].actions"),
        ([{"actions": 0, "turn": 0}], "undos[0].turn"),
        ([{"actions": 1, "turn": 5}, {"actions": 1, "turn": 6}], "undos[1].actions"),
    ],
)
def test_an_undo_lies_within_the_match_and_raises_the_turn(undos, place):
    match = Match(koop.new_game(2)).apply(koop.Stop(0))
    assert refusal(tampered(match, {"undos": undos})).path == f"$.match.{place}"


def test_only_a_stored_match_may_have_a_name_that_looks_like_another():
    state = couple.new_game(["Ana", "Bo", "Cy"])
    stored = loads(dumps(Match(state).apply(couple.Join("Di"))).replace('"Di"', '"ANA"'))
    assert pickle.loads(pickle.dumps(stored)).state.names[3] == "ANA"
    assert couple.rematch(stored.state).names == stored.state.names
    assert state.why_not(loads(dumps(stored.actions[0]))).code == "name_looks_alike"


@both_games
def test_an_unknown_house_rule_is_refused_by_name(game):
    state = game.new_game(2, seed=1)
    for value in state, state.view(0):
        error = refusal(tampered(value, {"rules.free_parking": True}))
        assert error.path.endswith(".rules.free_parking")


@pytest.mark.parametrize("format", [0, 1, 3, "2", True, 2.0])
def test_an_unknown_format(format):
    with pytest.raises(CardcomicError, match="format is 2"):
        dumps(koop.Stop(0), format=format)


def test_an_unknown_locale_is_refused_even_where_there_are_no_words():
    with pytest.raises(CardcomicError, match="xx"):
        dumps(koop.Stop(0), locale="xx")


@both_games
def test_a_later_release_may_add_keys_to_what_is_shown_but_not_to_what_is_played(game):
    for value in every_kind(game):
        text = dumps(value)
        kind = json.loads(text)["kind"]
        objects = {
            tuple(step for step in path if type(step) is str): path
            for path, node in nodes(json.loads(text))
            if type(node) is dict
        }
        for keys, path in objects.items():
            data = json.loads(text)
            put(data, (*path, "later"), [{"any": "thing"}])
            if keys[-2:] == ("verdicts", "symbols"):  # derived, and so not read
                assert loads(json.dumps(data)) == value
            elif kind in ("state", "match") or {"rules", "action"} & {*keys}:
                assert refusal(json.dumps(data)).path.endswith(".later")
            else:
                assert loads(json.dumps(data)) == value


@pytest.mark.parametrize("wrong", [GONE, None, "Forged", [1]], ids=["gone", "null", "text", "list"])
@pytest.mark.parametrize(
    ("game", "keys"),
    [
        (couple, "prompt scores streak choices legal_actions"),
        (koop, "prompt meatballs lasting_faults choices_needed hand hardship.effects[0].text"),
        (koop, "legal_actions[0].token legal_actions[0].cautions legal_actions[0].tile"),
    ],
)
def test_derived_keys_are_ignored(game, keys, wrong):
    view = game.new_game(2, seed=1).view(0)
    assert loads(tampered(view, dict.fromkeys(keys.split(), wrong))) == view


def test_a_key_without_a_default_is_still_required():
    assert refusal(tampered(koop.new_game(2), {"keys": GONE})).path == "$.state.keys"
    assert refusal(tampered(koop.new_game(2).view(0), {"keys": GONE})).path == "$.view.keys"
    assert refusal(tampered(koop.new_game(2), {"keys": -1})).path == "$.state.keys"


def test_numpy_integers_are_saved_as_plain_ones():
    one = pytest.importorskip("numpy").int64(1)
    plain = koop.Place(1, 1, Hex(1, -1), 1)
    assert dumps(koop.Place(one, one, Hex(one, -one), one)) == dumps(plain)
    for game in couple, koop:
        match = Match(game.new_game(2, seed=1))
        made, typed = match.apply(game.Stop(one)), match.apply(game.Stop(1))
        assert dumps(made) == dumps(typed)
        assert dumps(made.events(0)) == dumps(typed.events(0))
