"""Filling in messages, from a translation or else in English.

A placeholder is `{name}`, or `{name:key}` for a value that needs words of its own:

    a number     the counted noun `key`       {keys:keys}           2 Keys
    a string     the message `key.STRING`     {dial:koop.language}  Quality Time
    a mapping    the message `key`, with those values
    a list       each item likewise, joined as "a, b and c"

`{name:repr}` quotes what somebody typed, with its control characters spelled out.
`{name:syntax}` shows how to type a move: in `submit CARD`, only the capitals are translated.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING, Final, Protocol, TypeAlias, runtime_checkable

from attrs import frozen

from cardcomic._words.english import messages
from cardcomic._words.error import CardcomicError

if TYPE_CHECKING:
    from cardcomic._words.catalogue import Catalogue

Locale: TypeAlias = str | PathLike[str] | None


@runtime_checkable
class Worded(Protocol):
    """A value that can put itself into words, such as an error, a caution or a notice."""

    def _said(self, book: "Phrasebook") -> str: ...


@lru_cache(maxsize=4096)
def parsed(template: str) -> tuple[str, tuple[tuple[str, str, str], ...]]:
    """The text before the first placeholder, then each one's name, key and following text."""
    start, *rest = re.split(r"\{([^{}:]*):?([^{}]*)\}", template)
    return start, tuple(zip(rest[0::3], rest[1::3], rest[2::3], strict=True))


@frozen(cache_hash=True)
class Phrasebook:
    """The messages of one language, and the name on each seat. Without a catalogue, English."""

    names: tuple[str, ...] = ()
    catalogue: "Catalogue | None" = None

    @property
    def language(self) -> str:
        """Its tag for HTML's `lang`, such as `"de"`."""
        return self.catalogue.language if self.catalogue else "en"

    def say(self, key: str, /, **values: object) -> str:
        return self._filled((self.catalogue.said if self.catalogue else messages())[key], values)

    def count(self, noun: str, count: int, /, **values: object) -> str:
        """The message `noun.one` or `noun.other`, in the plural form that the count takes."""
        translated = self.catalogue and self.catalogue.counted(noun, abs(count))
        english = messages()[f"{noun}.one" if abs(count) == 1 else f"{noun}.other"]
        return self._filled(translated or english, {**values, "count": count})

    def name(self, seat: int) -> str:
        if seat >= len(self.names):
            raise CardcomicError(f"names has no name for seat {seat}: pass the latest view.names.")
        return self.names[seat]

    def picture(self, path: str) -> str:
        """The words for a card that has only an image: `art/sad-cat.png` is a "sad cat"."""
        file = path.rpartition("/")[2]
        words = re.sub("[-_]+", " ", file.rpartition(".")[0] or file)
        return self.say("picture", image=words.strip())

    def listed(self, items: Iterable[str]) -> str:
        *others, last = list(items) or [self.say("list.empty")]
        if not others:
            return last
        return self.say("list.and", first=self.series(others), last=last)

    def series(self, items: Iterable[str]) -> str:
        return self._joined("list.comma", items)

    def clauses(self, clauses: Iterable[str]) -> str:
        return self._joined("list.semicolon", clauses)

    def paragraph(self, sentences: Iterable[str]) -> str:
        return self._joined("list.sentences", filter(None, sentences))

    def _joined(self, key: str, items: Iterable[str]) -> str:
        *others, rest = list(items) or [""]
        for first in reversed(others):
            rest = self.say(key, first=first, rest=rest)
        return rest

    def _filled(self, template: str, values: Mapping[str, object]) -> str:
        # One pass, so that braces in a name or on a card are never filled in.
        text, placeholders = parsed(template)
        for name, how, following in placeholders:
            text += (self._worded(values[name], how) if how else str(values[name])) + following
        return text

    def _worded(self, value: object, key: str) -> str:
        if isinstance(value, list | tuple):
            return self.listed([self._worded(item, key) for item in value])
        if key == "repr":
            return repr(value)
        if key == "syntax":
            return re.sub("[A-Z]{2,}", lambda word: self.say(f"syntax.{word[0]}"), str(value))
        if isinstance(value, Mapping):
            return self.say(key, **value)
        if isinstance(value, int):
            return self.count(key, value)
        return self.say(f"{key}.{value}")


ENGLISH: Final = Phrasebook()


def phrasebook(locale: Locale = None, names: Sequence[str] = ()) -> Phrasebook:
    """The phrasebook for a caller's `locale=`, with the name on each seat."""
    if locale is None:
        return Phrasebook(names=tuple(names))
    # A program that speaks only English never pays for importing gettext.
    from cardcomic._words.catalogue import find

    return Phrasebook(names=tuple(names), catalogue=find(locale))
