"""The words of `render.text`."""

from typing import Final

WORDS: Final[dict[str, str]] = {}
