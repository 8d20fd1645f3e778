"""The named forms of a game in format 2, and what the classes' docstrings say about them."""

import re
from inspect import getdoc
from typing import Final, TypeAlias

from cardcomic.codec._forms import (
    NO_DEFAULT,
    Choice,
    Converted,
    Field,
    Form,
    Record,
    Style,
    Tagged,
    parts,
)
from cardcomic.codec._game import Game, body_form

Named: TypeAlias = Choice | Record | Tagged | Converted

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
    "State.pack": "The id of a shipped pack, or a whole custom one.",
}


class Glossary:
    """A game's documents, and every form with a name that they lead to.

    Attributes:
        bodies: The form of each kind of document.
        names: By form. A save's form of what clients are also shown is `SavedPage` and so on.
    """

    def __init__(self, game: Game) -> None:
        self.bodies = {kind: form for kind in game.kinds if (form := body_form(game, kind, 2))}
        self.names: dict[Form, str] = {}
        shown = [self.bodies[kind] for kind in ("view", "event")]
        for roots in shown, list(self.bodies.values()):
            for form in roots:  # The list grows as it is walked.
                if form not in self.names:
                    self._add(form)
                    roots.extend(parts(form))

    def _add(self, form: Form) -> None:
        if isinstance(form, Named) and form.name:
            is_taken = form.name in self.names.values()
            self.names[form] = f"Saved{form.name}" if is_taken else form.name


def is_optional(record: Record, field: Field) -> bool:
    return record.style is Style.STORED and field.default is not NO_DEFAULT


def about(form: Form) -> str:
    if not isinstance(form, Named):
        return ""
    return _WORDS.get(form.name) or _summary(getdoc(form.cls) if isinstance(form, Record) else None)


def about_field(record: Record, field: Field) -> str:
    if words := _WORDS.get(f"{record.name}.{field.key}"):
        return words
    if not isinstance(field.source, str):
        return _summary(getdoc(field.source))
    if isinstance(member := getattr(record.cls, field.key, None), property):
        return _summary(getdoc(member))
    entry = re.search(rf"^    {field.key}: (.*(\n {{8}}.*)*)", getdoc(record.cls) or "", re.M)
    return _summary(entry[1] if entry else None)


def _summary(docstring: str | None) -> str:
    return " ".join((docstring or "").split("\n\n")[0].split()).replace("`None`", "`null`")
