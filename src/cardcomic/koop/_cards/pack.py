"""A box of KÖ-ØP cards, and its form as plain data."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache, cached_property, partial
from typing import Any, Final, Literal

from attrs import NOTHING, asdict, evolve, field, fields, frozen

from cardcomic._memo import Memo
from cardcomic.core import _pack_data as data
from cardcomic.core._errors import PackError, SetupError, quoted, shown, worded
from cardcomic.hexgrid import Hex, Tile
from cardcomic.koop._cards.cards import Hardship, HexCard, Need, Page, RoundCard
from cardcomic.koop._cards.effects import EFFECTS, MAX_AMOUNT, Effect, EffectKind, HintKind
from cardcomic.koop._cards.languages import Back, Language, Tally

KINDS: Final[dict[str, Any]] = {
    "hexes": HexCard,
    "pages": Page,
    "needs": Need,
    "hardships": Hardship,
}
_WITH_IDS: Final = ("pages", "needs", "hardships")
_USUAL_BAGGAGE: Final = -1
# The names of the shipped packs, by their ids.
SHIPPED: Final = {f"koop-{name}-1": name for name in ("starter", "hard", "hints")}


@frozen(repr=False, cache_hash=True)
class Pack:
    """The four decks. An expansion may lack a kind; packs add together with `+`.

    A sum keeps a page, Need or Hardship once if both packs have the very same card.

    Attributes:
        baggage: The Meatballs that each Personal Baggage is worth.
        pairing: `"shuffled"` deals the backs onto the fronts anew every round, so that a front
            says nothing of its back. `"fixed"` keeps them together, like printed cards.

    Raises:
        PackError: If two cards share an id.
    """

    hexes: tuple[HexCard, ...] = field(default=(), converter=data.as_tuple)
    pages: tuple[Page, ...] = field(default=(), converter=data.as_tuple)
    needs: tuple[Need, ...] = field(default=(), converter=data.as_tuple)
    hardships: tuple[Hardship, ...] = field(default=(), converter=data.as_tuple)
    baggage: int = field(default=_USUAL_BAGGAGE, kw_only=True)
    pairing: Literal["shuffled", "fixed"] = field(default="shuffled", kw_only=True)
    id: str = field(default="", kw_only=True)
    name: str = field(default="", kw_only=True)

    def __attrs_post_init__(self) -> None:
        pairing = f"pairing: must be 'shuffled' or 'fixed', not {quoted(self.pairing)}"
        data.refuse(
            data.text_problems("id", self.id),
            data.text_problems("name", self.name),
            data.number_problems("baggage", self.baggage, -MAX_AMOUNT, MAX_AMOUNT),
            [] if self.pairing in ("shuffled", "fixed") else [pairing],
            *[data.list_problems(key, getattr(self, key), kind) for key, kind in KINDS.items()],
        )
        data.refuse(
            data.size_problems(sum(len(getattr(self, key)) for key in KINDS)),
            data.clash_problems(self, _WITH_IDS),
        )

    @staticmethod
    def starter() -> "Pack":
        """The library's own, model-written cards, at the printed counts."""
        return _shipped("starter")

    @staticmethod
    def shipped(name: str) -> "Pack":
        """One of the library's own, model-written packs.

        Args:
            name: `"starter"`; `"hints"`, whose Needs are seldom met without good hints; or
                `"hard"`, which has no Keys. The hard benchmark is that pack together with
                `Rules(connections="exact")`: alone it is little harder than the starter pack.

        Raises:
            SetupError: For any other name.
        """
        if not isinstance(name, str) or name not in SHIPPED.values():
            names = ", ".join(map(repr, SHIPPED.values()))
            raise worded(SetupError, "koop.setup.shipped", packs=names, found=shown(name))
        return _shipped(name)

    @staticmethod
    def from_data(source: Mapping[str, Any]) -> "Pack":
        """A pack from the native format's structure, as `tomllib` or `json` gives it.

        Raises:
            PackError: With every problem, each under its key.
        """
        reader = data.Reader()
        source = reader.header(source, "koop", ("baggage", "pairing", *KINDS))
        hexes = reader.each(source, "hexes", _read_hexes)
        decks = {
            key: reader.each(source, key, partial(_read_card, reader, key)) for key in _WITH_IDS
        }
        reader.distinct(decks)
        terms = {key: source[key] for key in ("baggage", "pairing", "id", "name") if key in source}
        return reader.finish(lambda: Pack(hexes, *decks.values(), **terms))

    def to_data(self) -> dict[str, Any]:
        """The structure that `from_data` turns back into an equal pack."""
        terms = {key: _plain(getattr(self, key)) for key in ("baggage", "pairing", *KINDS)}
        return data.header("koop", self.id, self.name) | terms

    def __add__(self, other: "Pack") -> "Pack":
        if not isinstance(other, Pack):
            return NotImplemented
        # As with Baggage, the default gives way, so that an expansion need not repeat its base.
        pairings = {pack.pairing for pack in (self, other) if pack.hexes} or {other.pairing}
        worths = {self.baggage, other.baggage} - {_USUAL_BAGGAGE}
        if len(worths) > 1:
            raise PackError(
                f"baggage: one pack says {self.baggage}, the other {other.baggage}; "
                "leave it out of one"
            )
        decks = data.added(self, other, _WITH_IDS)
        # Hexes have no ids. Packs with the same hexes and a card in common are one box twice.
        overlap = any(len(decks[k]) < len(getattr(self, k) + getattr(other, k)) for k in decks)
        return Pack(
            self.hexes if overlap and self.hexes == other.hexes else self.hexes + other.hexes,
            **decks,
            baggage=worths.pop() if worths else _USUAL_BAGGAGE,
            pairing="fixed" if "fixed" in pairings else "shuffled",
            id=data.joined(self.id, other.id, "+"),
            name=data.joined(self.name, other.name, " + "),
        )

    def __repr__(self) -> str:
        counts = ", ".join(f"{len(getattr(self, key))} {key}" for key in KINDS)
        return f"<koop.Pack {self.name or self.id!r}: {counts}>"

    # Equal faces are dealt as one object, or `is` would tell which copy is in a hand.
    @cached_property
    def _fronts(self) -> tuple[Tile, ...]:
        first: dict[Tile, Tile] = {}
        return tuple([first.setdefault(card.front, card.front) for card in self.hexes])

    @cached_property
    def _backs(self) -> tuple[Back, ...]:
        first: dict[Back, Back] = {}
        return tuple([first.setdefault(card.back, card.back) for card in self.hexes])

    @cached_property
    def _pairings(self) -> tuple[Mapping[Back, RoundCard], ...]:
        """For each front, the card that it makes with any back, built only once."""
        cards = {it: Memo(partial(RoundCard, it, cell=None), 64) for it in set(self._fronts)}
        return tuple(map(cards.__getitem__, self._fronts))

    @cached_property
    def _digest(self) -> str:
        return data.digest(self.to_data())


@cache
def _shipped(name: str) -> Pack:
    return Pack.from_data(data.shipped(__file__, f"{name}-1.toml"))


def shipped_packs() -> Iterator[Pack]:
    """The starter pack first. Each is read only when it is reached."""
    return map(_shipped, SHIPPED.values())


def _member(kind: type[StrEnum], value: Any) -> Any:
    """The member that a string names. Anything else is left for the card to refuse."""
    return kind(value) if isinstance(value, str) and value in tuple(kind) else value


def _read_hexes(entry: Any) -> list[HexCard]:
    keys = ("borders", "connections", "back", "count")
    problems = data.entry_problems(entry, keys, keys[:3])
    count, connections = entry.get("count", 1), entry.get("connections", 0)
    problems += data.number_problems("count", count, 0, data.MAX_COPIES)
    if wrong := list(data.number_problems("connections", connections, 0, 6)):
        problems, connections = problems + wrong, 0
    borders = entry.get("borders", "......")
    if not isinstance(borders, str) or len(borders) != 6 or borders.strip("+-."):
        problems.append(
            f"borders: must be six of + (peg), - (socket) and . (white), not {quoted(borders)}"
        )
        borders = "......"
    back = entry.get("back")
    if isinstance(back, list | tuple):
        back = [_member(Language, symbol) for symbol in back]
    card = data.checked(problems, lambda: HexCard(Tile(borders, connections), back))
    return [card] * int(count)


def _read_effect(entry: Any) -> list[Effect]:
    problems = data.entry_problems(entry, ("kind", "amount", "language", "hint"), ("kind",))
    kind = _member(EffectKind, entry.get("kind"))
    if isinstance(kind, EffectKind) and "amount" in EFFECTS[kind].fields and "amount" not in entry:
        problems.append("amount: is missing")
    language, hint = _member(Language, entry.get("language")), _member(HintKind, entry.get("hint"))
    return [data.checked(problems, lambda: Effect(kind, entry.get("amount", 0), language, hint))]


def _read_cell(pair: Any) -> list[Hex]:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise PackError([f": must be a pair [q, r], not {quoted(pair)}"])
    return [Hex(*pair)]


def _read_card(reader: data.Reader, deck: str, entry: Any) -> list[Any]:
    """A page, a Need or a Hardship. Its keys are its class's fields; `id` may be left out."""
    kind = KINDS[deck]
    keys = [it.name for it in fields(kind)]
    required = [it.name for it in fields(kind) if it.default is NOTHING and it.name != "id"]
    problems = data.entry_problems(entry, keys, required)
    values = (
        {"id": "?"} | dict.fromkeys(required) | {key: entry[key] for key in keys if key in entry}
    )
    for key, read in ("cells", _read_cell), ("effects", _read_effect), ("right_cells", _read_cell):
        if key in values:
            inner = data.Reader()
            items = inner.each(entry, key, read)
            problems += inner.problems
            # With one left out, the card would report the others under the wrong index.
            values[key] = [] if inner.problems else items
    card = data.checked(problems, lambda: kind(**values))
    if "id" in entry:
        return [card]
    face = f"{card.symbols._counts}{card.line}" if kind is Need else card.name
    return [evolve(card, id=reader.copy_id(data.derived_id(deck[0], face)))]


def _plain(value: Any) -> Any:
    """A deck, a card or a part of one as plain data. A view names its pack by a digest of this."""
    match value:
        case tuple():
            return [_plain(each) for each in value]
        case StrEnum():
            return value.value
        case Hex(q, r):
            return [q, r]
        case Tally():
            return {language.value: count for language, count in value.items() if count}
        case HexCard(front, back):
            return asdict(front) | {"back": _plain(back)}
        case Effect(kind):
            return {key: _plain(getattr(value, key)) for key in ("kind", *EFFECTS[kind].fields)}
        case Page() | Need() | Hardship():
            entry = {it.name: _plain(getattr(value, it.name)) for it in fields(type(value))}
            if isinstance(value, Page) and not value.effects:
                del entry["effects"]
            return {key: part for key, part in entry.items() if part is not None}
    return value
