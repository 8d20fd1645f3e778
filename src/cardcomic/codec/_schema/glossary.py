"""The named forms of a game, and what the classes' docstrings say about them."""

import re
from collections.abc import Iterable
from inspect import getdoc
from typing import Final, TypeAlias

from cardcomic.codec._forms import (
    Choice,
    Converted,
    Field,
    Form,
    IdOr,
    Many,
    Nullable,
    Record,
    Tagged,
)

Named: TypeAlias = Choice | Record | Tagged | Converted

# Where a docstring is missing, or speaks of what only Python has.
_WORDS: Final = {
    "Hex": "A cell, as [q, r]. q grows to the east and r to the south-east.",
    "Shape": "A set of cells, sorted.",
    "Build": "The pieces on the table, in the order of placing.",
    "Tally": "A number for each language.",
    "Match": "A game with its history. Like a state, it holds every secret.",
    "Need.symbols": "What it asks for as printed, before the Hardship.",
    "View": "All that one seat may know of the game: enough to draw the table.",
    "Pack": "A custom pack.",
    "State.pack": "The id of a starter pack, or a whole custom one.",
    "View.pack": "A digest of the pack.",
    "View.legal_actions": "This seat's moves, in a stable order.",
}


def name_of(form: Form) -> str:
    return form.name if isinstance(form, Named) else ""


def named_forms(roots: Iterable[Form]) -> dict[str, Named]:
    """Every form with a name that these lead to, in the order of meeting."""
    found: dict[str, Named] = {}
    for form in (pending := list(roots)):
        if name_of(form) not in found:
            if isinstance(form, Named) and form.name:
                found[form.name] = form
            pending += _parts(form)
    return found


def _parts(form: Form) -> list[Form]:
    match form:
        case Nullable(item) | Many(item) | IdOr(item) | Converted(form=item):
            return [item]
        case Record():
            return [field.form for field in form.fields]
        case Tagged():
            return list(form.records)
    return []


def document_name(kind: str) -> str:
    return f"{kind.capitalize()}Document"


def about(form: Named) -> str:
    docstring = getdoc(form.cls) if isinstance(form, Record) else None
    return _WORDS.get(form.name) or _summary(docstring)


def about_field(record: Record, field: Field) -> str:
    if words := _WORDS.get(f"{record.name}.{field.key}"):
        return words
    if isinstance(member := getattr(record.cls, field.key, None), property):
        return _summary(getdoc(member))
    entry = re.search(rf"^    {field.key}: (.*(\n {{8}}.*)*)", getdoc(record.cls) or "", re.M)
    return _summary(entry[1] if entry else None)


def _summary(docstring: str | None) -> str:
    return " ".join((docstring or "").split("\n\n")[0].split()).replace("`None`", "`null`")
