"""Events as sentences."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Final

from cardcomic import couple, koop
from cardcomic._words import Locale, Phrasebook, english_plural, phrasebook
from cardcomic._words.english import koop as koop_words, narration
from cardcomic.core import CardcomicError
from cardcomic.core._terminal import safe
from cardcomic.render._narration import couple_events, koop_events

SENTENCES: Final[Mapping[str, str]] = MappingProxyType(
    narration.WORDS | {k: v for k, v in koop_words.WORDS.items() if k.startswith("koop.effect.")}
)
"""Every word that `narrate` uses, in English, by key. Pass a translation as `sentences`."""


def narrate(
    event: couple.Event | koop.Event,
    names: Sequence[str],
    *,
    locale: Locale = None,
    sentences: Mapping[str, str] | None = None,
    plural: Callable[[int], str] | None = None,
) -> str:
    """An event as one line of plain text, safe to print. Escape it before it goes into HTML.

    Args:
        event: One of a seat's events. The sentence tells no more than the event holds.
        names: The name on each seat, such as `view.names`.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
        sentences: Your own words for keys of `SENTENCES`. The locale supplies the rest.
        plural: Gives the plural form for a count, such as `"one"`, `"few"` or `"other"`: the
            last part of keys such as `"cards.one"`. A form that the table lacks is `"other"`.

    Raises:
        CardcomicError: If a sentence has a placeholder that its key does not offer, or `names`
            is too short.
    """
    if isinstance(names, str):
        raise CardcomicError("names is a list with a name for each seat, such as view.names.")
    book = Phrasebook(
        names=names,
        sentences=sentences or {},
        plural=plural or english_plural,
        catalogue=phrasebook(locale).catalogue,
    )
    if isinstance(event, couple.Event):
        return safe(couple_events.sentence(book, event))
    if isinstance(event, koop.Event):
        return safe(koop_events.sentence(book, event))
    raise CardcomicError(f"narrate takes an event, not {type(event).__name__}.")
