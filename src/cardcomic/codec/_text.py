"""From a stranger's text to parsed JSON, within limits that are checked before the parser runs."""

import json
from typing import Any, Final

from attrs import frozen

from cardcomic.core import FormatError
from cardcomic.core._errors import quoted
from cardcomic.core._saving import MOST_PACK_BYTES, MOST_PACK_VALUES, count_values, punctuation

# Room for the largest pack, and for a very long game with it.
MOST_BYTES: Final = MOST_PACK_BYTES + 32 * 2**20
MOST_VALUES: Final = MOST_PACK_VALUES + 2_000_000
MOST_ACTION_BYTES: Final = 2**18
MOST_DEPTH: Final = 32
LARGEST_NUMBER: Final = 2**53 - 1


@frozen
class Unreadable:
    """Stands where the parser met something forbidden, so that the reader can give its path."""

    cause: str


def parse(text: object, most_bytes: int) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise FormatError(f"must be JSON as str or bytes, not {quoted(text)}")
    check_limits(text, most_bytes)
    try:
        # Some editors put a byte order mark in front of whatever they save.
        decoded = text if isinstance(text, str) else text.decode()
        return _DECODER.decode(decoded.removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        raise FormatError(f"is not UTF-8 at byte {error.start}") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FormatError(f"is not JSON: {error.msg} ({where})") from None


def check_limits(text: str | bytes | bytearray, most_bytes: int) -> None:
    if isinstance(text, str) and len(text) <= most_bytes:
        text = text.encode("utf-8", "surrogatepass")
    if isinstance(text, str) or len(text) > most_bytes:
        raise FormatError(f"is longer than the limit of {most_bytes:,} bytes")
    outside = punctuation(bytes(text))
    if count_values(outside) > MOST_VALUES:
        raise FormatError(f"has more than the limit of {MOST_VALUES:,} values")
    brackets = outside.replace(b",", b"")
    for _ in range(MOST_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or b"[" * (MOST_DEPTH + 1) in brackets:
        raise FormatError(f"is nested deeper than the limit of {MOST_DEPTH} levels")


def _object(pairs: list[tuple[str, object]]) -> object:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    twice = next(key for key, _ in pairs if members.pop(key, pairs) is pairs)
    return Unreadable(f"has the key {quoted(twice)} twice")


def _integer(digits: str) -> object:
    if len(digits) <= 17 and abs(number := int(digits)) <= LARGEST_NUMBER:
        return number
    return Unreadable("is too large a number: the limit is 2**53 - 1")


_DECODER: Final = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_constant=lambda word: Unreadable(f"is {word}, which JSON does not have"),
)
