"""Excel workbooks, sheet by sheet."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from typing import Any, Final

from cardcomic.core._errors import PackError, quoted
from cardcomic.core._extras import require
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.packs._header import TOP_ROWS, Row, find_header
from cardcomic.packs._limits import MAX_CELLS, MAX_UNPACKED_BYTES, megabytes
from cardcomic.packs._pile import Pile, Unreadable
from cardcomic.packs._table import read_table
from cardcomic.packs._text import BLANK
from cardcomic.packs._words import SKIP, is_aside, skip_option

_AS_TEXT: Final = "format the cell as text and type it again"
_FORMULA: Final = re.compile(rb"<(?:\w+:)?f[ >/]")
_ROW: Final = re.compile(rb"</(?:\w+:)?c></(?:\w+:)?row>")
_ESCAPE: Final = re.compile("_x(00[01][0-9A-F])_")


def read_workbook(pile: Pile, name: str, raw: bytes, kind: str | None) -> None:
    require("openpyxl", "xlsx")
    # Without it, openpyxl would expand a workbook's XML entities.
    require("defusedxml", "xlsx")
    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            sheets = _sheets(pile, name, raw)
    except PackError:
        raise
    except Exception as error:  # openpyxl lets a damaged file raise nearly anything.
        raise PackError(
            f"{name}: is not a readable xlsx workbook ({quoted(str(error))}); "
            "save it again, without a password"
        ) from None
    for title, rows in sheets.items():
        place, named = f"{name}[{title}]", pile.options.kind_within(title)
        has_header = find_header(pile.options, rows[:TOP_ROWS])[1] > 1
        if named == SKIP or (len(sheets) > 1 and not named and not has_header and is_aside(title)):
            pile.note(place, "this sheet is not read")
            continue
        if len(sheets) > 1:
            pile.part = title
        try:
            read_table(pile, place, rows, named or kind)
        except PackError as error:
            if len(sheets) > 1 and not named and skip_option(title) not in error.problems[0]:
                pile.problem(place, f"if this sheet holds no cards, {skip_option(title)}")
            pile.refused(error)


def _sheets(pile: Pile, name: str, raw: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    has_formulas = _look_inside(pile, name, raw)
    sheets, cells = {}, 0
    with closing(load_workbook(io.BytesIO(raw), read_only=True, data_only=True)) as book:
        # A formula that was never calculated looks like an empty cell among the values.
        typed = load_workbook(io.BytesIO(raw), read_only=True) if has_formulas else None
        for sheet in book.worksheets:
            rows = []
            sources = _rows(typed[sheet.title]) if typed else repeat(())
            for line, (row, source) in enumerate(zip(_rows(sheet), sources, strict=False), 1):
                cells += len(row) or 1
                if cells > MAX_CELLS:
                    raise PackError(f"{name}: a workbook has at most {MAX_CELLS:,} cells")
                texts = [
                    _text(cell, formula) for cell, formula in zip(row, source or row, strict=True)
                ]
                if any(text.strip(BLANK) for text in texts):
                    rows.append(Row(line, texts))
            if rows:
                sheets[sheet.title] = rows
    return sheets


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
