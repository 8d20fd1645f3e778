"""The plain style: no drawings, and short enough for a chat message."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import Final, TypeAlias

from attrs import evolve

from cardcomic._words import Phrasebook
from cardcomic.core._terminal import safe
from cardcomic.render._letters import shortened_apart, typed_lines
from cardcomic.render._text import lines

Sections: TypeAlias = Iterator[list[str]]

# The longest message that Discord takes.
_LIMIT: Final = 2000
_SHORT_NAME: Final = 16


class Brevity(IntEnum):
    """What a table gives up to fit the limit. Each step includes those before it."""

    NONE = 0
    JOINED_MOVES = 1
    SHORT_NAMES = 2
    NO_PAST = 3
    """Earlier rounds and steps, and the players who have left."""
    ESSENTIALS = 4
    """A hand that cannot be played, and the borders of placed cards."""
    CELLS_ONLY = 5
    """A selected card's rotations, and all of the furniture but its cells."""


def fitted(book: Phrasebook, sections: Callable[[Phrasebook, Brevity], Sections]) -> str:
    """The fullest table that fits the limit or, if a pack's cards are too long for any, all."""
    full = joined(sections(book, Brevity.NONE))
    if len(full) <= _LIMIT:
        return full
    short = evolve(
        book, names=tuple(shortened_apart(list(map(safe, book.names)), _SHORT_NAME, len))
    )
    for brevity in list(Brevity)[1:]:
        table = joined(sections(short if brevity >= Brevity.SHORT_NAMES else book, brevity))
        if len(table) <= _LIMIT:
            return table
    return full


def joined(sections: Iterable[list[str]]) -> str:
    return lines.joined([list(map(safe, section)) for section in sections])


def typed(text: str) -> list[str]:
    """A card's text is never wrapped. Lines that were typed in it are indented."""
    first, *rest = typed_lines(text)
    return [first, *[f"  {line}" for line in rest]]
