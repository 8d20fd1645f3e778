"""Format 1: the keys, tags and choices that 1.0.0 wrote, and no others.

They are listed in the JSON Schemas in `schemas/`, which clients were built against and which never
change. Whatever the classes have gained since is cut from their forms here. A value that uses such
a thing then fails to be written, and `dumps` turns to format 2.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from attrs import evolve

from cardcomic.codec._forms import (
    NO_DEFAULT,
    TAG,
    Choice,
    Converted,
    Form,
    IdOr,
    Many,
    Nullable,
    Record,
    Style,
    Tagged,
)

Schema: TypeAlias = dict[str, Any]


def shipped(file_name: str) -> str:
    return (Path(__file__).parent / "schemas" / file_name).read_text("utf-8")


def document_name(kind: str) -> str:
    return f"{kind.capitalize()}Document"


@cache
def _definitions(game: str) -> dict[str, Schema]:
    definitions: dict[str, Schema] = json.loads(shipped(f"{game}.schema.json"))["$defs"]
    return definitions


@cache
def _counts(game: str) -> dict[str, dict[str, bool]]:
    """By record and key, whether format 1 holds its numbers to be 0 or more."""
    return {
        name: {key: "'minimum': 0" in repr(it) for key, it in schema["properties"].items()}
        for name, schema in _definitions(game).items()
        if "properties" in schema
    }


def is_count(game: str, record: str, key: str) -> bool:
    """Whether a key's numbers are never negative, which an `int` annotation cannot say.

    Format 2 keeps what format 1 says. A key that is new to its record may be negative; in a new
    record, a key such as `player` is as it is everywhere else.
    """
    counts = _counts(game)
    if record in counts:
        return counts[record].get(key, False)
    return {keys[key] for keys in counts.values() if key in keys} == {True}


def body_form(game: str, kind: str, form: Form) -> Form | None:
    """What is left of a document's form in format 1; `None` if that has no such kind."""
    document = _definitions(game).get(document_name(kind))
    return _narrowed(game, form, document["properties"][kind]) if document else None


def _narrowed(game: str, form: Form, listed: Schema) -> Form:
    """As much of a form as a schema of format 1 has a place for."""
    match form:
        case Nullable(item) if "anyOf" in listed:
            return Nullable(_narrowed(game, item, listed["anyOf"][1]))
        case Nullable(item):
            return _narrowed(game, item, listed)
        case IdOr(record):
            return IdOr(_defined(game, record, _name(listed["anyOf"][1])))
        case _ if "$ref" in listed:
            defined: Form = _defined(game, form, _name(listed))
            return defined
        case Choice(options, name):
            return Choice(tuple([option for option in options if option in listed["enum"]]), name)
        case Many(item):
            return Many(_narrowed(game, item, listed["items"]), listed.get("maxItems"))
        case Converted():
            return evolve(form, form=_narrowed(game, form.form, listed))
        case Record():
            return _record(game, form, listed["properties"])
        case Tagged(name, records):
            names = set(map(_name, listed["oneOf"]))
            kept = [record for record in records if record.name in names]
            return Tagged(name, tuple([_defined(game, record, record.name) for record in kept]))
    return form


@cache
def _defined(game: str, form: Form, name: str) -> Any:
    return _narrowed(game, form, _definitions(game)[name])


def _name(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _record(game: str, record: Record, listed: dict[str, Schema]) -> Record:
    fields = {field.key: field for field in record.fields}
    added = [field for field in record.fields if field.key not in listed and not field.derived]
    for field in added:
        if field.default is NO_DEFAULT:
            raise TypeError(f"{record.name}.{field.key} needs a default, for format 1 to load.")
    return evolve(
        record,
        style=Style.EXACT,
        fields=tuple(
            [
                evolve(fields[key], form=_narrowed(game, fields[key].form, schema))
                for key, schema in listed.items()
                if key != TAG
            ]
        ),
        unwritten=tuple(added),
    )
