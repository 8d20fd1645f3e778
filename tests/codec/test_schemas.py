"""The JSON Schemas of both formats accept all real output, and refuse the wrong shape."""

import hashlib
import json
from importlib.resources import files

import pytest
from attrs import asdict
from jsonschema import Draft202012Validator

from cardcomic import CardcomicError, codec, couple, dumps, koop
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


def validator(name, part=None, format=1):
    schema = codec.json_schema(name, format=format)
    if part:
        schema = {"$defs": schema["$defs"], "$ref": f"#/$defs/{part}"}
    return Draft202012Validator(schema)


def test_the_files_of_format_1_are_those_of_its_first_release():
    """They are the list of its keys, so an edit would change the format."""
    folder = files("cardcomic.codec") / "schemas"
    texts = [file.read_text("utf-8") for file in sorted(folder.iterdir(), key=lambda it: it.name)]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "5f02c24cd980dbb5"


@pytest.mark.parametrize("name", GAMES)
def test_real_output_is_valid(name):
    game, schemas = GAMES[name], {format: validator(name, format=format) for format in (1, 2)}
    Draft202012Validator.check_schema(schemas[2].schema)
    some = list({state.phase: state for state in landmarks(game)}.values())
    views = [state.view(seat) for state in some for seat in viewers(state)[:3]]
    later = [*evening(game), *(scoresheets()[::3] if game is koop else ())]
    for value in *every_kind(game), *one_of_each(game), *some, *views, *later, ():
        for format in None, 2:
            document = json.loads(dumps(value, format=format))
            schemas[document["format"]].validate(document)


@pytest.mark.parametrize("name", GAMES)
def test_each_kind_has_a_definition_of_its_own(name):
    documents = [json.loads(dumps(value, format=2)) for value in every_kind(GAMES[name])]
    for document in documents:
        schema = validator(name, f"{document['kind'].capitalize()}Document", 2)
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
    ids=str,
)
@pytest.mark.parametrize("format", [1, 2])
def test_a_view_of_the_wrong_shape_is_invalid(name, change, format):
    view = GAMES[name].new_game(2, seed=1).view(0)
    assert not validator(name, format=format).is_valid(json.loads(tampered(view, change, format)))


@pytest.mark.parametrize("name", GAMES)
def test_only_a_view_in_format_2_may_gain_keys(name):
    state = GAMES[name].new_game(2, seed=1)
    valid = {
        (type(value).__name__, format)
        for value in (state, state.view(0))
        for format in (1, 2)
        if validator(name, format=format).is_valid(json.loads(tampered(value, {"new": 1}, format)))
    }
    assert valid == {("View", 2)}


@pytest.mark.parametrize("name", GAMES)
def test_format_2_declares_every_house_rule_with_its_default(name):
    rules = codec.json_schema(name, format=2)["$defs"]["Rules"]
    defaults = {key: rule["default"] for key, rule in rules["properties"].items()}
    assert (defaults, rules["required"]) == (asdict(GAMES[name].Rules()), [])


def test_another_game_or_format_is_invalid():
    stop = json.loads(dumps(koop.Stop(0)))
    assert validator("koop").is_valid(stop)
    assert not validator("couple").is_valid(stop)
    assert not validator("koop").is_valid(stop | {"format": 2})


@pytest.mark.parametrize("function", [codec.json_schema, codec.typescript])
@pytest.mark.parametrize("name", ["chess", "../koop", koop, []], ids=lambda name: str(name)[:7])
def test_an_unknown_game(function, name):
    with pytest.raises(CardcomicError, match="'couple' or 'koop'"):
        function(name)


@pytest.mark.parametrize("function", [codec.json_schema, codec.typescript])
def test_an_unknown_format(function):
    with pytest.raises(CardcomicError, match="1 or 2"):
        function("koop", format=3)


@pytest.mark.parametrize("name", GAMES)
def test_every_number_that_format_1_holds_to_be_a_count_is_one_in_format_2(name):
    """The keys are followed from each document, since a class may have been renamed."""
    first, second = [codec.json_schema(name, format=format)["$defs"] for format in (1, 2)]

    def least_numbers(schema, definitions, path):
        if "$ref" in schema:
            schema = definitions[schema["$ref"].split("/")[-1]]
        if "minimum" in schema:
            yield path, schema["minimum"]
        for key, inner in schema.get("properties", {}).items():
            tag = schema["properties"].get("type", {}).get("const", "")
            yield from least_numbers(inner, definitions, f"{path}/{tag}.{key}")
        for inner in *schema.get("anyOf", ()), *schema.get("oneOf", ()), schema.get("items"):
            yield from least_numbers(inner, definitions, path) if inner else ()

    for document in [key for key in first if key.endswith("Document")]:
        then, now = [dict(least_numbers(it[document], it, "")) for it in (first, second)]
        assert then and all(now.get(path, least) == least for path, least in then.items())
