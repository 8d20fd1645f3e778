"""A game's forms as a JSON Schema."""

from typing import Any, TypeAlias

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
    Tagged,
)
from cardcomic.codec._schema.glossary import about, about_field, document_name, name_of, named_forms
from cardcomic.codec._shared import FORMAT, Game
from cardcomic.codec._text import LARGEST_NUMBER

Schema: TypeAlias = dict[str, Any]


def schema(game: Game) -> Schema:
    documents = {
        document_name(kind): _document(game, kind, form) for kind, form in game.forms.items()
    }
    parts = {
        name: _described(about(form), _spelled_out(form))
        for name, form in named_forms(game.forms.values()).items()
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardcomic.{game.name}, format {FORMAT}",
        "oneOf": [_reference(name) for name in documents],
        "$defs": documents | parts,
    }


def _document(game: Game, kind: str, body: Form) -> Schema:
    name = {"enum": [game.name, None]} if kind == "events" else {"const": game.name}
    return _object(
        {"format": {"const": FORMAT}, "game": name, "kind": {"const": kind}, kind: _schema(body)}
    )


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _described(words: str, schema: Schema) -> Schema:
    return {"description": words} | schema if words else schema


def _object(properties: dict[str, Schema]) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _schema(form: Form) -> Schema:
    return _reference(name) if (name := name_of(form)) else _spelled_out(form)


def _spelled_out(form: Form) -> Schema:
    match form:
        case Scalar("integer", signed):
            least = -LARGEST_NUMBER if signed else 0
            return {"type": "integer", "minimum": least, "maximum": LARGEST_NUMBER}
        case Scalar(kind):
            return {"type": kind}
        case Choice(options):
            return {"enum": list(map(str, options))}
        case Nullable(item):
            return {"anyOf": [{"type": "null"}, _schema(item)]}
        case Many(item, size):
            sized = {} if size is None else {"minItems": size, "maxItems": size}
            return {"type": "array", "items": _schema(item)} | sized
        case Record():
            tag: dict[str, Schema] = {TAG: {"const": form.tag}} if form.tag else {}
            fields = {
                field.key: _described(about_field(form, field), _schema(field.form))
                for field in form.fields
            }
            return _object(tag | fields)
        case Tagged(_, records):
            return {"oneOf": [_schema(record) for record in records]}
        case IdOr(record):
            return {"anyOf": [{"type": "string"}, _schema(record)]}
        case Converted(_, _, inner):
            return _schema(inner)
