"""Copying a frozen value with a few fields changed, which every move does.

This is the library's only generated code. A function written out for each class is several times
as fast as `attrs.evolve`, so the rules can name just the fields that they change.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from attrs import NOTHING, fields

T = TypeVar("T")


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

    A wide class can name the fields that change `often`, as in `Copier("turn", "phase")`. A copy
    that changes only those is then quicker, and any other no slower. With `only=True` it can
    change no others, and is quicker still.
    """

    def __init__(self, *often: str, only: bool = False) -> None:
        self._often, self._only = often, only

    def _method(self, cls: type) -> object:
        often = self._often or [field.alias for field in fields(cls)]
        parameters = ["_old", "/", *[f"{alias}=..." for alias in often]]
        lines = [
            f"_new.{it.name} = _old.{it.name} if {it.alias} is ... else {it.alias}"
            if it.alias in often
            else f"_new.{it.name} = _old.{it.name}"
            for it in fields(cls)
        ]
        if self._often and not self._only:
            parameters.append("**_rest")
            lines += ["if _rest:", "    for _it in _rest: setattr(_new, _names[_it], _rest[_it])"]
        return _generated(cls, parameters, lines)


class Maker(_WrittenOnFirstUse):
    """Likewise a constructor: after `made = Maker()`, `Class.made(...)` takes the fields."""

    def _method(self, cls: type) -> object:
        # A plain function, which Python finds on a class sooner than a static method.
        lines = [f"_new.{field.name} = {field.alias}" for field in fields(cls)]
        required = [field.alias for field in fields(cls) if field.default is NOTHING]
        defaults = {it.alias: it.default for it in fields(cls) if it.default is not NOTHING}
        make = _generated(cls, [*required, *defaults], lines)
        make.__defaults__ = tuple(defaults.values())
        return make


def _generated(cls: type, parameters: list[str], filling: list[str]) -> Any:
    """A function that makes a `cls`, from the code of its parameters and the lines that fill it."""
    # A frozen class refuses assignments. So the new value is filled in as an instance of a
    # subclass that allows them, and then becomes an instance of the class itself.
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    writable = type(f"_Writable{cls.__name__}", (cls,), {"__slots__": (), **thawed})
    # Callers pass keywords. Parameters that were keyword-only would be slower to default.
    lines = [
        f"def make({', '.join(parameters)}):",
        "    _new = _writable()",
        *[f"    {line}" for line in filling],
        "    _new.__class__ = _cls",
        "    return _new",
    ]
    names = {field.alias: field.name for field in fields(cls)}
    scope = {"_names": names, "_writable": writable, "_cls": cls}
    exec(compile("\n".join(lines), f"<copier of {cls.__qualname__}>", "exec"), scope)
    return scope["make"]
