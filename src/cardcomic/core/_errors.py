"""Everything that the library raises."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from cardcomic._words import ENGLISH, CardcomicError as CardcomicError

A = TypeVar("A")
E = TypeVar("E", bound="CardcomicError")


class ErrorCode(StrEnum):
    """The rule that an `IllegalAction` broke. Codes never change; later releases may add more."""

    NOT_AN_ACTION = "not_an_action"
    """The value is not one of this game's actions."""
    WRONG_TYPE = "wrong_type"
    """A field has the wrong type, such as `"1"` for a seat."""
    GAME_OVER = "game_over"
    """The game has ended."""
    UNKNOWN_SEAT = "unknown_seat"
    """There is no such seat."""
    WRONG_PHASE = "wrong_phase"
    """This kind of move belongs to another phase."""
    NOT_YOUR_TURN = "not_your_turn"
    """The game is not waiting for this seat, or has its answer already."""
    CARD_NOT_OFFERED = "card_not_offered"
    """The card is not among those to choose from."""
    BAD_TOKEN = "bad_token"
    """`view.parse` cannot read the text."""
    BAD_NAME = "bad_name"
    """A name must be text of 1 to 80 characters, and not blank or invisible."""
    NAME_TAKEN = "name_taken"
    """Someone at the table has that name."""
    NAME_LOOKS_ALIKE = "name_looks_alike"
    """A reader could not tell the name from another at the table."""

    WRONG_PLAYER = "wrong_player"
    """The action is another seat's, or a spectator tried to move."""
    STALE = "stale"
    """The game has moved on since that `turn`."""
    NOTHING_TO_UNDO = "nothing_to_undo"
    """The match has no action yet."""

    CARD_NOT_IN_HAND = "card_not_in_hand"
    """Horrible Couple: the seat does not hold that card."""
    REPEATED_CARD = "repeated_card"
    """Horrible Couple: a `Redraw` names a card twice."""
    SEAT_LEFT = "seat_left"
    """Horrible Couple: this seat has left the game."""
    SEAT_AWAY = "seat_away"
    """Horrible Couple: this seat is away, and must come `Back` first."""
    NOT_AWAY = "not_away"
    """Horrible Couple: `Back` is for a seat that is away."""
    TOO_FEW_PLAYERS = "too_few_players"
    """Horrible Couple: with this seat away, too few would be left to play on."""
    NO_JOINING = "no_joining"
    """Horrible Couple: nobody can join a cooperative game."""
    TABLE_FULL = "table_full"
    """Horrible Couple: eight players are present, or 256 seats have been used."""
    OWN_CARD = "own_card"
    """Horrible Couple: nobody may vote for their own card."""
    NO_SKIPPING = "no_skipping"
    """Horrible Couple: partners cannot skip a round."""
    NOT_THE_JUDGE = "not_the_judge"
    """Horrible Couple: only the judge can skip a round."""
    NO_WRITE_INS = "no_write_ins"
    """Horrible Couple: this seat has no write-in left."""
    BAD_TEXT = "bad_text"
    """Horrible Couple: a write-in is 1 to 200 characters that can be seen."""

    HINT_BANNED = "hint_banned"
    """KÖ-ØP: the Hardship forbids this kind of hint."""
    NO_CARD_TO_FLIP = "no_card_to_flip"
    """KÖ-ØP: the cell is empty, or holds a Key."""
    ALREADY_FLIPPED = "already_flipped"
    """KÖ-ØP: that card has been flipped before."""
    BAD_SLOT = "bad_slot"
    """KÖ-ØP: a slot is 0, 1 or 2."""
    SLOT_PLAYED = "slot_played"
    """KÖ-ØP: that slot's card is on the table already."""
    BAD_ROTATION = "bad_rotation"
    """KÖ-ØP: a rotation is 0 to 5."""
    NOT_AT_ORIGIN = "not_at_origin"
    """KÖ-ØP: a round's first piece goes on `Hex(0, 0)`."""
    CELL_TAKEN = "cell_taken"
    """KÖ-ØP: there is a piece on that cell."""
    NOT_TOUCHING = "not_touching"
    """KÖ-ØP: the cell is not next to what is built."""
    OUTSIDE_SHAPE = "outside_shape"
    """KÖ-ØP: the cell is not part of the furniture."""
    CLASH = "clash"
    """KÖ-ØP: two borders do not fit."""
    NO_KEYS = "no_keys"
    """KÖ-ØP: no All-In-One Key is left."""
    CANNOT_PAY = "cannot_pay"
    """KÖ-ØP, under `below_zero="forbid"`: this dial is too low, and another is not."""
    NO_BAGS = "no_bags"
    """KÖ-ØP: no Random Bag of Parts is left."""
    BAG_LIMIT = "bag_limit"
    """KÖ-ØP: this partner may take no more Bags this round."""

    NOT_HOST = "not_host"
    """A hosted table: only its host may do that."""
    ALREADY_SEATED = "already_seated"
    """A hosted table: this user has a seat."""
    KICKED = "kicked"
    """A hosted table: the host removed this user."""
    NO_PROPOSAL = "no_proposal"
    """A hosted table: nothing has been proposed."""
    NO_REMATCH = "no_rematch"
    """A hosted table: no rematch can be dealt."""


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
    """A game cannot start with these players, this seed, these rules or this pack.

    Attributes:
        code: For a name that was refused, the code that `Rename` would give; otherwise `None`.
    """

    code: ErrorCode | None = None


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


class PackWarning(UserWarning):
    """A card file was read, but perhaps not as its author meant. The message says where and why."""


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


def worded(make: Callable[[str], E], key: str, /, **details: object) -> E:
    """An error with the catalogue's message `key`, which `render.describe` can translate."""
    values = as_json(details)
    error = make(ENGLISH.say(key, **values))
    error._key, error.details = key, values
    return error


def illegal(code: ErrorCode, key: str = "", /, **details: object) -> IllegalAction:
    """A refusal in the catalogue's words. `key` names its message, by default `refusal.CODE`."""
    return worded(partial(IllegalAction, code), key or f"refusal.{code}", **details)


def as_json(value: object) -> Any:
    """With lists for tuples, and plain strings for the members of enums."""
    if isinstance(value, Mapping):
        return {name: as_json(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return value.value if isinstance(value, StrEnum) else value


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


def shown(value: object) -> str:
    """Like `quoted`, but without a word of English, for a message in any language."""
    if value is None or isinstance(value, str | float):
        return quoted(value)
    if isinstance(value, int):
        return quoted(value).removesuffix(" or so")
    return type_name(value) if isinstance(value, type) else f"<{type_name(type(value))}>"


def type_name(kind: type) -> str:
    """With its game, if it has one: both have a `Rules`, a `Stop` and more."""
    match str(kind.__module__).split("."):
        case ["cardcomic", "couple" | "koop" as game, *_]:
            return f"{game}.{kind.__name__}"
    return kind.__name__
