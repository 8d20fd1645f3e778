"""Cards: one a line, told from the titles, headings and totals among them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Final

from cardcomic.core._errors import quoted
from cardcomic.couple._internal import KINDS
from cardcomic.packs._cards import Draft
from cardcomic.packs._remarks import ONE_KIND, Part, kinds_option
from cardcomic.packs._rows import Grid
from cardcomic.packs._words import (
    TOTAL,
    Unreadable,
    is_sentence,
    is_text_heading,
    label,
    nearest_kind,
    word,
)

_TOP_LINES: Final = 10
_MARKED: Final = re.compile(r"#+ .*|\[.*\]|.*:|[=*_-]{2}.*[=*_-]{2}", re.DOTALL)
_KIND_AND_REMARK: Final = re.compile(r"\W*(\w+s)(?:[,;/]| [-–—/] | \d).*")
_KIND_MENTION: Final = re.compile(r"(?i)\b(?:question|response|compromise)(?:s| cards?)\b")
_LIST_MARKER: Final = re.compile(r"\s*(?:[-*+•–·]|\(?\d{1,5}[.)])\s")
_LABELLED: Final = re.compile(r"\w+: +\S")
_UNDERLINE: Final = re.compile(r"[=-]{3,}")
_UNIT: Final = "(?:total|cards|questions|responses|compromises)"
_TOTAL: Final = re.compile(rf"({TOTAL}(?: {_UNIT})? )?(\d{{1,9}})(?: {_UNIT})?")


def line_drafts(part: Part, grid: Grid) -> Iterator[Draft]:
    lines, options = _texts(part, grid), part.options
    top = list(islice(lines, _TOP_LINES))
    if top and _is_title(part, top):
        del top[0]
    are_labelled = len(top) > 1 and all(_LABELLED.match(line) for _, line in top)
    sections, heading, card_end, is_told = Sections(part), None, None, False
    cards: list[tuple[str, str]] = []
    for (number, line), (_, below) in pairwise(chain(top, lines, [(0, "")])):
        place, after_gap = part.at(number), card_end is not None and number > card_end + 1
        card_end = None
        if sections.opens(place, line, after_gap=after_gap, below=below):
            _note_markers(part, cards)
            heading, cards = number, []
        elif heading == number - 1 and _UNDERLINE.fullmatch(line):
            continue
        elif sections.kind:
            if is_total(part, place, line, len(cards)):
                continue
            if _UNDERLINE.fullmatch(line):
                note_card(part, place, line)
            cards.append((place, line))
            card_end = number + line.count("\n")
            yield Draft(place, sections.kind, {"text": line})
        elif (said := line.partition(":"))[2] and (are_labelled or options.kind_of(said[0])):
            yield Draft(place, None, {"kind": said[0], "text": said[2]})
        elif not is_told:
            is_told = True
            _refuse_kindless(part, place, line)
    _note_markers(part, cards)
    sections.close()


def _texts(part: Part, grid: Grid) -> Iterator[tuple[int, str]]:
    """Each row's line and its one cell."""
    column = grid.top[0].filled() if grid.top else []
    for row in chain(grid.top, grid.rest):
        if row.fault or row.filled() != column:
            cause = row.fault or "this row has a cell outside the one column of the rows above"
            part.log.problem(part.at(row.line), cause)
        else:
            yield row.line, row.cells[column[0]]


def _refuse_kindless(part: Part, place: str, line: str) -> None:
    as_heading = (
        "" if is_sentence(line) else f"if it is a heading, {kinds_option(line)}; otherwise "
    )
    advice = (
        f"{as_heading}put the kind in a heading or in the file's or sheet's name, or "
        f"{part.kind_advice()}; if this is a table, find its column of text and "
        f"{part.column_advice('text', None)}"
    )
    part.log.problem(place, f"nothing says what kind of card {quoted(line)} is", advice)


def _note_markers(part: Part, cards: list[tuple[str, str]]) -> None:
    if len(cards) > 1 and all(_LIST_MARKER.match(line) for _, line in cards):
        place, line = cards[0]
        part.log.note(
            place,
            f"{quoted(line)} and the cards below start with list markers, which are read as "
            "part of their text; delete those if they are not",
        )


def _is_title(part: Part, top: list[tuple[int, str]]) -> bool:
    """Whether the first line is a title, or the heading of the one column."""
    (number, first), options = top[0], part.options
    if is_text_heading(first):
        return True
    if len(top) == 1 or isinstance(first, Unreadable):
        return False
    if is_sentence(first) or options.heading_kind(first):
        return False
    gaps = [below > above + 1 for (above, _), (below, _) in pairwise(top)]
    may_be_card = (part.kind or options.kind) and not (gaps[0] or first.startswith("# "))
    if options.heading_kind(top[1][1]) and not may_be_card:
        part.log.note(part.at(number), f"{quoted(first)} is taken as a title")
        return True
    # The first line may stand out, as the only one that is set apart or is no sentence.
    stands_out = all(is_sentence(line) for _, line in top[1:]) or (gaps[0] and not any(gaps[1:]))
    if len(top) > 2 and stands_out and not _MARKED.fullmatch(first):
        note_card(part, part.at(number), first)
    return False


def is_total(part: Part, place: str, cell: str, above: int) -> bool:
    """Whether a text is a total like "Total: 12". It notes that, and what only may be one."""
    if len(cell) > 40 or is_sentence(cell) or not (total := _TOTAL.fullmatch(word(cell))):
        return False
    if total[1] and int(total[2]) == above:
        part.log.note(place, f"the total {quoted(cell)} is not read")
        return True
    if total[1] or total[2] == str(above):
        note_card(part, place, cell, "a total")
    return False


def note_card(part: Part, place: str, text: str, what: str = "none") -> None:
    part.log.note(place, f"{quoted(text)} is read as a card; delete it if it is {what}")


class Sections:
    """Follows the headings down a list, or down a table's column of text."""

    def __init__(self, part: Part) -> None:
        self.kind = part.kind or part.options.kind
        self._part, self._named, self._at_top = part, part.kind is not None, True
        self._seen: set[str] = set()
        self._marks = ""
        # The short lines that stand out from the cards: the place, the line, whether it follows a
        # gap, and whether it follows nothing but sentences.
        self._odd: list[tuple[str, str, bool, bool]] = []
        # The cards that have something of a heading, by place, each with those traits.
        self._suspects: dict[str, tuple[str, set[str]]] = {}
        self._trait_counts: Counter[str] = Counter()
        self._cards, self._all_sentences, self._after_card = 0, True, False
        # Whether cards follow each other with a gap, without one, or both.
        self._gaps: set[bool] = set()

    def opens(self, place: str, line: str, *, after_gap: bool = False, below: str = "") -> bool:
        """Whether this line is a heading. It then sets the kind of what follows.

        `after_gap` tells whether a blank line parts it from a card above; `below` is the next line.
        """
        options, at_top, self._at_top = self._part.options, self._at_top, False
        if (kind := options.heading_kind(line)) is None:
            if below and not is_sentence(line) and options.role_of(line) in ("text", "image"):
                note_card(self._part, place, line, "a heading")
            self._note_traits(place, line.strip(), after_gap, below)
            if not options.kind:
                self._weigh_as_heading(place, line.strip(), after_gap, has_next=bool(below))
            return False
        # At the top of compromises.txt, "Responses" is a heading, but "The Question" need not be.
        is_expected = at_top and (not self._named or kind in (self.kind, word(line)))
        is_set_apart = " " in word(line) or (after_gap and True not in self._gaps)
        is_explained = is_set_apart and word(line) in options.own_words
        if not (is_expected or is_explained or _MARKED.fullmatch(line.strip())):
            # A lone "Compromise" makes a fine card, too.
            if options.kind:
                return False
            if self._named or kind in self._seen:
                self._part.log.problem(
                    place,
                    f"{quoted(line)} may be a heading or a card; end a heading with a colon and "
                    "a card with a full stop",
                    "" if self._seen or self._part.title else ONE_KIND,
                )
        self._seen.add(kind)
        self.kind, self._marks, self._after_card = kind, _marks(line), False
        return True

    def head(self, kind: str) -> None:
        """Takes the kind that the heading of a table's text column names."""
        self.kind, self._named, self._at_top = kind, True, False

    def close(self) -> None:
        """Judges the lines that stood out, now that it is known whether a kind has no heading."""
        lacks_kind = not self._named and not self._seen.issuperset(KINDS)
        gaps_are_rare = self._gaps == {False} if self._gaps else self._all_sentences
        for place, line, after_gap, among_sentences in self._odd if lacks_kind else ():
            if after_gap and gaps_are_rare:
                self._refuse(place, line)
            elif among_sentences:
                self._warn(place, line)
        # What most cards have is the list's style, and makes no line stand out.
        for place, (line, traits) in list(self._suspects.items()):
            rarest = min(self._trait_counts[trait] for trait in traits)
            if rarest == 1 or 2 * rarest <= self._cards:
                self._warn(place, line)

    def _note_traits(self, place: str, line: str, after_gap: bool, below: str) -> None:
        """Counts what a card of any length has in common with headings."""
        is_phrase = not is_sentence(line)
        signs = {
            "marks": _MARKED.fullmatch(line),
            "gap": after_gap and is_phrase,
            "capitals": self._seen and is_phrase and line.isupper() and " " in line,
            "underline": is_phrase and _UNDERLINE.fullmatch(below),
            "starts with kind": (self._seen or after_gap) and _KIND_MENTION.match(line),
            "mentions kind": self._seen and is_phrase and _KIND_MENTION.search(line),
        }
        self._cards += 1
        if traits := {trait for trait, has in signs.items() if has}:
            self._trait_counts.update(traits)
            if below and any(map(str.isalpha, line)):
                self._suspects[place] = line, traits

    def _weigh_as_heading(self, place: str, line: str, after_gap: bool, has_next: bool) -> None:
        after_card, self._after_card = self._after_card, False
        if not is_sentence(line) and (self._seen or after_gap):
            words = len(word(line).split())
            if self._looks_like_heading(line, words):
                self._refuse(place, line)
                return
            among_sentences = self._all_sentences and words == 1
            may_head = has_next and after_card and self._seen and any(map(str.isalpha, line))
            if may_head and (among_sentences or (after_gap and words <= 3)):
                self._odd.append((place, line, after_gap, among_sentences))
                return
            self._all_sentences = False
        self._after_card = True
        if after_card:
            self._gaps.add(after_gap)

    def _looks_like_heading(self, line: str, words: int) -> bool:
        """Whether a line is marked like a heading, or comes close to naming a kind."""
        is_alike = line.startswith("#") or _marks(line) == self._marks
        if self._seen and words <= 3 and is_alike and _MARKED.fullmatch(line):
            return True
        if (remarked := _KIND_AND_REMARK.fullmatch(line)) and nearest_kind(remarked[1]):
            return True
        near = nearest_kind(line) if words <= 3 and len(line) > 1 else None
        return near not in (None, self.kind) and (not self._named or label(line).endswith("s"))

    def _warn(self, place: str, line: str) -> None:
        self._suspects.pop(place, None)
        mend = "delete it" if self._part.options.kind else kinds_option(line)
        self._part.log.note(place, f"{quoted(line)} is read as a card", f"if a heading, {mend}")

    def _refuse(self, place: str, line: str) -> None:
        self._suspects.pop(place, None)
        cause = f"{quoted(line)} looks like a heading but names no kind"
        self._part.log.problem(
            place, cause, f"end a card with a full stop, or {kinds_option(line)}"
        )


def _marks(line: str) -> str:
    return re.sub(r"[\w\s]", "", line)
