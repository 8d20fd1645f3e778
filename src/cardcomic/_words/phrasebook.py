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
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING, Final, TypeAlias

from attrs import frozen

from cardcomic._words.english import messages

if TYPE_CHECKING:
    from cardcomic._words.catalogue import Catalogue

Locale: TypeAlias = str | PathLike[str] | None


def english_plural(count: int) -> str:
    return "one" if count == 1 else "other"


def error(message: str) -> Exception:
    from cardcomic.core import CardcomicError  # It imports this module, to word its refusals.

    return CardcomicError(message)


@lru_cache(maxsize=4096)
def parsed(template: str) -> tuple[str, tuple[tuple[str, str, str], ...]]:
    """The text before the first placeholder, then each one's name, key and following text."""
    start, *rest = re.split(r"\{([^{}:]*):?([^{}]*)\}", template)
    return start, tuple(zip(rest[0::3], rest[1::3], rest[2::3], strict=True))


@frozen(eq=False)
class Phrasebook:
    """The messages of one language: from `sentences`, else from `catalogue`, else in English."""

    names: Sequence[str] = ()
    sentences: Mapping[str, str] = {}
    plural: Callable[[int], str] = english_plural
    catalogue: "Catalogue | None" = None

    @property
    def language(self) -> str:
        """Its tag for HTML's `lang`, such as `"de"`."""
        return self.catalogue.language if self.catalogue else "en"

    def say(self, key: str, /, **values: object) -> str:
        if key in self.sentences:
            return self._filled(key, self.sentences[key], values)
        return self._filled(
            key, (self.catalogue.said if self.catalogue else messages())[key], values
        )

    def count(self, noun: str, count: int, /, **values: object) -> str:
        """The message `noun.one` or `noun.other`, in the plural form that the count takes."""
        values["count"] = count
        if self.sentences:
            for key in f"{noun}.{self.plural(abs(count))}", f"{noun}.other":
                if key in self.sentences:
                    return self.say(key, **values)
        if self.catalogue:
            return self._filled(noun, self.catalogue.counted(noun, abs(count)), values)
        return self.say(f"{noun}.{english_plural(abs(count))}", **values)

    def knows(self, key: str) -> bool:
        """False if `sentences` was written before this key, and it would be said in English."""
        return key in self.sentences or not self.sentences or self.catalogue is not None

    def name(self, seat: int) -> str:
        if seat >= len(self.names):
            raise error(f"names has no name for seat {seat}: pass the latest view.names.")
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

    def _filled(self, key: str, template: str, values: Mapping[str, object]) -> str:
        if not isinstance(template, str):
            raise error(f"sentences[{key!r}] is text, not {type(template).__name__}.")
        # One pass, so that braces in a name or on a card are never filled in.
        text, placeholders = parsed(template)
        for name, how, following in placeholders:
            if name not in values:
                known = ", ".join([f"{{{name}}}" for name in values]) or "none"
                raise error(
                    f"sentences[{key!r}] uses {{{name}}}, but its placeholders are: {known}."
                )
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
        return _phrasebook(None, tuple(names))
    from cardcomic._words.catalogue import find

    return _phrasebook(find(locale), tuple(names))


@lru_cache(maxsize=128)
def _phrasebook(catalogue: "Catalogue | None", names: tuple[str, ...]) -> Phrasebook:
    """The same object each time, so that what is drawn with it can be cached by it."""
    return Phrasebook(names=names, catalogue=catalogue)
