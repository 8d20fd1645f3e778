"""A hosted table of either game, which is saved as its record."""

from typing import Any

from cardcomic import couple, koop
from cardcomic._games import AnyMatch
from cardcomic.codec._layout import Conversion, Layout, Notes
from cardcomic.core._saving import refuse_first
from cardcomic.hosting import Table
from cardcomic.hosting._internal import Record, problems


def add_table(layout: Layout) -> None:
    layout.kinds["table"] = Table
    layout.conversions[Table] = Conversion(to=Record, simplify=_record, restore=_table)
    layout.notes[Record] = Notes(name="Table")
    layout.aliases[AnyMatch] = layout.kinds["match"]
    layout.aliases[couple.Result | koop.Result | None] = layout.kinds["result"] | None


def _record(table: Any) -> object:
    return table._record


def _table(record: Record) -> Table:
    refuse_first(problems(record))
    return Table(record)
