"""Filling in messages, from a translation or else in English.

A placeholder is `{name}`, or `{name:key}` for a value that needs words of its own:

    a number     the counted noun `key`       {keys:keys}           2 Keys
    a string     the message `key.STRING`     {dial:koop.language}  Quality Time
    a mapping    the message `key`, with those values
    a list       each item likewise, joined as "a, b and c"

`{name:repr}` quotes what somebody typed, with its control characters spelled out.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Final

from attrs import frozen

from cardcomic._words.english import messages

_PLACEHOLDER: Final = re.compile(r"\{([^{}]*)\}")


def english_plural(count: int) -> str:
    return "one" if count == 1 else "other"


def _error(message: str) -> Exception:
    from cardcomic.core import CardcomicError  # It imports this module, to word its refusals.

    return CardcomicError(message)


@frozen
class Phrasebook:
    """The messages of one language. What `sentences` lacks is said in English."""

    names: Sequence[str] = ()
    sentences: Mapping[str, str] = {}
    plural: Callable[[int], str] = english_plural

    def say(self, key: str, /, **values: object) -> str:
        template = self.sentences[key] if key in self.sentences else messages()[key]
        if not isinstance(template, str):
            raise _error(f"sentences[{key!r}] is text, not {type(template).__name__}.")

        def fill(found: re.Match[str]) -> str:
            name, _, how = found[1].partition(":")
            if name not in values:
                known = ", ".join([f"{{{name}}}" for name in values]) or "none"
                raise _error(
                    f"sentences[{key!r}] uses {found[0]}, but its placeholders are: {known}."
                )
            return self._worded(values[name], how) if how else str(values[name])

        # One pass, so that braces in a name or on a card are never filled in.
        return _PLACEHOLDER.sub(fill, template)

    def _worded(self, value: object, key: str) -> str:
        if isinstance(value, list | tuple):
            return self.listed([self._worded(item, key) for item in value])
        if key == "repr":
            return repr(value)
        if isinstance(value, Mapping):
            return self.say(key, **value)
        if isinstance(value, int):
            return self.count(key, value)
        return self.say(f"{key}.{value}")

    def count(self, noun: str, count: int) -> str:
        forms = f"{noun}.{self.plural(abs(count))}", f"{noun}.other"
        english = f"{noun}.{english_plural(abs(count))}"
        return self.say(next((key for key in forms if key in self.sentences), english), count=count)

    def name(self, seat: int) -> str:
        if seat >= len(self.names):
            raise _error(f"names has no name for seat {seat}: pass the latest view.names.")
        return self.names[seat]

    def listed(self, items: Iterable[str]) -> str:
        *others, last = list(items) or [self.say("list.empty")]
        if not others:
            return last
        return self.say("list.and", first=self._joined("list.comma", others), last=last)

    def clauses(self, clauses: Iterable[str]) -> str:
        return self._joined("list.semicolon", list(clauses))

    def paragraph(self, sentences: Iterable[str]) -> str:
        return self._joined("list.sentences", list(sentences))

    def _joined(self, key: str, items: list[str]) -> str:
        rest = items[-1]
        for first in reversed(items[:-1]):
            rest = self.say(key, first=first, rest=rest)
        return rest


ENGLISH: Final = Phrasebook()


def phrasebook(locale: str | PathLike[str] | None = None, names: Sequence[str] = ()) -> Phrasebook:
    """The phrasebook for a caller's `locale=`, with the name on each seat."""
    if locale not in (None, "en"):
        raise _error(f"There is no catalogue for the locale {locale!r}.")
    return Phrasebook(names=names)
