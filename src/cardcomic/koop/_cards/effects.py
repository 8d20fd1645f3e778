"""The effects printed on Hardships and pages (K21), and the one table that defines them.

A new kind is a member of `EffectKind`, its row in `EFFECTS`, and its words in the catalogue.
Checks of cards, the pack schema and the bounds in `limits` follow from the row.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, Final, Literal, TypeAlias, TypeVar

from attrs import frozen

from cardcomic.core import _pack_data as data
from cardcomic.core._errors import quoted
from cardcomic.koop._cards.languages import Language, plus

T = TypeVar("T")

MAX_AMOUNT: Final = 99


class HintKind(StrEnum):
    """The three ways to express a need."""

    POINT = "point"
    COUNT = "count"
    FLIP = "flip"


class EffectKind(StrEnum):
    """What a Hardship or a page can do."""

    MULTIPLY_NEED = "multiply_need"
    """Multiply `language` on all Needs by `amount`."""
    ADD_NEED = "add_need"
    """Add `amount` of `language` to all Needs; none goes below 0."""
    DIAL = "dial"
    """Add `amount` to the dial of `language`. A page can have it, and may make it negative."""
    KEYS = "keys"
    """Add `amount` to the Keys in the supply, which stops at 0. A page can have it."""
    BAGS = "bags"
    """Add `amount` to the Bags in the supply, which stops at 0. A page can have it."""
    BAN_HINT = "ban_hint"
    """Forbid one kind of `hint` for the game."""
    COMPROMISE_COST = "compromise_cost"
    """A Compromise lowers each picked dial by `amount` instead of 1."""
    BAGGAGE = "baggage"
    """Each Personal Baggage is worth `amount` Meatballs, whatever the pack says."""


# What an effect can change. Of the tallies `needed` and `dials`, it changes one language.
Target: TypeAlias = Literal[
    "needed", "dials", "keys", "bags", "banned_hint", "compromise_cost", "baggage_worth"
]


@frozen(kw_only=True)
class EffectRule:
    """All that there is to know about one kind of effect.

    Attributes:
        meaning: For the author of a pack.
        target: What it changes.
        operation: What it does to that with its amount, or its hint.
        on_hardship: The least and the most `amount` on a Hardship.
        on_page: The same on a page; `None` if no page can have it.
    """

    meaning: str
    target: Target
    operation: Literal["add", "multiply", "set"]
    on_hardship: tuple[int, int] = (-MAX_AMOUNT, MAX_AMOUNT)
    on_page: tuple[int, int] | None = None

    @property
    def fields(self) -> tuple[str, ...]:
        """Which of `language`, `amount` and `hint` an effect of this kind takes."""
        if self.target == "banned_hint":
            return ("hint",)
        return ("language", "amount") if self.target in ("needed", "dials") else ("amount",)


EFFECTS: Final[Mapping[EffectKind, EffectRule]] = {
    EffectKind.MULTIPLY_NEED: EffectRule(
        meaning="Multiplies a language on all Needs.",
        target="needed",
        operation="multiply",
        on_hardship=(0, MAX_AMOUNT),
    ),
    EffectKind.ADD_NEED: EffectRule(
        meaning="Adds to a language on all Needs, down to 0.", target="needed", operation="add"
    ),
    EffectKind.DIAL: EffectRule(
        meaning="Adds to a dial.",
        target="dials",
        operation="add",
        on_hardship=(0, MAX_AMOUNT),  # Dials start at 0.
        on_page=(-MAX_AMOUNT, MAX_AMOUNT),
    ),
    EffectKind.KEYS: EffectRule(
        meaning="Adds Keys to the supply, down to 0.",
        target="keys",
        operation="add",
        on_page=(-MAX_AMOUNT, MAX_AMOUNT),
    ),
    EffectKind.BAGS: EffectRule(
        meaning="Adds Bags to the supply, down to 0.",
        target="bags",
        operation="add",
        on_page=(-MAX_AMOUNT, MAX_AMOUNT),
    ),
    EffectKind.BAN_HINT: EffectRule(
        meaning="Forbids one kind of hint.", target="banned_hint", operation="set"
    ),
    EffectKind.COMPROMISE_COST: EffectRule(
        meaning="Sets what a Compromise takes from each picked dial.",
        target="compromise_cost",
        operation="set",
        on_hardship=(0, MAX_AMOUNT),
    ),
    EffectKind.BAGGAGE: EffectRule(
        meaning="Sets the Meatballs for each Personal Baggage.",
        target="baggage_worth",
        operation="set",
    ),
}


@frozen
class Effect:
    """One rule printed on a Hardship or a page. `EffectKind` says which fields each kind uses."""

    kind: EffectKind
    amount: int = 0
    language: Language | None = None
    hint: HintKind | None = None

    def __attrs_post_init__(self) -> None:
        data.refuse(choice_problems("kind", self.kind, EffectKind))
        data.refuse(self._problems(EFFECTS[self.kind]))

    def _problems(self, rule: EffectRule) -> Iterator[str]:
        unused = f"is not used by a {self.kind} effect"
        for key, kind in ("language", Language), ("hint", HintKind):
            if key in rule.fields:
                yield from choice_problems(key, getattr(self, key), kind)
            elif getattr(self, key) is not None:
                yield f"{key}: {unused}"
        if "amount" in rule.fields:
            ends = rule.on_hardship + (rule.on_page or ())
            yield from data.number_problems("amount", self.amount, min(ends), max(ends))
        elif type(self.amount) is not int or self.amount:
            yield f"amount: {unused}"


def choice_problems(key: str, value: object, kind: type[StrEnum]) -> Iterator[str]:
    if type(value) is not kind:
        found = f"the string {quoted(value)}" if value in tuple(kind) else quoted(value)
        article = "an" if kind is EffectKind else "a"
        yield f"{key}: must be {article} {kind.__name__} ({', '.join(kind)}), not {found}"


def apply_effects(effects: Iterable[Effect], target: Target, value: T) -> T:
    """A value after those of the effects that change it, in order. A dial may come out negative."""
    new: Any = value
    for effect in effects:
        rule = EFFECTS[effect.kind]
        if rule.target != target:
            continue
        if effect.language:
            old = new[effect.language]
            new = plus(new, [effect.language], _operated(old, effect, rule) - old)
        else:
            new = effect.hint or _operated(new, effect, rule)
    return new  # type: ignore[no-any-return]


def _operated(old: int, effect: Effect, rule: EffectRule) -> int:
    if rule.operation == "set":
        return effect.amount
    new = old * effect.amount if rule.operation == "multiply" else old + effect.amount
    # K18: a dial below 0 starts an argument. Anything else just stops at 0.
    return new if rule.target == "dials" else max(new, 0)
