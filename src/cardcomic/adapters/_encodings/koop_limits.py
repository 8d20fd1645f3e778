"""How big things can get in KÖ-ØP with a pack and house rules. No bound needs to be tight."""

from collections.abc import Iterable
from heapq import nlargest
from typing import Final

from attrs import frozen

from cardcomic import koop
from cardcomic.core import SetupError
from cardcomic.hexgrid import ORIGIN, Hex
from cardcomic.koop import BAGS, KEYS, NEED_MEATBALLS, ROUNDS, SEATS, SLOTS, STEPS, terms

MOST_CELLS: Final = 10_000
_CARDS: Final = STEPS * SLOTS
_PAGES: Final = ROUNDS * len(SEATS)


@frozen
class Limits:
    """The most of each thing in any one game."""

    cells: tuple[Hex, ...]  # that a page can ask for, then the others that a piece can reach
    page_cells: int
    keys: int
    bags: int
    dial: int
    needed: int
    from_pages: int
    compromise_cost: int
    baggage_worth: tuple[int, int]  # least and most

    @property
    def meatballs(self) -> tuple[int, int]:
        """The least and the most."""
        least, most = self.baggage_worth
        earned = self.from_pages + len(SEATS) * NEED_MEATBALLS
        return min(least, 0) * self.bags, earned + max(most, 0) * self.bags

    @property
    def moves(self) -> int:
        # Both choose a page and say that they are ready; a step has a hint and an end.
        each_round = 2 * len(SEATS) + 1 + 2 * STEPS + _CARDS + self.keys
        return len(SEATS) * (1 + self.keys) + ROUNDS * each_round + self.bags


def limits(pack: koop.Pack, rules: koop.Rules) -> Limits:
    keys = KEYS + _most_gained(pack, koop.EffectKind.KEYS)
    bags = BAGS + _most_gained(pack, koop.EffectKind.BAGS)
    symbols = ROUNDS * _CARDS * max(len(card.back) for card in pack.hexes)
    # A Hardship never lowers what it asks for when the Need asks for more.
    neediest = koop.Need(
        "?", {key: max(need.symbols[key] for need in pack.needs) for key in koop.Language}
    )
    bent = [terms(hardship, pack.baggage) for hardship in pack.hardships]
    on_pages = {ORIGIN}.union(*[page.cells + page.on_right for page in pack.pages])
    if rules.placement == "free":
        reached = _around({ORIGIN}, _CARDS + keys - 1)
    else:
        reached = _around(on_pages, keys if rules.keys_outside else 0)
    _check_count(on_pages | reached)
    return Limits(
        (*sorted(on_pages), *sorted(reached - on_pages)),
        len(on_pages),
        keys,
        bags,
        symbols + bags + _most_gained(pack, koop.EffectKind.DIAL),
        max(max(hardship.needed(neediest).values()) for hardship in pack.hardships),
        sum(nlargest(_PAGES, [page.meatballs for page in pack.pages])),
        max(each.compromise_cost for each in bent),
        (min(each.baggage for each in bent), max(each.baggage for each in bent)),
    )


def _most_gained(pack: koop.Pack, kind: koop.EffectKind) -> int:
    def gain(effects: Iterable[koop.Effect]) -> int:
        return sum(max(effect.amount, 0) for effect in effects if effect.kind is kind)

    from_pages = nlargest(_PAGES, [gain(page.effects) for page in pack.pages])
    return max(gain(hardship.effects) for hardship in pack.hardships) + sum(from_pages)


def _around(cells: set[Hex], distance: int) -> set[Hex]:
    reached, edge = set(cells), cells
    for _ in range(distance):
        edge = {other for cell in edge for other in cell.neighbors()} - reached
        reached |= edge
        _check_count(reached)
    return reached


def _check_count(cells: set[Hex]) -> None:
    if len(cells) > MOST_CELLS:
        raise SetupError(
            f"With this pack and these rules, pieces can lie on more than {MOST_CELLS:,} cells, "
            "which is too many to encode. Give out fewer Keys, or keep pieces inside the shape."
        )
