"""Keeping strangers' text from steering a terminal."""

import os
import re
import shlex
from typing import Final

_BREAKS: Final = re.compile("\r\n|[\t\n\r\x85\u2028\u2029]")
# Control characters, the overrides that reorder the rest of a line, and lone surrogates.
_STEERING: Final = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """The text on one line, with each character that a terminal would obey spelled out."""
    return _STEERING.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))


def for_shell(word: str) -> str:
    """A word as it must be typed in a command. Windows knows only double quotes."""
    if os.name == "nt":
        return f'"{word}"' if re.search(r"[^\w\\/:.-]", word) else word
    return shlex.quote(word)
