"""Validators for the games' `Rules`, and the check of `new_game`'s arguments."""

from collections.abc import Callable
from typing import Any, Final, SupportsIndex, TypeVar

from attrs import Attribute

from cardcomic.core._errors import SetupError, shown, type_name, worded
from cardcomic.core._seats import whole

T = TypeVar("T")

_LARGEST: Final = 1_000_000

_Validator = Callable[[object, "Attribute[Any]", object], None]


def whole_number(least: int, most: int = _LARGEST, *, optional: bool = False) -> _Validator:
    def check(_: object, rule: "Attribute[Any]", value: object) -> None:
        if (optional and value is None) or (type(value) is int and least <= value <= most):
            return
        key = "setup.rule.number_or_none" if optional else "setup.rule.number"
        raise worded(SetupError, key, rule=rule.name, least=least, most=most, found=shown(value))

    return check


def whole_or_none(value: SupportsIndex | None) -> int | None:
    """`whole`, as the converter of a rule that may be `None`."""
    return None if value is None else whole(value)


def one_of(*options: object) -> _Validator:
    def check(_: object, rule: "Attribute[Any]", value: object) -> None:
        if type(value) is not type(options[0]) or value not in options:
            details = {"rule": rule.name, "options": ", ".join(map(repr, options))}
            raise worded(SetupError, "setup.rule.choice", **details, found=shown(value))

    return check


def checked_argument(name: str, value: object, kind: type[T]) -> T:
    """`new_game`'s pack or rules. Only the rules must be of just that class."""
    if not isinstance(value, kind) or (name == "rules" and type(value) is not kind):
        key = "setup.subclass" if isinstance(value, kind) else "setup.argument"
        raise worded(SetupError, key, argument=name, kind=type_name(kind), found=shown(value))
    return value
