"""What the packs of both games share: checking cards, and reading them from plain data.

A card checks its own fields and raises a `PackError` that names them. `Reader` puts the card's
place in front and carries on, so that one error lists every problem of a pack.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import shake_128
from typing import Any, Final, TypeVar

from attrs import asdict, evolve

from cardcomic.core._errors import PackError, SetupError, quoted
from cardcomic.core._seats import is_text

T = TypeVar("T")

PACK_FORMAT: Final = 1
MAX_CARDS: Final = 200_000
MAX_COPIES: Final = 1_000
MAX_TEXT: Final = 2_000
MAX_TAGS: Final = 64
# What is added to a shipped pack's id when a file holds a changed copy of it.
CHANGED: Final = "-changed"


class EntryProblem(str):
    """A problem that also tells which entry it is about, so that a file's reader can place it.

    Attributes:
        entry: The key of its list, and its index there.
        cause: What is wrong. If `has_key`, it starts with the entry's key that is at fault.
        twin: If its id is taken: its card, the card that has the id, and that one's entry.
    """

    entry: tuple[str, int]
    cause: str
    has_key: bool
    twin: tuple[Any, Any, tuple[str, int]] | None


def _in_entry(key: str, index: int, problem: str, twin: Any = None) -> EntryProblem:
    """Puts an entry's place before its problem. One of the whole entry starts with a colon."""
    has_key = not problem.startswith(":")
    placed = EntryProblem(f"{key}[{index}].{problem}" if has_key else f"{key}[{index}]{problem}")
    placed.entry, placed.cause = (key, index), problem.removeprefix(": ")
    placed.has_key, placed.twin = has_key, twin
    return placed


def as_tuple(values: Iterable[Any]) -> tuple[Any, ...]:
    """A converter that leaves what is no collection alone, for the checks to name."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        return values  # type: ignore[return-value]
    return tuple(values)


def text_problems(key: str, value: object, *, required: bool = False) -> Iterator[str]:
    if not isinstance(value, str) or not is_text(value):
        yield f"{key}: must be text, not {quoted(value)}"
    elif len(value) > MAX_TEXT:
        yield f"{key}: has {len(value):,} characters; the limit is {MAX_TEXT:,}"
    elif required and not value.strip():
        yield f"{key}: must not be empty"


def number_problems(key: str, value: object, least: int, most: int) -> Iterator[str]:
    if type(value) is not int or not least <= value <= most:
        yield f"{key}: must be a whole number from {least} to {most:,}, not {quoted(value)}"


def list_problems(key: str, values: object, kind: type, most: int = MAX_CARDS) -> Iterator[str]:
    if not isinstance(values, tuple):
        yield f"{key}: must be a list, not {quoted(values)}"
    elif len(values) > most:
        yield f"{key}: has {len(values):,} entries; the limit is {most:,}"
    else:
        for index, value in enumerate(values):
            if not isinstance(value, kind):
                yield f"{key}[{index}]: must be a {kind.__name__}, not {quoted(value)}"


def size_problems(cards: int) -> Iterator[str]:
    if cards > MAX_CARDS:
        yield f"the pack has {cards:,} cards; the limit is {MAX_CARDS:,}"


def clash_problems(pack: object, keys: Iterable[str]) -> Iterator[str]:
    """A problem for each card in these decks that takes an earlier card's id."""
    return _clashes({key: enumerate(getattr(pack, key)) for key in keys})


def _clashes(decks: Mapping[str, Iterable[tuple[int, Any]]]) -> Iterator[str]:
    """One problem for each entry that takes an earlier id, however many copies it has."""
    first: dict[str, tuple[str, int, Any]] = {}
    for key, cards in decks.items():
        reported = None
        for index, card in cards:
            other_key, other_index, other = first.setdefault(card.id, (key, index, card))
            if (other_key, other_index) != (key, index) and index != reported:
                reported = index
                problem = clash(card, other, f"{other_key}[{other_index}]")
                yield _in_entry(key, index, problem, (card, other, (other_key, other_index)))


def clash(card: Any, other: Any, other_place: str) -> str:
    """The problem of a card with another's id. It shows what is written on both."""
    problem = f"id: {quoted(card.id)} is also the id of {other_place}"
    here, there = _written_on(card), _written_on(other)
    if here != there:
        return f"{problem}; this card reads {here}, that one {there}"
    theirs = asdict(other, recurse=False)
    differ = [key for key, value in asdict(card, recurse=False).items() if theirs.get(key) != value]
    but = f", but differ in {', '.join(differ)}" if differ else ""
    return f"{problem}; both read {here}{but}"


def _written_on(card: Any) -> str:
    values = [value for key, value in asdict(card, recurse=False).items() if key != "id"]
    return " ".join(repr(value) for value in values if value and isinstance(value, str)) or "''"


def as_one(card: Any, other: Any) -> Any:
    """The one card that two with the same id are, with the tags of both. `None` if they differ."""
    if card == other:
        return card
    if hasattr(card, "tags") and evolve(other, tags=card.tags) == card:
        return evolve(card, tags=list(dict.fromkeys(card.tags + other.tags))[:MAX_TAGS])
    return None


def added(first: object, second: object, keys: Iterable[str]) -> dict[str, list[Any]]:
    """These decks of two packs, one after the other. A card that is in both is kept once.

    Raises:
        PackError: If the packs give one id to different cards.
    """
    decks = {key: list(getattr(first, key)) for key in keys}
    places = {card.id: (key, at) for key, deck in decks.items() for at, card in enumerate(deck)}
    problems = []
    for key, deck in decks.items():
        for index, card in enumerate(getattr(second, key)):
            if card.id not in places:
                deck.append(card)
                continue
            other_key, at = places[card.id]
            other = decks[other_key][at]
            if other_key == key and (one := as_one(other, card)):
                deck[at] = one
            else:
                problem = clash(card, other, f"{other_key}[{at}] of the first pack")
                remedy = ', or load a table of comic cards with columns={"id": None}'
                mend = f"change one{remedy}" if hasattr(card, "tags") else "change one"
                problems.append(f"{key}[{index}].{problem}; {mend}")
    refuse(problems)
    return decks


def refuse(*problems: Iterable[str]) -> None:
    if found := [problem for some in problems for problem in some]:
        raise PackError(found)


def derived_id(prefix: str, face: str) -> str:
    """An id that depends on a card's face alone, so that reordering a file changes none."""
    return f"{prefix}-{shake_128(face.encode('utf-8', 'surrogatepass')).hexdigest(5)}"


def joined(first: str, second: str, between: str) -> str:
    """The id or name of two packs added together."""
    return between.join(filter(None, (first, second)))[:MAX_TEXT]


def header(game: str, id: str, name: str) -> dict[str, Any]:
    return {"format": PACK_FORMAT, "game": game, "id": id, "name": name}


def digest(data: Mapping[str, Any]) -> str:
    import json

    # A stored view finds its pack by this, whether or not a loader has marked the pack's id.
    marked = re.fullmatch(f"((?:couple|koop)-[a-z]+-1){CHANGED}", data["id"])
    unmarked = {**data, "id": marked[1]} if marked else data
    return shake_128(json.dumps(unmarked, sort_keys=True).encode()).hexdigest(16)


def shipped(package_file: str, name: str) -> dict[str, Any]:
    """The data of a pack that is installed beside a module."""
    import tomllib

    # Not importlib.resources, which takes longer to import than the pack takes to read.
    with open(os.path.join(os.path.dirname(package_file), name), "rb") as file:
        return tomllib.load(file)


def pack_in_reach(pack: T | None) -> T:
    if pack is None:
        raise SetupError(
            "This view was loaded without its pack: pass it as loads(..., packs=[pack])."
        )
    return pack


class Reader:
    """Collects the problems of one pack's data."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self._cards = 0
        self._copies: dict[str, int] = {}
        # For each card, the index of its entry, which differs from its own after a fault or a copy.
        self._entries: dict[str, list[int]] = {}

    def header(self, data: object, game: str, keys: Sequence[str]) -> Mapping[str, Any]:
        if not isinstance(data, Mapping):
            raise PackError([f"a pack is a table of keys and values, not {quoted(data)}"])
        version = data.get("format", PACK_FORMAT)
        if type(version) is not int or version != PACK_FORMAT:
            raise PackError(
                [f"format: this release reads format {PACK_FORMAT}, not {quoted(version)}"]
            )
        if data.get("game", game) != game:
            raise PackError([f"game: must be {game!r} here, not {quoted(data['game'])}"])
        self.problems += _unknown(data, ("format", "game", "id", "name", *keys))
        return data

    def each(
        self, data: Mapping[str, Any], key: str, read: Callable[[Any], Iterable[T]]
    ) -> list[T]:
        """The cards of one list; `read` gives an entry's copies, or raises `PackError`."""
        entries = data.get(key, [])
        origins = self._entries[key] = []
        if not isinstance(entries, list | tuple):
            self.problems.append(f"{key}: must be a list, not {quoted(entries)}")
            return []
        cards: list[T] = []
        for index, entry in enumerate(entries):
            try:
                cards += read(entry)
            except PackError as error:
                self.problems += [_in_entry(key, index, it) for it in error.problems]
            origins += [index] * (len(cards) - len(origins))
            if self._cards + max(len(cards), len(entries)) > MAX_CARDS:
                raise PackError([f"{key}: a pack holds at most {MAX_CARDS:,} cards"])
        self._cards += len(cards)
        return cards

    def copy_id(self, base: str) -> str:
        """`base` the first time that it is asked for, then `base-2`, `base-3` and so on."""
        copy = self._copies[base] = self._copies.get(base, 0) + 1
        return base if copy == 1 else f"{base}-{copy}"

    def distinct(self, decks: Mapping[str, list[Any]]) -> None:
        """Notes id clashes by entry, and empties the decks so that the pack cannot repeat them."""
        entries = {key: zip(self._entries[key], deck, strict=True) for key, deck in decks.items()}
        if clashes := list(_clashes(entries)):
            self.problems += clashes
            for deck in decks.values():
                deck.clear()

    def finish(self, make: Callable[[], T]) -> T:
        try:
            pack = make()
        except PackError as error:
            raise PackError([*self.problems, *error.problems]) from None
        refuse(self.problems)
        return pack


def entry_problems(entry: object, keys: Sequence[str], required: Sequence[str] = ()) -> list[str]:
    """An entry's unknown and missing keys. One that is no table raises."""
    if not isinstance(entry, Mapping):
        raise PackError([f": must be a table of keys and values, not {quoted(entry)}"])
    return _unknown(entry, keys) + [f"{key}: is missing" for key in required if key not in entry]


def checked(problems: list[str], make: Callable[[], T]) -> T:
    """What `make` returns, unless it or earlier checks found problems."""
    try:
        made = make()
    except PackError as error:
        named = {problem.partition(":")[0] for problem in problems}
        more = [problem for problem in error.problems if problem.partition(":")[0] not in named]
        raise PackError(problems + more) from None
    refuse(problems)
    return made


def _unknown(entry: Mapping[Any, Any], keys: Sequence[str]) -> list[str]:
    return [
        f"{quoted(key).strip(chr(39))}: unknown key; the keys are {', '.join(keys)}"
        for key in entry
        if key not in keys
    ]
