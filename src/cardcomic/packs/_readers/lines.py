"""A card a line, and telling cards from the titles, headings and totals among them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Final, NamedTuple

from cardcomic.core._errors import quoted
from cardcomic.couple._internal import KINDS
from cardcomic.packs._readers.advice import (
    ONE_KIND,
    kinds_option,
)
from cardcomic.packs._readers.pile import Pile, Unreadable
from cardcomic.packs._readers.text import BLANK
from cardcomic.packs._readers.words import (
    HEADINGS,
    LIST_HEADINGS,
    SENTENCE_ENDS,
    VAGUE_TEXT,
    label,
    nearest_kind,
    word,
)

_MARKED: Final = re.compile(r"#+ .*|\[.*\]|.*:|[=*_-]{2}.*[=*_-]{2}", re.DOTALL)
_KIND_AND_REMARK: Final = re.compile(r"\W*(\w+s)(?:[,;/]| [-–—/] | \d).*")
_KIND_MENTION: Final = re.compile(
    r"\b(?:question|response|compromise)(?:s| cards?)\b", re.IGNORECASE
)
_LIST_MARKER: Final = re.compile(r"\s*(?:[-*+•–·]|\(?\d{1,5}[.)])\s")
_LABELLED: Final = re.compile(r"\w+: +\S")
_TOP_LINES: Final = 10
_UNDERLINE: Final = re.compile(r"[=-]{3,}")
_TOTAL: Final = "(?:(?:grand |sub ?)?totals?|sum|count)(?: cards)?"
_UNIT: Final = "(?:total|cards|questions|responses|compromises)"
_NAMED_TOTAL: Final = re.compile(rf"{_TOTAL}(?: {_UNIT})? (\d{{1,9}})(?: {_UNIT})?")
_BARE_TOTAL: Final = re.compile(rf"(\d{{1,9}})(?: {_UNIT})?")


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    number, position = 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", position, line.start())
        position = line.start()
        if content := line[0].strip(BLANK):
            yield number, content


class _OddLine(NamedTuple):
    """A short line that stands out from the cards, and so may be a heading."""

    place: str
    line: str
    after_gap: bool
    among_sentences: bool


class Sections:
    """Follows the headings down a list."""

    def __init__(self, pile: Pile, kind: str | None) -> None:
        self.kind = kind or pile.options.kind
        self._pile = pile
        self._named = kind is not None
        self._seen: set[str] = set()
        self._at_top = True
        self._marks = ""
        self._odd: list[_OddLine] = []
        # The cards that have something of a heading, by place, each with those traits.
        self._suspects: dict[str, tuple[str, set[str]]] = {}
        self._cards = 0
        self._trait_counts: Counter[str] = Counter()
        self._all_sentences = True
        # Whether cards follow each other with a gap, without one, or both.
        self._gaps: set[bool] = set()
        self._after_card = False

    def opens(self, place: str, line: str, after_gap: bool = False, below: str = "") -> bool:
        """Whether this line is a heading. It then sets the kind of what follows.

        Args:
            place: Where it is written.
            line: Its text.
            after_gap: Whether a blank line parts it from a card above.
            below: The next line, if there is one.
        """
        at_top, self._at_top = self._at_top, False
        if (kind := self._pile.options.heading_kind(line)) is None:
            self._cards += 1
            line = line.strip()
            if traits := self._traits(line, after_gap, below):
                self._trait_counts.update(traits)
                if below and any(map(str.isalpha, line)):
                    self._suspects[place] = line, traits
            if not self._pile.options.kind:
                self._weigh_as_heading(place, line, after_gap, has_next=bool(below))
            return False
        # At the top of compromises.txt, "Responses" is a heading, but "The Question" need not be.
        is_expected = at_top and (not self._named or kind in (self.kind, word(line)))
        is_set_apart = " " in word(line) or (after_gap and True not in self._gaps)
        is_explained = is_set_apart and word(line) in self._pile.options.own_words
        if not (is_expected or is_explained) and not _MARKED.fullmatch(line.strip()):
            # A lone "Compromise" makes a fine card, too.
            if self._pile.options.kind:
                return False
            if self._named or kind in self._seen:
                option = "" if self._seen or self._pile.part else f", or {ONE_KIND}"
                self._pile.problem(
                    place,
                    f"{quoted(line)} may be a heading or a card; end a heading with a colon and "
                    f"a card with a full stop{option}",
                )
        self._seen.add(kind)
        self._after_card = False
        self.kind, self._marks = kind, _marks(line)
        return True

    def head(self, kind: str) -> None:
        """Takes the kind that the heading of a table's text column names."""
        self.kind, self._named, self._at_top = kind, True, False

    def close(self) -> None:
        """Judges the lines that stood out, now that it is known whether a kind has no heading."""
        lacks_kind = not self._named and not self._seen.issuperset(KINDS)
        for place, line, after_gap, among_sentences in self._odd:
            by_gap = after_gap and (self._gaps == {False} if self._gaps else self._all_sentences)
            if lacks_kind and by_gap:
                self._refuse(place, line)
            elif by_gap or (among_sentences and lacks_kind):
                self._warn(place, line)
        # What most cards have is the list's style, and makes no line stand out.
        for place, (line, traits) in list(self._suspects.items()):
            rarest = min(self._trait_counts[trait] for trait in traits)
            if rarest == 1 or 2 * rarest <= self._cards:
                self._warn(place, line)

    def _traits(self, line: str, after_gap: bool, below: str) -> set[str]:
        """What a line of any length has in common with headings."""
        is_phrase = not line.endswith(SENTENCE_ENDS)
        traits = {
            "marks": _MARKED.fullmatch(line),
            "gap": after_gap and is_phrase,
            "capitals": self._seen and is_phrase and line.isupper() and " " in line,
            "underline": is_phrase and _UNDERLINE.fullmatch(below),
            "starts with kind": (self._seen or after_gap) and _KIND_MENTION.match(line),
            "mentions kind": self._seen and is_phrase and _KIND_MENTION.search(line),
        }
        return {trait for trait, has in traits.items() if has}

    def _weigh_as_heading(self, place: str, line: str, after_gap: bool, has_next: bool) -> None:
        after_card, self._after_card = self._after_card, True
        if not line.endswith(SENTENCE_ENDS) and (self._seen or after_gap):
            words = len(word(line).split())
            if self._looks_like_heading(line, words):
                self._refuse(place, line)
                self._after_card = False
                return
            among_sentences = self._all_sentences and words == 1
            may_head = has_next and after_card and self._seen and any(map(str.isalpha, line))
            if may_head and (among_sentences or (after_gap and words <= 3)):
                self._odd.append(
                    _OddLine(place, line, after_gap=after_gap, among_sentences=among_sentences)
                )
                self._after_card = False
                return
            self._all_sentences = False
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
        advice = "delete it" if self._pile.options.kind else kinds_option(line)
        self._pile.note(place, f"{quoted(line)} is read as a card; if a heading, {advice}")

    def _refuse(self, place: str, line: str) -> None:
        self._suspects.pop(place, None)
        self._pile.problem(
            place,
            f"{quoted(line)} looks like a heading but names no kind; end a card with a "
            f"full stop, or {kinds_option(line)}",
        )


def _marks(line: str) -> str:
    return re.sub(r"[\w\s]", "", line)


def read_lines(pile: Pile, name: str, lines: Iterable[tuple[int, str]], kind: str | None) -> None:
    lines = iter(lines)
    top = list(islice(lines, _TOP_LINES))
    del top[: _rows_before_cards(pile, name, top, kind)]
    sections = Sections(pile, kind)
    are_labelled = len(top) > 1 and all(_LABELLED.match(line) for _, line in top)
    heading, kindless, card_end = None, False, None
    cards: list[tuple[str, str]] = []
    for (number, line), (_, below) in pairwise(chain(top, lines, [(0, "")])):
        place = f"{name}:{number}"
        after_gap = card_end is not None and number > card_end + 1
        card_end = None
        if sections.opens(place, line, after_gap, below):
            heading = number
            _note_markers(pile, cards)
            cards.clear()
        elif heading == number - 1 and _UNDERLINE.fullmatch(line):
            continue
        elif sections.kind and is_total(pile, place, line, len(cards)):
            pile.pass_over(place)
        elif sections.kind:
            if _UNDERLINE.fullmatch(line):
                pile.note(place, f"{quoted(line)} is read as a card; delete it if it is none")
            cards.append((place, line))
            card_end = number + line.count("\n")
            pile.add(place, sections.kind, {"text": line})
        elif (said := line.partition(":"))[2] and (are_labelled or pile.options.kind_of(said[0])):
            pile.add(place, None, {"kind": said[0], "text": said[2]})
        elif not kindless:
            kindless = True
            as_heading = f"if it is a heading, {kinds_option(line)}; otherwise "
            pile.problem(
                place,
                f"nothing says what kind of card {quoted(line)} is; "
                f"{'' if line.endswith(SENTENCE_ENDS) else as_heading}put the kind in a heading or "
                f"in the file's or sheet's name, or {pile.kind_advice()}; if this is a table, "
                f"find its column of text and {pile.column_advice('text', None)}",
            )
        else:
            pile.pass_over(place)
    _note_markers(pile, cards)
    sections.close()


def _note_markers(pile: Pile, cards: list[tuple[str, str]]) -> None:
    if len(cards) > 1 and all(_LIST_MARKER.match(line) for _, line in cards):
        place, line = cards[0]
        pile.note(
            place,
            f"{quoted(line)} and the cards below start with list markers, which are read as "
            "part of their text; delete those if they are not",
        )


def _rows_before_cards(pile: Pile, name: str, top: list[tuple[int, str]], kind: str | None) -> int:
    """How many of the first two lines are a title or the heading of the one column."""
    if not top or isinstance(top[0][1], Unreadable):
        return 0
    number, first = top[0]
    if _is_text_heading(first):
        return 1
    if len(top) == 1 or pile.options.heading_kind(first):
        return 0
    below, second = top[1]
    set_apart = below > number + 1 or first.startswith("# ")
    no_sentence = not first.endswith(SENTENCE_ENDS)
    if set_apart and no_sentence and _is_text_heading(second):
        skipped = 2
    elif pile.options.heading_kind(second) and no_sentence and (set_apart or not kind):
        skipped = 0 if pile.options.kind and not set_apart else 1
    else:
        skipped = 0
    if skipped:
        pile.note(f"{name}:{number}", f"{quoted(first)} is taken as a title")
    elif no_sentence and _stands_out(top) and not _MARKED.fullmatch(first):
        pile.note(f"{name}:{number}", f"{quoted(first)} is read as a card; delete it if it is none")
    return skipped


def _stands_out(top: list[tuple[int, str]]) -> bool:
    """Whether the first line alone is set apart, or alone is no sentence."""
    gaps = [below > above + 1 for (above, _), (below, _) in pairwise(top)]
    all_sentences = all(line.endswith(SENTENCE_ENDS) for _, line in top[1:])
    return len(top) > 2 and (all_sentences or (gaps[0] and not any(gaps[1:])))


def _is_text_heading(line: str) -> bool:
    known = HEADINGS["text"] | VAGUE_TEXT | LIST_HEADINGS
    return label(line) in known and not line.strip().endswith(SENTENCE_ENDS)


def names_total(cell: str) -> bool:
    return bool(re.fullmatch(_TOTAL, word(cell))) and not cell.strip().endswith(SENTENCE_ENDS)


def is_total(pile: Pile, place: str, cell: str, above: int) -> bool:
    """Whether a text is a total like "Total: 12". It notes that, and what only may be one."""
    if len(cell) > 40 or cell.strip().endswith(SENTENCE_ENDS):
        return False
    named, counted = _NAMED_TOTAL.fullmatch(word(cell)), _BARE_TOTAL.fullmatch(word(cell))
    if named and int(named[1]) == above:
        pile.note(place, f"the total {quoted(cell)} is not read")
        return True
    if named or (counted and counted[1] == str(above)):
        note_total(pile, place, cell)
    return False


def note_total(pile: Pile, place: str, cell: str) -> None:
    pile.note(place, f"{quoted(cell)} is read as a card; delete it if it is a total")
