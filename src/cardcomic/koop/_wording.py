"""Actions as text: the labels of their buttons, with the cards' words in them, and tokens."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from attrs import asdict

from cardcomic._words import Phrasebook
from cardcomic.core._seats import not_an_action
from cardcomic.core._terminal import safe
from cardcomic.core._tokens import (
    bad_token,
    bare,
    card_named,
    card_placed,
    token_name,
    token_seat,
    token_words,
)
from cardcomic.hexgrid import Hex
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.effects import Effect
from cardcomic.koop._cards.languages import LANGUAGES, Tally

if TYPE_CHECKING:
    from cardcomic.koop._view import View


def effect_words(effect: Effect, book: Phrasebook) -> str:
    """Such as "+1 Quality Time". The message of any kind may use any of these values."""
    amount = effect.amount
    return book.say(
        f"koop.effect.{effect.kind}" + (f".{effect.hint}" if effect.hint else ""),
        language=book.say(f"koop.language.{effect.language}") if effect.language else "",
        sign="+" if amount >= 0 else "",
        amount=amount,
        keys=book.count("keys", amount),
        bags=book.count("bags", amount),
        meatballs=book.count("meatballs", amount),
    )


def effects_words(card: Page | Hardship, book: Phrasebook) -> str:
    """All of a card's effects; empty if it has none."""
    words = [effect_words(effect, book) for effect in card.effects]
    return book.series(words) if words else ""


def need_words(symbols: Tally, book: Phrasebook) -> str:
    """Such as "4 Physical Touch and 2 Gifts"."""
    return book.listed(
        [
            book.say("koop.symbols", count=count, language=book.say(f"koop.language.{language}"))
            for language, count in symbols.items()
            if count
        ]
    )


def label(view: View, action: act.Action, book: Phrasebook) -> str:
    """The words for an action's button, on one line and safe for a terminal."""
    if not isinstance(action, act.Action):
        raise not_an_action(action, "KÖ-ØP")
    act.check_fields(action, view.names)
    return safe(_label(view, action, book))


def _label(view: View, action: act.Action, book: Phrasebook) -> str:
    """A label has the key of its token's verb, and may use any of the action's fields."""
    key, values = f"koop.label.{action._form.split()[0]}", asdict(action, recurse=False)
    match action:
        case act.KeepNeed(_, card) | act.KeepPage(_, card):
            return _keep(view, card, book)
        case act.ChooseLeft(_, left) if view.pages:
            return book.say(key, name=view.pages[left].name)
        case act.ChooseLeft(_, left):
            return book.say(f"{key}.unseen", player=view.names[left])
        case act.Compromise(_, language) if language in view.cannot_pay:
            key += ".too_low"
        case act.Place(cell=cell) | act.PlaceKey(cell=cell) | act.FlipHint(cell=cell):
            values |= {"q": cell.q, "r": cell.r}
    return book.say(key, **values)


def _keep(view: View, id: str, book: Phrasebook) -> str:
    card = next((card for card in view.choices if card.id == id), None)
    if card is None:
        return book.say("koop.label.keep", card=id)
    if isinstance(card, Need):
        return book.say("koop.label.keep", card=need_words(view.hardship.needed(card), book))
    key = "koop.label.page.effects" if card.effects else "koop.label.page"
    return book.say(key, name=card.name, worth=card.meatballs, effects=effects_words(card, book))


# Reading tokens back as actions

_BY_VERB: Final = {kind._form.split()[0]: kind for kind in act.KINDS}
_LANGUAGES: Final = {
    name.lower(): language for language in LANGUAGES for name in (language, language.full_name)
}


def parse(view: View, token: str) -> act.Action:
    # A refusal lists the forms of this seat's moves, or every form while it has none.
    listed = set(map(type, view.legal_actions()))
    usable = ", ".join(kind._form for kind in act.KINDS if kind in listed or not listed)
    verb, *words = token_words(token, usable)
    # As in `key(1, 0)`.
    verb, bracket, glued = verb.partition("(")
    if verb not in _BY_VERB or (bracket and verb == "rename"):
        raise bad_token(token, usable)
    kind = _BY_VERB[verb]
    parts = kind._form.partition(" ")[2]
    # A full stop or a bracket on its own says nothing.
    words = [word for word in (glued, *words) if bare(word)]
    values: list[object] | None
    if parts == "NAME":
        values = [token_name(token)] if token_name(token).strip() else None
    elif parts == "CARD":
        ids = [card.id for card in view.choices]
        values = [card_placed(card_named(words[0], ids), ids, ids)] if len(words) == 1 else None
    elif parts == "LANGUAGE":
        language = _LANGUAGES.get(" ".join(map(bare, words)).lower())
        values = [language] if language else None
    else:
        values = _numbers(" ".join(words), parts)
    if values is None:
        raise bad_token(token, kind._form.replace("LANGUAGE", "|".join(LANGUAGES)))
    action: act.Action = kind(token_seat(view.player), *values)
    return action


def _numbers(text: str, parts: str) -> list[object] | None:
    """The numbers and cells in a text, whatever brackets and commas are around them."""
    words = re.split(r"[\s,()\[\]]|hex\(", text.lower().replace("\N{MINUS SIGN}", "-"))
    # A full stop is punctuation only after a number.
    words = [word if word.startswith(".") else bare(word) for word in words if bare(word)]
    if len(words) != len(parts.replace(",", " ").split()):
        return None
    if not all(re.fullmatch("-?[0-9]+", word) for word in words):
        return None
    numbers = map(int, words)
    return [
        Hex(next(numbers), next(numbers)) if part == "Q,R" else next(numbers)
        for part in parts.split()
    ]
