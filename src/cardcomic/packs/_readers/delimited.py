"""Text files: telling a table from a list, and splitting it into cells.

The `csv` module is not used because it mends bad quoting without a word: it drops the quotes of
`"No," she said`, and lets a quote that is never closed swallow the rows below.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.packs._readers.header import TOP_ROWS, Row, find_header, kind_columns
from cardcomic.packs._readers.lines import numbered, read_lines
from cardcomic.packs._readers.pile import Pile, TooMuch
from cardcomic.packs._readers.table import read_table
from cardcomic.packs._readers.text import BLANK
from cardcomic.packs._readers.words import Options

MAX_COLUMNS: Final = 16_384

_SEPARATORS: Final = "\t,;|"
_FILLED_LINE: Final = re.compile(r"[^\s,;|].*")
_QUOTED_CELLS: Final = re.compile(r'"[^"]*"(?:[,;\t]"[^"]*")+')
_SEPARATOR_LINE: Final = re.compile(r'"?sep=([^\w\n" ])"?[,;\t]*(?=\n)', re.IGNORECASE)


def read_text(pile: Pile, name: str, text: str, kind: str | None, *, is_table: bool) -> None:
    """`is_table` is what the file's suffix claims. In other files, quotes belong to the card."""
    # One line more than cards, for the header. Counting is far quicker than reading.
    if next(islice(_FILLED_LINE.finditer(text), MAX_CARDS + 1, None), None):
        raise TooMuch(f"{name}: has too many lines; a pack holds at most {MAX_CARDS:,} cards")
    pile.fit_columns(_top_cells(name, text))
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(pile.options, name, text, is_table)
    if separator:
        read_table(pile, name, split(name, text, separator), kind, separator)
    elif is_table:
        read_table(pile, name, split(name, text, ""), kind)
    else:
        read_lines(pile, name, numbered(text), kind)


def _top_cells(name: str, text: str) -> Iterator[str]:
    """Whatever may be a heading, under any separator."""
    for separator in _SEPARATORS:
        for row in islice(split(name, text, separator), TOP_ROWS):
            yield from row.cells


def split(name: str, text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank. Without a separator, each has one cell."""
    stop = re.escape(separator) + r"\n"
    cell_at = re.compile(
        rf'(?: *"([^"]*(?:""[^"]*)*)" *(?![^{stop}])|([^{stop}]*))([{stop}]?)'
    ).match
    blank_at = re.compile(rf"(?:[ \t{stop}]*\n)?").match
    position, line = 0, 1
    while position < len(text):
        start = blank.end() if (blank := blank_at(text, position)) else position
        line += text.count("\n", position, start)
        position, cells, fault = start, [], ""
        while found := cell_at(text, position):
            inside, bare, end = found.groups()
            cells.append(bare if inside is None else inside.replace('""', '"'))
            if inside is None and bare.lstrip(" ").startswith('"'):
                fault = _misquoted(bare.strip()) or fault
            if len(cells) > MAX_COLUMNS:
                raise PackError(f"{name}:{line}: a row has at most {MAX_COLUMNS:,} cells")
            position = found.end()
            if end in "\n":
                break
        if any(cell.strip(BLANK) for cell in cells):
            yield Row(line, cells, fault)
        line += text.count("\n", start, position)


def _misquoted(cell: str) -> str:
    """What is wrong with a cell that starts with a quote but is not one quoted text."""
    mend = 'put the whole text in quotes, and double ("") those inside it'
    if '\\"' in cell:
        return f"{quoted(cell)} has a backslash before a quote; {mend}"
    if cell.count('"') % 2:
        return f"the quote that opens {quoted(cell)} does not close at the end of a cell; {mend}"
    if _QUOTED_CELLS.fullmatch(cell):
        return f"{quoted(cell)} holds several cells, unlike the other rows; {mend}"
    return ""


def _separator(options: Options, name: str, text: str, is_table: bool) -> str:
    """The separator under which the top of the file is most like a table; none for a list."""
    best, most = "", (0, 0, 0.0)
    has_columns = any(options.columns.values())
    for separator in _SEPARATORS:
        top = list(islice(split(name, text, separator), TOP_ROWS)) if separator in text else []
        header, score = find_header(options, top)
        if header is not None and len(top[header].cells) == 1:
            header, score = None, 0
        body = top[header or 0 :]
        share = sum(_is_split(row, separator) for row in body) / max(1, len(body))
        headed = header is not None and _heads(body, separator, score, is_table and header == 0)
        by_kind = bool(kind_columns(options, top))
        # Nobody types a tab into a card.
        tabbed = separator == "\t" and share > (0 if is_table else 0.5)
        if headed or by_kind or tabbed or (share > 0.5 and (is_table or has_columns)):
            likeness = (score if headed else 0, int(by_kind), share)
        elif has_columns and body and all(len(row.cells) > 1 for row in body):
            likeness = (0, 0, 0.1) if options.columns != {"text": 1} else most
        else:
            continue
        if likeness > most:
            best, most = separator, likeness
    return best


def _heads(rows: list[Row], separator: str, known: int, tops_table: bool) -> bool:
    """Whether the first row is a header, and no card such as "Text, or a picture".

    The rows below cannot always tell, since people leave off the empty cells at a row's end.
    """
    if _is_split(rows[0], separator):
        return known > 1 or tops_table
    return known > 1 and (tops_table or all(len(row.cells) > 1 for row in rows[1:3]))


def _is_split(row: Row, separator: str) -> bool:
    """Whether a program put a separator in this row: prose has a space after it, or thousands."""
    return any(
        separator == "\t"
        or not (cell.startswith(" ") or (before[-1:].isdigit() and re.match(r"\d{3}\b.", cell)))
        for before, cell in zip(row.cells, row.cells[1:], strict=False)
    )
