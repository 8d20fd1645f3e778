"""Rows: the sheets of an Excel workbook."""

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
from cardcomic.packs._remarks import TOO_MANY, Part, listed
from cardcomic.packs._rows import MAX_COLUMNS, Grid, Row, grid_of
from cardcomic.packs._words import BLANK, Options, Unreadable, count_of

MAX_UNPACKED_BYTES: Final = 128 * 2**20
MAX_CELLS: Final = 5_000_000

_AS_TEXT: Final = "format the cell as text and type it again"
_FORMULA: Final = re.compile(rb"<(?:\w+:)?f[ >/]")
_ROW: Final = re.compile(rb"</(?:\w+:)?c></(?:\w+:)?row>")
# openpyxl's fast mode tells of neither hidden rows nor merged cells, so they are found in the XML.
_HIDDEN_ROW: Final = re.compile(
    rb"""<(?:\w+:)?row(?=[^<>]* hidden=["'](?:1|true))[^<>]*? r=["'](\d{1,7})"""
)
_HIDDEN_COLUMNS: Final = re.compile(
    rb"""<(?:\w+:)?col(?=[^<>]* hidden=["'](?:1|true))"""
    rb"""(?=[^<>]* min=["'](\d{1,5}))(?=[^<>]* max=["'](\d{1,5}))"""
)
_MERGED: Final = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
# What openpyxl would misread, with a spelling that means the same: the namespaces of Strict Open
# XML, and the escape of an underscore, which it would undo before the escapes that it protects.
_RESPELT: Final = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b"_x005F_": b"_x005f_",
}


def sheets_of(part: Part, raw: bytes) -> list[tuple[str, Grid]]:
    """The sheets that are neither hidden nor empty, with their titles."""
    require("openpyxl", "xlsx")
    # Without it, openpyxl would expand a workbook's XML entities.
    require("defusedxml", "xlsx")
    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            return list(_sheets(part, _prepared(part, raw)))
    except (PackError, ImportError, MemoryError):
        raise
    except zipfile.BadZipFile as error:
        raise PackError(
            f"{part.name}: is not a readable xlsx workbook ({error}); save it again, without a "
            "password"
        ) from error
    except Exception as error:
        # A damaged file can make openpyxl raise nearly anything, but so can a fault of its own.
        raise PackError(
            f"{part.name}: reading this workbook failed with {error!r:.300}; if it opens in a "
            "spreadsheet program, save it from there as CSV"
        ) from error


def _prepared(part: Part, raw: bytes) -> bytes:
    """The workbook as openpyxl needs it. No XML is parsed yet."""
    rows, copy = 0, io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(copy, "w") as prepared:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 2**20
            raise PackError(f"{part.name}: unpacks to more than the limit of {limit} MiB")
        if any("/media/" in name for name in archive.namelist()):
            cause = "pictures inside a workbook are not read; name their files in a column"
            part.log.note(part.name, cause)
        for member in archive.infolist():
            with archive.open(member) as file:
                xml = file.read(member.file_size)
            if "worksheets/" in member.filename:
                rows += max(0, len(_ROW.findall(xml)) - 1)  # One may be a header.
            if rows > MAX_CARDS:
                raise PackError(f"{part.name}: has too many rows; {TOO_MANY}")
            for spelling, usual in _RESPELT.items():
                xml = xml.replace(spelling, usual)
            prepared.writestr(member.filename, xml)
    return copy.getvalue()


def _sheets(part: Part, raw: bytes) -> Iterator[tuple[str, Grid]]:
    from openpyxl import load_workbook
    from openpyxl.reader.excel import ExcelReader

    # Unlike `load_workbook`, the reader also tells which member of the archive holds each sheet.
    reader = ExcelReader(io.BytesIO(raw), read_only=True, data_only=True)
    reader.read()
    members = {sheet.name: member.target for sheet, member in reader.parser.find_sheets()}
    cells, typed = 0, None
    with closing(reader.wb) as book:
        for sheet in book.worksheets:
            title = _unescaped(sheet.title)
            if sheet.sheet_state != "visible":
                cause = "this sheet is hidden, so it is not read; to play its cards, unhide it"
                part.log.note(f"{part.name}[{title}]", cause)
                continue
            xml = reader.archive.read(members[sheet.title])
            rows, merges = [], _Merges(part.options, xml)
            # A formula that was never calculated looks like an empty cell among the values.
            if typed is None and _FORMULA.search(xml):
                typed = load_workbook(io.BytesIO(raw), read_only=True)
            sources = _cells(typed[sheet.title]) if typed else repeat(())
            for line, (row, source) in enumerate(zip(_cells(sheet), sources, strict=False), 1):
                cells += len(row) or 1
                if cells > MAX_CELLS:
                    raise PackError(f"{part.name}: a workbook has at most {MAX_CELLS:,} cells")
                texts = list(map(_text, row, source or row))
                if any(text.strip(BLANK) for text in texts):
                    cells += merges.fill(line, texts)
                    rows.append(Row(line, texts))
            if rows:
                yield title, grid_of(rows, doubt=_hidden_in(xml, rows))


def _hidden_in(xml: bytes, rows: list[Row]) -> str:
    """What to say of the rows and columns that are hidden but not empty."""
    lines = set(map(int, _HIDDEN_ROW.findall(xml)))
    spans = [range(int(a) - 1, int(b)) for a, b in _HIDDEN_COLUMNS.findall(xml)[:MAX_COLUMNS]]
    used = sorted({column for row in rows for column in row.filled()}) if spans else []
    hidden = {
        "hidden or filtered rows": [str(row.line) for row in rows if row.line in lines],
        "hidden columns": [str(at + 1) for at in used if any(at in span for span in spans)],
    }
    return "; ".join(f"{what} are read too: {listed(it)}" for what, it in hidden.items() if it)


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


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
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
        return _unescaped(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    return Unreadable(f"the date or time {value}; {_AS_TEXT}")


def _unescaped(text: str) -> str:
    """Each escape is a unit of UTF-16, so an emoji takes two."""
    from openpyxl.utils.escape import unescape

    units: str = unescape(text)
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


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
