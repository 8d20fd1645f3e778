"""The five Love Languages, and counts of them."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from operator import ge
from typing import Final, TypeAlias

from attrs import frozen

from cardcomic.core._copier import Maker


class Language(StrEnum):
    """A Love Language."""

    TOUCH = "touch"
    GIFTS = "gifts"
    WORDS = "words"
    SERVICE = "service"
    TIME = "time"

    @property
    def full_name(self) -> str:
        """The name on the dial, such as `"Quality Time"`."""
        return _FULL_NAMES[self]


LANGUAGES: Final = tuple(Language)
PLACES: Final = {language: place for place, language in enumerate(LANGUAGES)}
_FULL_NAMES: Final = {
    Language.TOUCH: "Physical Touch",
    Language.GIFTS: "Gifts",
    Language.WORDS: "Words of Affirmation",
    Language.SERVICE: "Acts of Service",
    Language.TIME: "Quality Time",
}

# The symbols on the back of a hex card; a language may repeat.
Back: TypeAlias = tuple[Language, ...]


@frozen(eq=False)
class Tally(Mapping[Language, int]):
    """A number for each language: the dials, or a Need's symbols.

    It is a frozen, hashable mapping that always has all five keys: `Tally(time=2)[Language.TIME]`.
    """

    touch: int = 0
    gifts: int = 0
    words: int = 0
    service: int = 0
    time: int = 0

    _made = Maker()

    @property
    def _counts(self) -> tuple[int, ...]:
        return self.touch, self.gifts, self.words, self.service, self.time

    def __getitem__(self, language: Language) -> int:
        if language not in PLACES:
            raise KeyError(language)
        count: int = getattr(self, language)
        return count

    def __iter__(self) -> Iterator[Language]:
        return iter(LANGUAGES)

    def __len__(self) -> int:
        return len(LANGUAGES)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Tally):
            return self._counts == other._counts
        return Mapping.__eq__(self, other)

    def __hash__(self) -> int:
        return hash(self._counts)

    def __add__(self, other: "Tally") -> "Tally":
        if not isinstance(other, Tally):
            return NotImplemented
        return Tally._made(*map(int.__add__, self._counts, other._counts))

    def __sub__(self, other: "Tally") -> "Tally":
        if not isinstance(other, Tally):
            return NotImplemented
        return Tally._made(*map(int.__sub__, self._counts, other._counts))

    def covers(self, other: "Tally") -> bool:
        """Whether this has at least as much of every language."""
        return all(map(ge, self._counts, other._counts))


NOTHING: Final = Tally()


def plus(tally: Tally, languages: Iterable[Language], amount: int = 1) -> Tally:
    """A tally with `amount` added for each mention of a language."""
    counts = list(tally._counts)
    for language in languages:
        counts[PLACES[language]] += amount
    return Tally._made(*counts)


def cannot_pay(dials: Tally, cost: int) -> tuple[Language, ...]:
    """The dials that losing `cost` would take below 0."""
    return tuple(
        [dial for dial, count in zip(LANGUAGES, dials._counts, strict=True) if count < cost]
    )
