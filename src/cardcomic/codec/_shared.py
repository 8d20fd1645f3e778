"""The parts of format 1 that both games have."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Final

from attrs import field, frozen

from cardcomic.codec._forms import (
    TEXT,
    Catalogue,
    Converted,
    Field,
    Form,
    Many,
    Record,
    Tagged,
)
from cardcomic.codec._write import Write, kept, quote, writer
from cardcomic.core import GameView, IllegalAction, Match
from cardcomic.core._chance import KEY_BYTES, Chance
from cardcomic.core._saving import fault

FORMAT: Final = 1


@frozen
class Game:
    """One game's part of the format.

    Attributes:
        name: Its name in a document.
        forms: For each kind of document, the form of its body.
        with_pack: A view that was just read, with its pack if that is among these or shipped.
    """

    name: str
    forms: dict[str, Form]
    with_pack: Callable[[Any, Iterable[object]], object]


@frozen
class Move:
    """A legal action, as a client offers it. A later release may word the label differently."""

    action: Any
    token: str
    label: str = field(eq=False)


def list_chance(forms: Catalogue) -> None:
    key = Field("key", TEXT, lambda chance: chance.key.hex())
    forms.record("Chance", Chance, "key shuffle", special={"key": key}, make=_chance)


def _chance(key: str, shuffle: bool) -> Chance:
    if not re.fullmatch(f"[0-9a-f]{{{2 * KEY_BYTES}}}", key):
        raise fault(f"must be {2 * KEY_BYTES} hexadecimal digits in lower case", "key")
    return Chance(bytes.fromhex(key), shuffle)


def move_form(action: Tagged, forms: Catalogue) -> Many:
    return Many(forms.record("Move", Move, "action token label", special={"action": action}))


def moves(view: GameView[Any]) -> tuple[Move, ...]:
    return tuple([Move(move, move.token, view.label(move)) for move in view.legal_actions()])


def move_opening(action: Tagged) -> Write:
    """Writes a `Move` as far as its label, which alone can depend on the view."""
    write = writer(action)
    return kept(lambda move: f'{{"action":{write(move)},"token":{quote(move.token)},"label":')


def check_digest(digest: str) -> None:
    if not re.fullmatch("[0-9a-f]{32}", digest):
        raise fault("must be 32 hexadecimal digits in lower case", "pack")


def document_forms(
    forms: Catalogue, state: Converted, view: Record, action: Tagged, event: Tagged, result: Record
) -> dict[str, Form]:
    special: dict[str, Form | Field] = {"initial": state, "actions": Many(action)}
    match = forms.record("Match", Match, "initial actions", special=special, make=_replayed)
    return {
        "state": state,
        "view": view,
        "action": action,
        "event": event,
        "events": Many(event),
        "result": result,
        "match": match,
    }


def _replayed(initial: Any, actions: tuple[object, ...]) -> Match[Any]:
    match = Match(initial)
    try:
        for action in actions:
            match = match.apply(action)
    except IllegalAction as error:
        cause = f"is illegal ({error.code}): {error}"
        raise fault(cause, f"actions[{match.action_count}]") from None
    return match
