"""Copying a frozen value with a few fields changed, which every move does.

This is the library's only generated code. A function written out for each class is several times
as fast as `attrs.evolve`, so the rules can name just the fields that they change.
"""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from attrs import fields

T = TypeVar("T")

_SAME: Final = object()


class _WrittenOnFirstUse:
    """Stands in a class body for a method that is generated when somebody first asks for it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, value: T | None, owner: type[T]) -> Callable[..., T]:
        setattr(owner, self._name, self._method(owner))
        method: Callable[..., T] = getattr(owner if value is None else value, self._name)
        return method

    def _method(self, cls: type) -> object:
        raise NotImplementedError


class Copier(_WrittenOnFirstUse):
    """Gives a frozen attrs class with slots a method like `attrs.evolve`.

    After `changed = Copier()` in its body, `value.changed(turn=2)` is the copy. A private field is
    named without its underscore. No converter or validator runs.
    """

    def _method(self, cls: type) -> object:
        value = "_old.{name} if {alias} is _same else {alias}"
        return _generated(cls, before="_old, /, ", parameter="{alias}=_same", value=value)


class Maker(_WrittenOnFirstUse):
    """Likewise a constructor: after `made = Maker()`, `Class.made(...)` takes every field."""

    def _method(self, cls: type) -> object:
        return staticmethod(_generated(cls, before="", parameter="{alias}", value="{alias}"))


def _generated(cls: type, *, before: str, parameter: str, value: str) -> Any:
    """A function that makes a `cls`. `parameter` and `value` are code, repeated for each field."""
    # A frozen class refuses assignments. So the new value is filled in as an instance of a
    # subclass that allows them, and then becomes an instance of the class itself.
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    writable = type(f"_Writable{cls.__name__}", (cls,), {"__slots__": (), **thawed})
    names = [{"name": field.name, "alias": field.alias} for field in fields(cls)]
    # Callers pass keywords. Parameters that were keyword-only would be slower to default.
    lines = [
        f"def make({before}{', '.join(map(parameter.format_map, names))}):",
        "    _new = _writable()",
        *[f"    _new.{field['name']} = {value.format_map(field)}" for field in names],
        "    _new.__class__ = _cls",
        "    return _new",
    ]
    scope = {"_same": _SAME, "_writable": writable, "_cls": cls}
    exec(compile("\n".join(lines), f"<copier of {cls.__qualname__}>", "exec"), scope)
    return scope["make"]
