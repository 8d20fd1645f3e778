"""Whole numbers as callers hand them in."""

from numbers import Integral
from typing import SupportsIndex


def whole(value: SupportsIndex) -> int:
    """A whole number of any class, such as NumPy's, as an `int`.

    Anything else, `True` included, stays as it is, for a later check to refuse by name.
    """
    if type(value) is not int and isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    return value  # type: ignore[return-value]
