"""The game in words: what to do now, how to play, and what a value means."""

from collections.abc import Sequence
from typing import Any, Final

from cardcomic import couple, koop
from cardcomic._games import GameEvent
from cardcomic._words import Locale, Phrasebook, Worded, phrasebook
from cardcomic._words.catalogue import languages
from cardcomic.core import CardcomicError, GameView
from cardcomic.core._terminal import safe
from cardcomic.hexgrid import Fault
from cardcomic.koop._internal import effect_words
from cardcomic.render import _rules
from cardcomic.render._captions import couple as couple_captions, koop as koop_captions
from cardcomic.render._narration import couple_events, koop_events as narration
from cardcomic.render._subject import checked_view

LOCALES: Final[tuple[str, ...]] = languages()
"""The languages that the library ships, as values for `locale=`."""


def prompt(view: GameView[Any], *, locale: Locale = None) -> str:
    """What this seat should do now and why, whom it waits for, or how the game ended. One line."""
    seen = checked_view(view)
    book = phrasebook(locale, seen.names)
    if isinstance(seen, couple.View):
        return safe(couple_captions.prompt(book, seen))
    return safe(koop_captions.prompt(book, seen))


def rules(view: GameView[Any], *, locale: Locale = None) -> str:
    """How to play, under this table's house rules and Hardship.

    It is the same for every seat and moment of a game. Paragraphs are a blank line apart.
    """
    seen = checked_view(view)
    return "\n\n".join(map(safe, _rules.paragraphs(phrasebook(locale), seen)))


def narrate(event: GameEvent | Worded, names: Sequence[str], *, locale: Locale = None) -> str:
    """An event as one line of plain text, safe to print. Escape it before it goes into HTML.

    Args:
        event: One of a seat's events, or a table's notice. It tells no more than that holds.
        names: The name on each seat, such as `view.names`.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    if isinstance(names, str):
        raise CardcomicError("names is a list with a name for each seat, such as view.names.")
    book = phrasebook(locale, names)
    if isinstance(event, couple.Event):
        return safe(couple_events.sentence(book, event))
    if isinstance(event, koop.Event):
        return safe(narration.sentence(book, event))
    if isinstance(event, Worded):
        return safe(event._said(book))
    raise CardcomicError(f"narrate takes an event, not {type(event).__name__}.")


def describe(
    x: Worded | Fault | koop.Effect | koop.Need,
    *,
    view: GameView[Any] | None = None,
    locale: Locale = None,
) -> str:
    """Words for any of the library's errors, a caution, a notice, a fault, an effect or a Need.

    Args:
        x: What to put into words.
        view: With it, a Need is described after the Hardship; without, as it is printed.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    seen = None if view is None else checked_view(view)
    book = phrasebook(locale, seen.names if seen else ())
    table = seen if isinstance(seen, koop.View) else None
    match x:
        case Worded():
            return safe(x._said(book))
        case Fault():
            return safe(fault(book, x))
        case koop.Effect():
            return safe(book.say("describe.effect", effect=effect_words(x, book)))
        case koop.Need():
            needed = table.hardship.needed(x) if table else x.symbols
            return safe(book.say("describe.need", symbols=narration.symbols(book, needed)))
    raise CardcomicError(
        "describe takes a CardcomicError, a Caution, a notice, a Fault, an Effect or a Need, "
        f"not {type(x).__name__}."
    )


def fault(book: Phrasebook, found: Fault) -> str:
    cell = narration.cell(book, found.cell)
    other = narration.cell(book, found.cell.neighbor(found.direction or 0))
    counted = narration.connections(book, "describe.fault.connections", found)
    return counted or book.say(f"describe.fault.{found.kind}", cell=cell, other=other)
