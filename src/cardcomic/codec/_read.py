"""From parsed JSON to values. Nothing is coerced, left out or added; the first fault is raised."""

import math
from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Any, Final, TypeAlias, TypedDict

from cattrs import ClassValidationError, Converter, override
from cattrs.gen.typeddicts import make_dict_structure_fn

from cardcomic.codec._forms import (
    TAG,
    Choice,
    Converted,
    Field,
    Form,
    IdOr,
    Many,
    Nullable,
    Record,
    Scalar,
    Tagged,
)
from cardcomic.codec._text import LARGEST_NUMBER, Unreadable
from cardcomic.core import FormatError, PackError
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside
from cardcomic.core._seats import is_text

Read: TypeAlias = Callable[[Any], Any]

_CONVERTER: Final = Converter()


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
        case Converted(_, _, inner, _, restore):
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


def check_keys(data: object, keys: tuple[str, ...]) -> None:
    if type(data) is not dict:
        raise _mistyped("an object", data)
    for key in data:
        if key not in keys:
            plain = key.isascii() and key.isidentifier() and len(key) <= 60
            raise FormatError("is not a known key", f".{key}" if plain else f"[{quoted(key)}]")
    if len(data) < len(keys):
        raise fault("is missing", next(key for key in keys if key not in data))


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
    forms = {TAG: Choice((record.tag,))} if record.tag else {}
    keys = forms | {field.key: field.form for field in record.fields}
    # Every key has a hook of ours: cattrs' own would turn 2.9 into 2, and null into "None".
    hooks: dict[str, Any] = {key: override(struct_hook=_hook(form)) for key, form in keys.items()}
    shape = TypedDict(record.name, dict.fromkeys(keys, object))  # type: ignore[misc]
    structure = make_dict_structure_fn(shape, _CONVERTER, _cattrs_detailed_validation=True, **hooks)
    known = tuple(keys)
    named = signature(record.make).parameters
    stored = [field.key for field in record.fields if not field.derived or field.key in named]
    derived = [field for field in record.fields if field.derived]

    def read(data: Any) -> object:
        check_keys(data, known)
        try:
            values = structure(data, shape)
        except ClassValidationError as group:
            error, note = group.group_exceptions()[0][0]
            if not isinstance(error, FormatError):
                raise
        else:
            value = _made(record, {key: values[key] for key in stored})
            for field in derived:
                _check_derived(field, value, values[field.key])
            return value
        # Out here it has no context. Dask would pickle that too, and cattrs' group cannot be.
        raise inside(f".{note.name}", error)

    return read


def _hook(form: Form) -> Callable[[Any, Any], Any]:
    read = reader(form)
    return lambda data, _: read(data)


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
    actual = getattr(value, field.source) if isinstance(field.source, str) else field.source(value)
    if claimed == actual:
        return
    place = field.key
    if isinstance(claimed, tuple) and isinstance(actual, tuple) and len(claimed) == len(actual):
        place += f"[{next(n for n, item in enumerate(claimed) if item != actual[n])}]"
    raise fault("does not follow from the other keys", place)
