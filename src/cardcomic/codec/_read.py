"""From parsed JSON to values. Nothing is coerced, and the first fault is raised."""

import math
from collections.abc import Collection
from typing import Any

from attrs import frozen

from cardcomic.codec._layout import REQUIRED, TAG, Layout, Notes, Signed, form, keys, tag
from cardcomic.codec._text import Unreadable
from cardcomic.core import FormatError, PackError
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside
from cardcomic.core._seats import is_text


@frozen
class Reader:
    """With `closed`, any unknown key is refused: a game would go on without what it says."""

    layout: Layout
    closed: bool

    def read(self, data: Any, hint: object) -> Any:
        match form(self.layout, hint):
            case ("string",):
                if not is_text(_checked(data, str, "a string")):
                    raise fault("holds a lone surrogate, which is not text")
                return data
            case ("integer",):
                if _checked(data, int, "a whole number") < 0 and hint is not Signed:
                    raise _mistyped("0 or more", data)
                return data
            case ("record", cls):
                return self._record(data, cls)
            case ("array", item, size):
                return self._array(_checked(data, list, "an array"), item, size)
            case ("nullable", item):
                return None if data is None else self.read(data, item)
            case ("choice", options):
                return _chosen(data, options)
            case ("converted", conversion):
                return conversion.restore(self.read(data, conversion.to))
            case ("tagged", classes):
                return self._record(data, _tagged(data, classes))
            case ("id or record", cls):
                return self.read(data, str) if type(data) is str else self._record(data, cls)
            case ("number",):
                # JavaScript writes 1.0 as 1.
                if type(data) not in (int, float) or not math.isfinite(data):
                    raise _mistyped("a number", data)
                return float(data) + 0.0  # which turns -0.0 into 0.0
        return _checked(data, bool, "true or false")

    def member(self, data: object, key: str, hint: object) -> Any:
        """One key of what must be an object."""
        found = _present(data, key)
        try:
            return self.read(found, hint)
        except FormatError as error:
            raise inside(f".{key}", error) from None

    def _array(self, data: list[object], item: object, size: int | None) -> tuple[object, ...]:
        if size not in (None, len(data)):
            raise fault(f"must have {size} entries, not {len(data)}")
        items = []
        try:
            for each in data:
                items.append(self.read(each, item))
        except FormatError as error:
            raise inside(f"[{len(items)}]", error) from None
        return tuple(items)

    def _record(self, data: Any, cls: type) -> object:
        _checked(data, dict, "an object")
        known, name = keys(self.layout, cls), tag(self.layout, cls)
        if self.closed or cls in self.layout.closed:
            check_known(data, [*known, TAG] if name else known)
        if name:
            _tagged(data, {name: cls})
        values = {
            key.name: self.member(data, key.name, key.type)
            if key.name in data or key.default is REQUIRED
            else key.default
            for key in known.values()
            if not key.derived
        }
        return _made(self.layout.notes.get(cls, _NO_NOTES).make or cls, values)


_NO_NOTES = Notes()


def check_known(data: dict[str, object], known: Collection[str]) -> None:
    for key in data:
        if key not in known:
            plain = key.isascii() and key.isidentifier() and len(key) <= 60
            cause = "is not a known key; a newer release of cardcomic may know it"
            raise FormatError(cause, f".{key}" if plain else f"[{quoted(key)}]")


def _made(make: Any, values: dict[str, Any]) -> object:
    """Cards, tiles and house rules check themselves."""
    try:
        return make(**values)
    except FormatError:
        raise
    except PackError as error:
        place, colon, cause = error.problems[0].partition(": ")
        raise (fault(cause, place) if colon else fault(place)) from None
    except ValueError as error:
        named = [key for key in values if f" {key} " in str(error)]
        raise fault(str(error), named[0] if named else "") from None


def _present(data: Any, key: str) -> object:
    if key not in _checked(data, dict, "an object"):
        raise fault("is missing", key)
    return data[key]


def _tagged(data: object, classes: dict[str, Any]) -> Any:
    name = _present(data, TAG)
    try:
        return _chosen(name, classes)
    except FormatError as error:
        raise inside(f".{TAG}", error) from None


def _chosen(data: object, options: dict[str, Any]) -> Any:
    if type(data) is not str or data not in options:
        raise _mistyped(f"one of {', '.join(options)}", data)
    return options[data]


def _checked(data: object, kind: type, wanted: str) -> Any:
    if type(data) is not kind:
        raise _mistyped(wanted, data)
    return data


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
