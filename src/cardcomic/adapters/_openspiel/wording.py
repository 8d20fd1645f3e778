"""Events and views as exact, compact strings. Two values that differ are worded differently."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Final

from attrs import fields, has

from cardcomic import koop
from cardcomic.hexgrid import Hex, Shape, Tile

# Policies are stored under these strings, so a game that 1.0.0 could play must still give the
# same ones. These fields came later, and are worded only where one is not at its default.
_LATER: Final = {"away", "copies", "earlier", "head_start", "next_judge", "redraw"}


def event_lines(events: Iterable[object]) -> str:
    return "".join([f"{_words(event)}\n" for event in events])


def view_line(view: Any) -> str:
    return _line(_parts(view))


def private_line(view: Any, spectators: Any) -> str:
    """The parts of a seat's view that the spectator's lacks."""
    public = _parts(spectators).items()
    return _line(dict([part for part in _parts(view).items() if part not in public]))


def _parts(view: Any) -> dict[str, str]:
    names = [name for name in _worded_fields(view) if not name.startswith("_")]
    if isinstance(view, koop.View):
        names.append("dealt")
    return {name: _words(getattr(view, name)) for name in names}


def _worded_fields(value: Any) -> list[str]:
    compared = [field for field in fields(type(value)) if field.eq]
    in_use = any(getattr(value, it.name) != it.default for it in compared if it.name in _LATER)
    return [field.name for field in compared if in_use or field.name not in _LATER]


def _line(parts: Mapping[str, str]) -> str:
    return " ".join([f"{name}={words}" for name, words in parts.items()]) + "\n"


def _words(value: Any) -> str:
    if isinstance(value, Enum):
        return str(value.value)
    if value is None or isinstance(value, int | float | str):
        return repr(value)
    if isinstance(value, tuple | Shape):
        return f"[{' '.join(map(_words, value))}]"
    if isinstance(value, Hex):
        return f"{value.q},{value.r}"
    if isinstance(value, Tile):
        return f"{value.borders}{value.connections}"
    if isinstance(value, Mapping):
        return f"{{{' '.join([f'{_words(key)}:{_words(item)}' for key, item in value.items()])}}}"
    if hasattr(value, "id"):
        return repr(value.id)
    assert has(type(value))
    parts = [_words(getattr(value, name)) for name in _worded_fields(value)]
    return f"{type(value).__name__}({' '.join(parts)})"
