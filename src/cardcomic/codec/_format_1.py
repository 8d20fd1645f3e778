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


def is_count(game: str, record: str, key: str) -> bool:
    """Whether a key's numbers are never negative. Those of a key added since format 1 may be."""
    listed = _definitions(game).get(record, {}).get("properties", {}).get(key)
    return key == "player" or (listed is not None and "'minimum': 0" in repr(listed))


def body_form(game: str, kind: str, form: Form) -> Form | None:
    """What is left of a document's form in format 1; `None` if that has no such kind."""
    document = _definitions(game).get(document_name(kind))
    return _narrowed(game, form, document["properties"][kind]) if document else None


def _narrowed(game: str, form: Form, listed: Schema) -> Form:
    if "anyOf" in listed and not isinstance(form, Converted):
        inner = _narrowed(game, _inside(form), listed["anyOf"][1])
        return IdOr(inner) if isinstance(form, IdOr) and type(inner) is Record else Nullable(inner)
    match form:
        case Nullable(item):
            return _narrowed(game, item, listed)
        case _ if "$ref" in listed:
            return _defined(game, form, _name(listed))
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
            kept = [_defined(game, it, it.name) for it in records if it.name in names]
            return Tagged(name, tuple([it for it in kept if isinstance(it, Record)]))
    return form


@cache
def _defined(game: str, form: Form, name: str) -> Form:
    return _narrowed(game, form, _definitions(game)[name])


def _name(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _inside(form: Form) -> Form:
    return form.record if isinstance(form, IdOr) else form.item if type(form) is Nullable else form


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
