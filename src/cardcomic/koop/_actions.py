"""What partners can do: the actions, the checks of their values, and every move built once."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar, Final, TypeAlias, cast, get_args

from attrs import field, fields, frozen

from cardcomic._memo import Memo
from cardcomic._numbers import whole
from cardcomic.core._errors import ErrorCode, illegal, shown
from cardcomic.core._seats import check_id, check_seat, not_offered, prebuilt, wrong_type
from cardcomic.core._tokens import card_word
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.hexgrid._internal import Moves, Point
from cardcomic.koop._cards.cards import C
from cardcomic.koop._cards.languages import LANGUAGES, Language
from cardcomic.koop._rules import HAND, SEATS, SLOTS


class _Spelled:
    """An action's `_form` is its token's verb, then a word for each field after the player."""

    __slots__ = ()
    _form: ClassVar[str]

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        words = self._form.split()[:1]
        for part in fields(cast(Any, type(self)))[1:]:
            value = getattr(self, part.name)
            if isinstance(value, Hex):
                value = f"{value.q},{value.r}"
            words.append(card_word(value) if part.name == "card" else str(value))
        return " ".join(words)


@frozen
class KeepNeed(_Spelled):
    """Keep one of two Needs, by its id."""

    player: int = field(converter=whole)
    card: str
    _form: ClassVar[str] = "need CARD"


@frozen
class KeepPage(_Spelled):
    """Keep one of two Manual Pages, by its id."""

    player: int = field(converter=whole)
    card: str
    _form: ClassVar[str] = "page CARD"


@frozen
class ChooseLeft(_Spelled):
    """Say which seat's page is on the left. That seat builds steps 1 and 3."""

    player: int = field(converter=whole)
    left: int = field(converter=whole)
    _form: ClassVar[str] = "left SEAT"


@frozen
class PointHint(_Spelled):
    """Tell the builder the whole back of the card in a slot."""

    player: int = field(converter=whole)
    slot: int = field(converter=whole)
    _form: ClassVar[str] = "point SLOT"


@frozen
class CountHint(_Spelled):
    """Tell the builder how many of their cards bear a language."""

    player: int = field(converter=whole)
    language: Language
    _form: ClassVar[str] = "count LANGUAGE"


@frozen
class FlipHint(_Spelled):
    """Show the back of a card that was placed in an earlier step."""

    player: int = field(converter=whole)
    cell: Hex
    _form: ClassVar[str] = "flip Q,R"


@frozen
class Place(_Spelled):
    """Lay the card in a slot (0 to 2) on a cell, turned anticlockwise by 0 to 5 sixths."""

    player: int = field(converter=whole)
    slot: int = field(converter=whole)
    cell: Hex
    rotation: int = field(converter=whole)
    _form: ClassVar[str] = "place SLOT Q,R ROTATION"


@frozen
class PlaceKey(_Spelled):
    """Lay an All-In-One Key: the hinter before the hint, or the builder after it."""

    player: int = field(converter=whole)
    cell: Hex
    _form: ClassVar[str] = "key Q,R"


@frozen
class EndStep(_Spelled):
    """Discard the rest of the hand and end the step."""

    player: int = field(converter=whole)
    _form: ClassVar[str] = "end"


@frozen
class Compromise(_Spelled):
    """Secretly pick a dial to pay for a Key."""

    player: int = field(converter=whole)
    language: Language
    _form: ClassVar[str] = "compromise LANGUAGE"


@frozen
class TakeBag(_Spelled):
    """Take a Random Bag of Parts: 1 more on a dial, and Personal Baggage to keep."""

    player: int = field(converter=whole)
    language: Language
    _form: ClassVar[str] = "bag LANGUAGE"


@frozen
class Ready(_Spelled):
    """Be done with Customer Satisfaction."""

    player: int = field(converter=whole)
    _form: ClassVar[str] = "ready"


@frozen
class Stop(_Spelled):
    """A table action: the game is abandoned, with 0 Meatballs."""

    player: int = field(converter=whole)
    _form: ClassVar[str] = "stop"


@frozen
class Rename(_Spelled):
    """A table action: a partner takes another name. It does not raise `turn`."""

    player: int = field(converter=whole)
    name: str
    _form: ClassVar[str] = "rename NAME"


Action: TypeAlias = (
    KeepNeed
    | KeepPage
    | ChooseLeft
    | PointHint
    | CountHint
    | FlipHint
    | Place
    | PlaceKey
    | EndStep
    | Compromise
    | TakeBag
    | Ready
    | Stop
    | Rename
)
"""Any action of KÖ-ØP."""
KINDS: Final = get_args(Action)


def offered_card(id: object, offer: Iterable[C], refusal: str) -> C:
    """The card of an offer that an action names."""
    for card in offer:
        if type(id) is str and card.id == id:
            return card
    raise not_offered(id, refusal)


def check_slot(slot: object) -> None:
    if type(slot) is not int:
        raise wrong_type("slot", slot)
    if not 0 <= slot < SLOTS:
        raise illegal(ErrorCode.BAD_SLOT, "koop.refusal.bad_slot", found=shown(slot))


def check_rotation(rotation: object) -> None:
    if type(rotation) is not int:
        raise wrong_type("rotation", rotation)
    if not 0 <= rotation < 6:
        raise illegal(ErrorCode.BAD_ROTATION, "koop.refusal.bad_rotation", found=shown(rotation))


def check_cell(cell: object) -> None:
    if type(cell) is not Hex:
        raise wrong_type("cell", cell)
    if type(cell.q) is not int or type(cell.r) is not int:
        raise wrong_type("cell", cell.r if type(cell.q) is int else cell.q)


def own_cell(cell: Hex) -> Hex:
    """A checked copy. A state keeps no object of its caller's: a pickle would show whose it is."""
    check_cell(cell)
    return Hex(cell.q, cell.r)


def cell_details(cell: Hex) -> tuple[int, int]:
    """A cell for a refusal's details, within the whole numbers that JSON can hold."""
    far = 2**53 - 1
    return max(-far, min(cell.q, far)), max(-far, min(cell.r, far))


def check_language(language: object) -> None:
    if type(language) is not Language:
        raise wrong_type("language", language)


def check_fields(action: Action, names: tuple[str, ...]) -> None:
    """That an action could be accepted at some point of some game."""
    checks: dict[str, Callable[[object], None]] = {
        "card": check_id,
        "slot": check_slot,
        "cell": check_cell,
        "rotation": check_rotation,
        "language": check_language,
    }
    for name in action.__match_args__:
        value = getattr(action, name)
        if name in ("player", "left"):
            check_seat(value, names)
        elif name in checks:
            checks[name](value)
        elif type(value) is not str:
            raise wrong_type(name, value)


# Finding a move again is much cheaper than building it. Each table is indexed by seat, and which
# of its moves are legal is for the chapters to say.


def _placements(seat: int) -> dict[int, list[tuple[int, Moves[Place]]]]:
    by_slot = [Moves(partial(Place, seat, slot)) for slot in range(SLOTS)]
    return {step: list(zip(cards, by_slot, strict=True)) for step, cards in HAND.items()}


def _flips(seat: int) -> Memo[Point, FlipHint]:
    return Memo(lambda point: FlipHint(seat, Hex(*point)), 256)


def _keys(seat: int) -> list[tuple[Tile, Moves[Any]]]:
    return [(KEY, Moves(lambda cell, _: PlaceKey(seat, cell)))]


KEEP_NEED: Final = prebuilt(KeepNeed)
KEEP_PAGE: Final = prebuilt(KeepPage)
ARRANGEMENTS: Final = [tuple([ChooseLeft(seat, left) for left in SEATS]) for seat in SEATS]
POINTS: Final = [[PointHint(seat, slot) for slot in range(SLOTS)] for seat in SEATS]
COUNTS: Final = [[CountHint(seat, language) for language in LANGUAGES] for seat in SEATS]
FLIPS: Final = [_flips(seat) for seat in SEATS]
# By seat and step, each card of the hand with its moves.
PLACEMENTS: Final = [_placements(seat) for seat in SEATS]
# The Key with its moves, as a list to add to a hand.
KEY_PLACEMENTS: Final = [_keys(seat) for seat in SEATS]
END_STEP: Final = [EndStep(seat) for seat in SEATS]
PICKS: Final = [{dial: Compromise(seat, dial) for dial in LANGUAGES} for seat in SEATS]
TAKE_BAG: Final = [tuple([TakeBag(seat, dial) for dial in LANGUAGES]) for seat in SEATS]
READY: Final = [(Ready(seat),) for seat in SEATS]
