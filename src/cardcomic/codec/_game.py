"""What both games have in JSON: matches, moves, cautions and the prompt."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, get_args

import attrs
from attrs import field, frozen

from cardcomic import render
from cardcomic._words import Locale, phrasebook
from cardcomic.codec._layout import Conversion, Layout, Notes
from cardcomic.core import Caution, IllegalAction, Match
from cardcomic.core._chance import KEY_BYTES
from cardcomic.core._match import history, resumed
from cardcomic.core._names import StoredName
from cardcomic.core._saving import fault
from cardcomic.couple._internal import label as couple_label
from cardcomic.koop._internal import label as koop_label

# In the classes below, these stand for the game's own states and actions.
S = TypeVar("S")
A = TypeVar("A")


def layout_of(
    game: Any,
    *,
    shipped_packs: Callable[[], Iterable[Any]],
    view_with_pack: Callable[[Any, Any], object],
) -> Layout:
    """A game's layout, for its own file to add to. `view_with_pack` checks and joins the two."""

    def with_pack(view: Any, offered: Iterable[Any]) -> object:
        for packs in offered, shipped_packs():
            for pack in packs:
                if pack._digest == view._pack_digest:
                    return view_with_pack(view, pack)
        return view

    return Layout(
        game=game.__name__.removeprefix("cardcomic."),
        kinds={
            "state": game.State,
            "view": game.View,
            "action": game.Action,
            "event": game.Event,
            "events": tuple[game.Event, ...],
            "result": game.Result,
            "match": Match,
        },
        unions={game.Action: "Action", game.Event: "Event"},
        closed={game.Rules, *get_args(game.Action)},
        with_pack=with_pack,
        aliases={S: game.State, A: game.Action},
        conversions={
            Match: Conversion(to=SavedMatch, simplify=_saved_match, restore=_replayed),
            bytes: Conversion(to=str, simplify=bytes.hex, restore=_chance_key),
        },
        notes={
            SavedMatch: Notes(name="Match"),
            Caution: Notes(derived=("details", "grave", text), replaced=("key", "values")),
            Move: Notes(derived=(token, label, cautions)),
        },
    )


def _chance_key(digits: str) -> bytes:
    return bytes.fromhex(checked_hexadecimal(digits, 2 * KEY_BYTES))


def checked_hexadecimal(digits: str, length: int, place: str = "") -> str:
    if not re.fullmatch(f"[0-9a-f]{{{length}}}", digits):
        raise fault(f"must be {length} hexadecimal digits in lower case", place)
    return digits


@frozen
class Undo:
    """An undo came back to the moment after so many `actions`, and gave it this `turn`."""

    actions: int
    turn: int


@frozen
class SavedMatch(Generic[S, A]):
    """A game with its history. Like a state, it holds every secret."""

    initial: S
    actions: tuple[A, ...]
    undos: tuple[Undo, ...] = ()


def _saved_match(match: Match[Any]) -> SavedMatch[Any, Any]:
    initial, actions, turns = history(match)
    return SavedMatch(initial, actions, tuple(Undo(*undo) for undo in turns.items()))


def _replayed(saved: SavedMatch[Any, Any]) -> Match[Any]:
    match: Match[Any] = Match(saved.initial)
    for index, undo in enumerate(saved.undos):
        earliest = match.action_count + 1 if index else 0
        if not earliest <= undo.actions <= len(saved.actions):
            raise fault("must be in order, and within the match", f"undos[{index}].actions")
        match = _played_on(match, saved.actions[match.action_count : undo.actions])
        if undo.turn <= match.state.turn:
            raise fault(f"must be later than {match.state.turn}", f"undos[{index}].turn")
        match = resumed(match, undo.turn)
    return _played_on(match, saved.actions[match.action_count :])


def _played_on(match: Match[Any], actions: Iterable[Any]) -> Match[Any]:
    for action in actions:
        if hasattr(action, "name"):
            action = attrs.evolve(action, name=StoredName(action.name))
        try:
            match = match.apply(action)
        except IllegalAction as error:
            cause = f"is illegal ({error.code}): {error}"
            raise fault(cause, f"actions[{match.action_count}]") from None
    return match


@frozen
class Move(Generic[A]):
    """A legal action, as a client offers it."""

    action: A
    _view: Any = field(default=None, eq=False)


# Each of these functions is the key of its name. Its docstring goes into the schemas.


def pack(view: Any) -> str:
    """A digest of the pack."""
    return str(view._pack_digest)


def prompt(view: Any, locale: Locale) -> str:
    """What this seat should do now, and why."""
    return render.prompt(view, locale=locale)


def legal_actions(view: Any) -> tuple[Move[A], ...]:
    """This seat's moves, in a stable order."""
    return tuple(Move(action, view) for action in view.legal_actions())


def token(move: Move[Any]) -> str:
    """The action as a short line, for `view.parse`."""
    return str(move.action.token)


def label(move: Move[Any], locale: Locale) -> str:
    """The words for its button."""
    words = couple_label if move._view.game == "couple" else koop_label
    return words(move._view, move.action, phrasebook(locale, move._view.names))


def cautions(move: Move[Any]) -> tuple[Caution, ...]:
    """What the move would cost."""
    return tuple(move._view.cautions(move.action))


def text(value: Any, locale: Locale) -> str:
    """Its sentence, for a player."""
    return render.describe(value, locale=locale)
