"""Rows: splitting text into lines and cells, in each way that it may be meant.

The `csv` module is not used because it mends bad quoting without a word: it drops the quotes of
`"No," she said`, and lets a quote that is never closed swallow the rows below.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.packs._files import TABBED, TABLES
from cardcomic.packs._remarks import TOO_MANY, Part, TooMuch
from cardcomic.packs._words import BLANK, is_sentence

MAX_COLUMNS: Final = 16_384
# How many rows are looked at to tell how a table is laid out.
TOP_ROWS: Final = 50

_FILLED_LINE: Final = re.compile(r"[^\s,;|].*")
_SEPARATOR_LINE: Final = re.compile(r'"?sep=([^\w\n" ])"?[,;\t]*(?=\n)', re.IGNORECASE)
_QUOTED: Final = r' *"([^"]*(?:""[^"]*)*)" *'
_QUOTED_BETWEEN_TABS: Final = re.compile(rf"(?<![^\t\n]){_QUOTED}(?![^\t\n])")
_QUOTED_CELLS: Final = re.compile(r'"[^"]*"(?:[,;\t]"[^"]*")+')


class Row(NamedTuple):
    """A row that is not blank.

    Attributes:
        fault: Why it could not be split.
        in_quotes: The columns whose cells were written in quotes.
    """

    line: int
    cells: Sequence[str]
    fault: str = ""
    in_quotes: Collection[int] = ()

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.strip(BLANK)]

    def texts(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip(BLANK)]

    def has_sentence(self) -> bool:
        return any(map(is_sentence, self.cells))


class Grid(NamedTuple):
    """The rows of a sheet, or of one way to split a text. Only the top ones are split at once.

    Attributes:
        is_list: Whether each row is a line, as it was typed.
        doubt: What to warn of, if these are the rows that are read.
    """

    top: list[Row]
    rest: Iterator[Row]
    separator: str = ""
    is_list: bool = False
    doubt: str = ""


def grid_of(rows: Iterable[Row], separator: str = "", doubt: str = "") -> Grid:
    rows = iter(rows)
    return Grid(list(islice(rows, TOP_ROWS)), rows, separator, doubt=doubt)


def grids_of(part: Part, text: str, suffix: str) -> list[Grid]:
    """The rows under each separator that the text may have, and last of all under none."""
    # One line more than cards, for the header. Counting is far quicker than reading.
    if next(islice(_FILLED_LINE.finditer(text), MAX_CARDS + 1, None), None):
        raise TooMuch(f"{part.name}: has too many lines; {TOO_MANY}")
    if declared := _SEPARATOR_LINE.match(text):
        return [_grid(part, text[declared.end() :], declared[1], is_tabbed=declared[1] == "\t")]
    grids = [_grid(part, text, it, is_tabbed=it == "\t") for it in "\t,;|" if it in text]
    if suffix in TABLES:
        return [*grids, _grid(part, text, "", is_tabbed=suffix in TABBED)]
    return [*grids, grid_of(_lines(text))._replace(is_list=True)]


def _lines(text: str) -> Iterator[Row]:
    number, position = 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", position, line.start())
        position = line.start()
        if content := line[0].strip(BLANK):
            yield Row(number, [content])


def _grid(part: Part, text: str, separator: str, *, is_tabbed: bool) -> Grid:
    quoting, doubt = _quoting_between_tabs(part, text) if is_tabbed else (True, "")
    return grid_of(_split(part, text, separator, quoting), separator, doubt)


def _quoting_between_tabs(part: Part, text: str) -> tuple[bool, str]:
    """Whether the quotes around cells are a program's, and what to warn of if they only may be.

    Unlike CSV, most text with tabs has no quoting, and its quotes are the cards' own.
    """
    if not (cells := _QUOTED_BETWEEN_TABS.findall(text)):
        return False, ""
    options, bare = part.options, _QUOTED_BETWEEN_TABS.sub("", text)
    # Nobody doubles the quotes in a card, or types them around a heading, a kind or every cell.
    names = [] if '"' in bare else [it for it in cells if not is_sentence(it)]
    if (
        any(not it or '""' in it for it in cells)
        or any(options.role_of(it) or options.kind_of(it) for it in names)
        or ("\t" in bare and not any(map(str.isalpha, bare)))
    ):
        return True, ""
    # A cell with both a tab and a line break is two stray quotes, with whole rows between them.
    needless = [it for it in cells if ("\t" in it) == ("\n" in it)]
    if not needless:
        return True, ""
    # Excel quotes just the cells that hold a comma.
    quotes_commas = all("," in it for it in cells) and "," not in bare and '"' not in bare
    if len(needless) == len(cells) and not quotes_commas:
        return False, ""
    return True, (
        f"the quotes around {quoted(needless[0])} are taken for a program's, and left out; if they "
        'are the card\'s own, write three (""") on each side'
    )


def _split(part: Part, text: str, separator: str, quoting: bool) -> Iterator[Row]:
    """The rows that are not blank. Without a separator, each has one cell."""
    stop = re.escape(separator) + r"\n"
    in_quotes = _QUOTED if quoting else "((?!))"  # This one never matches.
    cell_at = re.compile(rf"(?:{in_quotes}(?![^{stop}])|([^{stop}]*))([{stop}]?)").match
    blank_at = re.compile(rf"(?:[ \t{stop}]*\n)?").match
    position, line = 0, 1
    while position < len(text):
        start = blank.end() if (blank := blank_at(text, position)) else position
        line += text.count("\n", position, start)
        position, cells, fault, quoted_columns = start, list[str](), "", set()
        while found := cell_at(text, position):
            inside, bare, end = found.groups()
            if inside is not None:
                quoted_columns.add(len(cells))
            elif quoting and bare.lstrip(" ").startswith('"'):
                fault = _misquoted(bare.strip()) or fault
            cells.append(bare if inside is None else inside.replace('""', '"'))
            if len(cells) > MAX_COLUMNS:
                raise PackError(f"{part.at(line)}: a row has at most {MAX_COLUMNS:,} cells")
            position = found.end()
            if end in "\n":
                break
        if any(cell.strip(BLANK) for cell in cells):
            yield Row(line, cells, fault, quoted_columns)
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
