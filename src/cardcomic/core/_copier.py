"""Copying a frozen value with a few fields changed, which every move does.

This is the library's only generated code. A function written out for each class is several times
as fast as `attrs.evolve`, so the rules can name just the fields that they change.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Final, TypeVar

from attrs import fields

T = TypeVar("T")

_SAME: Final = object()


class _WrittenOnFirstUse(ABC):
    """Stands in a class body for a method that is generated when somebody first asks for it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, value: T | None, owner: type[T]) -> Callable[..., T]:
        setattr(owner, self._name, self._method(owner))
        method: Callable[..., T] = getattr(owner if value is None else value, self._name)
        return method

    @abstractmethod
    def _method(self, cls: type) -> object:
        """The function that takes this object's place in the class."""


class Copier(_WrittenOnFirstUse):
    """Gives a frozen attrs class with slots a method like `attrs.evolve`.

    After `changed = Copier()` in its body, `value.changed(turn=2)` is the copy. A private field is
    named without its underscore. No converter or validator runs. A public class calls the method
    `_changed`, to keep it out of the public interface.

    `Copier("a", "b")` always changes just those fields, and takes half the time.
    """

    def __init__(self, *only: str) -> None:
        self._only = only

    def _method(self, cls: type) -> object:
        values = {}
        for field in fields(cls):
            old, new = f"_old.{field.name}", field.alias
            if self._only:
                values[field.name] = new if new in self._only else old
            else:
                values[field.name] = f"{old} if {new} is _same else {new}"
        parameters = self._only or [f"{field.alias}=_same" for field in fields(cls)]
        return _generated(cls, ["_old", "/", *parameters], values)


class Maker(_WrittenOnFirstUse):
    """Likewise a constructor: after `made = Maker()`, `Class.made(...)` takes every field."""

    def _method(self, cls: type) -> object:
        # A plain function, which Python finds on a class sooner than a static method.
        values = {field.name: field.alias for field in fields(cls)}
        return _generated(cls, list(values.values()), values)


def _generated(cls: type, parameters: list[str], values: dict[str, str]) -> Any:
    """A function that makes a `cls`, from the code of its parameters and of each field's value."""
    # A frozen class refuses assignments. So the new value is filled in as an instance of a
    # subclass that allows them, and then becomes an instance of the class itself.
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    writable = type(f"_Writable{cls.__name__}", (cls,), {"__slots__": (), **thawed})
    # Callers pass keywords. Parameters that were keyword-only would be slower to default.
    lines = [
        f"def make({', '.join(parameters)}):",
        "    _new = _writable()",
        *[f"    _new.{name} = {value}" for name, value in values.items()],
        "    _new.__class__ = _cls",
        "    return _new",
    ]
    scope = {"_same": _SAME, "_writable": writable, "_cls": cls}
    exec(compile("\n".join(lines), f"<copier of {cls.__qualname__}>", "exec"), scope)
    return scope["make"]
