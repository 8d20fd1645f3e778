"""The shipped JSON Schemas are up to date, accept all real output, and refuse the wrong shape."""

import hashlib
import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from cardcomic import CardcomicError, codec, couple, dumps, koop
from tests.codec.documents import GONE, every_kind, landmarks, one_of_each, tampered, viewers

GAMES = {"couple": couple, "koop": koop}


def validator(name, part=None):
    schema = codec.json_schema(name)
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
    game, schema = GAMES[name], validator(name)
    schema.check_schema(schema.schema)
    some = list({state.phase: state for state in landmarks(game)}.values())
    views = [state.view(seat) for state in some for seat in viewers(state)[:3]]
    for value in *every_kind(game), *one_of_each(game), *some, *views, game.new_game(2), ():
        schema.validate(json.loads(dumps(value)))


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
        {"extra": 1},
        {"phase": "lunch"},
        {"names[0]": 0},
        {"legal_actions[0].action.type": "cheat"},
        {"legal_actions[0].action.card": GONE},
    ],
    ids=str,
)
def test_a_view_of_the_wrong_shape_is_invalid(name, change):
    view = GAMES[name].new_game(2, seed=1).view(0)
    assert not validator(name).is_valid(json.loads(tampered(view, change)))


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
