"""Copying a frozen value with a few fields changed, which every move does.

This is the library's only generated code. A function written out for each class is several times
as fast as `attrs.evolve`, so the rules can name just the fields that they change.
"""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from attrs import fields

T = TypeVar("T")

_SAME: Final = object()


class Copier:
    """Gives a frozen attrs class with slots a method like `attrs.evolve`.

    After `changed = Copier()` in its body, `value.changed(turn=2)` is the copy. A private field is
    named without its underscore. No converter or validator runs.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, value: T, owner: type[T]) -> Callable[..., T]:
        # The method is written on first use, and then takes this object's place.
        setattr(owner, self._name, _written_for(owner))
        method: Callable[..., T] = getattr(owner if value is None else value, self._name)
        return method


def _written_for(cls: type) -> Any:
    # A frozen class refuses assignments. So the copy is filled in as an instance of a subclass
    # that allows them, and then becomes an instance of the class itself.
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    writable = type(f"_Writable{cls.__name__}", (cls,), {"__slots__": (), **thawed})
    names = {field.alias: field.name for field in fields(cls)}
    lines = [
        f"def changed(_old, /, *, {', '.join([f'{alias}=_same' for alias in names])}):",
        "    _new = _writable()",
        *[
            f"    _new.{name} = _old.{name} if {alias} is _same else {alias}"
            for alias, name in names.items()
        ],
        "    _new.__class__ = _cls",
        "    return _new",
    ]
    scope = {"_same": _SAME, "_writable": writable, "_cls": cls}
    exec(compile("\n".join(lines), f"<copier of {cls.__qualname__}>", "exec"), scope)
    return scope["changed"]
