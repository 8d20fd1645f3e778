"""The JSON Schemas accept all real output, and refuse the wrong shape."""

import json
import re
from pathlib import Path

import pytest
from attrs import asdict
from jsonschema import Draft202012Validator

from cardcomic import CardcomicError, codec, couple, dumps, koop, loads
from tests.codec.documents import (
    GONE,
    evening,
    every_kind,
    landmarks,
    one_of_each,
    scoresheets,
    tampered,
    viewers,
)

GAMES = {"couple": couple, "koop": koop}


def validator(name, part=None):
    schema = codec.json_schema(name)
    if part:
        schema = {"$defs": schema["$defs"], "$ref": f"#/$defs/{part}"}
    return Draft202012Validator(schema)


@pytest.mark.parametrize("name", GAMES)
def test_real_output_is_valid(name):
    game, schema = GAMES[name], validator(name)
    Draft202012Validator.check_schema(schema.schema)
    some = list({state.phase: state for state in landmarks(game)}.values())
    views = [state.view(seat) for state in some for seat in viewers(state)[:3]]
    later = [*evening(game), *(scoresheets()[::3] if game is koop else ())]
    for value in *every_kind(game), *one_of_each(game), *some, *views, *later, ():
        document = json.loads(dumps(value))
        schema.validate(document)


@pytest.mark.parametrize("name", GAMES)
def test_each_kind_has_a_definition_of_its_own(name):
    documents = [json.loads(dumps(value)) for value in every_kind(GAMES[name])]
    for document in documents:
        schema = validator(name, f"{document['kind'].capitalize()}Document")
        assert [other["kind"] for other in documents if schema.is_valid(other)] == [
            document["kind"]
        ]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "change",
    [
        {"turn": "1"},
        {"turn": -1},
        {"turn": None},
        {"turn": GONE},
        {"rules.extra": 1},
        {"phase": "lunch"},
        {"names[0]": 0},
        {"legal_actions[0].action.type": "cheat"},
        {"legal_actions[0].action.card": GONE},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_view_of_the_wrong_shape_is_invalid(name, change):
    view = GAMES[name].new_game(2, seed=1).view(0)
    assert not validator(name).is_valid(json.loads(tampered(view, change)))


def test_another_game_or_format_is_invalid():
    stop = json.loads(dumps(koop.Stop(0)))
    assert validator("koop").is_valid(stop)
    assert not validator("couple").is_valid(stop)
    assert not validator("koop").is_valid(stop | {"format": 3})


@pytest.mark.parametrize("function", [codec.json_schema, codec.typescript])
@pytest.mark.parametrize("name", ["chess", "../koop", koop, []], ids=lambda name: str(name)[:7])
def test_an_unknown_game(function, name):
    with pytest.raises(CardcomicError, match="'couple' or 'koop'"):
        function(name)


@pytest.mark.parametrize("function", [codec.json_schema, codec.typescript])
def test_an_unknown_format(function):
    with pytest.raises(CardcomicError, match="format is 2"):
        function("koop", format=3)


@pytest.mark.parametrize("name", GAMES)
def test_a_view_may_gain_keys(name):
    view = GAMES[name].new_game(2, seed=1).view(0)
    assert validator(name).is_valid(json.loads(tampered(view, {"new": 1})))


@pytest.mark.parametrize("name", GAMES)
def test_every_house_rule_is_declared_with_the_value_that_loading_gives_it(name):
    rules = codec.json_schema(name)["$defs"]["Rules"]
    defaults = {key: rule["default"] for key, rule in rules["properties"].items()}
    loaded = loads(tampered(GAMES[name].new_game(2), {"rules": {}}))
    assert (defaults, rules["required"]) == (asdict(loaded.rules), [])


@pytest.mark.parametrize("name", GAMES)
def test_what_earlier_releases_wrote_in_format_2_is_valid(name):
    schema, checked = validator(name), set()
    for file in sorted((Path(__file__).parents[1] / "golden").glob(f"*/{name}-*.txt")):
        for text in re.findall(r' (\{"format":2,"game":"\w+","kind".*)', file.read_text("utf-8")):
            if (kind := (document := json.loads(text))["kind"]) not in checked:
                schema.validate(document)
                checked.add(kind)
    assert {"state", "view", "match"} <= checked
