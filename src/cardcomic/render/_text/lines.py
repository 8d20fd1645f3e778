"""Lines for a terminal of 80 columns."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Final

from cardcomic.core._terminal import safe
from cardcomic.render._letters import columns, wrap

WIDTH: Final = 80
_LEFT_TO_RIGHT_MARK: Final = "\u200e"


def paragraph(text: str, lead: str = "") -> list[str]:
    """Anyone's text, made safe and wrapped, hanging from a `lead` of our own."""
    first, *rest = wrap(safe(text), WIDTH - len(lead))
    return [lead + first, *[" " * len(lead) + line for line in rest]]


def heading(title: str, progress: str, names: Sequence[str], player: int | None) -> list[str]:
    viewer = "spectator" if player is None else f"{names[player]}'s view"
    return [*paragraph(f"{title} · {progress} · {viewer}"), "═" * WIDTH]


def padded(line: str, width: int) -> str:
    # Without the mark, right-to-left text would swap places with the next column's.
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in line):
        line = _LEFT_TO_RIGHT_MARK + line + _LEFT_TO_RIGHT_MARK
    return line + " " * (width - columns(line))


def side_by_side(blocks: Sequence[Sequence[str]], width: int) -> list[str]:
    rows = zip_longest(*blocks, fillvalue="")
    return ["".join([padded(line, width) for line in row]) for row in rows]


def joined(sections: Iterable[Sequence[str]]) -> str:
    """The sections that are not empty, a blank line apart."""
    return "\n\n".join(["\n".join(map(str.rstrip, lines)) for lines in sections if lines])
