"""Cards: from the cells that a reader found for each, to an entry of the native format."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Final, NamedTuple

from cardcomic.core._errors import quoted
from cardcomic.core._pack_data import MAX_CARDS, MAX_COPIES, joined
from cardcomic.packs._files import Found
from cardcomic.packs._remarks import (
    ONE_KIND,
    TOO_MANY,
    Part,
    TooMuch,
    columns_option,
    kinds_option,
    listed,
)
from cardcomic.packs._words import (
    ABOVE,
    BLANK,
    SKIP,
    Unreadable,
    clean,
    count_of,
    is_aside,
    usual_role,
    word,
)

_KIND_ABOVE: Final = (
    'if each kind holds for the rows below it, pass kinds={"": "above"} (--kinds "=above")'
)
_SPREADSHEET_ERROR: Final = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|DIV/0|NUM|NULL|ERROR|SPILL)!)")
_ART_FOLDERS: Final = ("images", "image", "img", "art", "pictures", "assets")
# Copies may go 1, 2, 3 by chance, but hardly for more rows than this.
_LONGEST_RUN: Final = 5


class Draft(NamedTuple):
    """A card as it was written: its cells by role, and the kind that their surroundings name."""

    place: str
    kind: str | None
    cells: Mapping[str, Any]


class Entry(NamedTuple):
    """A card in the native structure. The pack's own checks are still to come."""

    place: str
    kind: str
    data: Any
    file: str


class Pile:
    """The entries of a file or folder.

    Attributes:
        names: The pack's `id` and `name`, if its files give them.
        has_id_column: Whether ids come from a column or key that `columns` can leave unread.
        may_be_empty: Whether a native file says that this is a pack, whatever it holds.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.names: dict[str, str] = {}
        self.has_id_column = self.may_be_empty = False
        self._images: set[str] = set()
        self._overruled: set[str] = set()
        self._kind_above: str | None = None
        self._size = 0

    def name_pack(self, names: Mapping[str, str]) -> None:
        """Several files' ids and names are joined, as when packs are added."""
        for key, value in names.items():
            self.names[key] = joined(self.names.get(key, ""), value, "+" if key == "id" else " + ")

    def add_drafts(self, part: Part, drafts: Iterable[Draft]) -> None:
        self._kind_above, problems = None, part.log.problems
        for place, kind, cells in drafts:
            faults, said = problems.count, cells.get("kind")
            is_blank = not any(cells.get(role, "").strip(BLANK) for role in ("text", "image"))
            if not is_blank or (said or "").strip(BLANK):
                kind = self._kind(part, place, kind, said)
            if kind == SKIP or is_blank:
                if kind != SKIP and problems.count == faults:
                    part.log.note(place, "a card with no text and no image is not read", once=True)
                self._grow(place, 1)
                continue
            data = {
                role: _value(part, place, role, cell)
                for role, cell in cells.items()
                if role != "kind" and (isinstance(cell, list) or cell.strip(BLANK))
            }
            self.has_id_column |= "id" in data
            if kind and problems.count == faults:
                self.add_entry(part, place, kind, data)

    def add_entry(self, part: Part, place: str, kind: str, data: Any) -> None:
        if (given := part.options.kind or kind) != kind and kind not in self._overruled:
            self._overruled.add(kind)
            part.log.note(place, f"kind (--kind) turns this and all other {kind} into {given}")
        keys = data if isinstance(data, dict) else {}
        if isinstance(image := keys.get("image"), str):
            data = keys | {"image": _from_top(part.file, image)}
            self._images.add(data["image"])
        self.entries.append(Entry(place, given, data, part.file))
        count = keys.get("count")
        self._grow(place, count if type(count) is int and 0 < count <= MAX_COPIES else 1)

    def add_pictures(self, part: Part, folder: Path, pictures: Sequence[Found]) -> None:
        """Each image that no card shows is a card, if anything says of what kind."""
        in_use = {folder, *[(folder / image).parent for image in self._images]}
        has_cards = self.entries or part.log.problems.count or any(it.kind for it in pictures)
        kindless: dict[Path, list[str]] = {}
        for path, relative, kind in [it for it in pictures if it.relative not in self._images]:
            if kind := kind or part.options.kind:
                self.add_entry(part, str(path), kind, {"image": relative})
            else:
                kindless.setdefault(path.parent, []).append(path.name)
        for parent, names in kindless.items():
            if has_cards and (parent in in_use or word(parent.name) in _ART_FOLDERS):
                cause = f"images with no kind and no card are not read: {listed(names)}"
                part.log.note(str(parent), cause)
            else:
                alone = "" if has_cards or len(kindless) > 1 else f"; {ONE_KIND}"
                advice = f"for the folder's name, {kinds_option(parent.name)}{alone}"
                part.log.problem(str(parent), "nothing says what kind its images are", advice)

    def _grow(self, place: str, cards: int) -> None:
        self._size += cards
        if self._size > MAX_CARDS:
            raise TooMuch(f"{place}: {TOO_MANY}")

    def _kind(self, part: Part, place: str, around: str | None, cell: str | None) -> str | None:
        """A card's kind, from its own cell if it has one, or else from what is around it."""
        options, said = part.options, (cell or "").strip(BLANK)
        if said:
            named = self._kind_above = options.kind_of(said)
        else:
            named = None if cell is None and (around or options.kind) else options.blank
            named = self._kind_above if named == ABOVE else named
        if SKIP in (named, around):
            return SKIP
        if named or options.kind:
            return named or around or options.kind
        if said:
            no_kinds = f"if these are no kinds, pass {columns_option('kind', None)}"
            part.log.unknown_kind(place, f"{quoted(said)} is not a kind of card", said, no_kinds)
            return None
        if around:
            if cell is not None and self._kind_above not in (None, around):
                part.log.note(place, f"an empty kind is read as {around}", _KIND_ABOVE)
        elif options.blank:
            part.log.problem(place, "the card has no kind; fill it in here or above")
        elif cell is not None or (not part.title and self.entries):
            advice = f"if all such cards are of one kind, {kinds_option('')}; {_KIND_ABOVE}"
            part.log.problem(place, "the card has no kind; fill it in", advice)
        else:
            part.log.problem(place, "the card has no kind", f"fill it in, or {part.kind_advice()}")
        return around


def _value(part: Part, place: str, role: str, cell: str | list[object]) -> object:
    if isinstance(cell, list):
        return [clean(tag) if isinstance(tag, str) else tag for tag in cell]
    if isinstance(cell, Unreadable):
        part.log.problem(place, f"{role}: the cell holds {cell}")
        return None
    if role == "count":
        if (count := count_of(cell)) is None:
            limit = f"a whole number from 0 to {MAX_COPIES:,}"
            part.log.problem(place, f"count: must be {limit}, not {quoted(cell.strip())}")
        return count
    if role == "image":
        # Not composed: a file's name has to match byte for byte.
        return cell.strip(BLANK)
    text = clean(cell)
    if _SPREADSHEET_ERROR.fullmatch(text):
        part.log.problem(place, f"{role}: the cell holds the spreadsheet error {text}")
    if role == "tags":
        return [tag.strip() for tag in re.split("[,;|\n]", text) if tag.strip()]
    return text


def _from_top(file: str, image: str) -> str:
    """An image's path as Windows or a person writes it in a file, from the pack's folder."""
    path = image.replace("\\", "/")
    if ":" in path or path.startswith("/") or not path.strip("./ "):
        return image
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path))


def note_unread(part: Part, what: str, column: str | int, cells: Sequence[str]) -> None:
    """Tells of a column or key that is passed over. With `cells`, it may hold the copies."""
    advice = ""
    if _may_be_copies(column if isinstance(column, str) else "", cells):
        advice = f"if it holds the number of copies, {part.column_advice('count', column)}"
    part.log.note(part.name, f"{what} is not read", advice)


def _may_be_copies(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column holds small numbers that are neither ids nor the numbers of its rows."""
    numbers = [count for cell in cells if (count := count_of(cell)) is not None]
    if not any(numbers) or len(numbers) < len(cells) or usual_role(heading):
        return False
    is_run = len(numbers) > 2 and all(a + 1 == b for a, b in pairwise(numbers))
    names_rows = any(is_aside(part) or part == "id" for part in word(heading).split())
    return not (is_run and (names_rows or numbers[0] == 0 or len(numbers) > _LONGEST_RUN))
