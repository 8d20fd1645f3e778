"""The parts of action tokens that both games share."""

from collections.abc import Iterable
from hashlib import shake_128
from typing import Final

from cardcomic.core._errors import ErrorCode, IllegalAction, quoted

MAX_TOKEN: Final = 99
# Five cards and a verb must fit in one token.
_MAX_WORD: Final = 17


def card_word(card: str) -> str:
    """A card's id where that is short and plain, else a digest of it."""
    plain = card.replace("-", "").replace("_", "")
    if len(card) <= _MAX_WORD and plain.isascii() and plain.isalnum():
        return card
    return "#" + shake_128(card.encode("utf-8", "surrogatepass")).hexdigest(8)


def card_named(word: str, in_sight: Iterable[str]) -> str:
    """The id behind a word. An unknown word stays as it is, for `apply` to refuse."""
    return next((card for card in in_sight if card_word(card) == word), word)


def token_words(token: object, forms: str) -> list[str]:
    if not isinstance(token, str) or len(token) > MAX_TOKEN or not token.split():
        raise bad_token(token, forms)
    verb, *rest = token.split()
    return [verb.lower(), *rest]


def token_seat(player: int | None) -> int:
    if player is None:
        raise IllegalAction(ErrorCode.WRONG_PLAYER, "A spectator has no moves.")
    return player


def bad_token(token: object, forms: str) -> IllegalAction:
    return IllegalAction(ErrorCode.BAD_TOKEN, f"{quoted(token)} is not a move. Write: {forms}.")
