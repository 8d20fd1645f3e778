"""Actions as words: labels for buttons, and tokens read back."""

from typing import TYPE_CHECKING, Final

from cardcomic.core._seats import check_id, not_an_action, wrong_type
from cardcomic.core._tokens import bad_token, card_named, token_seat, token_words
from cardcomic.couple._actions import (
    Action,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Stop,
    Submit,
)
from cardcomic.couple._cards.cards import Card

if TYPE_CHECKING:
    from cardcomic.couple._view import View

_FORMS: Final = "respond CARD, submit CARD, pick CARD, redraw CARD..., stop, leave, join NAME"


def _in_sight(view: "View") -> tuple[Card, ...]:
    return view.hand + view.offer + view.shown


def label(view: "View", action: Action) -> str:
    match action:
        case ChooseResponse(_, card) | Submit(_, card) | Pick(_, card):
            return _caption(view, card)
        case Redraw(_, ()):
            return "Keep every card"
        case Redraw(_, cards):
            if type(cards) is not tuple:
                raise wrong_type("cards", cards)
            return "Discard: " + " | ".join([_caption(view, card) for card in cards])
        case Stop():
            return "Stop the game"
        case Leave():
            return "Leave the table"
        case Join(name):
            return f"Join as {name}"
    raise not_an_action(action, "Horrible Couple")


def _caption(view: "View", id: str) -> str:
    check_id(id)
    for card in _in_sight(view):
        if card.id == id:
            return card.text or card.image or id
    return id


def parse(view: "View", token: str) -> Action:
    verb, *words = token_words(token, _FORMS)
    if verb == "join" and words:
        # Spaces in a name are its own.
        return Join(token.lstrip()[len("join ") :])
    cards = [card_named(word, [card.id for card in _in_sight(view)]) for word in words]
    match verb, cards:
        case "respond", [card]:
            return ChooseResponse(token_seat(view.player), card)
        case "submit", [card]:
            return Submit(token_seat(view.player), card)
        case "pick", [card]:
            return Pick(token_seat(view.player), card)
        case "redraw", _:
            return Redraw(token_seat(view.player), cards)
        case "stop", []:
            return Stop(token_seat(view.player))
        case "leave", []:
            return Leave(token_seat(view.player))
    raise bad_token(token, _FORMS)
