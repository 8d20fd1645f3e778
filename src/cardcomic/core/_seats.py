"""Seats, and the refusals that concern who may act."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Final, TypeVar

from cardcomic._memo import Memo
from cardcomic._numbers import whole as whole
from cardcomic.core._errors import CardcomicError, ErrorCode, IllegalAction, illegal, shown

T = TypeVar("T")


class _LeftOut:
    def __repr__(self) -> str:
        return "..."


# Not None, which always means the spectator.
LEFT_OUT: Final[Any] = _LeftOut()


def is_text(value: object) -> bool:
    """Whether this is a string that can be saved, which a lone surrogate cannot."""
    if not isinstance(value, str):
        return False
    try:
        value.encode()
    except UnicodeEncodeError:
        return False
    return True


def check_seat(seat: Any, names: tuple[str, ...]) -> int:
    """The seat as an `int`, or the refusal."""
    number = seat if type(seat) is int else whole(seat)
    if type(number) is not int:
        raise wrong_type("seat", seat)
    if not 0 <= number < len(names):
        raise illegal(ErrorCode.UNKNOWN_SEAT, found=shown(number), last=len(names) - 1)
    return number


def own_seat(player: int | None) -> int:
    if player is None:
        raise CardcomicError("A spectator has no seat.")
    return player


def check_sender(action: object, player: Any) -> None:
    """That an action is this seat's own. The spectator's is one that names no seat."""
    if not same_number(getattr(action, "player", None), player):
        if player is None or type(whole(player)) is int:
            raise illegal(ErrorCode.WRONG_PLAYER)
        raise illegal(ErrorCode.WRONG_PLAYER, "refusal.wrong_player.type", found=shown(player))


def same_number(one: Any, other: Any) -> bool:
    """Unlike `==`, this tells 1 from `True` and 1.0."""
    one, other = whole(one), whole(other)
    return type(one) is type(other) and one == other


def wrong_type(field: str, value: object) -> IllegalAction:
    key = f"refusal.wrong_type.{field}"
    return illegal(ErrorCode.WRONG_TYPE, key, field=field, found=shown(value))


def not_an_action(value: object, game: str) -> IllegalAction:
    key = "refusal.not_an_action.token" if isinstance(value, str) else "refusal.not_an_action"
    return illegal(ErrorCode.NOT_AN_ACTION, key, game=game, found=shown(value))


def check_id(card: object) -> None:
    if type(card) is not str:
        raise wrong_type("card", card)


def not_offered(card: object, key: str) -> IllegalAction:
    """The same refusal wherever the card really is, and whether or not it exists."""
    check_id(card)
    return illegal(ErrorCode.CARD_NOT_OFFERED, key)


def game_over() -> IllegalAction:
    return illegal(ErrorCode.GAME_OVER)


def wrong_phase(game: str, phase: str) -> IllegalAction:
    return illegal(ErrorCode.WRONG_PHASE, f"{game}.refusal.wrong_phase.{phase}", phase=phase)


def not_your_turn(to_move: tuple[int, ...], names: tuple[str, ...]) -> IllegalAction:
    awaited = [names[seat] for seat in to_move]
    return illegal(ErrorCode.NOT_YOUR_TURN, awaited=awaited, to_move=to_move)


def replaced(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    values = [*by_seat]
    values[seat] = value
    return tuple(values)


@lru_cache(maxsize=2048)
def other_seats(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return without(seats, seat)


def without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    kept = [*values]
    kept.remove(value)
    return tuple(kept)


def prebuilt(kind: Callable[[int, str], T]) -> Memo[int, Memo[str, T]]:
    """Actions by seat and card. Finding one again is much cheaper than building it."""
    return Memo(lambda seat: Memo(partial(kind, seat), 4096), 16)
