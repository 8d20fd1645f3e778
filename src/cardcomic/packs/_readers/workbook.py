"""Excel workbooks, sheet by sheet."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from typing import Any, Final, NamedTuple

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._extras import require
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.packs._readers.advice import (
    skip_option,
)
from cardcomic.packs._readers.header import TOP_ROWS, Row, find_header
from cardcomic.packs._readers.lines import names_total
from cardcomic.packs._readers.pile import Pile, Unreadable, count_of
from cardcomic.packs._readers.table import read_table
from cardcomic.packs._readers.text import BLANK, megabytes
from cardcomic.packs._readers.words import SKIP, Options, is_aside
from cardcomic.packs._report import listed

MAX_UNPACKED_BYTES: Final = 128 * 2**20
MAX_CELLS: Final = 5_000_000

_AS_TEXT: Final = "format the cell as text and type it again"
_FORMULA: Final = re.compile(rb"<(?:\w+:)?f[ >/]")
_ROW: Final = re.compile(rb"</(?:\w+:)?c></(?:\w+:)?row>")
_ESCAPE: Final = re.compile("_x(00[01][0-9A-F])_")
# openpyxl's fast mode tells of neither hidden rows nor merged cells, so they are found in the XML.
_ROW_TAG: Final = re.compile(rb"<(?:\w+:)?row( [^<>]*)")
_HIDDEN: Final = re.compile(rb""" hidden=["'](?:1|true)""")
_ROW_NUMBER: Final = re.compile(rb""" r=["'](\d{1,7})""")
_MERGED: Final = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")


class _Sheet(NamedTuple):
    rows: list[Row]
    is_hidden: bool
    hidden_rows: set[int]


def read_workbook(pile: Pile, name: str, raw: bytes, kind: str | None) -> None:
    require("openpyxl", "xlsx")
    # Without it, openpyxl would expand a workbook's XML entities.
    require("defusedxml", "xlsx")
    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            sheets = _sheets(pile, name, raw)
    except (PackError, ImportError, MemoryError):
        raise
    except zipfile.BadZipFile as error:
        raise PackError(
            f"{name}: is not a readable xlsx workbook ({error}); save it again, without a password"
        ) from error
    except Exception as error:
        # A damaged file can make openpyxl raise nearly anything, but so can a fault of its own.
        raise PackError(
            f"{name}: reading this workbook failed with {error!r:.300}; if it opens in a "
            "spreadsheet program, save it from there as CSV"
        ) from error
    for title, (rows, is_hidden, hidden) in sheets.items():
        place, named = f"{name}[{title}]", pile.options.kind_within(title)
        is_extra = len(sheets) > 1 and not named and is_aside(title)
        if named == SKIP or (is_extra and not _is_card_table(pile.given, rows[:TOP_ROWS])):
            pile.note(place, "this sheet is not read")
            continue
        if is_hidden:
            pile.note(
                place, f"this sheet is hidden, but is read; delete it, or {skip_option(title)}"
            )
        if lines := [str(row.line) for row in rows if row.line in hidden]:
            pile.note(place, f"hidden or filtered rows are read too: {listed(lines)}")
        if len(sheets) > 1:
            pile.part = title
        pile.fit_columns(cell for row in rows[:TOP_ROWS] for cell in row.cells)
        try:
            read_table(pile, place, rows, named or kind)
        except PackError as error:
            if len(sheets) > 1 and not named and skip_option(title) not in error.problems[0]:
                pile.problem(place, f"if this sheet holds no cards, {skip_option(title)}")
            pile.refused(error)


def _is_card_table(options: Options, top: list[Row]) -> bool:
    """Whether there is a header, and below it more than a tally of the kinds."""
    header, known = find_header(options, top)
    if header is None or known < 2:
        return False
    cells = (row.cells[column] for row in top[header + 1 :] for column in row.filled())
    return any(
        any(map(str.isalpha, cell))
        and not (isinstance(cell, Unreadable) or options.kind_of(cell) or names_total(cell))
        for cell in cells
    )


def _sheets(pile: Pile, name: str, raw: bytes) -> dict[str, _Sheet]:
    from openpyxl import load_workbook
    from openpyxl.reader.excel import ExcelReader

    has_formulas = _look_inside(pile, name, raw)
    sheets, cells = {}, 0
    # Unlike `load_workbook`, the reader also tells which part of the archive holds each sheet.
    reader = ExcelReader(io.BytesIO(raw), read_only=True, data_only=True)
    reader.read()
    parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    with closing(reader.wb) as book:
        # A formula that was never calculated looks like an empty cell among the values.
        typed = load_workbook(io.BytesIO(raw), read_only=True) if has_formulas else None
        for sheet in book.worksheets:
            xml = reader.archive.read(parts[sheet.title])
            rows, merges = [], _Merges(pile.options, xml)
            sources = _rows(typed[sheet.title]) if typed else repeat(())
            for line, (row, source) in enumerate(zip(_rows(sheet), sources, strict=False), 1):
                cells += len(row) or 1
                if cells > MAX_CELLS:
                    raise PackError(f"{name}: a workbook has at most {MAX_CELLS:,} cells")
                texts = [
                    _text(cell, formula) for cell, formula in zip(row, source or row, strict=True)
                ]
                if any(text.strip(BLANK) for text in texts):
                    cells += merges.fill(line, texts)
                    rows.append(Row(line, texts))
            if rows:
                sheets[sheet.title] = _Sheet(
                    rows, sheet.sheet_state != "visible", _hidden_rows(xml)
                )
    return sheets


class _Merges:
    """A kind or count that is merged down several rows holds for each. A text is one card."""

    def __init__(self, options: Options, xml: bytes) -> None:
        from openpyxl.utils import column_index_from_string

        self._options = options
        # For each row, the columns in which a merged range starts, with the range's last row.
        self._starts: dict[int, dict[int, int]] = {}
        for letters, first, last in _MERGED.findall(xml):
            column = column_index_from_string(letters.decode()) - 1
            self._starts.setdefault(int(first), {})[column] = int(last)
        self._open: dict[int, tuple[int, str]] = {}

    def fill(self, line: int, texts: list[str]) -> int:
        """Completes a row, and tells how many cells that adds."""
        width = len(texts)
        self._open = {column: it for column, it in self._open.items() if it[0] >= line}
        for column, (_, text) in self._open.items():
            texts += [""] * (column + 1 - len(texts))
            texts[column] = text
        for column, last in self._starts.get(line, {}).items():
            text = texts[column] if column < len(texts) else ""
            if text and (self._options.kind_of(text) or count_of(text) is not None):
                self._open[column] = last, text
        return len(texts) - width


def _look_inside(pile: Pile, name: str, raw: bytes) -> bool:
    """Applies the limits before any XML is parsed, and tells whether there are formulas."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = megabytes(MAX_UNPACKED_BYTES)
            raise PackError(f"{name}: unpacks to more than the limit of {limit}")
        rows, has_formulas = 0, False
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                with archive.open(part) as file:
                    xml = file.read(part.file_size)
                rows += max(0, len(_ROW.findall(xml)) - 1)  # One may be a header.
                has_formulas = has_formulas or _FORMULA.search(xml) is not None
        if rows > MAX_CARDS:
            raise PackError(f"{name}: has too many rows; a pack holds at most {MAX_CARDS:,} cards")
        if any("/media/" in part for part in archive.namelist()):
            pile.note(name, "pictures inside a workbook are not read; name their files in a column")
    return has_formulas


def _hidden_rows(xml: bytes) -> set[int]:
    tags = filter(_HIDDEN.search, _ROW_TAG.findall(xml)) if _HIDDEN.search(xml) else ()
    return {int(number[1]) for tag in tags if (number := _ROW_NUMBER.search(tag))}


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # Some programs record too small a size, which would cut the sheet short.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _text(cell: Any, typed: Any) -> str:
    """What a cell shows."""
    value = cell.value
    if value is None:
        if typed.data_type == "f" and cell.data_type == "n":
            formula = quoted(typed.value)
            return Unreadable(f"the formula {formula} but no result; save it anew, or {_AS_TEXT}")
        return ""
    if isinstance(value, str):
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    return Unreadable(f"the date or time {value}; {_AS_TEXT}")


def _number(value: float, style: str) -> str:
    if digits := re.fullmatch(r"(0+)(?:\.(0+))?(%?)", style):
        places = len(digits[2] or "")
        shown = value * 100 if digits[3] else value
        if abs(round(shown, places) - shown) < 1e-9:
            width = len(digits[1]) + (places + 1 if places else 0)
            return f"{shown:0{width}.{places}f}{digits[3]}"
    elif re.search(r'[$€£¥%/"]', style):
        return Unreadable(f"the number {value} in the format {quoted(style)}; {_AS_TEXT}")
    return f"{value:.15g}"
