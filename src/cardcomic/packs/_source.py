"""Pack: making one of the entries, with the place that each of its cards came from."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, Final, Generic, TypeAlias, TypeGuard, TypeVar

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic.core._errors import PackError, quoted
from cardcomic.core._pack_data import CHANGED, EntryProblem, as_one, clash
from cardcomic.couple._internal import KINDS
from cardcomic.koop._internal import KINDS as KOOP_KINDS, shipped_packs
from cardcomic.packs._cards import Entry, Pile
from cardcomic.packs._files import IMAGES, escapes, leads_outside
from cardcomic.packs._native import native_data, size_problems
from cardcomic.packs._remarks import Log, Part, Remark, counted, no_such_column

P = TypeVar("P", couple.Pack, koop.Pack)
_Data: TypeAlias = Mapping[str, Any]
_Maker: TypeAlias = Callable[[_Data], P]
_Places: TypeAlias = Mapping[str, Sequence[str]]

_NO_IDS: Final = 'change one, or leave the ids unread with columns={"id": None} (--columns id=)'


class _Clash(str):
    """The problem of two cards with one id."""


@frozen
class Source(Generic[P]):
    """What was read.

    Attributes:
        name: The file or folder, as the user gave it.
        pack: The cards that could be read, which is all of them if there are no problems.
        places: For each deck, where each card was written. Copies share a place.
        folder: What image paths start from.
        notes: What was guessed or passed over.
        has_id_column: Whether ids come from a column or key that `columns` can leave unread.
    """

    name: str
    pack: P
    places: _Places
    folder: Path | None = None
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    has_id_column: bool = False

    def whole(self) -> P:
        """The pack, or a `PackError` if any of it could not be read."""
        if self.problems:
            raise PackError(self.problems)
        return self.pack

    def cards(self) -> Iterator[tuple[str, Any, str]]:
        """Each card, with the name of its deck before it and its place after it."""
        for key, places in self.places.items():
            for card, place in zip(getattr(self.pack, key), places, strict=True):
                yield key, card, place

    @property
    def size(self) -> int:
        return sum(map(len, self.places.values()))


AnySource: TypeAlias = Source[couple.Pack] | Source[koop.Pack]


def is_couple(source: AnySource) -> TypeGuard[Source[couple.Pack]]:
    return isinstance(source.pack, couple.Pack)


def is_koop(source: AnySource) -> TypeGuard[Source[koop.Pack]]:
    return isinstance(source.pack, koop.Pack)


def couple_source(whole: Part, folder: Path, pile: Pile) -> Source[couple.Pack]:
    name, log = whole.name, whole.log
    for role, is_found in log.columns_found.items():
        if not is_found:
            log.problem(name, no_such_column(role, whole.options.columns[role]))
    if not (pile.entries or pile.may_be_empty or log.problems.count):
        raise PackError([f"{name}: holds no cards", *log.notes.lines()])

    def pack_of(entries: Sequence[Entry], names: dict[str, str]) -> Source[couple.Pack]:
        decks = {kind: [it.data for it in entries if it.kind == kind] for kind in KINDS}
        places = {kind: [it.place for it in entries if it.kind == kind] for kind in KINDS}
        return _assembled(couple.Pack.from_data, names | decks, name, places)

    source = pack_of(pile.entries, pile.names)
    problems = list(source.problems)
    files = [list(entries) for _, entries in groupby(pile.entries, lambda entry: entry.file)]
    if problems and len(files) > 1:
        # Files whose ids clash may only have cards in common, so they are added like packs.
        parts = [pack_of(entries, {} if at else pile.names) for at, entries in enumerate(files)]
        problems = [problem for part in parts for problem in part.problems]
        source = _sum(parts, problems)
        if not problems:
            shared = counted(sum(part.size for part in parts) - source.size, "card")
            log.note(name, f"in more than one file, and kept once: {shared}")
    for image, place in dict.fromkeys((card.image, at) for _, card, at in source.cards()):
        if image and escapes(folder, image):
            problems.append(f"{place}: {leads_outside(image)}")
    source = evolve(source, name=name, folder=folder, has_id_column=pile.has_id_column)
    return _finished(source, _advised(problems, pile.has_id_column), whole.log)


def koop_source(whole: Part, data: object) -> Source[koop.Pack]:
    if not isinstance(data, dict):
        raise PackError(f"{whole.name}: a KÖ-ØP pack is a table of keys and values")
    places = _keyed_places(whole.name, data, list(KOOP_KINDS))
    source = _assembled(koop.Pack.from_data, data, whole.name, places)
    return _finished(source, source.problems, whole.log)


def _finished(source: Source[P], found: Sequence[str], log: Log) -> Source[P]:
    problems = (*log.problems.lines(), *found, *size_problems(source.name, source.pack))
    notes = tuple(log.notes.lines())
    return evolve(source, pack=_with_own_id(source.pack), problems=problems, notes=notes)


def reading_warnings(source: AnySource) -> list[str]:
    """What someone should hear who uses a pack without checking it."""
    missing, odd = image_findings(source) if is_couple(source) else ([], [])
    return [*source.notes, *missing, *odd]


def image_findings(source: Source[couple.Pack]) -> tuple[list[str], list[str]]:
    """The problems and the warnings of a pack's images."""
    shown = {(card.image, place): None for _, card, place in source.cards() if card.image}
    if source.folder is None:
        return [], [f"{source.name}: its images are not looked for; pass folder="] if shown else []
    missing, odd = [], []
    for image, place in shown:
        if escapes(source.folder, image):
            missing.append(f"{place}: {leads_outside(image)}")
        # Not Path.is_file, which raises for a name that is too long.
        elif not os.path.isfile(source.folder / image):
            missing.append(f"{place}: image: {quoted(image)} is missing")
        elif Path(image).suffix.lower() not in IMAGES:
            odd.append(f"{place}: image: {quoted(image)} is none of {', '.join(IMAGES)}")
    return missing, odd


def own_id(pack: couple.Pack | koop.Pack) -> str:
    """The id to report a pack under. A shipped pack's id stands for just its cards."""
    if pack.id.startswith(("couple-", "koop-")):
        ours = [couple.Pack.starter()] if isinstance(pack, couple.Pack) else shipped_packs()
        if any(it.id == pack.id and it != pack for it in ours):
            return pack.id + CHANGED
    return pack.id


def _with_own_id(pack: P) -> P:
    return pack if (id := own_id(pack)) == pack.id else evolve(pack, id=id)


def source_of(pack: couple.Pack | koop.Pack, folder: Path | None) -> AnySource:
    """A pack that came from no file. Its places are those that `save` would give it."""
    name, data = own_id(pack) or pack.name or "pack", native_data(pack)
    decks = [key for key, value in data.items() if isinstance(value, list)]
    places = _by_card(data, _keyed_places(name, data, decks))
    problems = tuple(size_problems(name, pack))
    if isinstance(pack, couple.Pack):
        return Source(name, pack, places, folder, problems)
    return Source(name, pack, places, None, problems)


def added(sources: Sequence[Source[P]], problems: list[str]) -> Source[P]:
    """The sum of several packs. What keeps them from adding up goes into `problems`."""
    clashes: list[str] = []
    total = _sum(sources, clashes)
    problems += _advised(clashes, any(source.has_id_column for source in sources))
    if len(sources) > 1:
        problems += size_problems(total.name, total.pack)
    return evolve(total, pack=_with_own_id(total.pack))


def _sum(sources: Sequence[Source[P]], problems: list[str]) -> Source[P]:
    """A card that two have in common is kept once. Another with a taken id is left out."""
    if len(sources) == 1:
        return evolve(sources[0], problems=())
    # By halves, so that a folder of many files takes no quadratic time.
    half = len(sources) // 2
    first, second = _sum(sources[:half], problems), _sum(sources[half:], problems)
    taken = {card.id: (key, card, at) for key, card, at in first.cards() if hasattr(card, "id")}
    decks: dict[str, Any] = {key: [] for key in first.places}
    places = {key: list(written) for key, written in first.places.items()}
    for key, card, place in second.cards():
        if (there := taken.get(getattr(card, "id", None))) is None:
            places[key].append(place)
        elif there[0] != key or as_one(there[1], card) is None:
            problems.append(_Clash(f"{place}: {clash(card, *there[1:])}"))
            continue
        decks[key].append(card)
    try:
        pack = first.pack + evolve(second.pack, **decks)
    except PackError as error:
        problems += [f"{second.name}: {problem}" for problem in error.problems]
        return first
    # Hexes have no ids, so only the sum shows whether the second pack's were kept.
    kept = {key: written[: len(getattr(pack, key))] for key, written in places.items()}
    return Source(f"{first.name} + {second.name}", pack, kept)


def _advised(problems: Iterable[str], has_id_column: bool) -> list[str]:
    return [
        Remark(f"{it}; {_NO_IDS}") if has_id_column and isinstance(it, _Clash) else it
        for it in problems
    ]


def _assembled(from_data: _Maker[P], data: _Data, name: str, places: _Places) -> Source[P]:
    """Makes a pack of the sound entries, and puts each problem at its entry's place."""
    try:
        return Source(name, from_data(data), _by_card(data, places))
    except PackError as error:
        found = error.problems
    problems = tuple(_at_its_place(problem, name, places) for problem in found)
    faulty = {problem.entry for problem in found if isinstance(problem, EntryProblem)}
    sound = {key: data[key] for key in ("format", "game") if key in data}
    for key in {"pairing", "baggage"} & data.keys():
        if _made(from_data, {key: data[key]}):
            sound[key] = data[key]
    kept = {}
    for key, written in places.items():
        indices = [index for index in range(len(written)) if (key, index) not in faulty]
        sound[key] = [data[key][index] for index in indices]
        kept[key] = [written[index] for index in indices]
    pack = _made(from_data, sound)
    by_card = _by_card(sound, kept) if pack else {key: [] for key in places}
    return Source(name, pack or from_data({}), by_card, problems=problems)


def _made(from_data: _Maker[P], data: _Data) -> P | None:
    try:
        return from_data(data)
    except PackError:
        return None


def _at_its_place(problem: str, name: str, places: _Places) -> str:
    if not isinstance(problem, EntryProblem):
        return f"{name}: {problem}"
    place, cause = places[problem.entry[0]][problem.entry[1]], problem.cause
    if problem.twin:
        card, other, (key, index) = problem.twin
        cause = clash(card, other, places[key][index])
    # A path of keys goes on with the key that is at fault; a line's number does not.
    line = f"{place}.{cause}" if problem.has_key and place.endswith("]") else f"{place}: {cause}"
    return _Clash(line) if problem.twin else line


def _by_card(data: _Data, places: _Places) -> dict[str, list[str]]:
    return {
        key: [
            place
            for entry, place in zip(data.get(key, ()), written, strict=True)
            for _ in range(entry.get("count", 1) if isinstance(entry, Mapping) else 1)
        ]
        for key, written in places.items()
    }


def _keyed_places(name: str, data: _Data, decks: Sequence[str]) -> _Places:
    """The places of a native document's entries."""
    sizes = {key: len(data[key]) if isinstance(data.get(key), list) else 0 for key in decks}
    return {key: [f"{name}: {key}[{index}]" for index in range(sizes[key])] for key in decks}
