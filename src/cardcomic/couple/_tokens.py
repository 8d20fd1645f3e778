"""Actions as words: labels for buttons, and tokens read back."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from cardcomic._words import Phrasebook
from cardcomic.core._seats import check_id, not_an_action, wrong_type
from cardcomic.core._terminal import safe
from cardcomic.core._tokens import (
    bad_token,
    bare,
    card_named,
    card_placed,
    token_name,
    token_seat,
    token_words,
    unwrapped,
)
from cardcomic.couple import _actions as actions
from cardcomic.couple._actions import Action, short_word
from cardcomic.couple._cards import Card

if TYPE_CHECKING:
    from cardcomic.couple._view import View

_FORMS: Final = (
    "respond CARD, submit CARD, pick CARD, redraw CARD..., "
    "stop, skip, leave, away, back, join NAME, rename NAME"
)
_WRITE: Final = re.compile(r"write:?\s+(\S+)(?:\s(.*))?", re.IGNORECASE | re.DOTALL)
_WITH_A_CARD: Final[dict[str, Callable[[int, str], Action]]] = {
    "respond": actions.ChooseResponse,
    "submit": actions.Submit,
    "pick": actions.Pick,
}
_ONE_WORD: Final[dict[str, Callable[[int], Action]]] = {
    "stop": actions.Stop,
    "skip": actions.Skip,
    "leave": actions.Leave,
    "away": actions.Away,
    "back": actions.Back,
}


def _in_sight(view: "View") -> tuple[Card, ...]:
    return view.hand + view.offer + view.shown


def label(view: "View", action: Action, book: Phrasebook) -> str:
    """On one line, and with nothing in it that a terminal would obey."""
    return safe(_words(view, action, book))


def _words(view: "View", action: Action, book: Phrasebook) -> str:
    match action:
        case (
            actions.ChooseResponse(card=card) | actions.Submit(card=card) | actions.Pick(card=card)
        ):
            return _caption(view, card, book)
        case actions.WriteIn(text=text):
            return book.say("couple.label.write_in", text=text)
        case actions.Redraw(cards=()):
            return book.say("couple.label.keep_all")
        case actions.Redraw(cards=cards):
            if type(cards) is not tuple:
                raise wrong_type("cards", cards)
            captions = " | ".join([_caption(view, card, book) for card in cards])
            return book.say("couple.label.discard", cards=captions)
        case actions.Stop() | actions.Skip() | actions.Leave() | actions.Away() | actions.Back():
            return book.say(f"couple.label.{action.token}")
        case actions.Join(name=name):
            return book.say("couple.label.join", name=name)
        case actions.Rename(name=name):
            return book.say("couple.label.rename", name=name)
    raise not_an_action(action, "Horrible Couple")


def _caption(view: "View", id: str, book: Phrasebook) -> str:
    check_id(id)
    for card in _in_sight(view):
        if card.id == id:
            return card.text if card.text.strip() or not card.image else book.picture(card.image)
    return id


def parse(view: "View", token: str) -> Action:
    forms = f"{_FORMS}, write CARD TEXT" if view.rules.write_ins else _FORMS
    # A write-in's text is its own, spaces and all, and it is for `apply` to say if it is too long.
    if isinstance(token, str) and (found := _WRITE.fullmatch(unwrapped(token))):
        word, text = found.groups(default="")
        card, *_ = _cards_named(view, "write", [word]) or [word]
        return actions.WriteIn(token_seat(view.player), card, text)
    verb, *words = token_words(token, forms)
    if verb == "join" and words:
        return actions.Join(token_name(token))
    if verb == "rename" and words:
        return actions.Rename(token_seat(view.player), token_name(token))
    cards = _cards_named(view, verb, words)
    if verb == "redraw":
        return actions.Redraw(token_seat(view.player), cards)
    if verb in _WITH_A_CARD and len(cards) == 1:
        return _WITH_A_CARD[verb](token_seat(view.player), cards[0])
    if verb in _ONE_WORD and not cards:
        return _ONE_WORD[verb](token_seat(view.player))
    raise bad_token(token, forms)


def _cards_named(view: "View", verb: str, words: list[str]) -> list[str]:
    in_sight = [card.id for card in _in_sight(view)]
    row = [card.id for card in {"respond": view.offer, "pick": view.shown}.get(verb, view.hand)]
    # `@2` is always a place, even where ids are numbers.
    aliases = {f"@{place}": card for place, card in enumerate(row, start=1)}
    aliases |= {short_word(card): card for card in row}
    cards = []
    for word in words:
        # People put commas between cards, and leave punctuation standing alone.
        is_one = card_named(word, in_sight) in in_sight
        for part in [word] if is_one else filter(bare, word.split(",")):
            named = card_placed(card_named(part, in_sight), row, in_sight)
            cards.append(aliases.get(bare(part), named))
    return cards
