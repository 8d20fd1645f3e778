"""What a placement or a hint is worth: the furniture, the Keys it takes, the symbols it brings."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final

from cardcomic.bots._bot import surely_paid
from cardcomic.bots._planner.box import Guess, box_of, guesses, unseen_backs
from cardcomic.bots._planner.forecast import MOST_KEYS, Forecast, chance_laid, expected
from cardcomic.bots._planner.needs import Letter
from cardcomic.bots._planner.outlook import Outlook
from cardcomic.bots._planner.plans import Move, Plan, plans
from cardcomic.bots._planner.site import site_of
from cardcomic.core import CautionCode
from cardcomic.hexgrid import KEY, Hex, Tile, faults
from cardcomic.koop import Action, CountHint, Hint, HintKind, Place, PlaceKey, PointHint, View
from cardcomic.koop._internal import SLOTS, STEPS, Back, builder, laid_tile

# A Key's Compromise comes off a dial with some to spare, so it costs little.
_COMPROMISE: Final = 0.015
# The chance that the partners pick different dials for a Compromise when few can pay.
_AT_ODDS: Final = 0.25
# What the next letter of the Need is worth, and what a wrong letter or a flip costs.
_SPELLING: Final = 0.05
_MISSPELLING: Final = 0.5
# No hint makes a builder give up this much of the chance that the furniture stands.
_RECKLESS: Final = 0.25
# Parts moves that are otherwise equal.
_TIE: Final = 1e-3


class Assembly:
    """One step of Assembly, as one seat sees it. With `hints=False` it has heard none."""

    def __init__(self, forecast: Forecast, hints: bool) -> None:
        self._forecast, self._view, self._box = forecast, forecast.view, forecast.box
        view, box = self._view, self._box
        assert view.left is not None
        self._cards = view.dealt
        self._hints = view.hints if hints else ()
        self._known = [
            card.back if hints or builder(view.left, card.step) != view.seat else None
            for card in self._cards
        ]
        backs = guesses(box, self._cards, self._known, self._hints)
        self._backs = backs[-SLOTS:]
        self._laid = [back for card, back in zip(self._cards, backs, strict=True) if card.cell]
        self._hand = tuple([None if card.cell else card.tile for card in self._cards[-SLOTS:]])
        self._site = site_of(view.shape, box.fronts, forecast.exact)
        self._position = self._site.position(view.build)
        self._laid_keys = sum([tile.is_key for tile in view.build.values()])
        self._fallen = forecast.outlook.value() + forecast.meatballs(view.keys + self._laid_keys)
        self._standing = forecast.outlook.after_cards(self._laid)
        self._outlook, self._safety = cache(self._outlook_with), cache(self._chance_to_pay)
        self._plans: dict[Move, list[Plan]] = {}
        if view.shape.is_connected and not view.lasting_faults:
            self._plans = self._search(dict(view.build), self._hand, 0)

    def builds(self) -> dict[Action, float]:
        """The value of each of the builder's moves."""
        view = self._view
        value = cache(lambda plan: self._value(plan, self._backs))
        values = {
            move: max(map(value, self._plans_after(move)), default=self._fallen)
            for move in view.legal_actions()
        }
        # Whatever the guess says, a Key that opens no way is better kept for the last step.
        best = max([value for move, value in values.items() if not isinstance(move, PlaceKey)])
        for move in values:
            if isinstance(move, PlaceKey) and view.step < STEPS and not self._opens(move.cell):
                values[move] = min(values[move], best - _TIE)
        return values

    def hints(self, letter: Letter | None, heard: bool) -> dict[Action, float]:
        """The value of each of the hinter's moves.

        `letter` is the next of this seat's Need, while it is spelling. Unless hints are `heard`,
        they are all alike.
        """
        legal = self._view.legal_actions()
        ranked = sorted(self._all_plans(), key=lambda plan: sum(plan.odds))
        safest = max([plan.odds[-1] for plan in ranked], default=0)
        best = {(p.slots, p.keys): p for p in ranked if p.odds[-1] >= safest - _RECKLESS}
        values: dict[Action, float] = {
            move: self._hinted(move if heard else None, [*best.values()]) + _spelled(move, letter)
            for move in legal
            if not isinstance(move, PlaceKey)
        }
        # The builder could lay the same Key, and would have heard the hint by then.
        most = max(values.values()) - _TIE
        for move in legal:
            if isinstance(move, PlaceKey):
                after = [self._value(plan, self._backs) for plan in self._plans_after(move)]
                values[move] = min(most, max(after, default=self._fallen))
        return values

    def _hinted(self, hint: Action | None, choices: Sequence[Plan]) -> float:
        """What the plan that the builder would pick after this hint is really worth."""
        view, backs = self._view, [back or () for back in self._known[-SLOTS:]]
        known, told = self._known[:-SLOTS] + [None] * SLOTS, list(self._hints)
        about: Back = ()
        if isinstance(hint, PointHint):
            known[hint.slot - SLOTS] = about = backs[hint.slot]
        elif isinstance(hint, CountHint):
            about, count = (hint.language,), sum([hint.language in back for back in backs])
            told.append(Hint(view.step, view.seat, HintKind.COUNT, language=about[0], count=count))
        plan = choices[0] if choices else None
        if len(choices) > 1:
            believed = guesses(self._box, self._cards, known, told)[-SLOTS:]
            plan = max(choices, key=lambda plan: self._value(plan, believed))
        value = self._value(plan, self._backs) if plan else self._fallen
        # Of hints that do equally well, the one about the most wanted symbols is best.
        wanted = self._outlook(plan.holes if plan else 0).worth(about)
        return max(value, self._fallen) + _TIE * wanted

    def _value(self, plan: Plan, hand: Sequence[Guess]) -> float:
        """The Meatballs to expect from a plan, if these are the backs in the hand."""
        view, outlook = self._view, self._outlook(plan.holes)
        prize = sum([page.meatballs for page in view.pages]) + outlook.value()
        for slot in sorted(plan.slots):
            prize += sum([chance * outlook.worth(back) for back, chance in hand[slot].items()])
        charge = _COMPROMISE * view.compromise_cost
        standing = [
            self._safety(used)
            * (prize + self._forecast.meatballs(view.keys - used) - charge * used)
            for used in range(plan.keys, plan.keys + len(plan.odds))
        ]
        return expected(plan.odds, standing, self._fallen) if plan.holes else standing[0]

    def _outlook_with(self, holes: int) -> Outlook:
        """If the furniture stands, and this many of its cells are filled from later hands."""
        unseen, draws = unseen_backs(self._box, self._known), SLOTS * (STEPS - self._view.step)
        return self._standing.after_draws(
            unseen, chance_laid(holes, draws) * draws / unseen.total() if holes else 0
        )

    def _chance_to_pay(self, more_keys: int) -> float:
        """That no Compromise ends the game, if the furniture stands with this many more Keys."""
        view, owed = self._view, self._laid_keys + more_keys
        if not owed or surely_paid(view, owed):
            return 1.0
        unseen = unseen_backs(self._box, self._known)
        any_card = {back: copies / unseen.total() for back, copies in unseen.items()}
        to_come = [any_card] * (len(view.shape) - owed - len(self._laid))
        paid = self._forecast.now.after_cards(self._laid + to_come).payments(view.compromise_cost)
        return 1 - sum(paid[:owed]) - _AT_ODDS * sum(paid[owed : 2 * owed - 1])

    def _search(
        self, build: dict[Hex, Tile], hand: tuple[Tile | None, ...], spent: int
    ) -> dict[Move, list[Plan]]:
        """The plans from a build that has taken `spent` more Keys than the view's."""
        view, site = self._view, self._site
        owed = _spare_keys_owed(view, build)
        keys = min(view.keys, MOST_KEYS) - spent - owed
        if keys < 0:
            return {}
        unseen = self._box.unseen([card.tile for card in self._cards])
        found = plans(site, site.position(build), hand, keys, STEPS - view.step, unseen)
        if not spent + owed:
            return found
        return {
            move: [plan._replace(keys=plan.keys + spent + owed) for plan in each]
            for move, each in found.items()
        }

    def _all_plans(self) -> list[Plan]:
        """Those that the builder may follow. K11 may keep a Key from being the first piece."""
        barred = not self._view.build and self._view.rules.first_piece == "card"
        return [
            plan
            for move, each in self._plans.items()
            for plan in each
            if not (barred and move.slot is None and plan.keys)
        ]

    def _plans_after(self, move: Action) -> list[Plan]:
        view, site = self._view, self._site
        if not isinstance(move, Place | PlaceKey):
            return [] if _must_hang_keys(view) else self._plans.get(Move(None, self._position), [])
        tile, slot = laid_tile(view, move), move.slot if isinstance(move, Place) else None
        assert tile
        if view.rules.keys_outside:
            # A site knows nothing of spare Keys, so each move starts a search of its own.
            cautions = [caution.code for caution in view.cautions(move)]
            if not self._plans or CautionCode.DOOMS_BUILD in cautions:
                return []
            hand = tuple([None if n == slot else held for n, held in enumerate(self._hand)])
            found = self._search({**view.build, move.cell: tile}, hand, slot is None)
            first = frozenset([] if slot is None else [slot])
            return [p._replace(slots=p.slots | first) for each in found.values() for p in each]
        after = site.after(self._position, move.cell, tile)
        return [] if after is None else self._plans.get(Move(slot, after), [])

    def _opens(self, cell: Hex) -> bool:
        place = self._site.places.get(cell)
        return place is not None and self._site.is_bridge(self._position, place)


def _spelled(hint: Action, letter: Letter | None) -> float:
    """What a hint adds by spelling the Need, or costs by misspelling it."""
    if letter is None:
        return 0.0
    if not isinstance(hint, PointHint | CountHint):
        return -_MISSPELLING
    said = hint.slot if isinstance(hint, PointHint) else hint.language
    return _SPELLING if said == letter else -_MISSPELLING * (type(said) is type(letter))


def _spare_keys_owed(view: View, build: dict[Hex, Tile]) -> int:
    """How many Keys must yet be hung outside the shape, for the cards to meet their X numbers."""
    if not view.rules.keys_outside:
        return 0
    full = dict.fromkeys(view.shape, KEY) | build
    found = faults(view.shape, full, exact=view.rules.connections == "exact")
    return sum([max(0, (fault.needs or 0) - (fault.has or 0)) for fault in found])


def _must_hang_keys(view: View) -> bool:
    return view.step == STEPS and _spare_keys_owed(view, dict(view.build)) > 0


def unfillable(view: View, build: Mapping[Hex, Tile]) -> int:
    """How many cells a build leaves in which none of the cards that are left could stand."""
    box = box_of(view.pack)
    site = site_of(view.shape, box.fronts, view.rules.connections == "exact")
    held = [card.tile for card in view.hand if card]
    left = box.unseen([card.tile for card in view.dealt])
    return sum(
        [
            not site.fitting(*hole) & left and not any(site.turns(tile, *hole) for tile in held)
            for hole in site.holes(site.position(build))
        ]
    )
