"""The comic cards found so far, in whatever files, with their problems."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, Final, TypeAlias

from attrs import evolve

from cardcomic import couple
from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import MAX_CARDS, MAX_COPIES, joined
from cardcomic.couple._internal import KINDS
from cardcomic.packs._readers import images
from cardcomic.packs._readers.advice import (
    KIND_ABOVE,
    ONE_KIND,
    columns_option,
    kinds_option,
    number_option,
)
from cardcomic.packs._readers.source import Source, assemble, size_checked, sum_of, with_remedy
from cardcomic.packs._readers.text import BLANK, clean
from cardcomic.packs._readers.words import ABOVE, SKIP, Options, is_aside, usual_role, word
from cardcomic.packs._report import Remarks, counted

# Three digits after the point may be thousands, so they are no count.
_COUNT: Final = re.compile(r"[x×+]? ?(\d{1,9}(?:[.,](?!\d{3}$)\d{1,20})?(?:e[+-]?\d\d?)?) ?[x×]?")
_SPREADSHEET_ERROR: Final = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|DIV/0|NUM|NULL|ERROR|SPILL)!)")
# How many unknown words get a problem of their own.
_MOST_WORDS: Final = 12
# Copies may go 1, 2, 3 by chance, but hardly for more rows than this.
_LONGEST_RUN: Final = 5

_Entry: TypeAlias = tuple[str, Any, str]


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


def _may_be_copies(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column holds small numbers that are neither ids nor the numbers of its rows."""
    numbers = [count for cell in cells if (count := count_of(cell)) is not None]
    if not any(numbers) or len(numbers) < len(cells) or usual_role(heading):
        return False
    is_run = len(numbers) > 2 and all(a + 1 == b for a, b in pairwise(numbers))
    names_rows = any(is_aside(part) or part == "id" for part in word(heading).split())
    return not (is_run and (names_rows or numbers[0] == 0 or len(numbers) > _LONGEST_RUN))


def no_such_column(role: str, column: object) -> str:
    return f"there is no column {quoted(column)}, which columns (--columns) names for {role}"


class Pile:
    """Collects entries in the native structure, each with the place where it was written."""

    def __init__(self, name: str, folder: Path, options: Options) -> None:
        self.name = name
        self.folder = folder
        self.given = options
        # The options for the file or sheet that is being read; see `fit_columns`.
        self.options = options
        self.may_be_empty = False
        self.problems = Remarks()
        self.notes = Remarks()
        self.images: set[str] = set()
        # The way from the pack's folder to the file that is being read.
        self.prefix = ""
        # The name of the file or sheet that is being read, if it is one of several.
        self.part = ""
        # For the roles that `columns` gives a heading, whether any file or sheet has that heading.
        self.columns_found: dict[str, bool] = {}
        self._unknown_words: set[str] = set()
        # The entries of each file, each with its kind and place.
        self._files: list[list[_Entry]] = [[]]
        self._has_entries = self._has_id_column = False
        self._kind_above: str | None = None
        self._overruled: set[str] = set()
        self._header: dict[str, Any] = {}
        self._size = self._faults = 0

    def next_file(self) -> None:
        self._files.append([])
        self._kind_above = None
        self.options = self.given

    def problem(self, place: str, cause: str) -> None:
        self.problems.add(place, cause)
        self._faults += 1
        self._grow(place, 1)

    def unknown_kind(self, place: str, name: str, what: str, otherwise: str) -> None:
        """A word that names no kind. If there are very many, they may be no kinds at all."""
        if len(self._unknown_words) < _MOST_WORDS:
            self._unknown_words.add(word(name))
        if word(name) in self._unknown_words:
            self.problem(place, f"{what}; {kinds_option(name.strip())}")
        else:
            self.problem(place, f"yet another word names no kind; {otherwise}")

    def fit_columns(self, cells: Iterable[str]) -> None:
        """Lets one table of several keep its usual headings, if it lacks those of `columns`."""
        named = {role: it for role, it in self.given.columns.items() if isinstance(it, str)}
        if self.part and named:
            words = set(map(word, cells))
            absent = [role for role, heading in named.items() if word(heading) not in words]
            self.options = self.given.without_columns(absent)
            for role in named:
                self.columns_found[role] = self.columns_found.get(role) or role not in absent

    def column_advice(self, role: str, column: str | int | None = "HEADING") -> str:
        """How to name a role's column: by heading, by number, or with `None` by a number to come.

        `columns` holds one column for each role, and its numbers hold for all tables.
        """
        if self.part and (role in self.given.columns or not isinstance(column, str)):
            return f'give that column alone the heading "{role}"'
        option = number_option(role) if column is None else columns_option(role, column)
        return f"name it, as in {option}"

    def kind_advice(self) -> str:
        """How to give cards a kind. `kind` is for all, so it does not suit one part of a pack."""
        if self.part:
            return f"for the name {quoted(self.part)}, {kinds_option(self.part)}"
        return ONE_KIND

    def refused(self, error: PackError) -> None:
        """Keeps the problems of a file or sheet that cannot be read, and goes on to the next."""
        if isinstance(error, TooMuch):
            raise error
        self.problems.extend(error.problems)
        self._faults += 1

    def name_pack(self, key: str, value: str) -> None:
        """Sets the pack's `id` or `name`. Several files' are joined, as when packs are added."""
        self._header[key] = joined(self._header.get(key, ""), value, "+" if key == "id" else " + ")

    def note(self, place: str, remark: str) -> None:
        self.notes.add(place, remark)

    def note_unread(self, place: str, what: str, column: str | int, cells: Sequence[str]) -> None:
        """Tells of a column or key that is passed over. With `cells`, it may hold the copies."""
        may_be_copies = _may_be_copies(column if isinstance(column, str) else "", cells)
        offer = f"; if it holds the number of copies, {self.column_advice('count', column)}"
        self.note(place, f"{what} is not read{offer if may_be_copies else ''}")

    def add(self, place: str, kind: str | None, cells: Mapping[str, Any]) -> None:
        """Adds a card from its cells by role. `kind` stands unless a cell or the option says."""
        faults, said = self._faults, cells.get("kind")
        is_blank = not any(cells.get(role, "").strip(BLANK) for role in ("text", "image"))
        if is_blank and not (said or "").strip(BLANK):
            kind = kind if kind == SKIP else None
        else:
            kind = self._kind(place, kind, said)
        if kind == SKIP or is_blank:
            if kind != SKIP and self._faults == faults:
                self.notes.add(place, "a card with no text and no image is not read", once=True)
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
        self._has_id_column |= "id" in entry
        if kind and self._faults == faults:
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
        self._files[-1].append((kind, entry, place))
        self._has_entries = True
        self._grow(place, count if type(count) is int and 0 < count <= MAX_COPIES else 1)

    def _grow(self, place: str, cards: int) -> None:
        self._size += cards
        if self._size > MAX_CARDS:
            raise TooMuch(f"{place}: a pack holds at most {MAX_CARDS:,} cards")

    def _kind(self, place: str, otherwise: str | None, cell: str | None) -> str | None:
        options, said = self.options, (cell or "").strip(BLANK)
        if said:
            named = self._kind_above = options.kind_of(said)
        else:
            named = None if cell is None and (otherwise or options.kind) else options.blank
            named = self._kind_above if named == ABOVE else named
        if SKIP in (named, otherwise):
            return SKIP
        if named or options.kind:
            return named or otherwise or options.kind
        if said:
            no_kinds = f"if these are no kinds, pass {columns_option('kind', None)}"
            self.unknown_kind(place, said, f"{quoted(said)} is not a kind of card", no_kinds)
            return None
        if otherwise and cell is not None and self._kind_above not in (None, otherwise):
            self.notes.add(place, f"an empty kind is read as {otherwise}; {KIND_ABOVE}", once=True)
        if not otherwise:
            others_have = cell is not None or (not self.part and self._has_entries)
            advice = f", or {self.kind_advice()}"
            if options.blank:
                advice = " here or above"
            elif others_have:
                advice = f"; if all such cards are of one kind, {kinds_option('')}; {KIND_ABOVE}"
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
        for role, is_found in self.columns_found.items():
            if not is_found:
                self.problem(self.name, no_such_column(role, self.given.columns[role]))
        if self.is_empty and not self.may_be_empty:
            raise PackError([f"{self.name}: holds no cards", *self.notes.lines()])
        files = [entries for entries in self._files if entries]
        source = self._assembled(chain.from_iterable(files), self._header)
        if source.problems and len(files) > 1:
            source = self._added(files)
        problems = [*self.problems.lines(), *source.problems]
        for image, place in dict.fromkeys((card.image, at) for _, card, at in source.cards()):
            if image and images.escapes(self.folder, image):
                problems.append(f"{place}: {images.leads_outside(image)}")
        notes = tuple(self.notes.lines())
        return size_checked(
            evolve(source, folder=self.folder, problems=tuple(problems), notes=notes)
        )

    def _assembled(self, entries: Iterable[_Entry], header: dict[str, Any]) -> Source[couple.Pack]:
        decks: dict[str, list[Any]] = {kind: [] for kind in KINDS}
        places: dict[str, list[str]] = {kind: [] for kind in KINDS}
        for kind, entry, place in entries:
            decks[kind].append(entry)
            places[kind].append(place)
        source = assemble(couple.Pack.from_data, header | decks, self.name, places)
        problems = tuple(with_remedy(it, self._has_id_column) for it in source.problems)
        return evolve(source, problems=problems, has_id_column=self._has_id_column)

    def _added(self, files: list[list[_Entry]]) -> Source[couple.Pack]:
        """Files whose ids clash may only have cards in common, so they are added like packs."""
        parts = [self._assembled(it, {} if at else self._header) for at, it in enumerate(files)]
        problems = [problem for part in parts for problem in part.problems]
        total = sum_of(parts, problems)
        if not problems:
            shared = counted(sum(part.size for part in parts) - total.size, "card")
            self.note(self.name, f"in more than one file, and kept once: {shared}")
        return evolve(total, name=self.name, problems=tuple(problems))

    @property
    def is_empty(self) -> bool:
        return not self._faults and not self._has_entries
