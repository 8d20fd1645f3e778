"""From the rows of a table, of a CSV file or a sheet, to cards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Final

from cardcomic.core._errors import quoted
from cardcomic.packs._readers.advice import (
    kinds_option,
)
from cardcomic.packs._readers.header import TOP_ROWS, Layout, Row, lay_out
from cardcomic.packs._readers.lines import Sections, is_total, names_total, note_total, read_lines
from cardcomic.packs._readers.pile import Pile, count_of
from cardcomic.packs._readers.text import BLANK
from cardcomic.packs._readers.words import SKIP, Options, word

_END: Final = Row(0, ())


def read_table(
    pile: Pile, name: str, rows: Iterable[Row], kind: str | None, separator: str | None = None
) -> None:
    """`separator` is given for text, in which one that lacks its quotes can split a card."""
    rows = iter(rows)
    top = list(islice(rows, TOP_ROWS))
    if not top:
        return
    used = {column for row in top for column in row.filled()}
    is_list = len(used) == 1 and not any(pile.options.columns.values())
    if is_list and pile.options.role_of(top[0].cells[min(used)]) != "image":
        read_lines(pile, name, _one_column(pile, name, chain(top, rows), min(used)), kind)
        return
    layout = lay_out(pile, name, top, kind)
    sections = Sections(pile, kind)
    table = _Table(pile, name, layout, top, sections, separator)
    start = 0 if layout.header is None else layout.header + 1
    for row in top[: layout.header or 0]:
        table.read_title(row)
    if len(layout.groups) == 1 and (headed := layout.groups[0].kind):
        sections.head(headed)
    for row, below in pairwise(chain(top[start:], rows, [_END])):
        table.read(row, below)
    table.note_unread()
    sections.close()


def _one_column(
    pile: Pile, name: str, rows: Iterable[Row], column: int
) -> Iterator[tuple[int, str]]:
    for row in rows:
        if row.fault or row.filled() != [column]:
            cause = row.fault or "this row has a cell outside the one column of the rows above"
            pile.problem(f"{name}:{row.line}", cause)
        else:
            yield row.line, row.cells[column]


class _Table:
    def __init__(
        self,
        pile: Pile,
        name: str,
        layout: Layout,
        top: list[Row],
        sections: Sections,
        separator: str | None,
    ) -> None:
        self._pile, self._name, self._layout = pile, name, layout
        self._sections, self._separator = sections, separator
        self._header = _END if layout.header is None else top[layout.header]
        self._headings = dict(enumerate(map(word, self._header.cells)))
        self._read = {column for group in layout.groups for column in group.columns.values()}
        self._texts = {group.columns["text"] for group in layout.groups if "text" in group.columns}
        self._kinds = [group.columns["kind"] for group in layout.groups if "kind" in group.columns]
        self._side_by_side = len(layout.groups) > 1
        self._doubtful = dict(layout.doubtful)
        self._unread: dict[int, list[str]] = {}
        # How many each group of columns has given so far.
        self._cards: Counter[int] = Counter()
        self._copies: Counter[int] = Counter()
        sample = self._header if self._header.cells else top[0]
        self._width = len(sample.cells)
        self._spaced = any(cell.startswith(" ") for cell in sample.cells[1:])

    @property
    def _options(self) -> Options:
        return self._pile.options

    def read_title(self, row: Row) -> None:
        """A row above the header, which is a card only if it is laid out like one."""
        place, filled = f"{self._name}:{row.line}", row.filled()
        if len(filled) == 1:
            if self._options.heading_kind(row.cells[filled[0]]):
                self._sections.opens(place, row.cells[filled[0]])
                return
        elif any(self._options.kind_of(row.cell(column)) for column in self._kinds):
            self.read(row, self._header)
            return
        self._pile.note(place, f"{quoted(row.cells[filled[0]])} is above the header, so not read")

    def read(self, row: Row, below: Row) -> None:
        place, filled = f"{self._name}:{row.line}", row.filled()
        if fault := row.fault or self._split_card(row, filled):
            self._pile.problem(place, fault)
        elif self._is_no_card(place, row, filled, below):
            self._pile.pass_over(place)
        else:
            for column in set(filled) - self._read:
                self._pass_cell(place, row, column)
            if self._read.isdisjoint(filled):
                self._pile.pass_over(place)
            for index, (kind, columns) in enumerate(self._layout.groups):
                cells = {role: row.cell(column) for role, column in columns.items()}
                if not any(cell.strip(BLANK) for cell in cells.values()):
                    continue
                text = "" if cells.get("kind") else cells.get("text", "")
                if is_total(self._pile, place, text, self._cards[index]):
                    self._pile.pass_over(place)
                    continue
                if names_total(text) and cells.get("count", "").strip():
                    note_total(self._pile, place, text)
                self._pile.add(place, kind if self._side_by_side else self._sections.kind, cells)
                self._cards[index] += 1
                self._copies[index] += count_of(cells.get("count", "")) or 0

    def _is_no_card(self, place: str, row: Row, filled: list[int], below: Row) -> bool:
        if len(filled) > 1:
            if self._is_header(place, row, filled):
                return True
            if below is _END and self._is_totals(row, filled):
                self._pile.note(place, "the row of totals is not read")
                return True
            return False
        first = row.cells[filled[0]]
        if self._side_by_side or self._kinds:
            return False
        return self._sections.opens(place, first, below="".join(below.cells))

    def _is_header(self, place: str, row: Row, filled: list[int]) -> bool:
        """Tables that stand one below the other repeat their header, perhaps for another kind."""
        changed = [at for at in filled if word(row.cells[at]) != self._headings.get(at)]
        if not changed:
            if kind := self._layout.groups[0].kind:
                self._sections.head(kind)
            return True
        if self._kinds or self._side_by_side or self._layout.header is None:
            return False
        text = next((row.cell(column) for column in self._texts), "")
        kind = self._options.heading_kind(text)
        if set(changed) == self._texts and kind:
            self._sections.head(kind)
        elif set(changed) == self._texts and self._layout.groups[0].kind:
            self._pile.problem(place, f"{quoted(text)} heads a table; {kinds_option(text)}")
        elif kind and any(self._options.role_of(row.cells[column]) for column in filled):
            self._pile.problem(
                place, "a table with other columns starts here; give it the same, or its own sheet"
            )
        else:
            return False
        return True

    def _is_totals(self, row: Row, filled: list[int]) -> bool:
        """Whether a row has only numbers and "Total", and adds up where it could be cards."""
        names = {column for column in filled if names_total(row.cells[column])}
        numbers = {word(row.cells[column]) for column in filled if column not in names}
        if not (numbers and all(map(str.isdecimal, numbers))):
            return False
        if filled[0] in names - self._texts:
            return True
        texts = {
            index: column
            for index, group in enumerate(self._layout.groups)
            if (column := group.columns.get("text", -1)) in filled
        }
        return len(texts) > (0 if names else 1) and all(
            str(self._copies[index]) in numbers
            if column in names
            else word(row.cells[column]) == str(self._cards[index])
            for index, column in texts.items()
        )

    def _split_card(self, row: Row, filled: list[int]) -> str:
        """Why a text seems to have been cut at a separator, or merged with the next row."""
        if (separator := self._separator) is None:
            return ""
        after = [column + 1 for column in self._texts if column + 1 in filled]
        cut = [column for column in filled if column >= self._width] + [
            column
            for column in after
            if (self._header.cells and not self._header.cell(column).strip())
            or (
                row.cells[column].startswith(" ")
                and not (self._spaced or separator == "\t" or column in self._kinds)
                and count_of(row.cells[column]) is None
            )
        ]
        if cut:
            return (
                f"{quoted(row.cells[cut[0]].strip())} seems cut off from the cell before it; "
                f"put a text that holds {separator!r} in double quotes, and give every column "
                "a heading"
            )
        for column in self._texts if self._kinds else ():
            for line in row.cell(column).split("\n")[1:]:
                cells = Row(0, line.split(separator))
                if len(cells.cells) > 1 and self._options.heading_kind(cells.cell(self._kinds[0])):
                    return f"a quote opens here and swallows the row {quoted(line)}; close it"
        return ""

    def _pass_cell(self, place: str, row: Row, column: int) -> None:
        cell = row.cells[column]
        is_new = column not in self._unread
        if count_of(cell) is None and not cell.strip().isdecimal():
            if column in self._doubtful:
                self._pile.problem(place, f"{quoted(cell)} {self._doubtful.pop(column)}")
            elif self._side_by_side and is_new and not self._header.cell(column).strip():
                cause = f"is in column {column + 1}, which has no heading to name its kind"
                self._pile.problem(place, f"{quoted(cell)} {cause}")
        self._unread.setdefault(column, []).append(cell)

    def note_unread(self) -> None:
        groups = self._layout.groups
        has_count = "count" in groups[0].columns or "count" in self._options.columns
        for column, cells in sorted(self._unread.items()):
            heading = self._header.cell(column).strip()
            if self._options.kind_of(heading) == SKIP:
                continue
            # Side by side, each kind would need a column of copies under the same heading.
            alike = sum(it == word(heading) for it in self._headings.values()) if heading else 1
            may_count = not has_count and alike == len(groups)
            what = f"the column {quoted(heading) if heading else column + 1}"
            self._pile.note_unread(
                self._name, what, heading or column + 1, cells if may_count else ()
            )
