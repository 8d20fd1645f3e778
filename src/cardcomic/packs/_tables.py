"""Cards: those in the rows of a table, of a CSV file or a sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from cardcomic.core._errors import quoted
from cardcomic.packs._cards import Draft, note_unread
from cardcomic.packs._layout import NO_ROW, lay_out
from cardcomic.packs._lines import Sections, is_total, note_card
from cardcomic.packs._remarks import Part, kinds_option
from cardcomic.packs._rows import Grid, Row
from cardcomic.packs._words import BLANK, SKIP, count_of, is_aside, is_sentence, names_total, word


class Table:
    def __init__(self, part: Part, grid: Grid) -> None:
        self._part, self._options, self._log = part, part.options, part.log
        self._grid, self._sections = grid, Sections(part)
        self._header, self._groups, self._doubtful = lay_out(part, grid.top)
        self._headings = dict(enumerate(map(word, self._header.cells)))
        self._read = {column for group in self._groups for column in group.columns.values()}
        self._texts = {group.columns["text"] for group in self._groups if "text" in group.columns}
        self._kinds = [group.columns["kind"] for group in self._groups if "kind" in group.columns]
        self._side_by_side = len(self._groups) > 1
        self._unread: dict[int, list[str]] = {}
        # How many each group of columns has given so far.
        self._cards: Counter[int] = Counter()
        self._copies: Counter[int] = Counter()
        sample = self._header.cells or grid.top[0].cells
        self._width = len(sample)
        self._is_spaced = grid.separator == "\t" or any(it.startswith(" ") for it in sample[1:])

    def drafts(self) -> Iterator[Draft]:
        body = [row for row in self._grid.top if row.line > self._header.line]
        for row in self._grid.top:
            if row.line < self._header.line and not self._is_title(row, body):
                yield from self._row(row, self._header)
        if kind := self._groups[0].kind:
            self._sections.head(kind)
        for row, below in pairwise(chain(body, self._grid.rest, [NO_ROW])):
            yield from self._row(row, below)
        self._note_unread()
        self._sections.close()

    def _is_title(self, row: Row, body: list[Row]) -> bool:
        """Whether a row above the header is no card. Sorting a sheet may put cards there."""
        place, filled = self._part.at(row.line), row.filled()
        first = row.cells[filled[0]]
        if len(filled) == 1 and self._options.heading_kind(first):
            self._sections.opens(place, first)
            return True
        for column in self._kinds if len(filled) > 1 and filled[-1] < self._width else ():
            # A title says "Question deck" or "Questions" where the cards say "question".
            said, usual = row.cell(column), {_trimmings(it.cell(column)) for it in body}
            is_usual = _trimmings(said) in {"", *usual} or word(said) in self._options.own_words
            is_label = any(
                is_aside(it) and not is_sentence(it) for it in map(row.cell, self._texts)
            )
            if self._options.kind_of(said) and is_usual and not is_label:
                return False
        self._log.note(place, f"{quoted(first)} is above the header, so not read")
        return True

    def _row(self, row: Row, below: Row) -> Iterator[Draft]:
        place, filled = self._part.at(row.line), row.filled()
        if fault := row.fault or self._cut_text(place, row, filled) or self._swallowed_row(row):
            self._log.problem(place, fault)
            return
        if self._is_no_card(place, row, filled, below):
            return
        for column in set(filled) - self._read:
            self._pass_cell(place, row.cells[column], column)
        for index, (kind, columns) in enumerate(self._groups):
            cells = {role: row.cell(column) for role, column in columns.items()}
            text = "" if cells.get("kind") else cells.get("text", "")
            is_empty = not any(cell.strip(BLANK) for cell in cells.values())
            if is_empty or is_total(self._part, place, text, self._cards[index]):
                continue
            if names_total(text) and cells.get("count", "").strip():
                note_card(self._part, place, text, "a total")
            yield Draft(place, kind if self._side_by_side else self._sections.kind, cells)
            self._cards[index] += 1
            self._copies[index] += count_of(cells.get("count", "")) or 0

    def _is_no_card(self, place: str, row: Row, filled: list[int], below: Row) -> bool:
        if len(filled) == 1:
            has_sections = not (self._side_by_side or self._kinds)
            line, after = row.cells[filled[0]], "".join(below.cells)
            return has_sections and self._sections.opens(place, line, below=after)
        if self._is_header(place, row, filled):
            return True
        if is_totals := below is NO_ROW and self._is_totals(row, filled):
            self._log.note(place, "the row of totals is not read")
        return is_totals

    def _is_header(self, place: str, row: Row, filled: list[int]) -> bool:
        """Tables that stand one below the other repeat their header, perhaps for another kind."""
        changed = {at for at in filled if word(row.cells[at]) != self._headings.get(at)}
        if not changed:
            if kind := self._groups[0].kind:
                self._sections.head(kind)
            return True
        if self._kinds or self._side_by_side or self._header is NO_ROW:
            return False
        text = next(map(row.cell, self._texts), "")
        kind = self._options.heading_kind(text)
        if changed == self._texts and kind:
            self._sections.head(kind)
        elif changed == self._texts and self._groups[0].kind:
            self._log.problem(place, f"{quoted(text)} heads a table", kinds_option(text))
        elif kind and any(self._options.role_of(row.cells[column]) for column in filled):
            cause = "a table with other columns starts here; give it the same, or its own sheet"
            self._log.problem(place, cause)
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
            for index, group in enumerate(self._groups)
            if (column := group.columns.get("text", -1)) in filled
        }
        return len(texts) > (0 if names else 1) and all(
            str(self._copies[index]) in numbers
            if column in names
            else word(row.cells[column]) == str(self._cards[index])
            for index, column in texts.items()
        )

    def _cut_text(self, place: str, row: Row, filled: list[int]) -> str:
        """The problem of a text that seems to have been cut at a separator, if there is one."""
        if not (separator := self._grid.separator):
            return ""
        mend = f"put a text that holds {separator!r} in double quotes"
        cut = [column for column in filled if column >= self._width]
        for column in self._texts:
            # A text in quotes ends where they close.
            if (after := column + 1) not in filled or column in row.in_quotes:
                continue
            text, cell, runs_on = row.cells[column], row.cells[after], self._runs_on(row, after)
            has_no_heading = self._header.cells and not self._header.cell(after).strip()
            # A row that has as many cells as its header is trusted.
            if has_no_heading or (runs_on and len(row.cells) != len(self._header.cells)):
                cut.append(after)
            elif runs_on and is_sentence(cell) and not is_sentence(text):
                cause = f"{quoted(cell.strip())} is read as a cell of its own"
                self._log.note(place, f"{cause}; if it ends the text before it, {mend}")
        if not cut:
            return ""
        cause = f"{quoted(row.cells[cut[0]].strip())} seems cut off from the cell before it"
        return f"{cause}; {mend}, and give every column a heading"

    def _runs_on(self, row: Row, column: int) -> bool:
        """Whether a cell starts with the space that follows a comma in prose."""
        return (
            row.cells[column].startswith(" ")
            and not (self._is_spaced or column in self._kinds or column in row.in_quotes)
            and count_of(row.cells[column]) is None
        )

    def _swallowed_row(self, row: Row) -> str:
        """The problem of a text whose later lines have a kind, like rows, if there is one."""
        separator = self._grid.separator
        for column in self._texts if self._kinds and separator else ():
            for line in row.cell(column).split("\n")[1:]:
                inner = Row(0, line.split(separator))
                if len(inner.cells) > 1 and self._options.heading_kind(inner.cell(self._kinds[0])):
                    return f"a quote opens here and swallows the row {quoted(line)}; close it"
        return ""

    def _pass_cell(self, place: str, cell: str, column: int) -> None:
        if count_of(cell) is None and not cell.strip().isdecimal():
            is_first = self._side_by_side and column not in self._unread
            if column in self._doubtful:
                cause, advice = self._doubtful.pop(column)
                self._log.problem(place, f"{quoted(cell)} {cause}", advice)
            elif is_first and not self._header.cell(column).strip():
                cause = f"is in column {column + 1}, which has no heading to name its kind"
                self._log.problem(place, f"{quoted(cell)} {cause}")
        self._unread.setdefault(column, []).append(cell)

    def _note_unread(self) -> None:
        has_count = "count" in self._groups[0].columns or "count" in self._options.columns
        headings = Counter(self._headings.values())
        for column, cells in sorted(self._unread.items()):
            heading = self._header.cell(column).strip()
            # Side by side, each kind would need a column of copies under the same heading.
            alike = headings[word(heading)] if heading else 1
            counts = cells if alike == len(self._groups) and not has_count else []
            if self._options.kind_of(heading) != SKIP:
                what = f"the column {quoted(heading) if heading else column + 1}"
                note_unread(self._part, what, heading or column + 1, counts)


def _trimmings(kind: str) -> str:
    """What a cell has besides the bare name of its kind."""
    return re.sub("question|response|compromise", "", word(kind))
