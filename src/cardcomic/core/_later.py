"""Importing what a first game does not need only when it is first asked for."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def imported_later(
    package: dict[str, Any], modules: Mapping[str, tuple[str, ...]]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A game's `__getattr__` and `__dir__`, from its `globals()` and the names in each module.

    A name in `__all__` that is neither imported already nor listed is an event's.
    """
    homes = {name: module for module, names in modules.items() for name in names}

    def get(name: str) -> Any:
        if name not in homes and name not in package["__all__"]:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        module = import_module(f"{package['__name__']}.{homes.get(name, '_events')}")
        package[name] = getattr(module, name)
        return package[name]

    return get, lambda: sorted({*package, *package["__all__"]})
