"""Reading tokens back as actions."""

import re
from typing import Final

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
from cardcomic.koop._cards.languages import LANGUAGES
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
