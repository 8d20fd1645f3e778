"""Cards: those in JSON or TOML that is not in the native format, however people keep them."""

import re
from collections.abc import Iterator
from typing import Any, Final, TypeAlias

from cardcomic.core._errors import PackError, quoted
from cardcomic.packs._cards import Draft, note_unread
from cardcomic.packs._remarks import NO_TEXT, Part, in_full, kinds_option
from cardcomic.packs._words import (
    LIST_HEADINGS,
    SKIP,
    VAGUE_KIND,
    VAGUE_TEXT,
    Options,
    clean,
    is_aside,
    is_sentence,
    label,
)

_Object: TypeAlias = dict[str, Any]
_Drafts: TypeAlias = Iterator[Draft]

MAX_DEPTH: Final = 8
_NAMES: Final = ("name", "title")
_ABOUT_A_LIST: Final = ("name", "kind", "type", "id")
_CONTAINERS: Final = ("cards", "items", "data", "deck", "decks", "list", "pack", "rows")
# One word with a digit in it, such as "7" or "q-12".
_ID: Final = re.compile(r"[^\s\d]*\d\S*")
_AS_LIST: Final = 'cards must be in a list, as in ["Why?", "How?"]'
_WHICH_VALUE: Final = 'cannot tell which of these values is a card; write each as {"text": "Why?"}'


def names_in(data: object) -> dict[str, str]:
    """The pack's `id` and `name`, if a document gives them."""
    keys = data.items() if isinstance(data, dict) else ()
    return {label(k): clean(v) for k, v in keys if label(k) in ("name", "id") and type(v) is str}


class Lists:
    def __init__(self, part: Part) -> None:
        self._part, self._options, self._log = part, part.options, part.log
        # The keys that are passed over, with their values in cards that have no count.
        self._unread: dict[str, list[str]] = {}

    def drafts(self, data: object) -> _Drafts:
        if not isinstance(data, list | dict):
            raise PackError(f"{self._part.name}: must hold lists of cards, not {quoted(data)}")
        yield from self._read(self._part.name, data, self._part.kind, 0)
        for key, values in self._unread.items():
            note_unread(self._part, f"the key {quoted(key)}", key, values)

    def _inside(self, place: str, key: str | int) -> str:
        """The place of an item of a list, or of a key's value."""
        is_top = place == self._part.name
        if isinstance(key, int):
            return f"{place}: [{key}]" if is_top else f"{place}[{key}]"
        step = key if key.isidentifier() and len(key) <= 60 else quoted(key)
        return f"{place}: {step}" if is_top else f"{place}.{step}"

    def _lacks_kind(self, place: str, kind: str | None) -> bool:
        if lacks := not (kind or self._options.kind):
            advice = f"put the kind in a key or in the file's name, or {self._part.kind_advice()}"
            self._log.problem(place, "nothing says what kind these cards are", advice)
        return lacks

    def _read(self, place: str, value: Any, kind: str | None, depth: int) -> _Drafts:
        if depth > MAX_DEPTH:
            self._log.problem(place, "is nested too deeply")
        elif isinstance(value, list):
            yield from self._list(place, value, kind, depth)
        elif not isinstance(value, dict):
            if type(value) is int:
                cause = "a number is read as a card; put it in quotes if it is one, or delete it"
                self._log.note(place, cause, once=True)
            yield from self._draft(place, kind, {"text": value})
        elif self._is_card(value):
            yield from self._card(place, value, kind)
        else:
            yield from self._keys(place, value, kind, depth)

    def _list(self, place: str, values: list[Any], kind: str | None, depth: int) -> _Drafts:
        types = set(map(type, values))
        if types == {str} and self._lacks_kind(place, kind):
            return
        if types == {int} and depth > 1:
            # Some packs list their cards by number, and keep the texts elsewhere in the file.
            self._log.note(place, "a list of numbers is not read", once=True)
            return
        for index, value in enumerate(values):
            inner = self._inside(place, index)
            if isinstance(value, list):
                self._log.problem(inner, "a card is a text or an object, not a list")
            elif isinstance(value, dict) and not self._holds_cards(value):
                yield from self._card(inner, value, kind)
            else:
                yield from self._read(inner, value, kind, depth + 1)

    def _is_card(self, data: object) -> bool:
        return (
            isinstance(data, dict)
            and any(self._options.role_of(key) in ("text", "image") for key in data)
            and not self._holds_cards(data)
        )

    def _holds_cards(self, data: _Object) -> bool:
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
        return isinstance(value, list) and any(type(it) is dict or _is_phrase(it) for it in value)

    def _index(self, data: _Object, kind: str | None) -> _Object:
        """The cards of an object that keeps each under an id. It is empty for any other object."""
        cards = {
            key: value
            for key, value in data.items()
            if not (is_aside(key) or label(key) in LIST_HEADINGS or self._options.role_of(key))
        }
        if any(self._options.kind_of(key) or label(key) in _CONTAINERS for key in cards):
            return {}
        under_ids = {
            key: value
            for key, value in cards.items()
            if _ID.fullmatch(key)
            and (isinstance(value, str | int | None) or _is_record(value) or self._is_card(value))
        }
        is_tally = all(isinstance(it, int | None) for it in under_ids.values())
        if 2 * len(under_ids) >= len(cards) and not is_tally:
            return under_ids
        # Under a key that is a word, only a phrase is plainly a card.
        takes_texts = kind or self._options.kind or not self._part.title
        is_index = len(cards) > 1 and all(
            self._is_card(it) or (takes_texts and (_is_phrase(it) or _is_numbered(it)))
            for it in cards.values()
        )
        return cards if is_index else {}

    def _keys(self, place: str, data: _Object, kind: str | None, depth: int) -> _Drafts:
        """An object whose keys name kinds, lead to lists, or are the ids of cards."""
        options = self._options
        for key, value in data.items():
            if isinstance(value, str) and (options.role_of(key) or label(key)) in ("kind", "name"):
                kind = options.kind_of(value) or kind
        named = [key for key in data if options.kind_of(key)]
        if depth and len(named) == 1 and isinstance(data[named[0]], str):
            # As in {"question": "Why?", "count": 2}.
            rest = {key: value for key, value in data.items() if key not in named}
            yield from self._card(place, rest, options.kind_of(named[0]), data[named[0]])
            return
        index = self._index(data, kind)
        has_texts = any(isinstance(it, str | list) for it in index.values())
        if has_texts and self._lacks_kind(place, kind):
            return
        has_lists = named or index or any(self._is_deck(*item) for item in data.items())
        has_records = any(isinstance(it, list) and len(it) > 1 for it in index.values())
        is_bare = not has_lists and not any(isinstance(it, list | dict) for it in data.values())
        for key, value in data.items():
            inner, found = self._inside(place, key), options.kind_of(key)
            is_list, may_be_card = isinstance(value, list), label(key) not in _ABOUT_A_LIST
            if found == SKIP or value in ([], {}, "", None):
                continue
            if key in index and is_list:
                yield from self._record(inner, value, kind)
            elif key in index:
                yield from self._read(inner, value, kind, depth)
            elif found or (label(key) in _CONTAINERS and isinstance(value, list | dict)):
                yield from self._read(inner, value, found or kind, depth + 1)
            elif is_aside(key) or options.role_of(key) == "tags":
                self._unread.setdefault(key, [])
            elif is_list and _ID.fullmatch(key) and (has_records or _has_number(value)):
                self._log.problem(inner, _WHICH_VALUE)
            elif isinstance(value, list | dict):
                yield from self._unnamed(inner, key, value, kind if depth else None, depth)
            elif may_be_card and depth and kind and not has_lists:
                self._log.problem(inner, _AS_LIST)
            elif may_be_card and not depth and is_bare:
                self._log.note(inner, f"this key is not read; {_AS_LIST}", once=True)
            elif label(key) not in ("name", "id"):
                self._unread.setdefault(key, [])

    def _unnamed(self, place: str, key: str, value: Any, kind: str | None, depth: int) -> _Drafts:
        """A list or object under a key that names no kind is read if its cards have one."""
        first = value[0] if isinstance(value, list) else value
        if isinstance(first, dict):
            first = next(iter(self._index(first, None).values()), first)
        says_kind = isinstance(first, dict) and (
            self._holds_cards(first) or any(self._options.role_of(it) == "kind" for it in first)
        )
        if not (kind or self._options.kind or says_kind):
            self._log.unknown_kind(place, f"the key {quoted(key)} names no kind", key)
        elif _is_numbered(value):
            yield from self._record(place, value, kind)
        else:
            yield from self._read(place, value, kind, depth + 1)

    def _record(self, place: str, values: list[Any], kind: str | None) -> _Drafts:
        if len(values) > 1:
            cause = 'what stands beside the text is not read; for copies, write {"text": "Why?", '
            self._log.note(place, cause + '"count": 2}', once=True)
        yield from self._draft(place, kind, {"text": _texts_of(values)[0]})

    def _options_for(self, card: _Object) -> Options:
        """A card without the key that `columns` names for its text or kind may have a usual one."""
        named = [it for it in ("text", "kind") if isinstance(self._options.columns.get(it), str)]
        roles = {self._options.role_of(key) for key in card} if named else set()
        absent = [role for role in named if role not in roles]
        return self._options.without_columns(absent) if absent else self._options

    def _card(
        self, place: str, data: _Object, kind: str | None, text: str | None = None
    ) -> _Drafts:
        options = self._options_for(data) if text is None else self._options
        cells: _Object = {} if text is None else {"text": text}
        unknown, name_it = [], self._part.column_advice
        for key, value in data.items():
            if (role := options.role_of(key)) is None:
                unknown.append(key)
            elif role in cells:
                cause = f"{quoted(key)} is a second key that may hold the {role}"
                self._log.problem(place, cause, f"choose one and {name_it(role, 'KEY')}")
                return
            else:
                cells[role] = value
                if role in options.columns:
                    self._log.columns_found[role] = True
        for role, names in (("text", VAGUE_TEXT), ("kind", VAGUE_KIND)):
            vague = [key for key in unknown if label(key) in names and isinstance(data[key], str)]
            is_open = len(vague) == 1 and role not in cells and role not in options.columns
            if is_open and (role == "text" or not kind or options.kind_of(data[vague[0]])):
                cells[role] = data[vague[0]]
                unknown.remove(vague[0])
        unknown.sort(key=is_aside)
        may_be_text = unknown and not is_aside(unknown[0]) and "text" not in self._options.columns
        if "text" not in cells and unknown and (may_be_text or "image" not in cells):
            cause = f"cannot tell which key holds the text among {in_full(unknown)}"
            self._log.problem(place, cause, self._text_advice(data, unknown, "image" in cells))
            return
        has_kind = kind or options.kind or options.blank or "kind" in cells.keys() | options.columns
        if not has_kind and (texts := _keys_of(str, data, unknown)):
            advice = f"if one of {in_full(texts)} does, {name_it('kind', 'KEY')}; otherwise, "
            cause = "nothing says what kind this card is"
            self._log.problem(place, cause, advice + self._part.kind_advice())
            return
        for key in unknown:
            values = self._unread.setdefault(key, [])
            if "count" not in cells and "count" not in options.columns and data[key] is not None:
                values.append(str(data[key]) if isinstance(data[key], str | int | float) else "?")
        yield from self._draft(place, kind, cells)

    def _text_advice(self, data: _Object, unknown: list[str], has_image: bool) -> str:
        texts, lists = _keys_of(str, data, unknown), _keys_of(list, data, unknown)
        # A name beside lists may be a pack's.
        may_be_pack = lists and all(label(key) in _NAMES for key in texts)
        key = texts[0] if len(texts) == 1 and not may_be_pack else "KEY"
        advice = self._part.column_advice("text", key)
        if may_be_pack:
            advice += f"; if its lists hold the cards, then for each {kinds_option(lists[0])}"
        return f"{advice}; {NO_TEXT}" if has_image else advice

    def _draft(self, place: str, kind: str | None, values: _Object) -> _Drafts:
        cells: _Object = {}
        for role, value in values.items():
            is_whole = type(value) is int and abs(value) < 1e18
            if isinstance(value, str) or (role == "tags" and isinstance(value, list)):
                cells[role] = value
            elif is_whole or (type(value) is float and role == "count"):
                cells[role] = str(value)
            elif value is not None:
                wanted = "a whole number" if role == "count" else "text in quotes"
                self._log.problem(place, f"{role}: must be {wanted}, not {quoted(value)}")
                return
        yield Draft(place, kind, cells)


def _is_phrase(value: object) -> bool:
    """Unlike a label, a card has several words or ends like a sentence."""
    return isinstance(value, str) and (is_sentence(value) or len(value.split(None, 2)) > 2)


def _texts_of(values: list[Any]) -> list[str]:
    """Those of the values that are most like a card."""
    texts = [it for it in values if isinstance(it, str)]
    worded = [it for it in texts if any(map(str.isalpha, it))]
    return list(filter(_is_phrase, worded)) or worded or texts


def _is_record(value: object) -> bool:
    """Whether a list may be one card with its details, as in ["Why?", 1]."""
    return isinstance(value, list) and len(_texts_of(value)) == 1 and dict not in map(type, value)


def _is_numbered(value: Any) -> bool:
    """Whether a list is one text with numbers, and so one card under whatever key."""
    return _is_record(value) and _has_number(value) and sum(type(it) is str for it in value) == 1


def _has_number(values: list[Any]) -> bool:
    return any(isinstance(it, int | float) or (type(it) is str and it.isdecimal()) for it in values)


def _keys_of(kind: type, data: _Object, keys: list[str]) -> list[str]:
    return [key for key in keys if isinstance(data[key], kind) and not is_aside(key)]
