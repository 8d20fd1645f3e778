"""Components: hex cards, Manual Pages, Needs and Hardships."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Final, TypeVar

from attrs import field, frozen
from attrs.converters import optional

from cardcomic.core import _pack_data as data
from cardcomic.core._copier import Maker
from cardcomic.core._errors import quoted
from cardcomic.hexgrid import ORIGIN, Hex, Shape, Tile
from cardcomic.koop._cards.effects import (
    EFFECTS,
    MAX_AMOUNT,
    Effect,
    EffectKind,
    HintKind,
    apply_effects,
    choice_problems,
)
from cardcomic.koop._cards.languages import LANGUAGES, Back, Language, Tally
from cardcomic.koop._rules import COMPROMISE_COST

MAX_EFFECTS: Final = 12
MAX_SYMBOLS: Final = 6
MAX_PAGE_CELLS: Final = 12


@frozen
class HexCard:
    """A Communication card. It has no id: in play it is only ever a slot or a cell.

    Attributes:
        front: Its borders and X number.
        back: Its Love Language symbols, one or more; a language may repeat.
    """

    front: Tile
    back: Back = field(converter=data.as_tuple)

    def __attrs_post_init__(self) -> None:
        data.refuse(self._problems())

    def _problems(self) -> Iterator[str]:
        if not isinstance(self.front, Tile) or self.front.is_key:
            yield "front: must be a Tile with borders of +, - and ."
        if not isinstance(self.back, tuple) or not 1 <= len(self.back) <= MAX_SYMBOLS:
            yield f"back: must be a list of 1 to {MAX_SYMBOLS} languages"
        else:
            for symbol in self.back:
                yield from choice_problems("back", symbol, Language)


@frozen(weakref_slot=False)
class RoundCard:
    """One of the round's twelve hex cards, and where it lies if it was placed."""

    tile: Tile
    back: Back
    cell: Hex | None

    _made = Maker()


@frozen(cache_hash=True)
class Page:
    """A Manual Page: half a piece of furniture.

    Attributes:
        id: What `KeepPage` calls it.
        name: Its half of the furniture's name.
        cells: Its cells as the left page, without the shared grey hex at the origin. Each has
            `2q + r < 0`, unless `right_cells` is given.
        meatballs: Its worth, 0 to 5.
        effects: What happens when both pages are shown.
        right_cells: Its cells as the right page, if not `cells` turned by half a circle.
    """

    id: str
    name: str
    cells: tuple[Hex, ...] = field(converter=data.as_tuple)
    meatballs: int
    effects: tuple[Effect, ...] = field(default=(), converter=data.as_tuple)
    right_cells: tuple[Hex, ...] | None = field(default=None, converter=optional(data.as_tuple))

    def __attrs_post_init__(self) -> None:
        data.refuse(
            data.text_problems("id", self.id, required=True),
            data.text_problems("name", self.name, required=True),
            _cell_problems("cells", self.cells, left_only=self.right_cells is None),
            () if self.right_cells is None else _cell_problems("right_cells", self.right_cells),
            data.number_problems("meatballs", self.meatballs, 0, 5),
            _effect_problems(self.effects, "page"),
        )

    @property
    def on_right(self) -> tuple[Hex, ...]:
        """Its cells when it is the right page."""
        if self.right_cells is not None:
            return self.right_cells
        return tuple([cell.rotated(3) for cell in self.cells])


@lru_cache(maxsize=512)
def furniture(left: Page, right: Page) -> Shape:
    """The shape that two pages ask for, around their shared grey hex at the origin (K6)."""
    return Shape((*left.cells, ORIGIN, *right.on_right))


def _effect_problems(effects: tuple[Effect, ...], card: str) -> Iterator[str]:
    if problems := list(data.list_problems("effects", effects, Effect, MAX_EFFECTS)):
        yield from problems
        return
    if len({effect.hint for effect in effects if effect.hint}) > 1:
        yield "effects: at most one kind of hint can be banned"
    # Products of products would pass the whole numbers that JavaScript can read.
    multiplied = [it.language for it in effects if it.kind is EffectKind.MULTIPLY_NEED]
    if len(set(multiplied)) < len(multiplied):
        yield "effects: a language can be multiplied only once"
    ranges = {
        kind: it.on_page if card == "page" else it.on_hardship for kind, it in EFFECTS.items()
    }
    for index, effect in enumerate(effects):
        if (allowed := ranges[effect.kind]) is None:
            kinds = ", ".join([kind for kind in ranges if ranges[kind]])
            yield f"effects[{index}].kind: a {card} can have only {kinds}"
        elif not allowed[0] <= effect.amount <= allowed[1]:
            yield (
                f"effects[{index}].amount: on a {card}, that of a {effect.kind} effect must be "
                f"from {allowed[0]} to {allowed[1]}, not {effect.amount}"
            )


def _cell_problems(key: str, cells: tuple[Hex, ...], left_only: bool = False) -> Iterator[str]:
    if problems := list(data.list_problems(key, cells, Hex, MAX_PAGE_CELLS)):
        yield from problems
        return
    for index, cell in enumerate(cells):
        place = f"{key}[{index}]"
        if not all(type(n) is int and abs(n) <= MAX_AMOUNT for n in (cell.q, cell.r)):
            yield f"{place}: q and r must be whole numbers from -{MAX_AMOUNT} to {MAX_AMOUNT}"
        elif cell == ORIGIN:
            yield f"{place}: [0, 0] is the shared grey hex, which no page lists"
        elif cell in cells[:index]:
            yield f"{place}: [{cell.q}, {cell.r}] is listed twice"
        elif left_only and 2 * cell.q + cell.r >= 0:
            yield f"{place}: [{cell.q}, {cell.r}] is not left of the seam (2q + r < 0)"


def _as_tally(symbols: Mapping[Any, int]) -> Tally:
    if not isinstance(symbols, Mapping):
        data.refuse([f"symbols: must be a table of languages and counts, not {quoted(symbols)}"])
    counts = {language: symbols.get(language, 0) for language in LANGUAGES}
    known = ", ".join(LANGUAGES)
    data.refuse(
        [f"symbols: {quoted(key)} is not one of {known}" for key in symbols if key not in counts],
        *[data.number_problems(f"symbols.{key}", counts[key], 0, MAX_AMOUNT) for key in counts],
    )
    return Tally(*counts.values())


@frozen(cache_hash=True)
class Need:
    """A Needs card.

    Attributes:
        id: What `KeepNeed` calls it.
        symbols: What it asks for as printed, before the Hardship. Any mapping is accepted.
        line: What its holder reads aloud if it is not met.
    """

    id: str
    symbols: Tally = field(converter=_as_tally)
    line: str = ""

    def __attrs_post_init__(self) -> None:
        data.refuse(
            data.text_problems("id", self.id, required=True),
            data.text_problems("line", self.line),
        )


@frozen(cache_hash=True)
class Hardship:
    """A Hardship card: the one complication of a game.

    Attributes:
        id: Its name in a pack.
        name: Its title.
        text: The card's words, for people. Only `effects` change the game.
        effects: Applied in this order.
    """

    id: str
    name: str
    text: str = ""
    effects: tuple[Effect, ...] = field(default=(), converter=data.as_tuple)

    def __attrs_post_init__(self) -> None:
        data.refuse(
            data.text_problems("id", self.id, required=True),
            data.text_problems("name", self.name, required=True),
            data.text_problems("text", self.text),
            _effect_problems(self.effects, "Hardship"),
        )

    def needed(self, need: Need) -> Tally:
        """What a Need asks for under this Hardship."""
        return _needed(self, need)

    @cached_property
    def _banned_hint(self) -> HintKind | None:
        return apply_effects(self.effects, "banned_hint", None)

    @cached_property
    def _compromise_cost(self) -> int:
        return apply_effects(self.effects, "compromise_cost", COMPROMISE_COST)

    @cached_property
    def _own_baggage_worth(self) -> int | None:
        return apply_effects(self.effects, "baggage_worth", None)

    def _baggage_worth(self, in_pack: int) -> int:
        """K1: what the pack says, unless this Hardship says otherwise."""
        return in_pack if self._own_baggage_worth is None else self._own_baggage_worth


@lru_cache(maxsize=1024)
def _needed(hardship: Hardship, need: Need) -> Tally:
    return apply_effects(hardship.effects, "needed", need.symbols)


NO_HARDSHIP: Final = Hardship("none", "none")

C = TypeVar("C", Need, Page, Hardship)


def named(given: C | str, deck: Sequence[C]) -> C | None:
    """A deck's own card for an equal one, for an id, or for a name that only one card has."""
    if not isinstance(given, str):
        return next((card for card in deck if card == given), None)
    found = [card for card in deck if card.id == given] or [
        card for card in deck if not isinstance(card, Need) and _plain(card.name) == _plain(given)
    ]
    return found[0] if len(found) == 1 else None


def _plain(name: str) -> str:
    """A name as it might be typed: in either case, and without its accents."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold().replace("ø", "o"))
    return "".join([letter for letter in letters if not unicodedata.combining(letter)])
