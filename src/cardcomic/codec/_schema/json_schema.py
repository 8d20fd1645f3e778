"""A game's forms in format 2 as a JSON Schema."""

import json

from cardcomic.codec._format_1 import Schema, document_name
from cardcomic.codec._forms import (
    TAG,
    Choice,
    Converted,
    Form,
    IdOr,
    Many,
    Nullable,
    Record,
    Scalar,
    Style,
    Tagged,
)
from cardcomic.codec._game import Game
from cardcomic.codec._schema.glossary import Glossary, about, about_field, is_optional
from cardcomic.codec._text import LARGEST_NUMBER
from cardcomic.codec._write import writer

_Names = dict[Form, str]


def schema(game: Game) -> Schema:
    glossary = Glossary(game)
    names = glossary.names
    documents = {
        document_name(kind): _document(game, kind, _schema(form, names))
        for kind, form in glossary.bodies.items()
    }
    parts = {
        name: _described(about(form), _spelled_out(form, names)) for form, name in names.items()
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardcomic.{game.name}, format 2",
        "oneOf": [_reference(name) for name in documents],
        "$defs": documents | parts,
    }


def _document(game: Game, kind: str, body: Schema) -> Schema:
    name = {"enum": [game.name, None]} if kind == "events" else {"const": game.name}
    keys = {"format": {"const": 2}, "game": name, "kind": {"const": kind}, kind: body}
    return _object(keys, required=list(keys), closed=True)


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _described(words: str, schema: Schema) -> Schema:
    return {"description": words} | schema if words else schema


def _object(properties: Schema, *, required: list[str], closed: bool) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": not closed,
    }


def _record(record: Record, names: _Names) -> Schema:
    keys: dict[str, Schema] = {TAG: {"const": record.tag}} if record.tag else {}
    for field in record.fields:
        keys[field.key] = _described(about_field(record, field), _schema(field.form, names))
        if is_optional(record, field):
            keys[field.key]["default"] = json.loads(writer(field.form)(field.default))
    required = [key for key in keys if "default" not in keys[key]]
    return _object(keys, required=required, closed=record.style is Style.STORED)


def _schema(form: Form, names: _Names) -> Schema:
    return _reference(names[form]) if form in names else _spelled_out(form, names)


def _spelled_out(form: Form, names: _Names) -> Schema:
    match form:
        case Scalar("integer", signed):
            least = -LARGEST_NUMBER if signed else 0
            return {"type": "integer", "minimum": least, "maximum": LARGEST_NUMBER}
        case Scalar(kind):
            return {"type": kind}
        case Choice(options):
            return {"enum": list(map(str, options))}
        case Nullable(item):
            return {"anyOf": [{"type": "null"}, _schema(item, names)]}
        case Many(item, size):
            sized = {} if size is None else {"minItems": size, "maxItems": size}
            return {"type": "array", "items": _schema(item, names)} | sized
        case Record():
            return _record(form, names)
        case Tagged(_, records):
            return {"oneOf": [_schema(record, names) for record in records]}
        case IdOr(record):
            return {"anyOf": [{"type": "string"}, _schema(record, names)]}
        case Converted(form=inner):
            return _schema(inner, names)
