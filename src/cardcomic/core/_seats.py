"""Seats, the names on them, and the refusals that concern who may act."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Final, TypeVar

from cardcomic._memo import Memo
from cardcomic.core._errors import CardcomicError, ErrorCode, IllegalAction, SetupError, quoted

T = TypeVar("T")

MAX_NAME: Final = 80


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


def name_problem(name: object) -> str | None:
    if isinstance(name, str) and is_text(name) and name.strip() and len(name) <= MAX_NAME:
        return None
    return f"A name is text of 1 to {MAX_NAME} characters, not {quoted(name)}."


def same_name(one: str, other: str) -> bool:
    """Names that differ only in their spacing look the same at a table."""
    return one.split() == other.split()


def seat_names(players: int | Sequence[str], counts: range, rule: str) -> tuple[str, ...]:
    """The names for `new_game`'s first argument; `rule` says what `counts` allows."""
    if type(players) is int:
        if players not in counts:
            raise SetupError(f"{rule}, not {quoted(players)}.")
        return _numbered(players)
    if isinstance(players, str | bytes) or not isinstance(players, Sequence):
        raise SetupError(f"players is a count or a list of names, not {quoted(players)}.")
    if len(players) not in counts:
        raise SetupError(f"{rule}, not {len(players)}.")
    for seat, name in enumerate(players):
        if problem := name_problem(name):
            raise SetupError(f"Name {seat + 1} of {len(players)}: {problem}")
        if any(same_name(name, other) for other in players[:seat]):
            raise SetupError(f"Two players are called {quoted(name)}.")
    return tuple(map(str, players))


@lru_cache(maxsize=8)
def _numbered(players: int) -> tuple[str, ...]:
    return tuple([f"Player {seat + 1}" for seat in range(players)])


def check_seat(seat: object, names: tuple[str, ...]) -> None:
    if type(seat) is not int:
        raise wrong_type("A seat is a whole number", seat)
    if not 0 <= seat < len(names):
        raise IllegalAction(
            ErrorCode.UNKNOWN_SEAT,
            f"There is no seat {quoted(seat)}: the seats are 0 to {len(names) - 1}.",
        )


def own_seat(player: int | None) -> int:
    if player is None:
        raise CardcomicError("A spectator has no seat.")
    return player


def wrong_type(rule: str, value: object) -> IllegalAction:
    return IllegalAction(ErrorCode.WRONG_TYPE, f"{rule}, not {quoted(value)}.")


def not_an_action(value: object, game: str) -> IllegalAction:
    advice = " view.parse turns a token into one." if isinstance(value, str) else ""
    return IllegalAction(
        ErrorCode.NOT_AN_ACTION, f"{game} has no such action: {quoted(value)}.{advice}"
    )


def check_id(card: object) -> None:
    if type(card) is not str:
        raise wrong_type("A card is named by its id, a string", card)


def not_offered(card: object, what: str) -> IllegalAction:
    """The same refusal wherever the card really is, and whether or not it exists."""
    check_id(card)
    return IllegalAction(ErrorCode.CARD_NOT_OFFERED, f"That card is not {what}.")


def game_over() -> IllegalAction:
    return IllegalAction(ErrorCode.GAME_OVER, "The game is over.")


def wrong_phase(now: str) -> IllegalAction:
    return IllegalAction(ErrorCode.WRONG_PHASE, f"That cannot be done now: {now}.")


def not_your_turn(to_move: tuple[int, ...], names: tuple[str, ...]) -> IllegalAction:
    awaited = ", ".join([quoted(names[seat]) for seat in to_move])
    return IllegalAction(
        ErrorCode.NOT_YOUR_TURN, f"It is not your move: the game is waiting for {awaited}."
    )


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
