"""Events as sentences."""

from collections.abc import Callable, Mapping, Sequence

from cardcomic import couple, koop
from cardcomic._words import Phrasebook, english_plural
from cardcomic._words.english.narration import SENTENCES
from cardcomic.core import CardcomicError
from cardcomic.core._terminal import safe
from cardcomic.render._narration import couple_events, koop_events


def narrate(
    event: couple.Event | koop.Event,
    names: Sequence[str],
    *,
    sentences: Mapping[str, str] | None = None,
    plural: Callable[[int], str] | None = None,
) -> str:
    """An event as one line of plain text, safe to print. Escape it before it goes into HTML.

    Args:
        event: One of a seat's events. The sentence tells no more than the event holds.
        names: The name on each seat, such as `view.names`.
        sentences: A translation of `SENTENCES`. A key that it lacks is said in English.
        plural: Gives the plural form for a count, such as `"one"`, `"few"` or `"other"`: the
            last part of keys such as `"cards.one"`. A form that the table lacks is `"other"`.

    Raises:
        CardcomicError: If a sentence has a placeholder that its key does not offer, or `names`
            is too short.
    """
    if isinstance(names, str):
        raise CardcomicError("names is a list with a name for each seat, such as view.names.")
    book = Phrasebook(names, sentences or SENTENCES, plural or english_plural)
    if isinstance(event, couple.Event):
        return safe(couple_events.sentence(book, event))
    if isinstance(event, koop.Event):
        return safe(koop_events.sentence(book, event))
    raise CardcomicError(f"narrate takes an event, not {type(event).__name__}.")
