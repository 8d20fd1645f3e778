"""The words in pictures and on printed sheets."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    "furniture.doomed": "It is sure to fall, with {faults}.",
    "furniture.falls": "It falls apart: {faults}.",
    "furniture.stands": "It stands.",
}
