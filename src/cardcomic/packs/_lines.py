"""A card a line, under headings that name the kinds."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Final

from cardcomic.core._errors import quoted
from cardcomic.packs._pile import Pile, Unreadable
from cardcomic.packs._text import BLANK
from cardcomic.packs._words import (
    HEADINGS,
    KIND_OPTION,
    LIST_HEADINGS,
    SENTENCE_ENDS,
    VAGUE_TEXT,
    Options,
    columns_option,
    kinds_option,
    label,
    word,
)

_MARKED: Final = re.compile(r"#+ .*|\[.*\]|.*:|[=*_-]{2}.*[=*_-]{2}", re.DOTALL)
_TOP_LINES: Final = 10
_UNDERLINE: Final = re.compile(r"[=-]{3,}")


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    number, position = 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", position, line.start())
        position = line.start()
        if content := line[0].strip(BLANK):
            yield number, content


def heading_kind(options: Options, line: str) -> str | None:
    """The kind that a line names, unless it is punctuated like something that is said."""
    return None if line.strip().endswith(SENTENCE_ENDS) else options.kind_of(line)


class Sections:
    """Follows the headings down a list."""

    def __init__(self, pile: Pile, kind: str | None) -> None:
        self.kind = kind or pile.options.kind
        self._pile = pile
        self._named = kind is not None
        self._seen: set[str] = set()
        self._at_top = True
        self._marks = ""

    def opens(self, place: str, line: str) -> bool:
        """Whether this line is a heading. It then sets the kind of what follows."""
        at_top, self._at_top = self._at_top, False
        if (kind := heading_kind(self._pile.options, line)) is None:
            if self._looks_like_heading(line.strip()):
                self._pile.problem(
                    place,
                    f"{quoted(line)} looks like a heading but names no kind; end a card with a "
                    f"full stop, or {kinds_option(word(line))}",
                )
            return False
        # At the top of compromises.txt, "Responses" is a heading, but "The Question" need not be.
        is_expected = at_top and (not self._named or kind in (self.kind, word(line)))
        if not is_expected and not _MARKED.fullmatch(line.strip()):
            # A lone "Compromise" makes a fine card, too.
            if self._pile.options.kind:
                return False
            if self._named or kind in self._seen:
                self._pile.problem(
                    place,
                    f"{quoted(line)} may be a heading or a card; end a heading with a colon and "
                    f"a card with a full stop, or give all cards one kind with {KIND_OPTION}",
                )
        self._seen.add(kind)
        self.kind, self._marks = kind, _marks(line)
        return True

    def _looks_like_heading(self, line: str) -> bool:
        """Whether, below other headings, a line is marked like them or is a misspelt one."""
        if not self._seen or self._pile.options.kind or line.endswith(SENTENCE_ENDS):
            return False
        words = len(word(line).split())
        if self._marks and _marks(line) == self._marks and _MARKED.fullmatch(line):
            return words <= 3
        return words == 1 and not self._named and self._pile.options.resembles_kind(line)


def _marks(line: str) -> str:
    return re.sub(r"[\w\s]", "", line)


def read_lines(pile: Pile, name: str, lines: Iterable[tuple[int, str]], kind: str | None) -> None:
    lines = iter(lines)
    top = list(islice(lines, _TOP_LINES))
    del top[: _rows_before_cards(pile, name, top, kind)]
    sections = Sections(pile, kind)
    heading, kindless = None, False
    for number, line in chain(top, lines):
        place = f"{name}:{number}"
        if sections.opens(place, line):
            heading = number
        elif heading == number - 1 and _UNDERLINE.fullmatch(line):
            continue
        elif sections.kind:
            pile.add(place, sections.kind, {"text": line})
        elif (said := line.partition(":"))[2] and pile.options.kind_of(said[0]):
            pile.add(place, None, {"kind": said[0], "text": said[2]})
        elif not kindless:
            kindless = True
            pile.problem(
                place,
                f"nothing says what kind of card {quoted(line)} is; put the kind in a heading or "
                f"in the file's or sheet's name, or pass {KIND_OPTION}; if this is a table, "
                f"name its columns, as in {columns_option('text', 2)}",
            )
        else:
            pile.pass_over(place)


def _rows_before_cards(pile: Pile, name: str, top: list[tuple[int, str]], kind: str | None) -> int:
    """How many of the first two lines are a title or the heading of the one column."""
    if not top or isinstance(top[0][1], Unreadable):
        return 0
    number, first = top[0]
    if _is_text_heading(first):
        return 1
    if len(top) == 1 or heading_kind(pile.options, first):
        return 0
    below, second = top[1]
    set_apart = below > number + 1 or first.startswith("# ")
    unsaid = not first.endswith(SENTENCE_ENDS)
    if set_apart and unsaid and _is_text_heading(second):
        skipped = 2
    elif heading_kind(pile.options, second) and unsaid and (set_apart or not kind):
        skipped = 0 if pile.options.kind and not set_apart else 1
    else:
        skipped = 0
    if skipped:
        pile.note(f"{name}:{number}", f"{quoted(first)} is taken as a title")
    elif unsaid and _stands_out(top):
        pile.note(f"{name}:{number}", f"{quoted(first)} is read as a card; delete it if it is none")
    return skipped


def _stands_out(top: list[tuple[int, str]]) -> bool:
    """Whether the first line alone is set apart, or alone is no sentence."""
    gaps = [below > above + 1 for (above, _), (below, _) in pairwise(top)]
    said = all(line.endswith(SENTENCE_ENDS) for _, line in top[1:])
    return len(top) > 2 and (said or (gaps[0] and not any(gaps[1:])))


def _is_text_heading(line: str) -> bool:
    known = HEADINGS["text"] | VAGUE_TEXT | LIST_HEADINGS
    return label(line) in known and not line.strip().endswith(SENTENCE_ENDS)
