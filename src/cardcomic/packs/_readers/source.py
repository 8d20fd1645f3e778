"""A pack with the places that its cards came from."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, Generic, TypeAlias, TypeGuard, TypeVar

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic.core._errors import PackError
from cardcomic.core._pack_data import as_one, clash
from cardcomic.core._saving import too_large_to_save
from cardcomic.packs._native import native_data
from cardcomic.packs._readers.advice import NO_IDS

P = TypeVar("P", couple.Pack, koop.Pack)

_ENTRY: Final = re.compile(r"(\w+)\[(\d+)\](?=[.:])")
_OTHER_ENTRY: Final = re.compile(r"(?<= is also the id of )(\w+)\[(\d+)\]")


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
    places: Mapping[str, Sequence[str]]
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


def source_of(pack: couple.Pack | koop.Pack, folder: Path | None) -> AnySource:
    """A pack that came from no file. Its places are those that `save` would give it."""
    name, data = pack.id or pack.name or "pack", native_data(pack)
    decks = [key for key, value in data.items() if isinstance(value, list)]
    places = _by_card(data, keyed_places(name, data, decks))
    if isinstance(pack, couple.Pack):
        return size_checked(Source(name, pack, places, folder))
    return size_checked(Source(name, pack, places))


def size_checked(source: Source[P]) -> Source[P]:
    return evolve(source, problems=(*source.problems, *size_problems(source.name, source.pack)))


def size_problems(name: str, pack: couple.Pack | koop.Pack) -> list[str]:
    """Whatever loads must save, so a pack must fit into a saved game."""
    return [f"{name}: {cause}" for cause in too_large_to_save(pack.to_data())]


def with_remedy(problem: str, has_id_column: bool) -> str:
    """Adds to a clash of ids the option that settles it, if there is one."""
    return f"{problem}; {NO_IDS}" if has_id_column and " is also the id of " in problem else problem


def added(sources: Sequence[Source[P]], problems: list[str]) -> Source[P]:
    """The sum of several packs. What keeps them from adding up goes into `problems`."""
    total = sum_of(sources, problems)
    if len(sources) > 1:
        problems += size_problems(total.name, total.pack)
    return total


def sum_of(sources: Sequence[Source[P]], problems: list[str]) -> Source[P]:
    """A card that two have in common is kept once. Another with a taken id is left out."""
    if len(sources) == 1:
        return evolve(sources[0], problems=())
    # By halves, so that a folder of many files takes no quadratic time.
    half = len(sources) // 2
    first, second = sum_of(sources[:half], problems), sum_of(sources[half:], problems)
    has_id_column = first.has_id_column or second.has_id_column
    taken = {
        card.id: (key, card, place) for key, card, place in first.cards() if hasattr(card, "id")
    }
    decks: dict[str, Any] = {key: [] for key in first.places}
    places = {key: list(written) for key, written in first.places.items()}
    for key, card, place in second.cards():
        if (there := taken.get(getattr(card, "id", None))) is None:
            places[key].append(place)
        elif there[0] != key or as_one(there[1], card) is None:
            problems.append(with_remedy(f"{place}: {clash(card, *there[1:])}", has_id_column))
            continue
        decks[key].append(card)
    try:
        pack = first.pack + evolve(second.pack, **decks)
    except PackError as error:
        problems += [f"{second.name}: {problem}" for problem in error.problems]
        return first
    # Hexes have no ids, so only the sum shows whether the second pack's were kept.
    kept = {key: written[: len(getattr(pack, key))] for key, written in places.items()}
    return Source(f"{first.name} + {second.name}", pack, kept, has_id_column=has_id_column)


def assemble(
    from_data: Callable[[Mapping[str, Any]], P],
    data: Mapping[str, Any],
    name: str,
    places: Mapping[str, Sequence[str]],
) -> Source[P]:
    """Makes a pack of the sound entries, and puts each problem at its entry's place."""
    try:
        return Source(name, from_data(data), _by_card(data, places))
    except PackError as error:
        found = error.problems
    problems, faulty = [], set()
    for problem in found:
        entry = _ENTRY.match(problem)
        if entry and int(entry[2]) < len(places.get(entry[1], ())):
            faulty.add((entry[1], int(entry[2])))
            cause = _OTHER_ENTRY.sub(
                lambda it: places[it[1]][int(it[2])], problem[entry.end() :], count=1
            )
            place = places[entry[1]][int(entry[2])]
            keyed = place.endswith("]") or cause[0] == ":"
            problems.append(place + cause if keyed else f"{place}: {cause[1:]}")
        else:
            problems.append(f"{name}: {problem}")
    sound = {key: value for key, value in data.items() if key in ("format", "game")}
    faulty_keys = {problem.partition(":")[0] for problem in found}
    sound |= {key: data[key] for key in {"pairing", "baggage"} & data.keys() - faulty_keys}
    kept = {}
    for key, written in places.items():
        indices = [index for index in range(len(written)) if (key, index) not in faulty]
        sound[key] = [data[key][index] for index in indices]
        kept[key] = [written[index] for index in indices]
    try:
        return Source(name, from_data(sound), _by_card(sound, kept), problems=tuple(problems))
    except PackError:
        return Source(name, from_data({}), {key: [] for key in places}, problems=tuple(problems))


def _by_card(data: Mapping[str, Any], places: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    return {
        key: [
            place
            for entry, place in zip(data.get(key, ()), written, strict=True)
            for _ in range(entry.get("count", 1) if isinstance(entry, Mapping) else 1)
        ]
        for key, written in places.items()
    }


def keyed_places(name: str, data: Mapping[str, Any], decks: Sequence[str]) -> dict[str, list[str]]:
    """The places of a native document's entries."""
    sizes = {key: len(data[key]) if isinstance(data.get(key), list) else 0 for key in decks}
    return {key: [f"{name}: {key}[{index}]" for index in range(sizes[key])] for key in decks}
