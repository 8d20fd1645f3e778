"""A pack with the places that its cards came from."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, Generic, TypeVar

from attrs import frozen

from cardcomic import couple, koop
from cardcomic.core._errors import PackError

P = TypeVar("P", couple.Pack, koop.Pack)

_ENTRY: Final = re.compile(r"(\w+)\[(\d+)\](?=[.:])")
_OTHER_ENTRY: Final = re.compile(r"(?<= is also the id of )(\w+)\[(\d+)\]$")


@frozen
class Source(Generic[P]):
    """What was read.

    Attributes:
        name: The file or folder, as the user gave it.
        pack: The cards that could be read, which is all of them if there are no problems.
        places: For each deck, where each card was written. Copies share a place.
        folder: What image paths start from.
        notes: What was guessed or passed over.
    """

    name: str
    pack: P
    places: Mapping[str, Sequence[str]]
    folder: Path | None = None
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def whole(self) -> P:
        if self.problems:
            raise PackError(self.problems)
        return self.pack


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
            cause = _OTHER_ENTRY.sub(lambda it: places[it[1]][int(it[2])], problem[entry.end() :])
            place = places[entry[1]][int(entry[2])]
            keyed = place.endswith("]") or cause[0] == ":"
            problems.append(place + cause if keyed else f"{place}: {cause[1:]}")
        else:
            problems.append(f"{name}: {problem}")
    sound = {key: value for key, value in data.items() if key in ("format", "game", "pairing")}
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
