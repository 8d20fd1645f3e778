import json

import pytest

from cardcomic import codec
from cardcomic.cli import main


@pytest.mark.parametrize("game", ["couple", "koop"])
def test_the_schema_is_printed(game, capsys):
    assert main(["schema", game]) == 0
    schema = json.loads(capsys.readouterr().out)
    assert schema == codec.json_schema(game)
    assert schema["title"] == f"cardcomic.{game}, format 2"


@pytest.mark.parametrize("game", ["couple", "koop"])
def test_the_declarations_are_printed_as_shipped(game, capsys):
    assert main(["schema", game, "--typescript"]) == 0
    printed = capsys.readouterr().out
    assert printed == codec.typescript(game)
    assert printed.startswith(f"// cardcomic.{game}, format 2")


def test_an_unknown_game_is_refused_with_the_choices(capsys):
    assert main(["schema", "chess"]) == 2
    assert "koop" in capsys.readouterr().err


def test_format_2_may_be_named_and_no_other(capsys):
    assert main(["schema", "koop", "--format", "1"]) == 2
    assert main(["schema", "koop", "--format", "2"]) == 0
    assert json.loads(capsys.readouterr().out) == codec.json_schema("koop", format=2)
    assert main(["schema", "koop", "--format", "2", "--typescript"]) == 0
    assert capsys.readouterr().out == codec.typescript("koop", format=2)
