"""Comic cards in JSON or TOML: the native format, and lists as people keep them."""

import re
from typing import Any, Final

from cardcomic import couple
from cardcomic.core._errors import PackError, quoted
from cardcomic.couple._internal import KINDS
from cardcomic.packs._readers.advice import NO_TEXT, ONE_KIND, in_full, kinds_option
from cardcomic.packs._readers.documents import is_koop, is_native
from cardcomic.packs._readers.pile import Pile
from cardcomic.packs._readers.text import clean
from cardcomic.packs._readers.words import (
    SENTENCE_ENDS,
    SKIP,
    VAGUE_KIND,
    VAGUE_TEXT,
    Options,
    is_aside,
    label,
)

MAX_DEPTH: Final = 8
_NAMES: Final = ("name", "title")
_ABOUT_A_LIST: Final = ("name", "kind", "type", "id")
_CONTAINERS: Final = ("cards", "items", "data", "deck", "decks", "list", "pack", "rows")
# Unlike a label, a card has several words or ends like a sentence.
_PHRASE: Final = re.compile(rf"\S \S+ \S|[{''.join(SENTENCE_ENDS)}]$")


def read_document(pile: Pile, name: str, data: Any, kind: str | None) -> None:
    if is_koop(data):
        raise PackError(f"{name}: game: this is a KÖ-ØP pack, not one for Horrible Couple")
    if is_native(data):
        _read_native(pile, name, data)
        return
    if not isinstance(data, list | dict):
        raise PackError(f"{name}: must hold lists of cards, not {quoted(data)}")
    if isinstance(data, dict):
        for key, value in data.items():
            if (field := label(key)) in ("name", "id") and isinstance(value, str):
                pile.name_pack(field, clean(value))
    lists = _Lists(pile, name)
    lists.read("", data, kind, 0)
    lists.note_unread()


def _read_native(pile: Pile, name: str, data: dict[str, Any]) -> None:
    lists = {kind: data[kind] for kind in KINDS if isinstance(data.get(kind), list)}
    try:
        header = couple.Pack.from_data(data | dict.fromkeys(lists, ()))
    except PackError as error:
        for problem in error.problems:
            pile.problem(name, problem)
        if error.problems[0].startswith(("format:", "game:")):
            return
    else:
        pile.name_pack("id", header.id)
        pile.name_pack("name", header.name)
    pile.may_be_empty = True
    for kind, entries in lists.items():
        for index, entry in enumerate(entries):
            pile.add_entry(f"{name}: {kind}[{index}]", kind, entry)


class _Lists:
    def __init__(self, pile: Pile, name: str) -> None:
        self._pile, self._name, self._options = pile, name, pile.options
        # The keys that are passed over, with their values in cards that have no count.
        self._unread: dict[str, list[str]] = {}

    def _place(self, path: str) -> str:
        return f"{self._name}: {path}" if path else self._name

    def read(self, path: str, value: Any, kind: str | None, depth: int) -> None:
        if depth > MAX_DEPTH:
            self._pile.problem(self._place(path), "is nested too deeply")
        elif isinstance(value, list):
            self._read_list(path, value, kind, depth)
        elif not isinstance(value, dict):
            self._add(path, kind, {"text": value})
        elif self._is_card(value):
            self._read_card(path, value, kind)
        elif self._is_index(value):
            for key, card in value.items():
                self._read_card(_joined(path, key), card, kind)
        else:
            self._read_keys(path, value, kind, depth)

    def _read_list(self, path: str, values: list[Any], kind: str | None, depth: int) -> None:
        if values and not (kind or self._options.kind) and all(isinstance(v, str) for v in values):
            self._pile.problem(
                self._place(path),
                "nothing says what kind these cards are; put the kind in a key or in the file's "
                f"name, or {self._pile.kind_advice()}",
            )
            return
        if depth > 1 and values and all(type(value) is int for value in values):
            # Some packs list their cards by number, and keep the texts elsewhere in the file.
            self._pile.notes.add(self._place(path), "a list of numbers is not read", once=True)
            return
        for index, value in enumerate(values):
            inner = f"{path}[{index}]"
            if isinstance(value, list):
                self._pile.problem(self._place(inner), "a card is a text or an object, not a list")
            elif isinstance(value, dict) and not self._holds_cards(value):
                self._read_card(inner, value, kind)
            else:
                self.read(inner, value, kind, depth + 1)

    def _is_card(self, data: dict[str, Any]) -> bool:
        roles = {self._options.role_of(key) for key in data}
        return not roles.isdisjoint(("text", "image")) and not self._holds_cards(data)

    def _is_index(self, data: dict[str, Any]) -> bool:
        """Whether an object holds nothing but cards, each under an id."""
        return len(data) > 1 and all(
            isinstance(card, dict)
            and self._is_card(card)
            and not (self._options.kind_of(key) or is_aside(key))
            for key, card in data.items()
        )

    def _holds_cards(self, data: dict[str, Any]) -> bool:
        """Whether an object leads to cards, as a pack does, rather than being one."""
        roles = {self._options.role_of(key) for key in data}
        labels = {label(key) for key, value in data.items() if isinstance(value, str)}
        # A pack may have a picture too, but then it has a name.
        has_picture = "image" in roles and labels.isdisjoint(_NAMES)
        has_face = "text" in roles or has_picture or not labels.isdisjoint(VAGUE_TEXT)
        return any(
            (isinstance(value, list) and label(key) in _CONTAINERS)
            or (self._options.kind_of(key) and (isinstance(value, list) or "text" not in roles))
            or (not has_face and self._is_deck(key, value))
            for key, value in data.items()
        )

    def _is_deck(self, key: str, value: object, depth: int = 0) -> bool:
        """Whether a key with an unknown name leads to a list of objects or of phrases."""
        if is_aside(key) or self._options.role_of(key) or depth > MAX_DEPTH:
            return False
        if isinstance(value, dict):
            return any(self._is_deck(*item, depth + 1) for item in value.items())
        return isinstance(value, list) and any(
            isinstance(it, dict) or (isinstance(it, str) and _PHRASE.search(it)) for it in value
        )

    def _read_keys(self, path: str, data: dict[str, Any], kind: str | None, depth: int) -> None:
        """An object whose keys name kinds, or lead to lists."""
        for key, value in data.items():
            if isinstance(value, str) and (self._options.role_of(key) or label(key)) in (
                "kind",
                "name",
            ):
                kind = self._options.kind_of(value) or kind
        named = [key for key in data if self._options.kind_of(key)]
        rest = {key: value for key, value in data.items() if key not in named}
        if path and len(named) == 1 and isinstance(data[named[0]], str):
            # As in {"question": "Why?", "count": 2}.
            found = self._options.kind_of(named[0])
            self._read_card(path, rest, found, {"text": data[named[0]]})
            return
        has_lists = any(self._is_deck(key, value) for key, value in data.items())
        for key, value in data.items():
            inner = _joined(path, key)
            found = self._options.kind_of(key)
            if found == SKIP or value in ([], {}, "", None):
                continue
            if found or (label(key) in _CONTAINERS and isinstance(value, list | dict)):
                self.read(inner, value, found or kind, depth + 1)
            elif is_aside(key) or self._options.role_of(key) == "tags":
                self._unread.setdefault(key, [])
            elif isinstance(value, list | dict):
                self._read_unnamed(inner, key, value, kind if path else None, depth)
            elif path and kind and not (named or has_lists or label(key) in _ABOUT_A_LIST):
                self._pile.problem(self._place(inner), "cards must be in a list")
            elif label(key) not in ("name", "id"):
                self._unread.setdefault(key, [])

    def _read_unnamed(self, path: str, key: str, value: Any, kind: str | None, depth: int) -> None:
        """A list or object under a key that names no kind is read if its cards have one."""
        first = value[0] if isinstance(value, list) else value
        if isinstance(first, dict) and self._is_index(first):
            first = next(iter(first.values()))
        says_kind = isinstance(first, dict) and (
            self._holds_cards(first) or any(self._options.role_of(it) == "kind" for it in first)
        )
        if kind or self._options.kind or says_kind:
            self.read(path, value, kind, depth + 1)
        else:
            what = f"the key {quoted(key)} names no kind"
            self._pile.unknown_kind(self._place(path), key, what, ONE_KIND)

    def _options_for(self, card: dict[str, Any]) -> Options:
        """A card without the key that `columns` names for its text or kind may have a usual one."""
        named = [it for it in ("text", "kind") if isinstance(self._options.columns.get(it), str)]
        roles = {self._options.role_of(key) for key in card} if named else set()
        absent = [role for role in named if role not in roles]
        return self._options.without_columns(absent) if absent else self._options

    def _read_card(
        self, path: str, data: dict[str, Any], kind: str | None, cells: dict[str, Any] | None = None
    ) -> None:
        options = self._options if cells else self._options_for(data)
        cells, unknown = cells or {}, []
        for key, value in data.items():
            if (role := options.role_of(key)) is None:
                unknown.append(key)
            elif role in cells:
                self._pile.problem(
                    self._place(path),
                    f"{quoted(key)} is a second key that may hold the {role}; choose one and "
                    + self._pile.column_advice(role, "KEY"),
                )
                return
            else:
                cells[role] = value
                if role in options.columns:
                    self._pile.columns_found[role] = True
        for role, names in (("text", VAGUE_TEXT), ("kind", VAGUE_KIND)):
            vague = [key for key in unknown if label(key) in names and isinstance(data[key], str)]
            is_fit = len(vague) == 1 and (
                role == "text" or not kind or self._options.kind_of(data[vague[0]])
            )
            if is_fit and role not in cells and role not in options.columns:
                cells[role] = data[vague[0]]
                unknown.remove(vague[0])
        unknown = [key for key in unknown if not is_aside(key)] + sorted(filter(is_aside, unknown))
        may_be_text = unknown and not is_aside(unknown[0]) and "text" not in self._options.columns
        if "text" not in cells and unknown and (may_be_text or "image" not in cells):
            self._pile.problem(self._place(path), self._no_text(data, unknown, "image" in cells))
            return
        has_kind = kind or options.kind or options.blank or "kind" in cells.keys() | options.columns
        if not has_kind and (texts := _keys_of(str, data, unknown)):
            self._pile.problem(
                self._place(path),
                f"nothing says what kind this card is; if one of {_listed(texts)} does, "
                f"{self._pile.column_advice('kind', 'KEY')}; otherwise, {self._pile.kind_advice()}",
            )
            return
        for key in unknown:
            values = self._unread.setdefault(key, [])
            if "count" not in cells and "count" not in options.columns and data[key] is not None:
                values.append(str(data[key]) if isinstance(data[key], str | int | float) else "?")
        self._add(path, kind, cells)

    def _no_text(self, data: dict[str, Any], unknown: list[str], has_image: bool) -> str:
        texts, lists = _keys_of(str, data, unknown), _keys_of(list, data, unknown)
        # A name beside lists may be a pack's.
        may_be_pack = lists and all(label(key) in _NAMES for key in texts)
        key = texts[0] if len(texts) == 1 and not may_be_pack else "KEY"
        advice = [self._pile.column_advice("text", key)]
        if may_be_pack:
            advice.append(f"if its lists hold the cards, then for each {kinds_option(lists[0])}")
        if has_image:
            advice.append(NO_TEXT)
        return f"cannot tell which key holds the text among {_listed(unknown)}; {'; '.join(advice)}"

    def _add(self, path: str, kind: str | None, values: dict[str, Any]) -> None:
        cells: dict[str, Any] = {}
        for role, value in values.items():
            if isinstance(value, str) or (role == "tags" and isinstance(value, list)):
                cells[role] = value
            elif (type(value) is int and abs(value) < 1e18) or (
                type(value) is float and role == "count"
            ):
                cells[role] = str(value)
            elif value is not None:
                wanted = "a whole number" if role == "count" else "text in quotes"
                self._pile.problem(
                    self._place(path), f"{role}: must be {wanted}, not {quoted(value)}"
                )
                return
        self._pile.add(self._place(path), kind, cells)

    def note_unread(self) -> None:
        for key, values in self._unread.items():
            self._pile.note_unread(self._name, f"the key {quoted(key)}", key, values)


def _keys_of(kind: type, data: dict[str, Any], keys: list[str]) -> list[str]:
    return [key for key in keys if isinstance(data[key], kind) and not is_aside(key)]


def _listed(keys: list[str]) -> str:
    return ", ".join(map(in_full, keys[:30]))


def _joined(path: str, key: str) -> str:
    step = key if key.isidentifier() and len(key) <= 60 else quoted(key)
    return f"{path}.{step}" if path else step
