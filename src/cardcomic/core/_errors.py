"""Everything that the library raises."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TypeVar

A = TypeVar("A")


class ErrorCode(StrEnum):
    """The rule that an `IllegalAction` broke. The frontend guide explains each."""

    # Any game
    NOT_AN_ACTION = "not_an_action"
    WRONG_TYPE = "wrong_type"
    GAME_OVER = "game_over"
    UNKNOWN_SEAT = "unknown_seat"
    WRONG_PHASE = "wrong_phase"
    NOT_YOUR_TURN = "not_your_turn"
    CARD_NOT_OFFERED = "card_not_offered"
    BAD_TOKEN = "bad_token"
    # Match
    WRONG_PLAYER = "wrong_player"
    STALE = "stale"
    NOTHING_TO_UNDO = "nothing_to_undo"
    # Horrible Couple
    CARD_NOT_IN_HAND = "card_not_in_hand"
    REPEATED_CARD = "repeated_card"
    SEAT_LEFT = "seat_left"
    NO_JOINING = "no_joining"
    TABLE_FULL = "table_full"
    BAD_NAME = "bad_name"
    NAME_TAKEN = "name_taken"
    # KÖ-ØP
    HINT_BANNED = "hint_banned"
    NO_CARD_TO_FLIP = "no_card_to_flip"
    ALREADY_FLIPPED = "already_flipped"
    BAD_SLOT = "bad_slot"
    SLOT_PLAYED = "slot_played"
    BAD_ROTATION = "bad_rotation"
    NOT_AT_ORIGIN = "not_at_origin"
    CELL_TAKEN = "cell_taken"
    NOT_TOUCHING = "not_touching"
    OUTSIDE_SHAPE = "outside_shape"
    CLASH = "clash"
    NO_KEYS = "no_keys"
    CANNOT_PAY = "cannot_pay"
    NO_BAGS = "no_bags"
    BAG_LIMIT = "bag_limit"


class CardcomicError(ValueError):
    """The base of the library's own errors."""


class IllegalAction(CardcomicError):
    """A refused action. The message is fit to show to the player who sent it.

    Attributes:
        code: The rule that was broken.
    """

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class SetupError(CardcomicError):
    """A game cannot start with these players, this seed, these rules or this pack."""


class PackError(SetupError):
    """Cards that do not make a pack.

    Attributes:
        problems: Every problem found, each as `place: cause`.
    """

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = (problems,) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


class FormatError(CardcomicError):
    """A JSON document that cannot be loaded.

    Attributes:
        path: Where the fault is, such as `$.state.hands[2]`.
    """

    def __init__(self, message: str, path: str = "$") -> None:
        super().__init__(message, path)
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: {self.args[0]}"


def refusal(apply: Callable[[A], object], action: A) -> IllegalAction | None:
    """What `apply` raises, as a value. Its traceback is dropped: the frames hold the state."""
    try:
        apply(action)
    except IllegalAction as error:
        return error.with_traceback(None)
    return None


def quoted(value: object) -> str:
    """A stranger's value, short and harmless enough to put in a message."""
    if isinstance(value, str):
        return repr(str(value) if len(value) <= 60 else value[:57] + "...")
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e18):
        return repr(value)
    if isinstance(value, int):
        return f"{'-' * (value < 0)}10^{int(value.bit_length() * 0.30103)} or so"
    if isinstance(value, type):
        return f"the class {type_name(value)}"
    return f"a value of type {type_name(type(value))}"


def type_name(kind: type) -> str:
    """With its game, if it has one: both have a `Rules`, a `Stop` and more."""
    match str(kind.__module__).split("."):
        case ["cardcomic", "couple" | "koop" as game, *_]:
            return f"{game}.{kind.__name__}"
    return kind.__name__
