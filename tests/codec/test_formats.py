"""Which format is written, and what format 2 leaves out, refuses and ignores."""

import dataclasses
import json
from typing import Literal, get_args, get_origin

import attrs
import pytest

from cardcomic import CardcomicError, FormatError, Match, codec, couple, dumps, koop, loads
from cardcomic.hexgrid import Hex
from tests.codec.documents import GONE, body, every_kind, nodes, put, refusal, tampered

both_games = pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])


def format_of(text):
    return json.loads(text)["format"]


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
    first = codec.json_schema(state.game)["$defs"]["Rules"]["properties"]
    for saved in state, state.view(0), Match(state):
        assert format_of(dumps(saved)) == (1 if rule in first else 2)
        for format in None, 2:
            assert loads(dumps(saved, format=format)) == saved
        if rule not in first:
            with pytest.raises(FormatError, match=rule):
                dumps(saved, format=1)
    assert loads(dumps(state)).view(0).rules == rules
    assert body(state, format=2)["rules"] == body(state.view(0), format=2)["rules"] == {rule: value}


@both_games
def test_an_unknown_house_rule_is_refused_by_name(game):
    state = game.new_game(2, seed=1)
    for format in 1, 2:
        for value in state, state.view(0):
            error = refusal(tampered(value, {"rules.free_parking": True}, format))
            assert error.path.endswith(".rules.free_parking")


def subclasses(rules):
    @attrs.frozen(kw_only=True)
    class WithAttrs(rules):
        free_parking: bool = False

    @attrs.frozen(kw_only=True)
    class Unannotated(rules):
        free_parking = attrs.field(default=False)

    @dataclasses.dataclass(frozen=True, init=False, eq=False)
    class WithDataclass(rules):
        free_parking: bool = True

    class Plain(rules):
        def __init__(self):
            super().__init__()
            object.__setattr__(self, "free_parking", True)

    return WithAttrs, Unannotated, WithDataclass, Plain


@both_games
def test_a_rules_subclass_with_fields_of_its_own_is_refused(game):
    for subclass in subclasses(game.Rules):
        state = game.new_game(2, seed=1, rules=subclass())
        for value in state, state.view(0), Match(state):
            for format in None, 1, 2:
                with pytest.raises(FormatError, match="free_parking"):
                    dumps(value, format=format)


def test_a_rules_subclass_with_only_other_defaults_is_saved_as_its_values():
    @attrs.frozen(kw_only=True)
    class Long(couple.Rules):
        points_to_win: int = 7

    for format in 1, 2:
        text = dumps(couple.new_game(3, rules=Long()), format=format)
        assert loads(text).view(0).rules == couple.Rules(points_to_win=7)


@both_games
def test_format_1_is_the_default_and_format_2_is_given_on_request(game):
    state = game.new_game(2, seed=1)
    for value in state, state.view(0), Match(state), state.opening_events(0), game.Stop(0), ():
        assert dumps(value) == dumps(value, format=1)
        assert [format_of(dumps(value, format=format)) for format in (1, 2)] == [1, 2]


@pytest.mark.parametrize("format", [0, 3, "2", True, 2.0])
def test_an_unknown_format(format):
    with pytest.raises(CardcomicError, match="1 or 2"):
        dumps(koop.Stop(0), format=format)


def test_an_unknown_locale_is_refused_even_where_there_are_no_words():
    with pytest.raises(CardcomicError, match="xx"):
        dumps(koop.Stop(0), locale="xx")


@both_games
def test_a_later_release_may_add_keys_to_what_is_shown_but_not_to_what_is_played(game):
    for value in every_kind(game):
        text = dumps(value, format=2)
        kind = json.loads(text)["kind"]
        objects = {
            tuple(step for step in path if type(step) is str): path
            for path, node in nodes(json.loads(text))
            if type(node) is dict
        }
        for keys, path in objects.items():
            data = json.loads(text)
            put(data, (*path, "later"), [{"any": "thing"}])
            if kind in ("state", "match") or {"rules", "action"} & {*keys}:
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
    assert loads(tampered(view, dict.fromkeys(keys.split(), wrong), 2)) == view


@both_games
def test_a_save_of_format_1_is_one_of_format_2_as_well(game):
    """So a key at its default may be spelled out, and a save's derived keys do no harm."""
    for value in every_kind(game):
        assert loads(dumps(value).replace('{"format":1', '{"format":2')) == value


def test_a_key_without_a_default_is_still_required():
    assert refusal(tampered(koop.new_game(2), {"keys": GONE}, 2)).path == "$.state.keys"
    assert refusal(tampered(koop.new_game(2).view(0), {"keys": GONE}, 2)).path == "$.view.keys"
    assert refusal(tampered(koop.new_game(2), {"keys": -1}, 2)).path == "$.state.keys"


@pytest.mark.parametrize("format", [1, 2])
def test_numpy_integers_are_saved_as_plain_ones(format):
    one = pytest.importorskip("numpy").int64(1)
    plain = koop.Place(1, 1, Hex(1, -1), 1)
    assert dumps(koop.Place(one, one, Hex(one, -one), one), format=format) == dumps(
        plain, format=format
    )
    for game in couple, koop:
        match = Match(game.new_game(2, seed=1))
        made, typed = match.apply(game.Stop(one)), match.apply(game.Stop(1))
        assert dumps(made, format=format) == dumps(typed, format=format)
        assert dumps(made.events(0), format=format) == dumps(typed.events(0), format=format)
