"""Validators for the games' `Rules`, and the check of `new_game`'s arguments."""

from collections.abc import Callable
from typing import Any, Final, SupportsIndex, TypeVar

from attrs import Attribute

from cardcomic.core._errors import SetupError, quoted, type_name
from cardcomic.core._seats import whole

T = TypeVar("T")

_LARGEST: Final = 1_000_000

_Validator = Callable[[object, "Attribute[Any]", object], None]


def whole_number(least: int, most: int = _LARGEST, *, optional: bool = False) -> _Validator:
    def check(_: object, rule: "Attribute[Any]", value: object) -> None:
        if (optional and value is None) or (type(value) is int and least <= value <= most):
            return
        allowed = f"{'None or ' if optional else ''}a whole number from {least} to {most:,}"
        raise SetupError(f"The rule {rule.name} is {allowed}, not {quoted(value)}.")

    return check


def whole_or_none(value: SupportsIndex | None) -> int | None:
    """`whole`, as the converter of a rule that may be `None`."""
    return None if value is None else whole(value)


def one_of(*options: object) -> _Validator:
    def check(_: object, rule: "Attribute[Any]", value: object) -> None:
        if type(value) is not type(options[0]) or value not in options:
            allowed = " or ".join(map(repr, options))
            raise SetupError(f"The rule {rule.name} is {allowed}, not {quoted(value)}.")

    return check


def checked_argument(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise SetupError(f"{name} is a {type_name(kind)} or None, not {quoted(value)}.")
    return value
