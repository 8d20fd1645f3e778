"""A quicker `attrs.evolve` for the private parts of a state."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Final, TypeVar

from attrs import fields

from cardcomic._memo import Memo

T = TypeVar("T")


def changed(value: T, **changes: object) -> T:
    """A copy with other values for some fields, built by the class's own constructor."""
    kind = type(value)
    read, places = _LAYOUTS[kind]
    values = list(read(value))
    for name in changes:
        values[places[name]] = changes[name]
    return kind(*values)


def _layout(kind: type) -> tuple[Callable[[Any], tuple[object, ...]], dict[str, int]]:
    names = [field.name for field in fields(kind)]
    return attrgetter(*names), {field.alias: place for place, field in enumerate(fields(kind))}


_LAYOUTS: Final = Memo(_layout, 16)
