"""The most Keys, Bags and points that a game with some pack can have. No bound need be tight."""

from heapq import nlargest
from typing import Final

from attrs import frozen

from cardcomic.koop._cards.cards import NO_HARDSHIP, Hardship, Need, Page
from cardcomic.koop._cards.effects import EFFECTS, Target, apply_effects
from cardcomic.koop._cards.languages import LANGUAGES
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._rules import BAGS, CARDS, KEYS, NEED_MEATBALLS, ROUNDS, SEATS

_PAGES_SHOWN: Final = ROUNDS * len(SEATS)


@frozen(kw_only=True)
class Most:
    """The most of each thing in any one game. A pair is the least and the most."""

    keys: int
    bags: int
    dial: int
    needed: int
    compromise_cost: int
    from_pages: int
    from_needs: int
    baggage_worth: tuple[int, int]

    @property
    def from_baggage(self) -> tuple[int, int]:
        least, most = self.baggage_worth
        return min(least, 0) * self.bags, max(most, 0) * self.bags

    @property
    def meatballs(self) -> tuple[int, int]:
        least, most = self.from_baggage
        return least, self.from_pages + self.from_needs + most


def most(pack: Pack, hardship: Hardship | None = None) -> Most:
    """The bounds under one Hardship, or under any of the pack's. The pack may lack a kind of card.

    Only a Hardship that is named has its losses counted.
    """
    hardships = (hardship,) if hardship else pack.hardships or (NO_HARDSHIP,)

    def reached(target: Target, start: int) -> int:
        from_pages = sum(nlargest(_PAGES_SHOWN, [_added(page, target) for page in pack.pages]))
        if hardship and target != "dials":
            return apply_effects(hardship.effects, target, start) + from_pages
        return start + max([_added(card, target) for card in hardships]) + from_pages

    bags = reached("bags", BAGS)
    symbols = ROUNDS * CARDS * max([len(card.back) for card in pack.hexes], default=0)
    # A Hardship never lowers what it asks for when the Need asks for more.
    neediest = Need(
        "?", {key: max([need.symbols[key] for need in pack.needs], default=0) for key in LANGUAGES}
    )
    worths = [card._baggage_worth(pack.baggage) for card in hardships]
    return Most(
        keys=reached("keys", KEYS),
        bags=bags,
        dial=reached("dials", symbols + bags),
        needed=max([max(card.needed(neediest).values()) for card in hardships]),
        compromise_cost=max(card._compromise_cost for card in hardships),
        from_pages=sum(nlargest(_PAGES_SHOWN, [page.meatballs for page in pack.pages])),
        from_needs=len(SEATS) * NEED_MEATBALLS,
        baggage_worth=(min(worths), max(worths)),
    )


def _added(card: Page | Hardship, target: Target) -> int:
    """Only sums change the dials and the supply."""
    return sum(max(it.amount, 0) for it in card.effects if EFFECTS[it.kind].target == target)
