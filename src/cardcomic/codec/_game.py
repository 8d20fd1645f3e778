"""A game's part of the codec, and what both games have: matches, moves, cautions and the prompt."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from cardcomic._words import Phrasebook, phrasebook
from cardcomic.codec import _format_1
from cardcomic.codec._classes import Forms, Notes
from cardcomic.codec._forms import Form, Locale, Many, Record, Style, Write
from cardcomic.codec._write import MOST_KEPT, can_keep, kept, quote, writer
from cardcomic.core import Caution, IllegalAction, Match
from cardcomic.core._chance import KEY_BYTES
from cardcomic.core._saving import fault

# In the classes below, these stand for the game's own states and actions.
S = TypeVar("S")
A = TypeVar("A")

_Label = Callable[[Any, Any, Phrasebook], str]


@frozen(eq=False, kw_only=True)
class Game:
    """One game's part of the codec.

    Attributes:
        name: Its name in a document.
        kinds: For each kind of document, the annotation of its body.
        shipped_packs: The packs that a view finds without being offered them.
        view_with_pack: Checks a view against its pack, and joins them.
    """

    name: str
    forms: Forms
    kinds: dict[str, Any]
    shipped_packs: Callable[[], Iterable[Any]]
    view_with_pack: Callable[[Any, Any], object]

    def with_pack(self, view: Any, offered: Iterable[Any]) -> object:
        """A view that was just read, with its pack if that is offered or shipped."""
        for packs in offered, self.shipped_packs():
            for pack in packs:
                if pack._digest == view._pack_digest:
                    return self.view_with_pack(view, pack)
        return view


@cache
def body_form(game: Game, kind: str, format: int) -> Form | None:
    """The form of a document's body; `None` if the format has no such kind."""
    if format == 1:
        return _format_1.body_form(game.name, kind, game.forms.of(game.kinds[kind], Style.SHOWN))
    is_shown = kind in ("view", "event", "events", "result")
    return game.forms.of(game.kinds[kind], Style.SHOWN if is_shown else Style.STORED)


def kinds_of(module: Any) -> dict[str, Any]:
    return {
        "state": module.State,
        "view": module.View,
        "action": module.Action,
        "event": module.Event,
        "events": tuple[module.Event, ...],
        "result": module.Result,
        "match": Match,
    }


def forms_of(name: str, module: Any, internal: Any) -> Forms:
    forms = Forms(name, rules=module.Rules, actions=module.Action)
    forms.tag("Action", module.Action)
    forms.tag("Event", module.Event)
    forms.aliases |= {S: module.State, A: module.Action}
    forms.convert(module.State, to=internal.Saved, simplify=internal.save, restore=internal.restore)
    forms.convert(Match, to=SavedMatch, simplify=_saved_match, restore=_replayed)
    forms.convert(bytes, to=str, simplify=bytes.hex, restore=_chance_key)
    forms.notes |= {
        internal.Saved: Notes(name="State"),
        SavedMatch: Notes(name="Match"),
        Caution: Notes(derived=("details", text), replaced=("key", "values")),
    }
    return forms


def _chance_key(digits: str) -> bytes:
    return bytes.fromhex(checked_hexadecimal(digits, 2 * KEY_BYTES))


def checked_hexadecimal(digits: str, length: int, place: str = "") -> str:
    if not re.fullmatch(f"[0-9a-f]{{{length}}}", digits):
        raise fault(f"must be {length} hexadecimal digits in lower case", place)
    return digits


@frozen
class SavedMatch(Generic[S, A]):
    """A game with its history. Like a state, it holds every secret."""

    initial: S
    actions: tuple[A, ...]


def _saved_match(match: Match[Any]) -> SavedMatch[Any, Any]:
    return SavedMatch(match.initial, match.actions)


def _replayed(saved: SavedMatch[Any, Any]) -> Match[Any]:
    match = Match(saved.initial)
    try:
        for action in saved.actions:
            match = match.apply(action)
    except IllegalAction as error:
        cause = f"is illegal ({error.code}): {error}"
        raise fault(cause, f"actions[{match.action_count}]") from None
    return match


@frozen
class Move(Generic[A]):
    """A legal action, as a client offers it."""

    action: A
    view: Any = field(default=None, eq=False)


# Each of these functions is the key of its name. Its docstring goes into the schemas.


def pack(view: Any) -> str:
    """A digest of the pack."""
    return str(view._pack_digest)


def prompt(view: Any, locale: Locale) -> str:
    """What this seat should do now, and why."""
    from cardcomic import render

    return render.prompt(view, locale=locale)


def legal_actions(view: Any) -> tuple[Move[A], ...]:
    """This seat's moves, in a stable order."""
    return tuple([Move(action, view) for action in view.legal_actions()])


def token(move: Move[Any]) -> str:
    """The action as a short line, for `view.parse`."""
    return str(move.action.token)


def cautions(move: Move[Any]) -> tuple[Caution, ...]:
    """What the move would cost."""
    return tuple(move.view.cautions(move.action))


def text(value: Any, locale: Locale) -> str:
    """Its sentence, for a player."""
    from cardcomic import render

    return render.describe(value, locale=locale)


def move_notes(game_label: _Label, *more: Callable[..., object]) -> Notes:
    def label(move: Move[Any], locale: Locale) -> str:
        """The words for its button."""
        return game_label(move.view, move.action, phrasebook(locale, move.view.names))

    return Notes(derived=(token, label, cautions, *more))


def quick_moves(label: _Label, *same_label: type) -> Callable[[Form, Locale], Write]:
    """A quick way to write `legal_actions` in format 1, where they are most of a view.

    Args:
        same_label: The classes of the actions whose label does not depend on the view.
    """

    def make(form: Form, locale: Locale) -> Write:
        assert isinstance(form, Many) and isinstance(form.item, Record)
        write_action = writer(form.item.fields[0].form)
        opening = kept(lambda it: f'{{"action":{write_action(it)},"token":{quote(it.token)}')
        # By id, as in `kept`: the engine lists the same objects again and again.
        texts: dict[int, tuple[str, object]] = {}

        def first_time(view: Any, action: object, book: Phrasebook) -> tuple[str, object]:
            entry = f'{opening(action)},"label":{quote(label(view, action, book))}}}', action
            if isinstance(action, same_label) and can_keep(locale):
                if len(texts) >= 4 * MOST_KEPT:
                    texts.clear()
                texts[id(action)] = entry
            return entry

        def write(view: Any) -> str:
            if not (actions := view.legal_actions()):
                return "[]"
            find, book = texts.get, phrasebook(locale, view.names)
            moves = [(find(id(it)) or first_time(view, it, book))[0] for it in actions]
            return f"[{','.join(moves)}]"

        return write

    return make
