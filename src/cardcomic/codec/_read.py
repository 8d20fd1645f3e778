"""From parsed JSON to values. Nothing is coerced, and the first fault is raised."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from typing import Any, TypeAlias

from cardcomic.codec._forms import (
    NO_DEFAULT,
    TAG,
    TEXT,
    Choice,
    Converted,
    Field,
    Form,
    IdOr,
    Many,
    Nullable,
    Record,
    Scalar,
    Style,
    Tagged,
)
from cardcomic.codec._text import LARGEST_NUMBER, Unreadable
from cardcomic.core import FormatError, PackError
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside
from cardcomic.core._seats import is_text

Read: TypeAlias = Callable[[Any], Any]


@cache
def reader(form: Form) -> Read:
    match form:
        case Scalar("integer", signed):
            return _integer(-LARGEST_NUMBER if signed else 0)
        case Scalar(kind):
            return {"string": _text, "number": _number, "boolean": _boolean}[kind]
        case Choice(options):
            return _choice({str(option): option for option in options})
        case Nullable(item):
            read = reader(item)
            return lambda data: None if data is None else read(data)
        case Many(item, None) if item == TEXT:
            return _texts
        case Many(item, size):
            return _array(reader(item), size)
        case Record():
            return _record(form)
        case Tagged(_, records):
            pick = _choice({record.tag or "": reader(record) for record in records})
            return lambda data: member(data, TAG, pick)(data)
        case IdOr(record):
            read = reader(record)
            return lambda data: _text(data) if type(data) is str else read(data)
        case Converted(form=inner, restore=restore):
            read = reader(inner)
            return lambda data: restore(read(data))


def member(data: object, key: str, read: Read) -> Any:
    """One key of what must be an object."""
    if type(data) is not dict:
        raise _mistyped("an object", data)
    if key not in data:
        raise fault("is missing", key)
    try:
        return read(data[key])
    except FormatError as error:
        raise inside(f".{key}", error) from None


def check_known(data: dict[str, object], keys: Collection[str], cause: str = "") -> None:
    for key in data:
        if key not in keys:
            plain = key.isascii() and key.isidentifier() and len(key) <= 60
            step = f".{key}" if plain else f"[{quoted(key)}]"
            raise FormatError(cause or "is not a known key", step)


def _mistyped(wanted: str, data: object) -> FormatError:
    if isinstance(data, Unreadable):
        return fault(data.cause)
    if data is None or isinstance(data, bool):
        found = {None: "null", True: "true", False: "false"}[data]
    elif isinstance(data, list | dict):
        found = "an array" if isinstance(data, list) else "an object"
    else:
        found = quoted(data)
    return fault(f"must be {wanted}, not {found}")


def _text(data: object) -> object:
    if type(data) is not str:
        raise _mistyped("a string", data)
    if not is_text(data):
        raise fault("holds a lone surrogate, which is not text")
    return data


def _texts(data: object) -> object:
    """Decks are most of a save, so a whole one is checked at once."""
    if type(data) is list:
        with suppress(TypeError, UnicodeEncodeError):
            "".join(data).encode()
            return tuple(data)
    return _array(_text, None)(data)


def _boolean(data: object) -> object:
    if type(data) is not bool:
        raise _mistyped("true or false", data)
    return data


def _integer(least: int) -> Read:
    def read(data: object) -> object:
        if type(data) is not int:
            raise _mistyped("a whole number", data)
        if data < least:
            raise _mistyped(f"{least} or more", data)
        return data

    return read


def _number(data: Any) -> float:
    # JavaScript writes 1.0 as 1.
    if type(data) not in (int, float) or not math.isfinite(data):
        raise _mistyped("a number", data)
    return float(data) + 0.0  # which turns -0.0 into 0.0


def _choice(options: dict[str, Any]) -> Read:
    def read(data: object) -> object:
        if type(data) is not str or data not in options:
            raise _mistyped(f"one of {', '.join(options)}", data)
        return options[data]

    return read


def _array(read_item: Read, size: int | None) -> Read:
    def read(data: object) -> object:
        if type(data) is not list:
            raise _mistyped("an array", data)
        if size is not None and len(data) != size:
            raise fault(f"must have {size} entries, not {len(data)}")
        items = []
        try:
            for item in data:
                items.append(read_item(item))
        except FormatError as error:
            raise inside(f"[{len(items)}]", error) from None
        return tuple(items)

    return read


def _record(record: Record) -> Read:
    exact = record.style is Style.EXACT
    fields = [field for field in record.fields if exact or not field.derived]
    readers = [(TAG, reader(Choice((record.tag,))), True)] if record.tag else []
    readers += [(it.key, reader(it.form), exact or it.default is NO_DEFAULT) for it in fields]
    known = {key for key, _, _ in readers} | {it.key for it in record.unwritten if it.derived}
    unknown = _unknown_key(record)
    derived = [field for field in fields if field.derived]

    def read(data: Any) -> object:
        if type(data) is not dict:
            raise _mistyped("an object", data)
        if unknown and not data.keys() <= known:
            check_known(data, known, unknown)
        values = {}
        try:
            for key, read_value, required in readers:
                if key in data:
                    values[key] = read_value(data[key])
                elif required:
                    raise fault("is missing")
        except FormatError as error:
            raise inside(f".{key}", error) from None
        values.pop(TAG, None)
        if not derived:
            return _made(record, values)
        claims = [(field, values.pop(field.key)) for field in derived]
        value = _made(record, values)
        for field, claimed in claims:
            _check_derived(field, value, claimed)
        return value

    return read


def _unknown_key(record: Record) -> str | None:
    """What is said of a key that this release does not know; `None` if it is ignored."""
    if record.style is Style.SHOWN:
        return None
    if record.style is Style.EXACT:
        return "is not a known key"
    what = "house rule" if record.house_rules else "key"
    return f"is not a known {what}; a newer release of cardcomic may know it"


def _made(record: Record, values: dict[str, Any]) -> object:
    """Cards, tiles and house rules check themselves."""
    try:
        return record.make(**values)
    except FormatError:
        raise
    except PackError as error:
        place, colon, cause = error.problems[0].partition(": ")
        raise (fault(cause, place) if colon else fault(place)) from None
    except ValueError as error:
        named = [key for key in values if f" {key} " in str(error)]
        raise fault(str(error), named[0] if named else "") from None


def _check_derived(field: Field, value: object, claimed: object) -> None:
    if field.worded:  # Another release or locale has other words.
        return
    actual = getattr(value, field.source) if isinstance(field.source, str) else field.source(value)
    if claimed == actual:
        return
    place = field.key
    if isinstance(claimed, tuple) and isinstance(actual, tuple) and len(claimed) == len(actual):
        place += f"[{next(n for n, item in enumerate(claimed) if item != actual[n])}]"
    raise fault("does not follow from the other keys", place)
