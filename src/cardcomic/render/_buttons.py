"""Moves as buttons: labels that can be told apart, and menus that fit a chat."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import Any, Final, NamedTuple, TypeVar

from attrs import frozen

from cardcomic import couple, koop
from cardcomic._numbers import whole
from cardcomic._words import Locale, Phrasebook
from cardcomic.core import CardcomicError, CautionCode, GameView
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe
from cardcomic.render import _couple_words, _koop_words
from cardcomic.render._letters import numbered, shortened, shortened_apart, utf16_length
from cardcomic.render._subject import danger, move_label, opened

A = TypeVar("A")

# Discord shows 25 buttons of 80 characters. A stamp and a colon take 17 of Telegram's 64 bytes.
_MOST_BUTTONS: Final = 25
_MOST_LETTERS: Final = 80
_MOST_BYTES: Final = 47
_TOP: Final = "menu"
# After how many words of its token each menu on the way to a move opens.
_SUBMENUS: Final[dict[type, tuple[int, ...]]] = {koop.Place: (2, 3), koop.PlaceKey: (1,)}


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
    book, seen = opened(view, locale)
    moves, words = seen.legal_actions(), move_label(book, seen, action)
    if limit is not None:
        limit, least = whole(limit), len(str(len(moves) + 1))
        if type(limit) is not int or limit < least:
            raise CardcomicError(f"limit is a whole number from {least}, not {quoted(limit)}.")
    room = math.inf if limit is None else limit
    labels = _labels(book, seen, room)
    if action in moves:
        return labels[action]
    words = shortened(words, room, len)
    return numbered(len(moves) + 1, words, room, len) if words in labels.values() else words


@lru_cache(maxsize=8)
def _labels(book: Phrasebook, view: couple.View | koop.View, room: float) -> dict[Any, str]:
    """Every move's label. It is cached because a frontend asks for hundreds, one by one."""
    labels = {move: move_label(book, view, move) for move in view.legal_actions()}
    too_long = {type(move) for move, words in labels.items() if len(words) > room}
    for move in labels:
        if type(move) in too_long:
            labels[move] = safe(_short_words(book, view, move)) or labels[move]
    return dict(zip(labels, shortened_apart(list(labels.values()), room, len), strict=True))


def _short_words(book: Phrasebook, view: couple.View | koop.View, move: object) -> str:
    """For the moves that are many and differ only at their end; otherwise empty."""
    if isinstance(move, koop.Place):
        q, r = move.cell.q, move.cell.r
        return book.say("koop.short_label.place", slot=move.slot, q=q, r=r, rotation=move.rotation)
    if isinstance(move, couple.Redraw) and move.cards and isinstance(view, couple.View):
        numbers = [str(n) for n, card in enumerate(view.hand, 1) if card.id in move.cards]
        return book.say("couple.short_label.redraw", numbers=",".join(numbers))
    return ""


@frozen
class Button:
    """One button of a `menu`.

    Attributes:
        label: At most 80 characters on one line, unlike any other in its menu. It begins with "⚠"
            if the move, or every move that it leads to, has a grave caution.
        token: At most 47 bytes. A move's is for `view.parse`; any other is the next menu's `path`,
            and begins with the word `menu`.
        is_move: Which of the two it is.
    """

    label: str
    token: str
    is_move: bool


class _Entry(NamedTuple):
    """A button before its words are fitted."""

    words: str
    token: str
    danger: CautionCode | None = None


def menu(view: GameView[Any], path: str = "", *, locale: Locale = None) -> tuple[Button, ...]:
    """At most 25 buttons, which lead to every legal move. A seat that has no move gets none.

    Placing goes by card, cell and turn, and a redraw marks cards and then confirms. A write-in
    must be typed, so its buttons only say how.

    Args:
        view: The seat's view.
        path: The token of the last button pressed. One that leads nowhere now gives the first menu.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    book, seen = opened(view, locale)
    if not isinstance(path, str):
        raise CardcomicError(f"path is a button's token, not {quoted(path)}.")
    if isinstance(seen, couple.View) and _couple_words.is_redrawing(seen):
        entries = _redraw_menu(book, seen, path)
    elif isinstance(seen, couple.View) and seen.may_write:
        entries = _write_in_menu(book, seen, path)
    else:
        entries = _move_menu(book, seen, path)
    # A warning is added after the cut, so that a long card cannot push it out.
    warnings = [utf16_length(_warned(book, "", entry.danger)) for entry in entries]
    room = max(_MOST_LETTERS - max(warnings, default=0), _MOST_LETTERS // 2)
    cut = shortened_apart([safe(entry.words) for entry in entries], room, utf16_length)
    labels = [_warned(book, words, entry.danger) for words, entry in zip(cut, entries, strict=True)]
    labels = shortened_apart(labels, _MOST_LETTERS, utf16_length)
    return tuple(
        Button(label=words, token=entry.token, is_move=entry.token.split()[0] != _TOP)
        for words, entry in zip(labels, entries, strict=True)
    )


def _warned(book: Phrasebook, words: str, code: CautionCode | None) -> str:
    if code is None:
        return words
    caution = book.say(f"svg.caution.{code}")
    return "⚠ " + safe(book.say("menu.grave", label=words, caution=caution))


def _redraw_menu(book: Phrasebook, view: couple.View, path: str) -> list[_Entry]:
    """Its path lists the places of the marked cards."""
    cards = {str(place): card for place, card in enumerate(view.hand, 1)}
    marked = set(path.split()[2:])
    if path.split()[:2] != [_TOP, "redraw"] or not marked <= cards.keys():
        marked = set()
    entries = [
        _Entry(
            words=f"{'☒' if place in marked else '☐'} {_couple_words.caption(book, card)}",
            token=" ".join([_TOP, "redraw", *sorted(marked ^ {place})]),
        )
        for place, card in cards.items()
    ]
    move = couple.Redraw(view.seat, [cards[place].id for place in marked])
    token = move.token
    if len(token.encode()) > _MOST_BYTES:
        token = " ".join(["redraw", *[f"@{place}" for place in sorted(marked)]])
    words = _couple_words.redraw_label(book, len(marked))
    return [*entries, _Entry(words=words, token=token, danger=danger(view, move))]


def _write_in_menu(book: Phrasebook, view: couple.View, path: str) -> list[_Entry]:
    if path != f"{_TOP} write":
        write = _Entry(book.say("menu.couple.write"), f"{_TOP} write")
        return [*_move_menu(book, view, path), write]
    entries = []
    for place, card in enumerate(view.hand, 1):
        form, caption = f"write @{place} TEXT", _couple_words.caption(book, card)
        words = book.say("menu.couple.write.card", form=form, card=caption)
        # Each leads back to the first menu, by a token of its own, as Discord demands.
        entries.append(_Entry(words, f"{_TOP} write {place}"))
    return [*entries, _Entry(book.say("menu.back"), _TOP)]


def _move_menu(book: Phrasebook, view: couple.View | koop.View, path: str) -> list[_Entry]:
    """Its path is the start of the tokens that it leads to, and `+N` for a later page."""
    menus: defaultdict[str, dict[str, list[Any]]] = defaultdict(dict)
    parents = {}
    for move in view.legal_actions():
        words = move.token.split()
        paths = [" ".join([_TOP, *words[:count]]) for count in _SUBMENUS.get(type(move), ())]
        for here, token in pairwise([_TOP, *paths, move.token]):
            menus[here].setdefault(token, []).append(move)
            parents[token] = here
    here, _, page = path.partition(" +")
    if here not in menus:
        here, page = _TOP, ""
    entries = [_entry(book, view, token, moves) for token, moves in menus[here].items()]
    back = []
    if here != _TOP:
        entries.sort(key=lambda entry: entry.danger is not None)
        back = [_Entry(book.say("menu.back"), parents[here])]
    if len(entries) + len(back) > _MOST_BUTTONS:
        size = _MOST_BUTTONS - 2
        pages = [entries[start : start + size] for start in range(0, len(entries), size)]
        number = next((n for n in range(len(pages)) if str(n) == page), 0)
        more = _Entry(book.say("menu.more"), f"{here} +{(number + 1) % len(pages)}")
        entries = [*pages[number], more]
    return entries + back


def _entry(book: Phrasebook, view: couple.View | koop.View, token: str, moves: list[Any]) -> _Entry:
    """The button that leads to these moves. It warns of what none of them escapes."""
    words = move_label(book, view, moves[0])
    if isinstance(view, koop.View):
        words, detail = _koop_choice(book, view, token, moves[0], words)
        words = book.say("menu.detail", label=words, detail=detail) if detail else words
    escapes = not all(danger(view, move) for move in moves)
    return _Entry(words, token, None if escapes else danger(view, moves[-1]))


def _koop_choice(
    book: Phrasebook, view: koop.View, token: str, move: koop.Action, label: str
) -> tuple[str, str]:
    """What a button does on the way to this move, and what helps to choose it."""
    is_move = token == move.token
    match move:
        case koop.Place(slot=slot) if token == f"{_TOP} place {slot}" and (card := view.hand[slot]):
            known = _koop_words.held(book, card, card.tile, arrows=True)
            return book.say("menu.koop.card", slot=slot), known
        case koop.Place(slot=slot, rotation=rotation) if is_move and (card := view.hand[slot]):
            turned = _koop_words.front(book, card.tile.rotated(rotation), arrows=True)
            return book.say("menu.koop.turn", rotation=rotation), turned
        case koop.PlaceKey() if not is_move:
            return book.say("menu.koop.key"), book.count("keys", view.keys)
        case koop.Place(cell=cell) | koop.PlaceKey(cell=cell):
            words = book.say("menu.koop.cell", cell=_koop_words.typed_cell(cell))
            return words, _koop_words.surroundings(book, view.build, cell)
        case koop.ChooseLeft(left=left):
            return label, book.say("menu.koop.builder", player=book.name(left))
        case koop.PointHint(slot=slot) if card := view.hand[slot]:
            return label, _koop_words.knowledge(book, card)
        case koop.FlipHint(cell=cell):
            return label, _koop_words.known_backs(book, view).get(cell, "")
        case koop.Compromise(language=dial) | koop.TakeBag(language=dial):
            key = "menu.koop.dial.needed" if view.needed[dial] else "menu.koop.dial"
            return label, book.say(key, value=view.dials[dial], needed=view.needed[dial])
    return label, ""
