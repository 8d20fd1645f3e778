"""The words of a game at the terminal."""

from typing import Final

WORDS: Final[dict[str, str]] = {}
