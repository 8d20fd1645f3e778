"""A game's forms as TypeScript declarations."""

from collections.abc import Iterable
from textwrap import wrap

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
from cardcomic.codec._schema.glossary import (
    Named,
    about,
    about_field,
    document_name,
    name_of,
    named_forms,
)
from cardcomic.codec._shared import FORMAT, Game


def declarations(game: Game) -> str:
    blocks = [
        f"// cardcomic.{game.name}, format {FORMAT}. Generated from the library's classes.",
        "/** Anything that `cardcomic.dumps` writes for this game. */\n"
        + _union("Document", map(document_name, game.forms)),
        *[_document(game, kind, form) for kind, form in game.forms.items()],
        *map(_declaration, named_forms(game.forms.values()).values()),
    ]
    return "\n\n".join(blocks) + "\n"


def _document(game: Game, kind: str, body: Form) -> str:
    name = f'"{game.name}" | null' if kind == "events" else f'"{game.name}"'
    members = {"format": FORMAT, "game": name, "kind": f'"{kind}"', kind: _type(body)}
    return _interface(document_name(kind), [f"  {key}: {type};" for key, type in members.items()])


def _declaration(form: Named) -> str:
    comment = _comment(about(form), "")
    match form:
        case Record():
            members = [f'  {TAG}: "{form.tag}";'] if form.tag else []
            for field in form.fields:
                words = _comment(about_field(form, field), "  ")
                members.append(f"{words}  {field.key}: {_type(field.form)};")
            return comment + _interface(form.name, members)
        case Tagged():
            return comment + _union(form.name, map(_type, form.records))
        case Choice():
            return comment + _union(form.name, [f'"{option}"' for option in form.options])
        case Converted():
            return f"{comment}export type {form.name} = {_type(form.form)};"


def _interface(name: str, members: list[str]) -> str:
    return "\n".join([f"export interface {name} {{", *members, "}"])


def _union(name: str, options: Iterable[str]) -> str:
    return "\n  | ".join([f"export type {name} =", *options]) + ";"


def _comment(words: str, indent: str) -> str:
    lines = wrap(words, 90)
    if len(lines) < 2:
        return words and f"{indent}/** {words} */\n"
    return "".join([f"{indent}{line}\n" for line in ["/**", *[f" * {s}" for s in lines], " */"]])


def _type(form: Form) -> str:
    match form:
        case Scalar(kind):
            return "number" if kind == "integer" else kind
        case Choice(options, ""):
            return " | ".join([f'"{option}"' for option in options])
        case Nullable(item):
            return f"{_type(item)} | null"
        case Many(item, size):
            each = _type(item)
            if size is not None:
                return f"[{', '.join([each] * size)}]"
            return f"({each})[]" if " | " in each else f"{each}[]"
        case IdOr(record):
            return f"string | {record.name}"
        case Converted("", _, inner):
            return _type(inner)
    return name_of(form)
