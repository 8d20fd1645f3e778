"""The effects printed on Hardships and pages (K21), and the one table that defines them.

A new kind is a member of `EffectKind`, its row in `EFFECTS`, and its words in the catalogue.
Checks of cards, the pack schema and the bounds in `limits` follow from the row.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, Final, Literal, TypeAlias, TypeVar

from attrs import frozen

from cardcomic.core import _pack_data as data
from cardcomic.core._errors import quoted
from cardcomic.koop._cards.languages import PLACES, Language, Tally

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


# What an effect can change. `needed` and `dials` are tallies.
Target: TypeAlias = Literal[
    "needed", "dials", "keys", "bags", "banned_hint", "compromise_cost", "baggage_worth"
]


@frozen(kw_only=True)
class EffectRule:
    """All that there is to know about one kind of effect.

    Attributes:
        meaning: For the author of a pack.
        fields: Which of `language`, `amount` and `hint` it takes.
        on_hardship: The least and the most `amount` on a Hardship.
        on_page: The same on a page; `None` if no page can have it.
        changes: Its target.
        new_value: From the old value and the effect. Of a tally, it is given the number of the
            effect's language or, if the effect names none, each number in turn.
        most_added: The most that it can add to the Keys, the Bags or a dial, whatever the old
            value. So an effect that multiplies one of them needs a cap.
    """

    meaning: str
    fields: tuple[str, ...] = ("amount",)
    on_hardship: tuple[int, int] = (-MAX_AMOUNT, MAX_AMOUNT)
    on_page: tuple[int, int] | None = None
    changes: Target
    new_value: Callable[[Any, "Effect"], Any]
    most_added: Callable[["Effect"], int] = lambda effect: max(effect.amount, 0)


EFFECTS: Final[Mapping[EffectKind, EffectRule]] = {
    EffectKind.MULTIPLY_NEED: EffectRule(
        meaning="Multiplies a language on all Needs.",
        fields=("language", "amount"),
        on_hardship=(0, MAX_AMOUNT),
        changes="needed",
        new_value=lambda old, effect: old * effect.amount,
    ),
    EffectKind.ADD_NEED: EffectRule(
        meaning="Adds to a language on all Needs, down to 0.",
        fields=("language", "amount"),
        changes="needed",
        new_value=lambda old, effect: max(old + effect.amount, 0),
    ),
    EffectKind.DIAL: EffectRule(
        meaning="Adds to a dial.",
        fields=("language", "amount"),
        on_hardship=(0, MAX_AMOUNT),  # Dials start at 0.
        on_page=(-MAX_AMOUNT, MAX_AMOUNT),
        changes="dials",
        new_value=lambda old, effect: old + effect.amount,
    ),
    EffectKind.KEYS: EffectRule(
        meaning="Adds Keys to the supply, down to 0.",
        on_page=(-MAX_AMOUNT, MAX_AMOUNT),
        changes="keys",
        new_value=lambda old, effect: max(old + effect.amount, 0),
    ),
    EffectKind.BAGS: EffectRule(
        meaning="Adds Bags to the supply, down to 0.",
        on_page=(-MAX_AMOUNT, MAX_AMOUNT),
        changes="bags",
        new_value=lambda old, effect: max(old + effect.amount, 0),
    ),
    EffectKind.BAN_HINT: EffectRule(
        meaning="Forbids one kind of hint.",
        fields=("hint",),
        changes="banned_hint",
        new_value=lambda _, effect: effect.hint,
    ),
    EffectKind.COMPROMISE_COST: EffectRule(
        meaning="Sets what a Compromise takes from each picked dial.",
        on_hardship=(0, MAX_AMOUNT),
        changes="compromise_cost",
        new_value=lambda _, effect: effect.amount,
    ),
    EffectKind.BAGGAGE: EffectRule(
        meaning="Sets the Meatballs for each Personal Baggage.",
        changes="baggage_worth",
        new_value=lambda _, effect: effect.amount,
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
        if rule.changes != target:
            continue
        if type(new) is Tally:
            counts = list(new._counts)
            for place in [PLACES[effect.language]] if effect.language else PLACES.values():
                counts[place] = rule.new_value(counts[place], effect)
            new = Tally(*counts)
        else:
            new = rule.new_value(new, effect)
    return new  # type: ignore[no-any-return]
