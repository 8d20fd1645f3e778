"""A box of KÖ-ØP cards, and its form as plain data."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from functools import cache, cached_property, partial
from typing import Any, Final, Literal

from attrs import field, frozen

from cardcomic._memo import Memo
from cardcomic.core import _pack_data as data
from cardcomic.core._errors import PackError, SetupError, quoted, shown, worded
from cardcomic.hexgrid import Hex, Tile
from cardcomic.koop._cards.cards import Hardship, HexCard, Need, Page, RoundCard
from cardcomic.koop._cards.effects import EFFECTS, MAX_AMOUNT, Effect, EffectKind, HintKind
from cardcomic.koop._cards.languages import Back, Language

KINDS: Final = {"hexes": HexCard, "pages": Page, "needs": Need, "hardships": Hardship}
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
        data.refuse(
            data.text_problems("id", self.id),
            data.text_problems("name", self.name),
            data.number_problems("baggage", self.baggage, -MAX_AMOUNT, MAX_AMOUNT),
            ()
            if self.pairing in ("shuffled", "fixed")
            else [f"pairing: must be 'shuffled' or 'fixed', not {quoted(self.pairing)}"],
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
        pages = reader.each(source, "pages", lambda entry: [_read_page(reader, entry)])
        needs = reader.each(source, "needs", lambda entry: [_read_need(reader, entry)])
        hardships = reader.each(source, "hardships", lambda entry: [_read_hardship(reader, entry)])
        reader.distinct({"pages": pages, "needs": needs, "hardships": hardships})
        options = {
            key: source[key] for key in ("baggage", "pairing", "id", "name") if key in source
        }
        return reader.finish(lambda: Pack(hexes, pages, needs, hardships, **options))

    def to_data(self) -> dict[str, Any]:
        """The structure that `from_data` turns back into an equal pack."""
        return data.header("koop", self.id, self.name) | {
            "baggage": self.baggage,
            "pairing": self.pairing,
            "hexes": [_hex_data(card) for card in self.hexes],
            "pages": [_page_data(page) for page in self.pages],
            "needs": [_need_data(need) for need in self.needs],
            "hardships": [_hardship_data(hardship) for hardship in self.hardships],
        }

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


def _each(values: Any, read: Callable[[Any], object]) -> Any:
    return [read(value) for value in values] if isinstance(values, list | tuple) else values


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
    back = _each(entry.get("back"), lambda symbol: _member(Language, symbol))
    card = data.checked(problems, lambda: HexCard(Tile(borders, connections), back))
    return [card] * int(count)


def _read_effect(entry: Any) -> Effect:
    problems = data.entry_problems(entry, ("kind", "amount", "language", "hint"), ("kind",))
    kind = _member(EffectKind, entry.get("kind"))
    if isinstance(kind, EffectKind) and "amount" in EFFECTS[kind].fields and "amount" not in entry:
        problems.append("amount: is missing")
    language, hint = _member(Language, entry.get("language")), _member(HintKind, entry.get("hint"))
    return data.checked(problems, lambda: Effect(kind, entry.get("amount", 0), language, hint))


def _read_effects(entry: Mapping[str, Any], problems: list[str]) -> list[Effect]:
    reader = data.Reader()
    effects = reader.each(entry, "effects", lambda effect: [_read_effect(effect)])
    problems += reader.problems
    # With an effect left out, the card would report the others under the wrong index.
    return [] if reader.problems else effects


def _read_cell(pair: Any) -> Hex:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise PackError([f": must be a pair [q, r], not {quoted(pair)}"])
    return Hex(*pair)


def _read_cells(entry: Mapping[str, Any], key: str, problems: list[str]) -> list[Hex]:
    reader = data.Reader()
    cells = reader.each(entry, key, lambda pair: [_read_cell(pair)])
    problems += reader.problems
    # With a cell left out, the page would report the others under the wrong index.
    return [] if reader.problems else cells


def _card_id(reader: data.Reader, entry: Mapping[str, Any], prefix: str, face: object) -> Any:
    if "id" in entry:
        return entry["id"]
    return reader.copy_id(data.derived_id(prefix, face if isinstance(face, str) else ""))


def _read_page(reader: data.Reader, entry: Any) -> Page:
    keys = ("id", "name", "cells", "meatballs", "effects", "right_cells")
    problems = data.entry_problems(entry, keys, keys[1:4])
    cells, effects = _read_cells(entry, "cells", problems), _read_effects(entry, problems)
    right = _read_cells(entry, "right_cells", problems) if "right_cells" in entry else None
    name, meatballs = entry.get("name"), entry.get("meatballs")
    card = _card_id(reader, entry, "p", name)
    return data.checked(problems, lambda: Page(card, name, cells, meatballs, effects, right))


def _read_need(reader: data.Reader, entry: Any) -> Need:
    problems = data.entry_problems(entry, ("id", "symbols", "line"), ("symbols",))
    need = data.checked(
        problems, lambda: Need(entry.get("id", "?"), entry.get("symbols"), entry.get("line", ""))
    )
    face = f"{need.symbols._counts}{need.line}"
    return Need(_card_id(reader, entry, "n", face), need.symbols, need.line)


def _read_hardship(reader: data.Reader, entry: Any) -> Hardship:
    problems = data.entry_problems(entry, ("id", "name", "text", "effects"), ("name",))
    effects, name = _read_effects(entry, problems), entry.get("name")
    card = _card_id(reader, entry, "h", name)
    return data.checked(problems, lambda: Hardship(card, name, entry.get("text", ""), effects))


def _hex_data(card: HexCard) -> dict[str, Any]:
    back = [symbol.value for symbol in card.back]
    return {"borders": card.front.borders, "connections": card.front.connections, "back": back}


def _effect_data(effect: Effect) -> dict[str, Any]:
    values = {key: getattr(effect, key) for key in ("kind", *EFFECTS[effect.kind].fields)}
    return {key: value if key == "amount" else value.value for key, value in values.items()}


def _page_data(page: Page) -> dict[str, Any]:
    cells = [[cell.q, cell.r] for cell in page.cells]
    entry = {"id": page.id, "name": page.name, "cells": cells, "meatballs": page.meatballs}
    if page.effects:
        entry["effects"] = [_effect_data(effect) for effect in page.effects]
    if page.right_cells is not None:
        entry["right_cells"] = [[cell.q, cell.r] for cell in page.right_cells]
    return entry


def _need_data(need: Need) -> dict[str, Any]:
    symbols = {language.value: count for language, count in need.symbols.items() if count}
    return {"id": need.id, "symbols": symbols, "line": need.line}


def _hardship_data(hardship: Hardship) -> dict[str, Any]:
    effects = [_effect_data(effect) for effect in hardship.effects]
    return {"id": hardship.id, "name": hardship.name, "text": hardship.text, "effects": effects}
