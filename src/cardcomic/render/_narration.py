"""Events in words.

An event's message is named after its class, as `couple.round_started` is, and its fields fill the
placeholders. `KEY.seen` is for the seat that sees a secret, and `KEY.none` for a count of 0.
"""

import re
from collections.abc import Sequence
from typing import Any

from attrs import asdict

from cardcomic import couple, koop
from cardcomic._games import GameEvent
from cardcomic._words import Locale, Phrasebook, Worded, phrasebook
from cardcomic._words.english import messages
from cardcomic.core import CardcomicError
from cardcomic.core._terminal import safe
from cardcomic.couple._internal import COOPERATIVE_PLAYERS
from cardcomic.koop._internal import need_words
from cardcomic.render import _couple_words, _koop_words
from cardcomic.render._subject import checked_names


def narrate(event: GameEvent | Worded, names: Sequence[str], *, locale: Locale = None) -> str:
    """An event as one line of plain text, safe to print. Escape it before it goes into HTML.

    Args:
        event: One of a seat's events, or a table's notice. It tells no more than that holds.
        names: The name on each seat, such as `view.names`.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    book = phrasebook(locale, checked_names(names))
    if isinstance(event, couple.Event | koop.Event):
        return safe(_sentence(book, event))
    if isinstance(event, Worded):
        return safe(event._said(book))
    raise CardcomicError(f"narrate takes an event, not {type(event).__name__}.")


def _sentence(book: Phrasebook, event: GameEvent) -> str:
    match event:
        case couple.Joined(_, name):
            return book.say("couple.joined", player=name)
        case couple.Renamed(_, name, old_name) | koop.Renamed(_, name, old_name):
            return book.say("renamed", name=name, old_name=old_name)
        case couple.GameEnded(result):
            return _couple_words.ending(book, result)
        case koop.HardshipRevealed(card):
            return _koop_words.hardship(book, "koop.hardship_revealed", card, card.text)
        case koop.Hinted(hint):
            return _koop_words.hint(book, hint)
        case koop.Inspected(verdict):
            return _koop_words.verdict(book, verdict)
        case koop.Compromised(picks):
            return _koop_words.compromised(book, picks)
        case koop.GameEnded(result):
            rated = _koop_words.rated(book, "koop.rated", result)
            return book.paragraph([*_koop_words.ending(book, result), rated])
    game = "couple" if isinstance(event, couple.Event) else "koop"
    key = f"{game}.{re.sub('(?<=.)(?=[A-Z])', '_', type(event).__name__).lower()}"
    values: dict[str, object] = {}
    for field, value in asdict(event, recurse=False).items():
        values |= _placeholders(book, field, value)
    variant = f"{key}.{_variant(book, event)}"
    return book.say(variant if variant in messages() else key, **values)


def _variant(book: Phrasebook, event: GameEvent) -> str:
    match event:
        case couple.Picked(comic):
            return _couple_words.decision(comic)
        case couple.Reshuffled(deck):
            return deck
        # Only the cooperative mode has two seats.
        case couple.Scored() if len(book.names) == COOPERATIVE_PLAYERS:
            return "shared"
        case couple.StreakBroken(0) | couple.Discarded(count=0) | koop.StepEnded(slots=()):
            return "none"
        case koop.DialChanged(change=change):
            return "up" if change > 0 else "down"
    secrets = "card", "cards", "backs", "language"
    return "seen" if any(getattr(event, field, None) for field in secrets) else ""


def _placeholders(book: Phrasebook, field: str, value: Any) -> dict[str, object]:
    """What one field of an event puts into its message."""
    match field, value:
        case "player" | "judge", seat:
            return {field: book.name(seat)}
        case "left", seat:
            return {"builder": book.name(seat)}
        case "count", count:
            return {"cards": book.count("cards", count)}
        case "tiles" | "slots", cards:
            return {"cards": book.count("cards", len(cards))}
        case "score" | "lost", points:
            return {"points": book.count("points", points), "streak": points}
        case "keys" | "bags", count:
            return {field: book.count(field, count)}
        case "change", change:
            return {field: abs(change)}
        case "cell", cell:
            return {field: _koop_words.cell(book, cell)}
        case "backs", backs:
            told = enumerate(_koop_words.back(book, back) for back in backs)
            each = [book.say("koop.dealt.back", slot=slot, symbols=back) for slot, back in told]
            return {field: book.paragraph(each)}
        case _, koop.Language():
            return {field: _koop_words.language_name(book, value)}
        case _, koop.Need():
            return {"symbols": need_words(value.symbols, book)}
        case _, (koop.Need(symbols=first), koop.Need(symbols=second)):
            return {"first": need_words(first, book), "second": need_words(second, book)}
        case _, koop.Page():
            return {"page": _koop_words.pages(book, [value])}
        case _, (koop.Page(), *_):
            return {"pages": _koop_words.pages(book, value)}
        case _, couple.Card():
            return {field: _couple_words.face(book, value)}
        case _, couple.Comic(pick=pick, true_card=true_card):
            card, true = _couple_words.face(book, pick), _couple_words.face(book, true_card or pick)
            return {"card": card, "true_card": true, **_couple_words.judge_and_author(book, value)}
        case "cards", cards:
            return {"faces": book.listed([_couple_words.face(book, card) for card in cards])}
    return {field: value}
