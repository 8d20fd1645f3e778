"""The words on buttons, told apart even where cards are alike or room is short."""

from collections import Counter
from functools import lru_cache
from typing import Any, TypeVar

from cardcomic import couple, koop
from cardcomic._numbers import whole
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.core import CardcomicError, GameView
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe
from cardcomic.couple import _internal as couple_internal
from cardcomic.koop import _internal as koop_internal
from cardcomic.render._letters import shortened, shortened_apart
from cardcomic.render._subject import checked_view

A = TypeVar("A")


def label(view: GameView[A], action: A, *, limit: int | None = None, locale: Locale = None) -> str:
    """The words for an action's button, on one line. No other move of this seat has the same.

    Args:
        view: The view that offers the action.
        action: One of its moves, or a table action such as `Stop`.
        limit: The most characters, as `len` counts them.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.

    Raises:
        CardcomicError: If `limit` leaves no room even to number the moves.
    """
    seen = checked_view(view)
    book, moves = phrasebook(locale, seen.names), seen.legal_actions()
    words = _words(book, seen, action)
    if limit is not None:
        limit, least = whole(limit), len(str(len(moves) + 1))
        if type(limit) is not int or limit < least:
            raise CardcomicError(f"limit is a whole number from {least}, not {quoted(limit)}.")
    labels = _labels(book, seen, limit)
    if action in moves:
        return labels[action]
    words = _cut(words, limit)
    return _numbered(len(moves) + 1, words, limit) if words in labels.values() else words


@lru_cache(maxsize=8)
def _labels(book: Phrasebook, view: couple.View | koop.View, limit: int | None) -> dict[Any, str]:
    """Every move's label. It is cached because a frontend asks for them one by one."""
    moves = view.legal_actions()
    labels = [_words(book, view, move) for move in moves]
    if limit is not None:
        too_long = {type(m) for m, words in zip(moves, labels, strict=True) if len(words) > limit}
        for n, move in enumerate(moves):
            if type(move) in too_long:
                labels[n] = safe(_short_words(book, view, move)) or labels[n]
    cut = labels if limit is None else shortened_apart(labels, limit, len)
    if max(Counter(cut).values(), default=1) > 1 or any(_cut(one, limit) != one for one in cut):
        cut = [_numbered(n, words, limit) for n, words in enumerate(labels, 1)]
    return dict(zip(moves, cut, strict=True))


def _words(book: Phrasebook, view: couple.View | koop.View, action: Any) -> str:
    if isinstance(view, koop.View):
        return safe(koop_internal.label(view, action, book))
    return safe(couple_internal.label(view, action, book))


def _short_words(book: Phrasebook, view: couple.View | koop.View, move: object) -> str:
    """For the moves that are many and differ only at their end; otherwise empty."""
    if isinstance(move, koop.Place):
        q, r = move.cell.q, move.cell.r
        return book.say("koop.short_label.place", slot=move.slot, q=q, r=r, rotation=move.rotation)
    if isinstance(move, couple.Redraw) and move.cards and isinstance(view, couple.View):
        numbers = [str(n) for n, card in enumerate(view.hand, 1) if card.id in move.cards]
        return book.say("couple.short_label.redraw", numbers=",".join(numbers))
    return ""


def _cut(words: str, limit: int | None) -> str:
    return words if limit is None else shortened(words, limit, len)


def _numbered(number: int, words: str, limit: int | None) -> str:
    """The number comes first in every language, so that no cut can reach it."""
    start = f"{number}. "
    if limit is not None and limit <= len(start) + 1:
        return str(number)
    return _cut(start + words, limit)
