"""The JSON Schemas and TypeScript declarations that are installed with the package."""

import json
from importlib.resources import files
from typing import Any

from cardcomic.codec._documents import GAMES
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted


def json_schema(game: str) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of every document of `"couple"` or `"koop"`.

    Its `$defs` has each kind, such as `ViewDocument`, and each part, such as `Action`. It checks
    keys and types; only `loads` knows whether a document is possible under the rules.
    """
    schema: dict[str, Any] = json.loads(_text(game, "schema.json"))
    return schema


def typescript(game: str) -> str:
    """A `.d.ts` module that declares every document of `"couple"` or `"koop"`."""
    return _text(game, "d.ts")


def _text(game: str, suffix: str) -> str:
    if not isinstance(game, str) or game not in GAMES:
        raise CardcomicError(f"game is 'couple' or 'koop', not {quoted(game)}.")
    return (files("cardcomic.codec") / "schemas" / f"{game}.{suffix}").read_text("utf-8")
