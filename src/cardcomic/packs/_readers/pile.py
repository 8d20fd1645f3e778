"""The comic cards found so far, in whatever files, with their problems."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

from attrs import evolve

from cardcomic import couple
from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import MAX_CARDS, MAX_COPIES, joined
from cardcomic.couple import KINDS
from cardcomic.packs._readers import images
from cardcomic.packs._readers.source import Source, assemble
from cardcomic.packs._readers.text import BLANK, clean
from cardcomic.packs._readers.words import ONE_KIND, SKIP, Options, kinds_option

# Three digits after the point may be thousands, so they are no count.
_COUNT: Final = re.compile(r"[x×+]? ?(\d{1,9}(?:[.,](?!\d{3}$)\d{1,20})?(?:e[+-]?\d\d?)?) ?[x×]?")
_SPREADSHEET_ERROR: Final = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|DIV/0|NUM|NULL|ERROR|SPILL)!)")


class TooMuch(PackError):
    """A limit on the whole pack is passed, so no further file is read."""


class Unreadable(str):
    """A cell that no longer holds what was typed. The string says what it holds instead."""

    __slots__ = ()


def count_of(cell: str) -> int | None:
    """The number of copies that a cell asks for, or `None` if it is no such number."""
    if not (text := unicodedata.normalize("NFKC", cell).strip(BLANK).lower()):
        return 1
    found = _COUNT.fullmatch(text)
    number = Decimal(found[1].replace(",", ".")) if found else None
    return None if number is None or number > MAX_COPIES or number % 1 else int(number)


class Pile:
    """Collects entries in the native structure, each with the place where it was written."""

    def __init__(self, name: str, folder: Path, options: Options) -> None:
        self.name = name
        self.folder = folder
        self.options = options
        self.may_be_empty = False
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.images: set[str] = set()
        # The way from the pack's folder to the file that is being read.
        self.prefix = ""
        # The name of the file or sheet that is being read, if it is one of several.
        self.part = ""
        self._overruled: set[str] = set()
        self._entries: dict[str, list[Any]] = {kind: [] for kind in KINDS}
        self._places: dict[str, list[str]] = {kind: [] for kind in KINDS}
        self._header: dict[str, Any] = {}
        self._size = 0

    def problem(self, place: str, cause: str) -> None:
        self.problems.append(f"{place}: {cause}")
        self._grow(place, 1)

    def kind_advice(self) -> str:
        """How to give cards a kind. `kind` is for all, so it does not suit one part of a pack."""
        if self.part:
            return f"for the name {quoted(self.part)}, {kinds_option(self.part)}"
        return ONE_KIND

    def refused(self, error: PackError) -> None:
        """Keeps the problems of a file or sheet that cannot be read, and goes on to the next."""
        if isinstance(error, TooMuch):
            raise error
        self.problems += error.problems

    def name_pack(self, key: str, value: str) -> None:
        """Sets the pack's `id` or `name`. Several files' are joined, as when packs are added."""
        self._header[key] = joined(self._header.get(key, ""), value, "+" if key == "id" else " + ")

    def note(self, place: str, remark: str) -> None:
        self.notes.append(f"{place}: {remark}")

    def add(self, place: str, kind: str | None, cells: Mapping[str, Any]) -> None:
        """Adds a card from its cells by role. `kind` stands unless a cell or the option says."""
        before = len(self.problems)
        kind = self._kind(place, kind, cells.get("kind"))
        if kind == SKIP:
            self.pass_over(place)
            return
        entry: dict[str, Any] = {}
        for role, cell in cells.items():
            if isinstance(cell, Unreadable):
                self.problem(place, f"{role}: the cell holds {cell}")
            elif role == "tags" and isinstance(cell, list):
                entry[role] = [clean(tag) if isinstance(tag, str) else tag for tag in cell]
            elif role != "kind" and cell.strip(BLANK):
                entry[role] = self._value(place, role, cell)
        if len(self.problems) == before and "text" not in entry and "image" not in entry:
            self.problem(place, "the card has no text and no image")
        if kind and len(self.problems) == before:
            self.add_entry(place, kind, entry)

    def pass_over(self, place: str) -> None:
        """Counts a row that gives no card, so that the limit also ends a file full of those."""
        self._grow(place, 1)

    def add_entry(self, place: str, kind: str, entry: Any) -> None:
        """Adds an entry that is in the native form already."""
        if (given := self.options.kind or kind) != kind and kind not in self._overruled:
            self._overruled.add(kind)
            self.note(place, f"kind (--kind) turns this and all other {kind} into {given}")
        kind, count = given, 1
        if isinstance(entry, dict):
            count = entry.get("count", 1)
            if isinstance(image := entry.get("image"), str):
                entry = entry | {"image": images.normalised(self.prefix, image)}
                self.images.add(entry["image"])
        self._entries[kind].append(entry)
        self._places[kind].append(place)
        self._grow(place, count if type(count) is int and 0 < count <= MAX_COPIES else 1)

    def _grow(self, place: str, cards: int) -> None:
        self._size += cards
        if self._size > MAX_CARDS:
            raise TooMuch(f"{place}: a pack holds at most {MAX_CARDS:,} cards")

    def _kind(self, place: str, otherwise: str | None, cell: str | None) -> str | None:
        named = self.options.kind_of(cell) if cell else None
        if SKIP in (named, otherwise):
            return SKIP
        if named or self.options.kind:
            return named or otherwise or self.options.kind
        if cell and cell.strip(BLANK):
            self.problem(place, f"{quoted(cell)} is not a kind of card; {kinds_option(cell)}")
            return None
        if not otherwise:
            others_have = cell is not None or (not self.part and any(self._entries.values()))
            advice = "" if others_have else f", or {self.kind_advice()}"
            self.problem(place, f"the card has no kind; fill it in{advice}")
        return otherwise

    def _value(self, place: str, role: str, cell: str) -> object:
        if role == "count":
            if (count := count_of(cell)) is None:
                limit = f"a whole number from 0 to {MAX_COPIES:,}"
                self.problem(place, f"count: must be {limit}, not {quoted(cell.strip())}")
            return count
        if role == "image":
            # Not composed: a file's name has to match byte for byte.
            return cell.strip(BLANK)
        text = clean(cell)
        if _SPREADSHEET_ERROR.fullmatch(text):
            self.problem(place, f"{role}: the cell holds the spreadsheet error {text}")
        if role == "tags":
            return [tag.strip() for tag in re.split("[,;|\n]", text) if tag.strip()]
        return text

    def finish(self) -> Source[couple.Pack]:
        if self.is_empty and not self.may_be_empty:
            raise PackError([f"{self.name}: holds no cards", *self.notes])
        source = assemble(
            couple.Pack.from_data, self._header | self._entries, self.name, self._places
        )
        problems = [*self.problems, *source.problems]
        for kind in KINDS:
            cards = zip(getattr(source.pack, kind), source.places[kind], strict=True)
            for place, image in dict.fromkeys((place, card.image) for card, place in cards):
                if image and images.escapes(self.folder, image):
                    problems.append(f"{place}: {images.leads_outside(image)}")
        return evolve(source, folder=self.folder, problems=tuple(problems), notes=tuple(self.notes))

    @property
    def is_empty(self) -> bool:
        return not self.problems and not any(self._entries.values())
