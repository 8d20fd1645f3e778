"""Reading tokens back as actions."""

import re
from typing import TYPE_CHECKING, Final

from cardcomic.core._tokens import bad_token, card_named, token_seat, token_words
from cardcomic.hexgrid import Hex
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.languages import LANGUAGES, Language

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
