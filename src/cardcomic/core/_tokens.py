"""The parts of action tokens that both games share."""

import re
from collections.abc import Collection, Iterable, Sequence
from hashlib import shake_128
from typing import Final

from cardcomic.core._errors import ErrorCode, IllegalAction, illegal, shown

MAX_TOKEN: Final = 99
# Five cards and a verb must fit in one token.
_MAX_WORD: Final = 17
_OPENING: Final = "`*\"'“„‘«([{<"
_CLOSING: Final = "`*\"'”“’»)]}>"


def card_word(card: str) -> str:
    """A card's id where that is short and plain, else a digest of it."""
    plain = card.replace("-", "").replace("_", "")
    if len(card) <= _MAX_WORD and plain.isascii() and plain.isalnum():
        return card
    return "#" + shake_128(card.encode("utf-8", "surrogatepass")).hexdigest(8)


def card_named(word: str, in_sight: Iterable[str]) -> str:
    """The id behind a word. An unknown word stays as it is, for `apply` to refuse."""
    known = {name: card for card in in_sight for name in (card, card_word(card))}
    if found := known.get(word) or known.get(bare(word)):
        return found
    alike = {card for name, card in known.items() if name.lower() == bare(word).lower()}
    return alike.pop() if len(alike) == 1 else word


def card_placed(word: str, row: Sequence[str], in_sight: Collection[str]) -> str:
    """The id at a place in a row of cards, from 1. Any other word, and any id, stays as it is."""
    # Where ids are numbers too, a stale id must not be taken for another card's place.
    if word in in_sight or any(map(str.isdecimal, in_sight)):
        return word
    return {str(place): card for place, card in enumerate(row, start=1)}.get(bare(word), word)


def bare(word: str) -> str:
    """A word without the quotes, brackets and punctuation that people put around it."""
    return word.strip(_OPENING + _CLOSING + ".,;:!")


def unwrapped(token: str) -> str:
    """A token without the backticks, quotes or brackets that enclose all of it."""
    # A line copied from a table begins with its card's number, as in `[2] pick c7`.
    token = re.sub(r"^\s*\[[0-9]+\] +(?=[a-z])", "", token)
    inside = token.lstrip().lstrip(_OPENING)
    opened = len(token.lstrip()) - len(inside)
    ending = inside.rstrip().rstrip(".!")
    # No more is taken off the end than off the front: a name may end in a bracket of its own.
    closed = min(opened, len(ending) - len(ending.rstrip(_CLOSING)))
    return ending[:-closed].strip() if closed else inside.lstrip()


def token_words(token: object, forms: str) -> list[str]:
    """The verb in lower case, and the other words as they were typed."""
    if not isinstance(token, str) or len(token) > MAX_TOKEN or not unwrapped(token).split():
        raise bad_token(token, forms)
    verb, *rest = unwrapped(token).split()
    return [bare(verb).lower(), *rest]


def token_name(token: str) -> str:
    """All that follows the verb. A name's spaces and full stops are its own."""
    text = unwrapped(token)
    return text[len(text.split()[0]) + 1 :]


def token_seat(player: int | None) -> int:
    if player is None:
        raise illegal(ErrorCode.WRONG_PLAYER, "refusal.wrong_player.spectator")
    return player


def bad_token(token: object, forms: str) -> IllegalAction:
    return illegal(ErrorCode.BAD_TOKEN, found=shown(token), forms=forms)
