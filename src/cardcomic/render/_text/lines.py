"""Lines of text, for a terminal of 80 columns."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Final

from cardcomic._words import Phrasebook
from cardcomic.core._terminal import safe
from cardcomic.render._letters import columns, typed_lines, wrap

WIDTH: Final = 80
_LEFT_TO_RIGHT_MARK: Final = "\u200e"


def paragraph(text: str, lead: str = "") -> list[str]:
    """Anyone's text, made safe and wrapped, hanging from a `lead` of our own."""
    return _hanging(wrap(safe(text), WIDTH - len(lead)), lead)


def typed(text: str, room: int) -> list[str]:
    """A card's text, made safe and wrapped, with the line breaks that were typed in it."""
    return [line for part in typed_lines(text) for line in wrap(safe(part), room)]


def card_paragraph(text: str, lead: str = "") -> list[str]:
    """Like `paragraph`, but with the line breaks that were typed."""
    return _hanging(typed(text, WIDTH - len(lead)), lead)


def _hanging(lines: list[str], lead: str) -> list[str]:
    return [lead + lines[0], *[" " * len(lead) + line for line in lines[1:]]]


def title(book: Phrasebook, game: str, progress: str, player: int | None) -> str:
    if player is None:
        return f"{game} · {progress} · {book.say('caption.spectator')}"
    return f"{game} · {progress} · {book.say('caption.viewer', player=book.name(player))}"


def underlined(text: str) -> list[str]:
    return [*paragraph(text), "═" * WIDTH]


def heading(book: Phrasebook, words: str) -> str:
    return book.say("text.heading", title=words)


def entry(book: Phrasebook, name: str, words: str) -> str:
    return book.say("text.entry", title=name, words=words)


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
