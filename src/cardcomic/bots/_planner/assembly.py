"""Weighing plans: the furniture, the Keys that it may take, and the symbols that it brings."""

from collections.abc import Sequence
from typing import Final

from cardcomic.bots._planner.box import Box, Guess, guesses, unseen_backs
from cardcomic.bots._planner.outlook import Outlook
from cardcomic.bots._planner.pages import MOST_KEYS, expected, reserve
from cardcomic.bots._planner.plans import Plan, plans
from cardcomic.bots._planner.site import site_of
from cardcomic.koop import Action, EndStep, Place, PlaceKey, View
from cardcomic.koop._internal import LANGUAGES, ROUNDS, SLOTS, STEPS, builder

# A Key's Compromise comes off a dial with some to spare, so it costs little.
_COMPROMISE: Final = 0.015
# Hints steer wanted cards into the holes more often than chance would, but never for certain.
_STEER: Final = 0.5
_MOST_LAID: Final = 0.9


class Assembly:
    """One step of Assembly, as one seat sees it."""

    def __init__(self, view: View, box: Box, outlook: Outlook, hints: bool) -> None:
        self.view, self.box, self.cards = view, box, view.dealt
        self.hints = view.hints if hints else ()
        self.known = [card.back if hints or self._saw(card.step) else None for card in self.cards]
        self.guesses = guesses(box, self.cards, self.known, self.hints)
        exact, steps = view.rules.connections == "exact", STEPS - view.step
        self._site = site = site_of(view.shape, box.fronts, exact)
        self._laid_keys = sum([tile.is_key for tile in view.build.values()])
        self._keys = min(view.keys, MOST_KEYS, max(0, _affordable(view) - self._laid_keys))
        self.plans: Sequence[Plan] = ()
        if not _doomed(view):
            hand = view._hand_tiles
            unseen = box.unseen([card.tile for card in self.cards])
            self.plans = plans(site, site.position(view.build), hand, self._keys, steps, unseen)
        self._reserve = reserve(box, ROUNDS - view.round, exact)
        self.fallen = outlook.value() + self._keeping(view.keys + self._laid_keys)
        laid = [guess for card, guess in zip(self.cards, self.guesses, strict=True) if card.cell]
        self._standing = outlook.after_cards(laid)
        self._outlooks: dict[int, Outlook] = {}

    def _saw(self, step: int) -> bool:
        assert self.view.left is not None
        return builder(self.view.left, step) != self.view.seat

    def _keeping(self, keys: int) -> float:
        return self._reserve[min(keys, MOST_KEYS)]

    def outlook(self, holes: int) -> Outlook:
        """If the furniture stands, and this many of its cells are filled from later hands."""
        if holes not in self._outlooks:
            unseen = unseen_backs(self.box, self.known)
            draws = SLOTS * (STEPS - self.view.step)
            laid = min(1, holes / draws) ** _STEER * _MOST_LAID if holes else 0
            self._outlooks[holes] = self._standing.after_draws(
                unseen, laid * draws / unseen.total()
            )
        return self._outlooks[holes]

    def value(self, plan: Plan, hand: Sequence[Guess]) -> float:
        """The Meatballs to expect from a plan, if these are the backs in the hand."""
        view, outlook = self.view, self.outlook(plan.holes)
        value = sum([page.meatballs for page in view.pages]) + outlook.value()
        for slot, _, _ in plan.moves:
            if slot is not None:
                value += sum([chance * outlook.worth(back) for back, chance in hand[slot].items()])
        standing = [
            value + self._keeping(view.keys - used) - _COMPROMISE * view.compromise_cost * used
            for used in range(plan.keys, self._keys + 1)
        ]
        return expected(plan.odds, standing, self.fallen)

    def best(self, hand: Sequence[Guess]) -> Plan | None:
        """The plan to follow, if these are the backs in the hand; `None` to let the build fall."""
        best, most = None, self.fallen
        for plan in self.plans:
            if (value := self.value(plan, hand)) > most:
                best, most = plan, value
        return best

    def move(self) -> Action:
        """The builder's next move."""
        seat, plan = self.view.seat, self.best(self.guesses[-SLOTS:])
        if plan is None or not plan.moves:
            return EndStep(seat)
        slot, place, rotation = plan.moves[0]
        cell = self._site.cells[place]
        return PlaceKey(seat, cell) if slot is None else Place(seat, slot, cell, rotation)


def _doomed(view: View) -> bool:
    """Whether the furniture will fall whatever is laid next."""
    return bool(view.lasting_faults) or not view.shape.is_connected


def _affordable(view: View) -> int:
    """How many Compromises can surely be paid if this furniture stands."""
    cost = view.compromise_cost
    if not cost:
        return len(view.shape)
    sure = sum([dial // cost for dial in view.dials.values()])
    for keys in range(len(view.shape), 0, -1):
        # Every card bears a symbol, though each dial may be left just short of a payment.
        symbols = sum(view.dials.values()) + len(view.shape) - keys
        payments = max(sure, -((len(LANGUAGES) * (cost - 1) - symbols) // cost))
        # The partners may pick different dials for each Compromise before the last.
        if payments >= 2 * keys - 1:
            return keys
    return 0
