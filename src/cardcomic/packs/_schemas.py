"""The native format's schemas and templates. What they say of effects comes from KÖ-ØP's table."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from cardcomic.core._errors import PackError, quoted
from cardcomic.koop import EffectKind, HintKind
from cardcomic.koop._internal import EFFECTS


def json_schema(game: Literal["couple", "koop"]) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of a game's native pack format, for TOML and JSON alike.

    It cannot see clashing ids or a cell on the wrong side of the seam; loading does.
    """
    data: dict[str, Any] = json.loads(_read(game, "schema.json"))
    if game == "koop":
        data["$defs"] |= {
            "page_effect": {
                "oneOf": [_effect_schema(k, it.on_page) for k, it in EFFECTS.items() if it.on_page]
            },
            "hardship_effect": {
                "oneOf": [_effect_schema(k, it.on_hardship) for k, it in EFFECTS.items()]
            },
        }
    return data


def _effect_schema(kind: EffectKind, amounts: tuple[int, int]) -> dict[str, Any]:
    rule = EFFECTS[kind]
    fields = {
        "language": {"$ref": "#/$defs/language"},
        "amount": {"type": "integer", "minimum": amounts[0], "maximum": amounts[1]},
        "hint": {"enum": [hint.value for hint in HintKind]},
    }
    return {
        "description": rule.meaning,
        "type": "object",
        "properties": {"kind": {"const": kind.value}} | {key: fields[key] for key in rule.fields},
        "required": ["kind", *rule.fields],
        "additionalProperties": False,
    }


def template(game: Literal["couple", "koop"]) -> str:
    """A small native pack in TOML, with a comment on every key."""
    return _read(game, "template.toml").replace("# EFFECTS\n", "".join(_effect_comments()))


def _effect_comments() -> Iterator[str]:
    for kind, rule in EFFECTS.items():
        least, most = rule.on_hardship
        samples = {"language": '"gifts"', "amount": max(least, min(2, most)), "hint": '"point"'}
        fields = "".join(f", {key} = {samples[key]}" for key in rule.fields)
        hints = f" The hints are {', '.join(HintKind)}." if "hint" in rule.fields else ""
        page = " A page may have it." if rule.on_page else ""
        yield f'#   {{ kind = "{kind}"{fields} }}\n#       {rule.meaning}{hints}{page}\n'


def _read(game: str, name: str) -> str:
    if game not in ("couple", "koop"):
        raise PackError(f"game: must be 'couple' or 'koop', not {quoted(game)}")
    return (Path(__file__).parent / "data" / f"{game}.{name}").read_text(encoding="utf-8")
