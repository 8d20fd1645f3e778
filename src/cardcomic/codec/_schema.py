"""A game's documents as a JSON Schema, and that schema as TypeScript declarations."""

import json
import re
from inspect import getdoc
from operator import attrgetter
from textwrap import wrap
from typing import Any, Final, Literal, TypeAlias

from attrs import Factory, frozen

from cardcomic.codec._documents import FORMAT, check_format
from cardcomic.codec._kinds import LAYOUTS
from cardcomic.codec._layout import REQUIRED, TAG, Key, Layout, Signed, form, keys, tag
from cardcomic.codec._text import LARGEST_NUMBER
from cardcomic.codec._write import Writer
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted

_Schema: TypeAlias = dict[str, Any]

# Where a docstring is missing, or speaks of what only Python has.
_WORDS: Final = {
    "Hex": "A cell, as [q, r]. q grows to the east and r to the south-east.",
    "Shape": "A set of cells, sorted.",
    "Build": "The pieces on the table, in the order of placing.",
    "Tally": "A number for each language.",
    "Caution": "A certain cost of a move.",
    "Need.symbols": "What it asks for as printed, before the Hardship.",
    "View": "All that one seat may know of the game: enough to draw the table.",
    "Pack": "A custom pack.",
    "State": "The whole game, secrets included.",
    "State.pack": "The id of a shipped pack, or a whole custom one.",
}


def json_schema(game: str, *, format: Literal[2] = 2) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of every document of `"couple"` or `"koop"`.

    Its `$defs` has each kind, such as `ViewDocument`, and each part, such as `Action`. `dumps`
    writes every key, except in an embedded pack. The schema requires those that `loads` needs, and
    marks the derived ones `readOnly`. Only `loads` knows whether a document can be played.
    """
    check_format(format)
    if not isinstance(game, str) or game not in LAYOUTS:
        raise CardcomicError(f"game is 'couple' or 'koop', not {quoted(game)}.")
    parts = _Parts(LAYOUTS[game])
    documents = {}
    for kind, hint in parts.layout.kinds.items():
        name = {"enum": [game, None]} if kind == "events" else {"const": game}
        envelope = {"format": {"const": FORMAT}, "game": name, "kind": {"const": kind}}
        documents[f"{kind.capitalize()}Document"] = _object(envelope | {kind: parts.of(hint)})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardcomic.{game}, format {FORMAT}",
        "oneOf": [{"$ref": f"#/$defs/{name}"} for name in documents],
        "$defs": documents | parts.named,
    }


@frozen
class _Parts:
    layout: Layout
    named: dict[str, _Schema] = Factory(dict)

    def of(self, hint: Any) -> _Schema:
        match form(self.layout, hint):
            case ("integer",):
                least = -LARGEST_NUMBER if hint is Signed else 0
                return {"type": "integer", "minimum": least, "maximum": LARGEST_NUMBER}
            case ("choice", options):
                name = hint.__name__ if isinstance(hint, type) else ""
                return self._named(name, {"enum": list(options)})
            case ("nullable", item):
                return {"anyOf": [self.of(item), {"type": "null"}]}
            case ("array", item, size):
                sized = {} if size is None else {"minItems": size, "maxItems": size}
                return {"type": "array", "items": self.of(item)} | sized
            case ("record", cls):
                return self._record(cls)
            case ("tagged", classes):
                name = self.layout.unions[self.layout.aliases.get(hint, hint)]
                return self._named(name, {"oneOf": list(map(self._record, classes.values()))})
            case ("id or record", cls):
                return {"anyOf": [{"type": "string"}, self._record(cls)]}
            case ("converted", conversion):
                return self._named(conversion.name, self.of(conversion.to))
            case scalar:
                return {"type": scalar[0]}

    def _record(self, cls: type) -> _Schema:
        name, tagged = self.layout.name(cls), tag(self.layout, cls)
        if name in self.named:
            return {"$ref": f"#/$defs/{name}"}
        members: _Schema = {TAG: {"const": tagged}} if tagged else {}
        for key in keys(self.layout, cls).values():
            words = _WORDS.get(f"{name}.{key.name}") or _about(cls, key)
            members[key.name] = _described(words, self.of(key.type))
            if key.derived:
                members[key.name]["readOnly"] = True
            elif key.default is not REQUIRED:
                members[key.name]["default"] = Writer(self.layout).write(key.default, key.type)
        return self._named(name, _object(members, closed=cls in self.layout.closed), getdoc(cls))

    def _named(self, name: str, schema: _Schema, docstring: str | None = None) -> _Schema:
        if not name:
            return schema
        self.named[name] = _described(_WORDS.get(name) or docstring, schema)
        return {"$ref": f"#/$defs/{name}"}


def _object(members: _Schema, *, closed: bool = True) -> _Schema:
    return {
        "type": "object",
        "properties": members,
        "required": [key for key, it in members.items() if not {"default", "readOnly"} & {*it}],
        "additionalProperties": not closed,
    }


def _about(cls: type, key: Key) -> str | None:
    if not isinstance(key.get, attrgetter):
        return getdoc(key.get)
    entry = re.search(rf"^    {key.name}: (.*(\n {{8}}.*)*)", getdoc(cls) or "", re.MULTILINE)
    return entry[1] if entry else None


def _described(docstring: str | None, schema: _Schema) -> _Schema:
    words = " ".join((docstring or "").split("\n\n")[0].split()).replace("`None`", "`null`")
    return ({"description": words} if words else {}) | schema


def typescript(game: str, *, format: Literal[2] = 2) -> str:
    """A `.d.ts` module that declares every document that `dumps` writes for a game."""
    schema = json_schema(game, format=format)
    every = {"description": "Anything that `dumps` writes.", "oneOf": schema["oneOf"]}
    blocks = [f"// {schema['title']}. Generated from the library's classes."]
    for name, part in ({"Document": every} | schema["$defs"]).items():
        if "properties" in part:
            members = [_member(part, key) for key in part["properties"]]
            declaration = "\n".join([f"export interface {name} {{", *members, "}"])
        else:
            declaration = f"export type {name} = {_type(part)};"
        blocks.append(_comment(part, indent="") + declaration)
    return "\n\n".join(blocks) + "\n"


def _member(record: _Schema, key: str) -> str:
    member = record["properties"][key]
    # A client that writes an action may leave out its defaults.
    is_action = TAG in record["properties"] and not record["additionalProperties"]
    optional = "?" if is_action and "default" in member else ""
    return f"{_comment(member, indent='  ')}  {key}{optional}: {_type(member)};"


def _type(schema: _Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"const": only}:
            return json.dumps(only)
        case {"enum": options}:
            return " | ".join(map(json.dumps, options))
        case {"anyOf": [{"type": "string"}, {"$ref": _}]}:
            return "string | object"  # An embedded pack leaves out the keys that it can.
        case {"anyOf": options} | {"oneOf": options}:
            return " | ".join(map(_type, options))
        case {"items": item, "maxItems": size}:
            return f"[{', '.join([_type(item)] * size)}]"
        case {"items": item}:
            return f"({each})[]" if " | " in (each := _type(item)) else f"{each}[]"
    scalar: str = schema["type"]
    return {"integer": "number", "object": "{ [key: string]: unknown }"}.get(scalar, scalar)


def _comment(schema: _Schema, indent: str) -> str:
    lines = wrap(schema.get("description", ""), 90)
    if len(lines) > 1:
        lines = ["/**", *[f" * {line}" for line in lines], " */"]
    else:
        lines = [f"/** {line} */" for line in lines]
    return "".join(f"{indent}{line}\n" for line in lines)
