"""The words in pictures and on printed sheets."""

from typing import Final

WORDS: Final[dict[str, str]] = {}
