"""Rows: how they are laid out. Which separator is meant, which row is the header, and which
columns hold the cards."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from typing import Final, NamedTuple

from attrs import evolve

from cardcomic.core._errors import PackError, quoted
from cardcomic.packs._lines import note_card
from cardcomic.packs._remarks import (
    NO_TEXT,
    Part,
    columns_option,
    in_full,
    kinds_option,
    no_such_column,
    remark,
)
from cardcomic.packs._rows import Grid, Row
from cardcomic.packs._words import (
    HEADINGS,
    SKIP,
    VAGUE_KIND,
    VAGUE_TEXT,
    Options,
    Unreadable,
    count_of,
    is_aside,
    is_sentence,
    is_text_heading,
    label,
    names_total,
    resembles_kind,
    usual_role,
    word,
)

_MOST_TITLES: Final = 6
NO_ROW: Final = Row(0, ())


class Group(NamedTuple):
    """The columns, by role, that make one card of each row."""

    kind: str | None
    columns: dict[str, int]


class Layout(NamedTuple):
    """Where the cards are.

    Attributes:
        header: `NO_ROW` if there is none.
        doubtful: Columns that are not read but may hold cards, each with the cause and the advice
            to give if they do.
    """

    header: Row
    groups: list[Group]
    doubtful: dict[int, tuple[str, str]]


class _Header(NamedTuple):
    """A row that may be the header. Its `score` counts headings such as "Notes" too."""

    at: int | None = None
    score: int = 0
    known: int = 0
    names_text: bool = False


def likeliest(options: Options, grids: Sequence[Grid]) -> Grid:
    """The split under which the top of a text is most like a table, or else the last one."""
    *splits, whole = grids
    likeness = [_likeness(options, grid, is_table=not whole.is_list) for grid in splits]
    return splits[likeness.index(max(likeness))] if any(map(any, likeness)) else whole


def _likeness(options: Options, grid: Grid, *, is_table: bool) -> tuple[int, bool, float]:
    """The signs of a table, the surest first: a header, a column of kinds, and split rows."""
    at, score, *_ = _find_header(options, grid.top)
    if at is None or len(grid.top[at].cells) == 1:
        at, score = 0, 0
    body, has_columns = grid.top[at:], any(options.columns.values())
    share = sum(_is_split(row, grid.separator) for row in body) / max(1, len(body))
    is_headed = score and _heads(body, grid.separator, score, is_table and at == 0)
    by_kind = bool(_kind_columns(options, grid.top))
    # Nobody types a tab into a card.
    is_tabbed = grid.separator == "\t" and share > (0 if is_table else 0.5)
    if is_headed or by_kind or is_tabbed or (share > 0.5 and (is_table or has_columns)):
        return score if is_headed else 0, by_kind, share
    # A separator with a space after it will do, if `columns` asks for a table.
    is_wanted = has_columns and options.columns != {"text": 1}
    return 0, False, 0.1 if is_wanted and body and all(len(it.cells) > 1 for it in body) else 0


def _heads(rows: list[Row], separator: str, score: int, tops_table: bool) -> bool:
    """Whether the first row is a header, and no card such as "Text, or a picture".

    The rows below cannot always tell, since people leave off the empty cells at a row's end.
    """
    if _is_split(rows[0], separator):
        return score > 1 or tops_table
    return score > 1 and (tops_table or all(len(row.cells) > 1 for row in rows[1:3]))


def _is_split(row: Row, separator: str) -> bool:
    """Whether a program put a separator in this row: prose has a space after it, or thousands."""
    return any(
        separator == "\t"
        or not (cell.startswith(" ") or (before[-1:].isdigit() and re.match(r"\d{3}\b.", cell)))
        for before, cell in pairwise(row.cells)
    )


def without_titles(part: Part, grid: Grid) -> tuple[Part, Grid]:
    """Drops the title above the header of one column, however like a header the title looks.

    It may still name the kind, as "Question deck, Author, Ana" does.
    """
    options, top = part.options, grid.top
    # Rows like "Version, 2" belong to the title.
    body = list(dropwhile(lambda row: is_aside(row.texts()[0]), top[1:]))
    if len(body) < 2 or len({column for row in body for column in row.filled()}) > 1:
        return part, grid
    as_header = _as_header(options, 0, top[0], [])
    if as_header.known > 1 or as_header.names_text or top[0].has_sentence():
        return part, grid
    (title, *beside), (heading,) = top[0].texts(), body[0].texts()
    kind = options.heading_kind(title)
    if beside:
        is_header: object = is_text_heading(heading) or options.heading_kind(heading)
    elif kind and grid.is_list:
        is_header = False  # In a text file, what follows "Questions:" is a card.
    else:
        # A vaguer word than "Text", such as "Joke", makes a fine card.
        is_set_apart = not kind and (body[0].line > top[0].line + 1 or title.startswith("# "))
        is_header = is_text_heading(heading) and (is_set_apart or usual_role(heading))
    if is_header:
        cause = f"{quoted(title)} is taken as a title, and {quoted(heading)} as the header"
        part.log.note(part.at(top[0].line), cause)
        return evolve(part, kind=kind or part.kind), grid._replace(top=body)
    if beside and len(body) > 2 and [row for row in body if not row.has_sentence()] == body[:1]:
        note_card(part, part.at(body[0].line), heading, "a heading")
    return part, grid


def is_list(options: Options, grid: Grid) -> bool:
    """Whether the rows are a text each, rather than a table."""
    used = {column for row in grid.top for column in row.filled()}
    if grid.is_list or len(used) != 1:
        return grid.is_list or not used
    is_images = options.role_of(grid.top[0].cells[used.pop()]) == "image"
    return not (is_images or any(options.columns.values()))


def is_card_table(options: Options, top: list[Row]) -> bool:
    """Whether there is a header, and below it more than a tally of the kinds."""
    at, score, *_ = _find_header(options, top)
    below = [] if at is None or score < 2 else top[at + 1 :]
    return any(
        any(map(str.isalpha, cell))
        and not (isinstance(cell, Unreadable) or options.kind_of(cell) or names_total(cell))
        for row in below
        for cell in row.cells
    )


def _find_header(options: Options, top: Sequence[Row]) -> _Header:
    """The row that is most like a header."""
    start = _likely_header(top) or 0
    titles = [row for row in top[:start] if _may_be_title(options, row, top[start:])]
    of_kinds = _kind_columns(options, [row for row in top if row not in titles])
    best, widest, shaped = _Header(), 0, _header_shaped(top)
    for index, row in enumerate(top):
        found, width = _as_header(options, index, row, of_kinds), len(row.filled())
        if found.score == 1 and row in titles:
            continue
        # One familiar word far down a table is only a card, but the user's own word may head it.
        is_own = index in shaped and any(word(cell) in options.own_words for cell in row.cells)
        is_better = found.score > best.score and (found.score > 1 or width > widest or is_own)
        if is_better or _follows_title(found, best, top):
            best = found
        widest = max(widest, width)
    return best


def _as_header(options: Options, index: int, row: Row, of_kinds: list[int]) -> _Header:
    if any(options.kind_of(row.cell(column)) for column in of_kinds):
        return _Header()
    cells = row.texts()
    roles = [options.role_of(cell) for cell in cells]
    unknown = [
        cell
        for cell, role in zip(cells, roles, strict=True)
        if not (role or label(cell) in VAGUE_TEXT | VAGUE_KIND or options.kind_above(cell))
    ]
    known, named = len(cells) - len(unknown), sum(role in options.columns for role in roles)
    score = known + named + sum(map(is_aside, unknown)) if known else 0
    return _Header(index, score, known, names_text="text" in roles or "image" in roles)


def _follows_title(later: _Header, first: _Header, top: Sequence[Row]) -> bool:
    """Whether a row like "Question deck, Author, Ana" has a header below it before any card."""
    if first.at is None or later.at is None or later.score < 2 or later.at == len(top) - 1:
        return False
    *between, header = top[first.at + 1 : later.at + 1]
    if later.known > first.known:
        between = [row for row in between if len(row.filled()) > 1]  # The others are subtitles.
    if any(row.has_sentence() for row in (*between, header)):
        return False
    if first.names_text or later.names_text:
        return later.names_text and not (first.names_text and first.known > 1)
    return first.score > first.known and all(is_aside(it.texts()[0]) for it in between)


def _may_be_title(options: Options, row: Row, table: Sequence[Row]) -> bool:
    """Whether a row like "Question deck, v2" is a worse header than the table's first row."""
    cells = row.texts()
    sentences = sum(is_sentence(cell) for below in table[1:2] for cell in below.cells)
    return (
        (len(cells) > 1 or sentences > 1)
        and not _kind_columns(options, table)
        and not any(options.columns.values())
        and not any(options.role_of(cell) or _holds_notes(cell) for cell in cells)
        and sum(bool(options.kind_above(cell)) or resembles_kind(cell) for cell in cells) < 2
    )


def _holds_notes(heading: str) -> bool:
    words = set(word(heading).split())
    return is_aside(heading) or not words.isdisjoint(("note", "notes", "comment", "comments"))


def _header_shaped(top: Sequence[Row]) -> list[int]:
    """The first rows that are as wide as the table, and hold no number or sentence."""
    width = max((len(row.filled()) for row in top[1:]), default=0)
    return [
        index
        for index, row in enumerate(top[:_MOST_TITLES])
        if len(row.filled()) >= width
        and not (row.has_sentence() or any(cell.strip().isdecimal() for cell in row.cells))
    ]


def _likely_header(top: Sequence[Row]) -> int | None:
    """The row to show as the header if none of its words is known.

    A title may have a header's shape, so the first such row gives way to one after the table's
    last empty line, or to one below which the sentences start.
    """
    likely = None
    for index in _header_shaped(top):
        sentences = [row.has_sentence() for row in top[index + 1 :]]
        if sentences and sentences[0] and 2 * sum(sentences) >= len(sentences):
            return index
        gaps = [below.line > row.line + 1 for row, below in pairwise(top[max(index - 1, 0) :])]
        if likely is None or (len(gaps) > 1 and gaps[0] and not any(gaps[1:])):
            likely = index
    return likely


def _kind_columns(options: Options, rows: Sequence[Row]) -> list[int]:
    """The columns in which at least half of the cells name a kind, beside a card."""
    kinds: dict[int, list[bool]] = {}
    for row in rows:
        if len(filled := row.filled()) > 1:
            # "Response, Qty" heads a table.
            heads = any(label(it) in HEADINGS["count"] and not is_sentence(it) for it in row.cells)
            named = [not heads and bool(options.kind_of(row.cells[column])) for column in filled]
            for column, is_kind in zip(filled, named, strict=True):
                kinds.setdefault(column, []).append(is_kind and not all(named))
    # One row alone could be a header, unless it holds a sentence.
    least = 1 if len(rows) == 1 and rows[0].has_sentence() else 2
    return [column for column, cells in kinds.items() if sum(cells) >= max(least, len(cells) / 2)]


def lay_out(part: Part, top: Sequence[Row]) -> Layout:
    """Reads the top rows. It raises if they leave open which columns hold what."""
    options, columns = part.options, _Columns(part, top)
    header, roles = columns.header, columns.roles
    by_kind = {at: kind for at in columns.others if (kind := options.kind_above(header.cells[at]))}
    columns.others = [at for at in columns.others if at not in by_kind]
    if by_kind and "text" not in roles:
        return columns.side_by_side(by_kind)
    columns.find_kind()
    columns.find_text()
    group = {role: found[0] for role, found in roles.items()}
    kind = options.kind_of(header.cell(group["text"])) if "text" in group else None
    has_sections = any(len(it.filled()) == 1 and options.kind_of("".join(it.cells)) for it in top)
    if not (part.kind or kind or options.kind or "kind" in roles or has_sections):
        advice = (
            f"if a column does, {part.column_advice('kind', 'HEADING' if header.cells else None)}; "
            f"otherwise put the kind in the file's or sheet's name, or {part.kind_advice()}"
        )
        cause = f"nothing says what kind these cards are ({columns.found})"
        raise columns.refusal(cause, advice)
    doubtful = {
        at: (
            f"is in the column {quoted(header.cells[at])}, beside a column of text",
            f"move its cards there, or choose one to read and {part.column_advice('text')}",
        )
        for at, said in by_kind.items()
        if said != SKIP and "text" not in options.columns
    }
    return Layout(header, [Group(kind, group)], doubtful)


class _Columns:
    """The columns of each role, and the `others` that have a heading, while they are sorted out."""

    def __init__(self, part: Part, top: Sequence[Row]) -> None:
        self.part, options = part, part.options
        numbers = {role: at - 1 for role, at in options.columns.items() if isinstance(at, int)}
        self.header = header = _header_row(options, top, numbers)
        self.body = [row for row in top if row.line > header.line]
        self.shown, self.found = _to_show(top, header)
        self.place = part.at(self.shown.line)
        self.roles = {role: [at] for role, at in numbers.items()}
        self.others: list[int] = []
        for at in sorted(set(header.filled()) - set(numbers.values())):
            if role := options.role_of(header.cells[at]):
                self.roles.setdefault(role, []).append(at)
            elif not options.leaves_out(header.cells[at]):
                self.others.append(at)
        width = max(len(row.cells) for row in top)
        if missing := [
            f"{self.place}: {no_such_column(role, column)}; {self.found}"
            for role, column in options.columns.items()
            if column is not None and self.roles.get(role, [width])[0] >= width
        ]:
            raise PackError(missing)

    def refusal(self, cause: str, advice: str = "") -> PackError:
        return PackError([remark(self.place, cause, advice)])

    def _take(self, role: str, columns: list[int]) -> None:
        if columns:
            self.roles[role] = columns
            self.others = [at for at in self.others if at not in columns]

    def _untaken(self, columns: Sequence[int]) -> list[int]:
        return [at for at in columns if not any(at in taken for taken in self.roles.values())]

    def _unknown(self) -> list[int]:
        return [at for at in self.others if not is_aside(self.header.cells[at])]

    def find_kind(self) -> None:
        """Without a clear heading, the kinds are where cells name them, or under a vague one."""
        options = self.part.options
        if "kind" not in self.roles and "kind" not in options.columns:
            vague = [
                at
                for at in self.others
                if label(self.header.cells[at]) in VAGUE_KIND
                and (not self.part.kind or any(options.kind_of(row.cell(at)) for row in self.body))
            ]
            self._take("kind", self._untaken(_kind_columns(options, self.body)) or vague[:1])

    def find_text(self) -> None:
        """Without a clear heading, the text is in the one column that can hold it."""
        is_open = "text" not in self.roles and "text" not in self.part.options.columns
        used = self._untaken(sorted({at for row in self.body for at in row.filled()}))
        left = self._unknown() if self.header.cells else used
        if is_open and len(left) == 1:
            is_vague = label(self.header.cell(left[0])) in VAGUE_TEXT
            has_words = any(count_of(row.cell(left[0])) is None for row in self.body)
            self._take("text", left if not self.header.cells or (is_vague and has_words) else [])
        self._refuse_repeats()
        if "text" not in self.roles and (
            "image" not in self.roles or (is_open and self._unknown())
        ):
            advice = self._text_advice() + (f"; {NO_TEXT}" if "image" in self.roles else "")
            raise self.refusal(f"cannot tell which column holds the text ({self.found})", advice)

    def _refuse_repeats(self) -> None:
        repeated = {role: columns for role, columns in self.roles.items() if len(columns) > 1}
        if "text" in repeated and len(repeated) > 1:
            raise self.refusal(
                "several tables stand side by side; put one below the other, or each on its own "
                "sheet"
            )
        for role, (first, second, *_) in repeated.items():
            if not (role == "kind" and self.part.options.kind):
                raise self.refusal(
                    f"columns {first + 1} and {second + 1} may both hold the {role}",
                    f"join them, or choose one and {self.part.column_advice(role, None)}",
                )

    def _text_advice(self) -> str:
        """It names a column only under a sure header, and if no other holds sentences."""
        name_it = self.part.column_advice
        if self.header.cells:
            said = [at for at in self._unknown() if any(is_sentence(r.cell(at)) for r in self.body)]
            advice = name_it("text", self.header.cells[said[0]] if len(said) == 1 else "HEADING")
            may_be_kinds = len(said) > 1
        else:
            said = self.shown.filled()
            advice = f"{name_it('text')}; without a header, {name_it('text', None)}"
            may_be_kinds = not any(cell.strip().isdecimal() for cell in self.shown.cells)
        if not may_be_kinds:
            return advice
        option = kinds_option(self.shown.cells[said[0]])
        return f"{advice}; if each column is a kind, then for each heading {option}"

    def side_by_side(self, by_kind: dict[int, str]) -> Layout:
        """A column for each kind. Each may have its own count, image and so on, to its right."""
        groups = {at: Group(kind, {"text": at}) for at, kind in by_kind.items()}
        for role, columns in self.roles.items():
            owners = [max((at for at in groups if at < it), default=min(groups)) for it in columns]
            if sorted(owners) == sorted(groups):
                for owner, column in zip(owners, columns, strict=True):
                    groups[owner].columns[role] = column
            elif role != "id":
                heading = quoted(self.header.cell(columns[0]))
                raise self.refusal(
                    f"cannot tell which kind's cards the column {heading} is about",
                    f"give each kind its own, or leave it out with {columns_option(role, None)}",
                )
        # An unknown column may be a kind that is missing or misspelt.
        lacks_kind = len(set(by_kind.values()) - {SKIP}) < 3
        doubtful = {
            at: (f"is in the column {quoted(name)}, which names no kind", kinds_option(name))
            for at in self.others
            if not _holds_notes(name := self.header.cells[at])
            and (lacks_kind or resembles_kind(name))
        }
        return Layout(self.header, list(groups.values()), doubtful)


def _header_row(options: Options, top: Sequence[Row], numbers: dict[str, int]) -> Row:
    at, score, *_ = _find_header(options, top)
    only_numbers = numbers and not any(isinstance(it, str) for it in options.columns.values())
    if at is not None:
        # Numbers suggest a file without a header, so it takes a fitting heading to find one.
        text = top[at].cell(numbers.get("text", 0))
        if not only_numbers or score > 1 or usual_role(text) or options.kind_of(text):
            return top[at]
    return top[0] if "text" in numbers and usual_role(top[0].cell(numbers["text"])) else NO_ROW


def _to_show(top: Sequence[Row], header: Row) -> tuple[Row, str]:
    """The row that a refusal points to, and the words that show its cells."""
    shown, around = header, []
    if header is NO_ROW:
        likely = _likely_header(top)
        shown = max(top, key=lambda row: len(row.filled())) if likely is None else top[likely]
        # The guess may be a title or a card, so the rows around it are shown too.
        around = [row for row in top[:_MOST_TITLES] if len(row.filled()) > 1 and row != shown]
    others = "".join(f"; row {row.line} has {in_full(row.texts())}" for row in around[:2])
    return shown, f"this row has {in_full(shown.texts())}{others}"
