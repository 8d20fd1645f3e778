"""Rewrites `schemas/` from the classes: `python -m cardcomic.codec._schema.generate`."""

import json
from pathlib import Path

from cardcomic.codec._documents import GAMES
from cardcomic.codec._schema.json_schema import schema
from cardcomic.codec._schema.typescript import declarations


def generated() -> dict[str, str]:
    files = {}
    for name, game in GAMES.items():
        files[f"{name}.schema.json"] = json.dumps(schema(game), indent=1, ensure_ascii=False) + "\n"
        files[f"{name}.d.ts"] = declarations(game)
    return files


if __name__ == "__main__":
    for name, text in generated().items():
        (Path(__file__).parents[1] / "schemas" / name).write_bytes(text.encode())
