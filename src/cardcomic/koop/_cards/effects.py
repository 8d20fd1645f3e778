"""What the effects on Hardships and pages do. Those on Needs are `Hardship.needed`."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import frozen

from cardcomic.koop._cards.cards import Effect, EffectKind, Hardship, HintKind
from cardcomic.koop._cards.languages import Tally, plus
from cardcomic.koop._rules import COMPROMISE_COST


@frozen
class Terms:
    """The rules that a Hardship can bend, as they stand for one game."""

    banned_hint: HintKind | None
    compromise_cost: int
    baggage: int


@lru_cache(maxsize=64)
def terms(hardship: Hardship, baggage: int) -> Terms:
    banned, cost = None, COMPROMISE_COST
    for effect in hardship.effects:
        if effect.kind is EffectKind.BAN_HINT:
            banned = effect.hint
        elif effect.kind is EffectKind.COMPROMISE_COST:
            cost = effect.amount
        elif effect.kind is EffectKind.BAGGAGE:
            baggage = effect.amount
    return Terms(banned, cost, baggage)


def batches(effects: Iterable[Effect]) -> Iterable[list[Effect]]:
    """The pages' effects in the order in which they fire: all gains, then all losses."""
    gains: list[Effect] = []
    losses: list[Effect] = []
    for effect in effects:
        (gains if effect.amount > 0 else losses).append(effect)
    return filter(None, (gains, losses))


def fired(effects: Iterable[Effect], dials: Tally, keys: int, bags: int) -> tuple[Tally, int, int]:
    """The dials, Keys and Bags after immediate effects. Here alone, a dial may be negative."""
    for effect in effects:
        if effect.language and effect.kind is EffectKind.DIAL:
            dials = plus(dials, [effect.language], effect.amount)
        elif effect.kind is EffectKind.KEYS:
            keys = max(0, keys + effect.amount)
        elif effect.kind is EffectKind.BAGS:
            bags = max(0, bags + effect.amount)
    return dials, keys, bags
