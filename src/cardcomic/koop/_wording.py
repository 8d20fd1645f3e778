"""Actions as text: the labels of their buttons, with the cards' words in them, and tokens."""

import re
from typing import Final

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
from cardcomic.koop._cards.languages import LANGUAGES, Language, Tally
from cardcomic.koop._view import View


def effect_words(effect: Effect, book: Phrasebook) -> str:
    """Such as "+1 Quality Time". The message of any kind may use any of these values."""
    amount = effect.amount
    return book.say(
        f"koop.effect.{effect.kind}" + (f".{effect.hint}" if effect.hint else ""),
        language=_language(effect.language, book) if effect.language else "",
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
            book.say("koop.symbols", count=count, language=_language(language, book))
            for language, count in symbols.items()
            if count
        ]
    )


def _language(language: Language, book: Phrasebook) -> str:
    return book.say(f"koop.language.{language}")


def label(view: View, action: act.Action, book: Phrasebook) -> str:
    """The words for an action's button, on one line and safe for a terminal."""
    if not isinstance(action, act.Action):
        raise not_an_action(action, "KÖ-ØP")
    act.check_fields(action, view.names)
    return safe(_label(view, action, book))


def _label(view: View, action: act.Action, book: Phrasebook) -> str:
    match action:
        case act.Place(_, slot, cell, rotation):
            return book.say("koop.label.place", slot=slot, q=cell.q, r=cell.r, rotation=rotation)
        case act.KeepNeed(_, card) | act.KeepPage(_, card):
            return _keep(view, card, book)
        case act.ChooseLeft(_, left) if view.pages:
            return book.say("koop.label.left", name=view.pages[left].name)
        case act.ChooseLeft(_, left):
            return book.say("koop.label.left.unseen", player=view.names[left])
        case act.PointHint(_, slot):
            return book.say("koop.label.point", slot=slot)
        case act.CountHint(_, language):
            return book.say("koop.label.count", language=language)
        case act.FlipHint(_, cell):
            return book.say("koop.label.flip", q=cell.q, r=cell.r)
        case act.PlaceKey(_, cell):
            return book.say("koop.label.key", q=cell.q, r=cell.r)
        case act.EndStep():
            return book.say("koop.label.end")
        case act.Compromise(_, language) if language in view.cannot_pay:
            return book.say("koop.label.compromise.too_low", language=language)
        case act.Compromise(_, language):
            return book.say("koop.label.compromise", language=language)
        case act.TakeBag(_, language):
            return book.say("koop.label.bag", language=language)
        case act.Ready():
            return book.say("koop.label.ready")
        case act.Stop():
            return book.say("koop.label.stop")
        case act.Rename(_, name):
            return book.say("koop.label.rename", name=name)


def _keep(view: View, id: str, book: Phrasebook) -> str:
    card = next((card for card in view.choices if card.id == id), None)
    if card is None:
        return book.say("koop.label.keep", card=id)
    if isinstance(card, Need):
        return book.say("koop.label.keep", card=need_words(view.hardship.needed(card), book))
    key = "koop.label.page.effects" if card.effects else "koop.label.page"
    return book.say(key, name=card.name, worth=card.meatballs, effects=effects_words(card, book))


# Reading tokens back as actions

_FORMS: Final = {
    "need": (act.KeepNeed, "CARD"),
    "page": (act.KeepPage, "CARD"),
    "left": (act.ChooseLeft, "SEAT"),
    "point": (act.PointHint, "SLOT"),
    "count": (act.CountHint, "LANGUAGE"),
    "flip": (act.FlipHint, "Q,R"),
    "place": (act.Place, "SLOT Q,R ROTATION"),
    "key": (act.PlaceKey, "Q,R"),
    "end": (act.EndStep, ""),
    "compromise": (act.Compromise, "LANGUAGE"),
    "bag": (act.TakeBag, "LANGUAGE"),
    "ready": (act.Ready, ""),
    "stop": (act.Stop, ""),
    "rename": (act.Rename, "NAME"),
}
_LANGUAGES: Final = {
    name.lower(): language for language in LANGUAGES for name in (language, language.full_name)
}


def parse(view: View, token: str) -> act.Action:
    usable = _usable_forms(view)
    verb, *words = token_words(token, usable)
    # As in `key(1, 0)`.
    verb, bracket, glued = verb.partition("(")
    if verb not in _FORMS or (bracket and verb == "rename"):
        raise bad_token(token, usable)
    kind, parts = _FORMS[verb]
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
        raise bad_token(token, _usage(verb).replace("LANGUAGE", "|".join(LANGUAGES)))
    action: act.Action = kind(token_seat(view.player), *values)
    return action


def _usable_forms(view: View) -> str:
    """The forms of this seat's moves, or every form while it has none."""
    kinds = set(map(type, view.legal_actions()))
    return ", ".join([_usage(verb) for verb in _FORMS if _FORMS[verb][0] in kinds or not kinds])


def _usage(verb: str) -> str:
    return f"{verb} {_FORMS[verb][1]}".rstrip()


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
