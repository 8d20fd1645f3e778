"""The schemas and declarations of either format. Format 1's are files; format 2's are made."""

import json
from typing import Any, Literal

from cardcomic.codec._documents import checked_format
from cardcomic.codec._expect import GAMES
from cardcomic.codec._format_1 import shipped
from cardcomic.codec._game import Game
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted


def json_schema(game: str, *, format: Literal[1, 2] = 1) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of every document of `"couple"` or `"koop"` in one format.

    Its `$defs` has each kind, such as `ViewDocument`, and each part, such as `Action`. It checks
    keys and types; only `loads` knows whether a document can be played.
    """
    from cardcomic.codec._schema.json_schema import schema

    found = _game(game)
    if checked_format(format) == 2:
        return schema(found)
    listed: dict[str, Any] = json.loads(shipped(f"{found.name}.schema.json"))
    return listed


def typescript(game: str, *, format: Literal[1, 2] = 1) -> str:
    """A `.d.ts` module that declares every document of `"couple"` or `"koop"` in one format."""
    from cardcomic.codec._schema.typescript import declarations

    found = _game(game)
    return declarations(found) if checked_format(format) == 2 else shipped(f"{found.name}.d.ts")


def _game(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise CardcomicError(f"game is 'couple' or 'koop', not {quoted(name)}.")
    return GAMES[name]
