"""What openpyxl's fast mode does not tell of a sheet: hidden rows and merged cells."""

import re
from collections.abc import Iterator
from typing import Final

_ROW: Final = re.compile(rb"<(?:\w+:)?row( [^<>]*)")
_HIDDEN: Final = re.compile(rb""" hidden=["'](?:1|true)""")
_NUMBER: Final = re.compile(rb""" r=["'](\d{1,7})""")
_MERGED: Final = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")


def hidden_rows(xml: bytes) -> set[int]:
    tags = (row[1] for row in _ROW.finditer(xml)) if _HIDDEN.search(xml) else ()
    return {int(it[1]) for tag in tags if _HIDDEN.search(tag) and (it := _NUMBER.search(tag))}


def merged_cells(xml: bytes) -> Iterator[tuple[int, int, int]]:
    """The first row, last row and first column (from 0) of each merged range."""
    from openpyxl.utils import column_index_from_string

    for found in _MERGED.finditer(xml):
        yield int(found[2]), int(found[3]), column_index_from_string(found[1].decode()) - 1
