"""Events and views as exact, compact strings. Two values that differ are worded differently."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from attrs import fields, has

from cardcomic import koop
from cardcomic.hexgrid import Hex, Shape, Tile


def event_lines(events: Iterable[object]) -> str:
    return "".join([f"{_words(event)}\n" for event in events])


def view_line(view: Any) -> str:
    return _line(_parts(view))


def private_line(view: Any, spectators: Any) -> str:
    """The parts of a seat's view that the spectator's lacks."""
    public = _parts(spectators).items()
    return _line(dict([part for part in _parts(view).items() if part not in public]))


def _parts(view: Any) -> dict[str, str]:
    names = [field.name for field in fields(type(view)) if not field.name.startswith("_")]
    if isinstance(view, koop.View):
        names.append("dealt")
    return {name: _words(getattr(view, name)) for name in names}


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
    parts = [_words(getattr(value, field.name)) for field in fields(type(value))]
    return f"{type(value).__name__}({' '.join(parts)})"
