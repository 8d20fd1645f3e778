"""From values to what `json` can write."""

import math
from typing import Any

from attrs import frozen

from cardcomic._numbers import whole
from cardcomic._words import Locale
from cardcomic.codec._layout import TAG, Layout, Signed, form, keys, tag
from cardcomic.codec._text import LARGEST_NUMBER
from cardcomic.core import FormatError
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside
from cardcomic.core._seats import is_text


@frozen
class Writer:
    """Writes every key or, if `brief`, only those that loading needs."""

    layout: Layout
    locale: Locale = None
    brief: bool = False

    def write(self, value: Any, hint: object) -> object:
        """Actions check nothing when they are made, so whatever would not load is refused here."""
        match form(self.layout, hint):
            case ("integer",) if type(number := whole(value)) is int:
                if (-LARGEST_NUMBER if hint is Signed else 0) <= number <= LARGEST_NUMBER:
                    return number
            case ("string",) if is_text(value):
                return value
            case ("record", cls) if isinstance(value, cls):
                return self._record(value, cls)
            case ("array", item, size) if isinstance(value, tuple | list):
                if size in (None, len(value)):
                    return self._array(value, item)
            case ("nullable", item):
                return None if value is None else self.write(value, item)
            case ("choice", options) if isinstance(value, str) and value in options:
                # A plain string equals an enum's member, but `apply` tells them apart.
                if isinstance(value, type(options[value])):
                    return value
            case ("converted", conversion):
                try:
                    simpler = conversion.simplify(value)
                except (TypeError, AttributeError):
                    raise _unfit(value) from None
                return self.write(simpler, conversion.to)
            case ("tagged", classes) if type(value) in classes.values():
                return self._record(value, type(value))
            case ("id or record", cls):
                # A pack may be most of a save, and its limit counts no more than its file holds.
                briefly = Writer(self.layout, brief=True)
                return value if isinstance(value, str) else briefly._record(value, cls)
            case ("number",) if type(value) in (int, float) and math.isfinite(value):
                return float(value)
            case ("boolean",) if type(value) is bool:
                return value
            case ("object",):
                return dict(sorted(value.items()))
        raise _unfit(value)

    def _array(self, values: tuple[object, ...] | list[object], item: object) -> list[object]:
        written: list[object] = []
        try:
            for value in values:
                written.append(self.write(value, item))
        except FormatError as error:
            raise inside(f"[{len(written)}]", error) from None
        return written

    def _record(self, value: object, cls: type) -> dict[str, object]:
        written: dict[str, object] = {TAG: name} if (name := tag(self.layout, cls)) else {}
        for key in keys(self.layout, cls).values():
            if self.brief and (key.derived or key.get(value) == key.default):
                continue
            part = key.get(value, self.locale) if key.worded else key.get(value)
            try:
                written[key.name] = self.write(part, key.type)
            except FormatError as error:
                raise inside(f".{key.name}", error) from None
        return written


def _unfit(value: object) -> FormatError:
    return fault(f"cannot hold {quoted(value)}")
