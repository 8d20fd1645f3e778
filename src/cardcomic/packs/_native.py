"""A pack as the text of a native file."""

import json
from collections.abc import Mapping
from typing import Any, Final

from cardcomic import couple, koop
from cardcomic.core._pack_data import MAX_COPIES
from cardcomic.packs._readers.text import composed

# Their entries are too long for a line each.
_AS_TABLES: Final = ("pages", "needs", "hardships")


def native_data(pack: couple.Pack | koop.Pack) -> dict[str, Any]:
    """What `to_data` gives, with copies in a row written once and counted."""
    return {
        key: _with_counts(value) if isinstance(value, list) and key not in _AS_TABLES else value
        for key, value in pack.to_data().items()
    }


def _with_counts(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    runs: list[tuple[dict[str, Any], int]] = []
    for entry in entries:
        first, count = runs[-1] if runs else ({}, MAX_COPIES)
        copy = first | {"id": f"{first['id']}-{count + 1}"} if "id" in first else first
        if entry == copy and count < MAX_COPIES:
            runs[-1] = first, count + 1
        else:
            runs.append((entry, 1))
    return [entry | {"count": count} if count > 1 else entry for entry, count in runs]


def as_json(data: Mapping[str, Any]) -> str:
    lines = [f"  {_string(key)}: {_deck(value, ': ', '    ')}" for key, value in data.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def as_toml(data: Mapping[str, Any]) -> str:
    keys, tables = [], []
    for key, value in data.items():
        if key in _AS_TABLES and value:
            for entry in value:
                tables += ["", f"[[{key}]]", *[_pair(k, v, " = ") for k, v in entry.items()]]
        else:
            gap = "\n" if isinstance(value, list) else ""
            keys.append(f"{gap}{key} = {_deck(value, ' = ', '  ')}")
    return "\n".join(keys + tables) + "\n"


def _deck(value: object, equals: str, indent: str) -> str:
    """A list with a card on each line."""
    if not isinstance(value, list) or not value:
        return _value(value, equals)
    cards = ",\n".join(indent + _value(entry, equals) for entry in value)
    return f"[\n{cards}\n{indent[2:]}]"


def _pair(key: str, value: object, equals: str) -> str:
    return (key if "=" in equals else _string(key)) + equals + _value(value, equals)


def _value(value: object, equals: str) -> str:
    """On one line, TOML and JSON differ only in how a key is written."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(k, v, equals) for k, v in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(_value(item, equals) for item in value) + "]"
    return _string(value) if isinstance(value, str) else str(value)


def _string(text: str) -> str:
    literal = json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
    if composed(literal) == literal:
        return literal
    # Reading would compose these characters. TOML has no surrogate pairs, so others stay as is.
    return "".join(f"\\u{ord(c):04x}" if "\x7f" < c <= "\uffff" else c for c in literal)
