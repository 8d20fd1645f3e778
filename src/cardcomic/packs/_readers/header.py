"""Finding a table's header, and from it the columns that hold cards."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from cardcomic.core._errors import PackError, quoted
from cardcomic.packs._readers.advice import (
    NO_TEXT,
    columns_option,
    in_full,
    kinds_option,
)
from cardcomic.packs._readers.pile import Pile, count_of, no_such_column
from cardcomic.packs._readers.text import BLANK
from cardcomic.packs._readers.words import (
    HEADINGS,
    SENTENCE_ENDS,
    SKIP,
    VAGUE_KIND,
    VAGUE_TEXT,
    Options,
    is_aside,
    label,
    word,
)

# How many rows are looked at to tell how a table is laid out.
TOP_ROWS: Final = 50
_MOST_TITLES: Final = 6


class Row(NamedTuple):
    """A row that is not blank. `fault` says why it could not be split."""

    line: int
    cells: Sequence[str]
    fault: str = ""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.strip(BLANK)]


class Group(NamedTuple):
    """The columns, by role, that make one card of each row."""

    kind: str | None
    columns: dict[str, int]


class Layout(NamedTuple):
    """Where the cards are.

    Attributes:
        header: Its index among the top rows, if there is one.
        doubtful: Columns that are not read but may hold cards, each with what to say if so.
    """

    header: int | None
    groups: list[Group]
    doubtful: dict[int, str]


def find_header(options: Options, top: Sequence[Row]) -> tuple[int | None, int]:
    """The row that is most like a header, and how many of its headings are known."""
    likely = _likely_header(top)
    start = top.index(likely) if likely else 0
    titles = [row for row in top[:start] if _may_be_title(options, row, top[start:])]
    of_kinds = kind_columns(options, [row for row in top if row not in titles])
    best, most, widest, shaped = None, 0, 0, _header_shaped(top)
    for index, row in enumerate(top):
        filled = row.filled()
        known = [
            column
            for column in filled
            if options.role_of(cell := row.cells[column])
            or label(cell) in VAGUE_TEXT | VAGUE_KIND
            or (column not in of_kinds and options.kind_above(cell))
        ]
        is_card = any(options.kind_of(row.cell(column)) for column in of_kinds)
        asides = sum(is_aside(row.cells[column]) for column in filled if column not in known)
        named = sum(options.role_of(row.cells[column]) in options.columns for column in known)
        score = len(known) + asides + named if known and not is_card else 0
        if score == 1 and row in titles:
            continue
        # One familiar word far down a table is only a card, but the user's own word may head it.
        is_own = index in shaped and any(word(cell) in options.own_words for cell in row.cells)
        if score > most and (score > 1 or len(filled) > widest or is_own):
            best, most = index, score
        widest = max(widest, len(filled))
    return best, most


def _may_be_title(options: Options, row: Row, table: Sequence[Row]) -> bool:
    """Whether a row like "Question deck, v2" is a worse header than the table's first row."""
    cells = [row.cells[column] for column in row.filled()]
    sentences = sum(cell.endswith(SENTENCE_ENDS) for below in table[1:2] for cell in below.cells)
    return (
        (len(cells) > 1 or sentences > 1)
        and not kind_columns(options, table)
        and not any(options.columns.values())
        and not any(options.role_of(cell) or _holds_notes(cell) for cell in cells)
        and sum(bool(options.kind_above(it)) or options.resembles_kind(it) for it in cells) < 2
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
        and not (_has_sentence(row) or any(cell.strip().isdecimal() for cell in row.cells))
    ]


def _likely_header(top: Sequence[Row]) -> Row | None:
    """The row to show as the header if none of its words is known.

    A title may have a header's shape, so the first such row gives way to one after the table's
    last empty line, or to one below which the sentences start.
    """
    likely = None
    for index in _header_shaped(top):
        row, below = top[index], top[index + 1 :]
        lines = [it.line for it in top[max(index - 1, 0) :]]
        gaps = [after > before + 1 for before, after in pairwise(lines)]
        after_last_gap = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
        sentences = [_has_sentence(it) for it in below]
        above_sentences = bool(below) and sentences[0] and 2 * sum(sentences) >= len(below)
        if likely is None or after_last_gap or above_sentences:
            likely = row
        if above_sentences:
            break
    return likely


def _has_sentence(row: Row) -> bool:
    return any(cell.strip().endswith(SENTENCE_ENDS) for cell in row.cells)


def kind_columns(options: Options, rows: Sequence[Row]) -> list[int]:
    """The columns in which at least half of the cells name a kind, beside a card."""
    kinds: dict[int, list[bool]] = {}
    for row in rows:
        if len(filled := row.filled()) > 1:
            # "Response, Qty" heads a table.
            heads = any(
                label(cell) in HEADINGS["count"] and not cell.strip().endswith(SENTENCE_ENDS)
                for cell in map(row.cell, filled)
            )
            named = [not heads and bool(options.kind_of(row.cells[column])) for column in filled]
            for column, is_kind in zip(filled, named, strict=True):
                kinds.setdefault(column, []).append(is_kind and sum(named) < len(named))
    # One row alone could be a header, unless it holds a sentence.
    alone = len(rows) == 1 and _has_sentence(rows[0])
    least = 1 if alone else 2
    return [column for column, cells in kinds.items() if sum(cells) >= max(least, len(cells) / 2)]


def lay_out(pile: Pile, name: str, top: Sequence[Row], kind: str | None) -> Layout:
    """Reads the top rows. It raises if they leave open which columns hold what."""
    options = pile.options
    index, score = find_header(options, top)
    given = [column for column in options.columns.values() if column is not None]
    numbers = {role: at - 1 for role, at in options.columns.items() if isinstance(at, int)}
    if index is not None and len(numbers) == len(given) > 0 and score == 1:
        # Numbers suggest a file without a header, so it takes a fitting heading to find one.
        text = top[index].cell(numbers.get("text", 0))
        if not Options().role_of(text) and not options.kind_of(text):
            index = None
    if index is None and "text" in numbers and Options().role_of(top[0].cell(numbers["text"])):
        index = 0
    header = top[index] if index is not None else Row(0, ())
    body = top[0 if index is None else index + 1 :]
    widest = max(top, key=lambda row: len(row.filled()))
    shown = header if index is not None else _likely_header(top) or widest
    place, found = f"{name}:{shown.line}", f"this row has {_cells(shown)}"
    if index is None:
        # The guess may be a title or a card, so the rows around it are shown too.
        around = [row for row in top[:_MOST_TITLES] if len(row.filled()) > 1 and row is not shown]
        found += "".join(f"; row {row.line} has {_cells(row)}" for row in around[:2])

    roles: dict[str, list[int]] = {role: [column] for role, column in numbers.items()}
    others = [column for column in header.filled() if column not in numbers.values()]
    for column in others:
        if role := options.role_of(header.cells[column]):
            roles.setdefault(role, []).append(column)
    others = [column for column in others if not options.role_of(header.cells[column])]
    others = [column for column in others if not options.leaves_out(header.cells[column])]
    if missing := list(_missing(options, roles, max(len(row.cells) for row in top))):
        raise PackError([f"{place}: {cause}; {found}" for cause in missing])

    by_kind = {at: said for at in others if (said := options.kind_above(header.cells[at]))}
    others = [column for column in others if column not in by_kind]
    if by_kind and "text" not in roles:
        groups = _side_by_side(place, header, by_kind, roles)
        doubtful = _doubtful(options, header, others, set(by_kind.values()) - {SKIP})
        return Layout(index, groups, doubtful)

    if "kind" not in roles and "kind" not in options.columns:
        taken = [column for columns in roles.values() for column in columns]
        of_kinds = [column for column in kind_columns(options, body) if column not in taken]
        vague = [column for column in others if label(header.cells[column]) in VAGUE_KIND]
        vague = [
            column
            for column in vague
            if not kind or any(options.kind_of(row.cell(column)) for row in body)
        ]
        if of_kinds or vague:
            roles["kind"] = of_kinds or vague[:1]
            others = [column for column in others if column not in roles["kind"]]
    if "text" not in roles and "text" not in options.columns:
        roles |= _unnamed_text(header, body, roles, others)
    _refuse_repeats(pile, place, roles)
    unknown = [column for column in others if not is_aside(header.cells[column])]
    if "text" not in roles and (
        "image" not in roles or (unknown and "text" not in options.columns)
    ):
        advice = _text_advice(pile, header, shown, body, unknown)
        advice += f"; {NO_TEXT}" if "image" in roles else ""
        raise PackError(f"{place}: cannot tell which column holds the text ({found}); {advice}")
    columns_by_role = {role: columns[0] for role, columns in roles.items()}
    kind_of_text = options.kind_of(header.cell(columns_by_role.get("text", len(header.cells))))
    doubtful = {
        column: f"is in the column {quoted(header.cells[column])}, beside a column of text; "
        f"move its cards there, or choose one to read and {pile.column_advice('text')}"
        for column, said in by_kind.items()
        if said != SKIP and "text" not in options.columns
    }
    has_sections = any(len(r.filled()) == 1 and options.kind_of("".join(r.cells)) for r in top)
    if not (kind or kind_of_text or options.kind or "kind" in roles or has_sections):
        raise PackError(
            f"{place}: nothing says what kind these cards are ({found}); if a column does, "
            f"{pile.column_advice('kind', 'HEADING' if header.cells else None)}; otherwise put the "
            f"kind in the file's or sheet's name, or {pile.kind_advice()}"
        )
    return Layout(index, [Group(kind_of_text, columns_by_role)], doubtful)


def _cells(row: Row) -> str:
    return ", ".join(in_full(row.cells[column]) for column in row.filled()[:30])


def _refuse_repeats(pile: Pile, place: str, roles: dict[str, list[int]]) -> None:
    repeated = {role: columns for role, columns in roles.items() if len(columns) > 1}
    if "text" in repeated and len(repeated) > 1:
        raise PackError(
            f"{place}: several tables stand side by side; put one below the other, or each on "
            "its own sheet"
        )
    for role, columns in repeated.items():
        if not (role == "kind" and pile.options.kind):
            raise PackError(
                f"{place}: columns {columns[0] + 1} and {columns[1] + 1} may both hold the {role}; "
                f"join them, or choose one and {pile.column_advice(role, None)}"
            )


def _text_advice(
    pile: Pile, header: Row, shown: Row, body: Sequence[Row], unknown: list[int]
) -> str:
    """It names a column only under a sure header, and if no other holds sentences."""
    if header.cells:
        said = [at for at in unknown if any(row.cell(at).endswith(SENTENCE_ENDS) for row in body)]
        advice = pile.column_advice("text", header.cells[said[0]] if len(said) == 1 else "HEADING")
        headings = [header.cells[at] for at in said] if len(said) > 1 else []
    else:
        advice = (
            f"{pile.column_advice('text')}; without a header, {pile.column_advice('text', None)}"
        )
        headings = [shown.cells[at] for at in shown.filled()]
        if any(heading.strip().isdecimal() for heading in headings):
            headings = []
    if not headings:
        return advice
    return f"{advice}; if each column is a kind, then for each heading {kinds_option(headings[0])}"


def _missing(options: Options, roles: dict[str, list[int]], width: int) -> Iterator[str]:
    for role, column in options.columns.items():
        if column is not None and (role not in roles or roles[role][0] >= width):
            yield no_such_column(role, column)


def _unnamed_text(
    header: Row, body: Sequence[Row], roles: dict[str, list[int]], others: list[int]
) -> dict[str, list[int]]:
    """The text column, where no clear heading names it but only one column can be it."""
    if header.cells:
        left = [column for column in others if not is_aside(header.cells[column])]
        only = len(left) == 1 and label(header.cells[left[0]]) in VAGUE_TEXT
        if only and not all(count_of(row.cell(left[0])) is not None for row in body):
            others.remove(left[0])
            return {"text": left}
        return {}
    taken = {column for columns in roles.values() for column in columns}
    left = sorted({column for row in body for column in row.filled()} - taken)
    return {"text": left} if len(left) == 1 else {}


def _side_by_side(
    place: str, header: Row, by_kind: dict[int, str], roles: dict[str, list[int]]
) -> list[Group]:
    """A column for each kind. Each may have its own count, image and so on, to its right."""
    groups = {column: Group(kind, {"text": column}) for column, kind in by_kind.items()}
    first = min(groups)
    for role, columns in roles.items():
        owners = [max((at for at in groups if at < column), default=first) for column in columns]
        if sorted(owners) == sorted(groups):
            for owner, column in zip(owners, columns, strict=True):
                groups[owner].columns[role] = column
        elif role != "id":
            raise PackError(
                f"{place}: cannot tell which kind's cards the column "
                f"{quoted(header.cell(columns[0]))} is about; give each kind its own, or leave it "
                f"out with {columns_option(role, None)}"
            )
    return list(groups.values())


def _doubtful(options: Options, header: Row, others: list[int], kinds: set[str]) -> dict[int, str]:
    """Beside the kinds' columns, an unknown one may be a kind that is missing or misspelt."""
    return {
        column: f"is in the column {quoted(heading)}, which names no kind; {kinds_option(heading)}"
        for column in others
        if not _holds_notes(heading := header.cells[column])
        and (len(kinds) < 3 or options.resembles_kind(heading))
    }
