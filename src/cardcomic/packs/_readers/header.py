"""Finding a table's header, and from it the columns that hold cards."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from cardcomic.core._errors import PackError, quoted
from cardcomic.packs._readers.pile import Pile, count_of
from cardcomic.packs._readers.text import BLANK
from cardcomic.packs._readers.words import (
    HEADINGS,
    SENTENCE_ENDS,
    SKIP,
    VAGUE_KIND,
    VAGUE_TEXT,
    Options,
    columns_option,
    is_aside,
    kinds_option,
    label,
    number_option,
    word,
)

# How many rows are looked at to tell how a table is laid out.
TOP_ROWS: Final = 50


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
    of_kinds = kind_columns(options, top)
    best, most, widest = None, 0, 0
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
        # One familiar word far down a table is only a card.
        if score > most and (score > 1 or len(filled) > widest):
            best, most = index, score
        widest = max(widest, len(filled))
    return best, most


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
    alone = len(rows) == 1 and any(cell.strip().endswith(SENTENCE_ENDS) for cell in rows[0].cells)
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
    shown = header if index is not None else max(top, key=lambda row: len(row.filled()))
    place = f"{name}:{shown.line}"
    found = "this row has " + ", ".join(
        quoted(shown.cells[at].strip()) for at in shown.filled()[:30]
    )

    roles: dict[str, list[int]] = {role: [column] for role, column in numbers.items()}
    others = [column for column in header.filled() if column not in numbers.values()]
    for column in others:
        if role := options.role_of(header.cells[column]):
            roles.setdefault(role, []).append(column)
    others = [column for column in others if not options.role_of(header.cells[column])]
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
        likely = [column for column in kind_columns(options, body) if column not in taken]
        vague = [column for column in others if label(header.cells[column]) in VAGUE_KIND]
        vague = [
            column
            for column in vague
            if not kind or any(options.kind_of(row.cell(column)) for row in body)
        ]
        if likely or vague:
            roles["kind"] = likely or vague[:1]
            others = [column for column in others if column not in roles["kind"]]
    if "text" not in roles and "text" not in options.columns:
        roles |= _unnamed_text(header, body, roles, others)
    _refuse_repeats(options, place, roles)
    unknown = [column for column in others if not is_aside(header.cells[column])]
    if "text" not in roles and (
        "image" not in roles or (unknown and "text" not in options.columns)
    ):
        advice = _text_advice(header, shown, body, unknown)
        raise PackError(f"{place}: cannot tell which column holds the text; {found}. {advice}")
    columns_by_role = {role: columns[0] for role, columns in roles.items()}
    kind_of_text = options.kind_of(header.cell(columns_by_role.get("text", len(header.cells))))
    doubtful = {
        column: f"is in the column {quoted(header.cells[column])}, beside a column of text; "
        f"move its cards there, or say which to read, as in {columns_option('text')}"
        for column, said in by_kind.items()
        if said != SKIP and "text" not in options.columns
    }
    has_sections = any(len(r.filled()) == 1 and options.kind_of("".join(r.cells)) for r in top)
    if not (kind or kind_of_text or options.kind or "kind" in roles or has_sections):
        raise PackError(
            f"{place}: nothing says what kind these cards are; {found}. Name the column, as in "
            f"{columns_option('kind')}, put the kind in the file's or sheet's name, "
            f"or {pile.kind_advice()}"
        )
    return Layout(index, [Group(kind_of_text, columns_by_role)], doubtful)


def _refuse_repeats(options: Options, place: str, roles: dict[str, list[int]]) -> None:
    repeated = {role: columns for role, columns in roles.items() if len(columns) > 1}
    if "text" in repeated and len(repeated) > 1:
        raise PackError(
            f"{place}: several tables stand side by side; put one below the other, or each on "
            "its own sheet"
        )
    for role, columns in repeated.items():
        if not (role == "kind" and options.kind):
            raise PackError(
                f"{place}: columns {columns[0] + 1} and {columns[1] + 1} may both hold the {role}; "
                f"join them, or read only one, as in {number_option(role)}"
            )


def _text_advice(header: Row, shown: Row, body: Sequence[Row], unknown: list[int]) -> str:
    """It names a column only under a sure header, and if no other holds sentences."""
    if header.cells:
        said = [at for at in unknown if any(row.cell(at).endswith(SENTENCE_ENDS) for row in body)]
        heading = header.cells[said[0]] if len(said) == 1 else "HEADING"
        return f"Name it, as in {columns_option('text', heading)}"
    advice = (
        f"Name it by heading, as in {columns_option('text')}, or without a header by number, "
        f"as in {number_option('text')}"
    )
    cells = [shown.cells[at].strip() for at in shown.filled()]
    if any(cell.endswith(SENTENCE_ENDS) or cell.isdecimal() for cell in cells):
        return advice
    return f"{advice}. If each column is a kind, then for each heading {kinds_option(cells[0])}"


def _missing(options: Options, roles: dict[str, list[int]], width: int) -> Iterator[str]:
    for role, column in options.columns.items():
        if column is not None and (role not in roles or roles[role][0] >= width):
            yield f"there is no column {quoted(column)}, which columns (--columns) names for {role}"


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
                f'out with columns={{"{role}": None}} (--columns {role}=)'
            )
    return list(groups.values())


def _doubtful(options: Options, header: Row, others: list[int], kinds: set[str]) -> dict[int, str]:
    """Beside the kinds' columns, an unknown one may be a kind that is missing or misspelt."""
    return {
        column: f"is in the column {quoted(heading)}, which names no kind; {kinds_option(heading)}"
        for column in others
        if not is_aside(heading := header.cells[column])
        and not set(word(heading).split()) & {"note", "notes", "comment", "comments"}
        and (len(kinds) < 3 or options.resembles_kind(heading))
    }
