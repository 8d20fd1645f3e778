"""Filling in sentences, from a translator's table or else the English one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final

from attrs import frozen

from cardcomic.core import CardcomicError
from cardcomic.render._narration.sentences import SENTENCES

_PLACEHOLDER: Final = re.compile(r"\{([^{}]*)\}")


def english_plural(count: int) -> str:
    return "one" if count == 1 else "other"


@frozen
class Phrasebook:
    names: Sequence[str] = ()
    sentences: Mapping[str, str] = SENTENCES
    plural: Callable[[int], str] = english_plural

    def say(self, key: str, /, **values: object) -> str:
        template = self.sentences[key] if key in self.sentences else SENTENCES[key]
        if not isinstance(template, str):
            raise CardcomicError(f"sentences[{key!r}] is text, not {type(template).__name__}.")

        def fill(found: re.Match[str]) -> str:
            if found[1] not in values:
                known = ", ".join([f"{{{name}}}" for name in values]) or "none"
                raise CardcomicError(
                    f"sentences[{key!r}] uses {found[0]}, but its placeholders are: {known}."
                )
            return str(values[found[1]])

        # One pass, so that braces in a name or on a card are never filled in.
        return _PLACEHOLDER.sub(fill, template)

    def count(self, noun: str, count: int) -> str:
        forms = f"{noun}.{self.plural(abs(count))}", f"{noun}.other"
        english = f"{noun}.{english_plural(abs(count))}"
        return self.say(next((key for key in forms if key in self.sentences), english), count=count)

    def name(self, seat: int) -> str:
        if seat >= len(self.names):
            raise CardcomicError(f"names has no name for seat {seat}: pass the latest view.names.")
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
