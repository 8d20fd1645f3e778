"""A game's forms in format 2 as TypeScript declarations."""

from collections.abc import Iterable
from textwrap import wrap
from typing import Final

from cardcomic.codec._format_1 import document_name
from cardcomic.codec._forms import (
    TAG,
    Choice,
    Converted,
    Field,
    Form,
    IdOr,
    Many,
    Nullable,
    Record,
    Scalar,
    Tagged,
)
from cardcomic.codec._game import Game
from cardcomic.codec._schema.glossary import Glossary, about, about_field, is_optional
from cardcomic.codec._write import writer

_Names = dict[Form, str]

_SCALARS: Final = {"integer": "number", "object": "{ [key: string]: unknown }"}


def declarations(game: Game) -> str:
    glossary = Glossary(game)
    names = glossary.names
    blocks = [
        f"// cardcomic.{game.name}, format 2. Generated from the library's classes.",
        "/** Anything that `cardcomic.dumps` writes for this game in format 2. */\n"
        + _union("Document", map(document_name, glossary.bodies)),
        *[_document(game, kind, _type(form, names)) for kind, form in glossary.bodies.items()],
        *[_comment(about(form), "") + _declaration(form, names) for form in names],
    ]
    return "\n\n".join(blocks) + "\n"


def _document(game: Game, kind: str, body: str) -> str:
    name = f'"{game.name}" | null' if kind == "events" else f'"{game.name}"'
    members = {"format": 2, "game": name, "kind": f'"{kind}"', kind: body}
    return _interface(document_name(kind), [f"  {key}: {type};" for key, type in members.items()])


def _declaration(form: Form, names: _Names) -> str:
    match form:
        case Record():
            tag = [f'  {TAG}: "{form.tag}";'] if form.tag else []
            return _interface(names[form], tag + [_member(form, it, names) for it in form.fields])
        case Tagged():
            return _union(names[form], [names[record] for record in form.records])
        case Choice():
            return _union(names[form], [f'"{option}"' for option in form.options])
    return f"export type {names[form]} = {_spelled_out(form, names)};"


def _member(record: Record, field: Field, names: _Names) -> str:
    words, key = about_field(record, field), field.key
    if is_optional(record, field):
        words, key = f"{words} By default {writer(field.form)(field.default)}.".strip(), f"{key}?"
    return f"{_comment(words, '  ')}  {key}: {_type(field.form, names)};"


def _interface(name: str, members: list[str]) -> str:
    return "\n".join([f"export interface {name} {{", *members, "}"])


def _union(name: str, options: Iterable[str]) -> str:
    return "\n  | ".join([f"export type {name} =", *options]) + ";"


def _comment(words: str, indent: str) -> str:
    lines = wrap(words, 90)
    if len(lines) < 2:
        return words and f"{indent}/** {words} */\n"
    return "".join([f"{indent}{line}\n" for line in ["/**", *[f" * {s}" for s in lines], " */"]])


def _type(form: Form, names: _Names) -> str:
    return names.get(form) or _spelled_out(form, names)


def _spelled_out(form: Form, names: _Names) -> str:
    match form:
        case Scalar(kind):
            return _SCALARS.get(kind, kind)
        case Choice(options):
            return " | ".join([f'"{option}"' for option in options])
        case Nullable(item):
            return f"{_type(item, names)} | null"
        case Many(item, size):
            each = _type(item, names)
            if size is not None:
                return f"[{', '.join([each] * size)}]"
            return f"({each})[]" if " | " in each else f"{each}[]"
        case IdOr(record):
            return f"string | {names[record]}"
        case Converted(form=inner):
            return _type(inner, names)
    return names[form]
