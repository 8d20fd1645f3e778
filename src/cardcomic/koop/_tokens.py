"""Actions as words: labels for buttons, and tokens read back."""

import re
from typing import TYPE_CHECKING, Final

from cardcomic.core._seats import not_an_action
from cardcomic.core._tokens import bad_token, card_named, token_seat, token_words
from cardcomic.hexgrid import Hex
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.cards import Need
from cardcomic.koop._cards.languages import LANGUAGES, Language
from cardcomic.koop._chapters.checks import check_fields

if TYPE_CHECKING:
    from cardcomic.koop._view import View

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
}


def label(view: "View", action: act.Action) -> str:
    if isinstance(action, act.Action):
        check_fields(action, view.names)
    match action:
        case act.Place(_, slot, cell, rotation):
            return f"Place card {slot} on {cell.q},{cell.r}, turned {rotation}"
        case act.KeepNeed(_, card) | act.KeepPage(_, card):
            return f"Keep {_face(view, card)}"
        case act.ChooseLeft(_, left):
            name = view.pages[left].name if view.pages else f"seat {left}'s page"
            return f"Put {name} on the left"
        case act.PointHint(_, slot):
            return f"Point at card {slot}"
        case act.CountHint(_, language):
            return f"Count {language.full_name}"
        case act.FlipHint(_, cell):
            return f"Flip the card on {cell.q},{cell.r}"
        case act.PlaceKey(_, cell):
            return f"Place a Key on {cell.q},{cell.r}"
        case act.EndStep():
            return "End the step"
        case act.Compromise(_, language):
            warning = " (too low: ends the game)" if language in view.cannot_pay else ""
            return f"Give up {language.full_name}{warning}"
        case act.TakeBag(_, language):
            return f"Take a Bag for {language.full_name}"
        case act.Ready():
            return "Ready"
        case act.Stop():
            return "Stop the game"
    raise not_an_action(action, "KÖ-ØP")


def _face(view: "View", id: str) -> str:
    for card in view.choices:
        if card.id != id:
            continue
        if isinstance(card, Need):
            needed = view.hardship.needed(card).items()
            return ", ".join([f"{n} {language.full_name}" for language, n in needed if n]) or id
        return f"{card.name} ({card.meatballs} Meatball{'' if card.meatballs == 1 else 's'})"
    return id


def parse(view: "View", token: str) -> act.Action:
    every_form = ", ".join(map(_usage, _FORMS))
    verb, *words = token_words(token, every_form)
    if verb not in _FORMS:
        raise bad_token(token, every_form)
    kind, parts = _FORMS[verb]
    values = [_value(view, part, word) for part, word in zip(parts.split(), words, strict=False)]
    if len(words) != len(parts.split()) or None in values:
        languages = f", where LANGUAGE is one of {', '.join(LANGUAGES)}"
        raise bad_token(token, _usage(verb) + (languages if parts == "LANGUAGE" else ""))
    action: act.Action = kind(token_seat(view.player), *values)
    return action


def _usage(verb: str) -> str:
    return f"{verb} {_FORMS[verb][1]}".rstrip()


def _value(view: "View", part: str, word: str) -> object:
    if part == "CARD":
        return card_named(word, [card.id for card in view.choices])
    if part == "LANGUAGE":
        return Language(word.lower()) if word.lower() in LANGUAGES else None
    if part == "Q,R":
        pair = re.fullmatch("(-?[0-9]+),(-?[0-9]+)", word)
        return pair and Hex(int(pair[1]), int(pair[2]))
    return int(word) if re.fullmatch("-?[0-9]+", word) else None
