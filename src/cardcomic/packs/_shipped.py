"""The schemas and templates that are installed with the package."""

import json
from pathlib import Path
from typing import Any, Literal

from cardcomic.core._errors import PackError, quoted


def json_schema(game: Literal["couple", "koop"]) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of a game's native pack format, for TOML and JSON alike.

    It cannot see clashing ids or a cell on the wrong side of the seam; loading does.
    """
    data: dict[str, Any] = json.loads(_read(game, "schema.json"))
    return data


def template(game: Literal["couple", "koop"]) -> str:
    """A small native pack in TOML, with a comment on every key."""
    return _read(game, "template.toml")


def _read(game: str, name: str) -> str:
    if game not in ("couple", "koop"):
        raise PackError(f"game: must be 'couple' or 'koop', not {quoted(game)}")
    return (Path(__file__).parent / "data" / f"{game}.{name}").read_text(encoding="utf-8")
