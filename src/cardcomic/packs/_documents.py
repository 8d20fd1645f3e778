"""Rows: parsing TOML and JSON, and telling the native format from other lists of cards."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import refuse
from cardcomic.couple._internal import KINDS
from cardcomic.packs._words import composed, word

_KOOP_KEYS: Final = ("hexes", "pages", "needs", "hardships")
# The time that tomllib takes grows with the square of a dotted key's length.
_PART: Final = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,99}"|'[^'\n]{0,99}')[ \t]*+"""
_DEEP_KEY: Final = re.compile(rf"[\n{{,\[](?:{_PART}\.){{32,}}{_PART}[=\]]")
_SINGLE_BRACKETS: Final = re.compile(
    rf"^[ \t]*\[ *({'|'.join((*_KOOP_KEYS, *KINDS))}) *\][ \t]*(?:#.*)?$", re.MULTILINE
)
_PLAIN_JSON: Final = (
    "; if it is JSON5 or JavaScript, export it as plain JSON, which has no comments, no comma "
    "after the last item, and double quotes around every key and text"
)
_CURLY: Final = re.compile(r"(?:^|[=:,\[{])\s*[“”„‘’]|[“”’]\s*(?:$|[,\]}])")


def parse(name: str, text: str, suffix: str) -> Any:
    if not text.strip():
        raise PackError(f"{name}: is empty")
    if suffix == ".toml" and _DEEP_KEY.search("\n" + text):
        raise PackError(f"{name}: is nested too deeply")
    # Before parsing, so that an escape can still spell any character exactly.
    text = composed(text)
    try:
        data = tomllib.loads(text) if suffix == ".toml" else _json(name, text)
    except PackError:
        raise
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} (column {error.colno})"
        cause += _quote_hint(text, error.lineno) or _PLAIN_JSON
        raise PackError(f"{name}:{error.lineno}: not valid JSON: {cause}") from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"\(at line (\d+)", str(error))
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        problem = f"{name}:{line}: not valid TOML: {error}{_quote_hint(text, line)}"
        raise PackError([problem, *_single_brackets(name, text)]) from None
    except RecursionError:
        raise PackError(f"{name}: is nested too deeply") from None
    except ValueError:
        raise PackError(f"{name}: holds a number that is too long") from None
    is_strict = suffix == ".toml" and (is_native(data) or is_koop(data))
    if is_strict and any(isinstance(data.get(key), dict) for key in (*_KOOP_KEYS, *KINDS)):
        refuse(_single_brackets(name, text))
    if isinstance(data, dict):
        # Editors find the schema by this key.
        data.pop("$schema", None)
    return data


def _single_brackets(name: str, text: str) -> Iterator[str]:
    line, position = 1, 0
    for found in _SINGLE_BRACKETS.finditer(text):
        line, position = line + text.count("\n", position, found.start()), found.start()
        yield f"{name}:{line}: each card takes double brackets: write [[{found[1]}]]"


def _quote_hint(text: str, line: int) -> str:
    is_curly = any(map(_CURLY.search, text.split("\n", line)[line - 1 : line]))
    return '; write straight quotes (") around a text, not curly ones' if is_curly else ""


def _json(name: str, text: str) -> Any:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(data := dict(pairs)) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise PackError(f"{name}: {quoted(key)}: this key is written twice in one object")
        return data

    return json.loads(text, object_pairs_hook=table, strict=False)


def is_json(text: str) -> bool:
    """Whether a file under another suffix holds lists in JSON."""
    if not re.match(r'\s*(?:\{\s*"|\[\s*["{])', text):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def is_native(data: Any) -> bool:
    """Whether a document says that it is in the native format, and so is read strictly."""
    return isinstance(data, dict) and (
        type(data.get("format")) is int or data.get("game") in ("couple", "koop")
    )


def is_koop(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    if isinstance(game := data.get("game"), str) and word(game) in ("couple", "koop"):
        return word(game) == "koop"
    return any(isinstance(data.get(key), list) for key in _KOOP_KEYS)
