"""Checks of the values in actions, which may come from anywhere."""

from collections.abc import Callable
from typing import Final

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._errors import quoted
from cardcomic.core._seats import check_id, check_seat, wrong_type
from cardcomic.hexgrid import Hex
from cardcomic.koop._actions import Action
from cardcomic.koop._cards.languages import Language
from cardcomic.koop._rules import SLOTS


def check_slot(slot: object) -> None:
    if type(slot) is not int:
        raise wrong_type("slot", slot)
    if not 0 <= slot < SLOTS:
        raise IllegalAction(ErrorCode.BAD_SLOT, f"A slot is 0, 1 or 2, not {quoted(slot)}.")


def check_rotation(rotation: object) -> None:
    if type(rotation) is not int:
        raise wrong_type("rotation", rotation)
    if not 0 <= rotation < 6:
        raise IllegalAction(
            ErrorCode.BAD_ROTATION, f"A rotation is 0 to 5, not {quoted(rotation)}."
        )


def check_cell(cell: object) -> None:
    if type(cell) is not Hex:
        raise wrong_type("cell", cell)
    if type(cell.q) is not int or type(cell.r) is not int:
        raise IllegalAction(ErrorCode.WRONG_TYPE, "A cell's q and r are whole numbers.")


def check_language(language: object) -> None:
    if type(language) is not Language:
        raise wrong_type("language", language)


def check_fields(action: Action, names: tuple[str, ...]) -> None:
    """That an action could be a move at some point of some game."""
    for name in action.__match_args__:
        if name in _CHECKS:
            _CHECKS[name](getattr(action, name))
        else:
            check_seat(getattr(action, name), names)


_CHECKS: Final[dict[str, Callable[[object], None]]] = {
    "card": check_id,
    "slot": check_slot,
    "cell": check_cell,
    "rotation": check_rotation,
    "language": check_language,
}
