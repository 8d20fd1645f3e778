"""The ways to play a hand that are worth weighing. They follow from the fronts alone."""

from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple

from cardcomic.bots._planner.estimate import estimate
from cardcomic.bots._planner.odds import Odds, in_one_step, in_two_steps
from cardcomic.bots._planner.site import TOUCHED, Site
from cardcomic.hexgrid import Tile

Hand = tuple[Tile | None, ...]

# For each choice of cards: how many layouts go on to the next card, and how many are counted out.
_BEAM: Final = 4
_FINALISTS: Final = 2
# A layout whose chance is this far behind the best is dropped.
_BEHIND: Final = 0.15
# Positions with more holes than this take too long to count two steps ahead, or even one.
_TWO_STEP_HOLES: Final = 4
_ONE_STEP_HOLES: Final = 8
# Before the last step, a Key is considered only if the chance of needing none is below this.
_GOING_WELL: Final = 0.75


class Move(NamedTuple):
    """One piece laid; `slot` is `None` for a Key."""

    slot: int | None
    place: int
    rotation: int = 0


class Plan(NamedTuple):
    """The rest of a step. `holes` and `odds` are those of the position that it leaves."""

    moves: tuple[Move, ...]
    holes: int
    odds: Odds

    @property
    def keys(self) -> int:
        return [move.slot for move in self.moves].count(None)


_Layouts = dict[int, tuple[Move, ...]]


@lru_cache(maxsize=64)
def plans(
    site: Site, position: int, hand: Hand, keys: int, steps: int, unseen: int
) -> tuple[Plan, ...]:
    """The best plans for each choice of cards, with `steps` more hands to come after this one."""
    if not steps:
        return _endings(site, position, hand, keys)
    search = _Search(site, hand, keys, steps, unseen)
    found = search.plans(position, bridging=False)
    if keys and max([plan.odds[0] for plan in found]) < _GOING_WELL:
        found += search.plans(position, bridging=True)
    return tuple(found)


class _Search:
    """A beam search through the orders, cells and rotations of one hand."""

    def __init__(self, site: Site, hand: Hand, keys: int, steps: int, unseen: int) -> None:
        self.site, self.hand, self.keys, self.steps, self.unseen = site, hand, keys, steps, unseen

    def plans(self, position: int, *, bridging: bool) -> list[Plan]:
        """The plans without a Key, or those in which one Key lets a card go beyond it."""
        slots = [slot for slot, tile in enumerate(self.hand) if tile]
        keyless: dict[tuple[int, ...], _Layouts] = {(): {position: ()}}
        keyed: dict[tuple[int, ...], _Layouts] = {(): {}}
        for count in range(1, len(slots) + 1):
            for chosen in combinations(slots, count):
                plain: _Layouts = {}
                bridged: _Layouts = {}
                for slot in chosen:
                    others = tuple([other for other in chosen if other != slot])
                    plain |= self._with_card(keyless[others], slot)
                    if bridging:
                        bridged |= self._with_card(keyed[others], slot)
                        bridged |= self._with_bridge(keyless[others], slot)
                keyless[chosen] = self._best(plain, self.keys)
                keyed[chosen] = self._best(bridged, self.keys - 1)
        return self._finalists(list((keyed if bridging else keyless).values()), bridging)

    def _finalists(self, choices: list[_Layouts], spent: int) -> list[Plan]:
        """The best plan for each choice of cards that is not far behind the best of all."""
        keys = self.keys - spent
        leaders = [list(layouts)[:_FINALISTS] for layouts in choices]
        rough = {end: self._rough(end, keys) for ends in leaders for end in ends}
        safest = max([odds[-1] for odds in rough.values()], default=0)
        best = max([odds[0] for odds in rough.values()], default=0)
        found = []
        for layouts, leading in zip(choices, leaders, strict=True):
            safe = [end for end in leading if rough[end][-1] >= safest - _BEHIND]
            ends = safe[:1] + [end for end in safe[1:] if rough[end][0] >= best - _BEHIND]
            if ends:
                end = max(ends, key=lambda end: sum(self._counted(end, keys)))
                found.append(
                    Plan(layouts[end], len(self.site.holes(end)), self._counted(end, keys))
                )
        return found

    def _with_card(self, layouts: _Layouts, slot: int, not_near: int = 0) -> _Layouts:
        tile = self.hand[slot]
        assert tile
        return {
            position | bits: (*moves, Move(slot, place, rotation))
            for position, moves in layouts.items()
            for place, field in self.site.holes(position)
            if field & TOUCHED and not not_near >> place & TOUCHED
            for rotation, bits in self.site.turns(tile, place, field)
        }

    def _with_bridge(self, layouts: _Layouts, slot: int) -> _Layouts:
        found: _Layouts = {}
        for position, moves in layouts.items():
            for place, field in self.site.holes(position):
                if field & TOUCHED and self.site.is_bridge(position, place):
                    keyed = {position | self.site.key[place]: (*moves, Move(None, place))}
                    found |= self._with_card(keyed, slot, not_near=position)
        return found

    def _best(self, layouts: _Layouts, keys: int) -> _Layouts:
        ranked = sorted(layouts, key=lambda position: -sum(self._rough(position, keys)))
        return {position: layouts[position] for position in ranked[:_BEAM]}

    def _rough(self, position: int, keys: int) -> Odds:
        if self.steps == 1 and len(self.site.holes(position)) <= _ONE_STEP_HOLES:
            return in_one_step(self.site, position, keys, self.unseen)
        return estimate(self.site, position, keys, self.steps)

    def _counted(self, position: int, keys: int) -> Odds:
        if self.steps == 2 and len(self.site.holes(position)) <= _TWO_STEP_HOLES:
            return in_two_steps(self.site, position, keys, self.unseen)
        return self._rough(position, keys)


def _endings(site: Site, position: int, hand: Hand, keys: int) -> tuple[Plan, ...]:
    """For each choice of cards, a way to finish the build with them and Keys, if there is one."""
    holes = site.holes(position)
    usable = [
        (slot, tile)
        for slot, tile in enumerate(hand)
        if tile and any(site.turns(tile, *hole) for hole in holes)
    ]
    endings = []
    for count in range(max(0, len(holes) - keys), len(usable) + 1):
        for cards in combinations(usable, count):
            if (laid := _laid(site, position, cards)) is not None:
                moves = {place: Move(None, place) for place, _ in holes} | laid
                odds = (1.0,) * (keys - (len(holes) - count) + 1)
                endings.append(Plan(_outwards(site, position, moves), 0, odds))
    return tuple(endings)


def _laid(site: Site, position: int, cards: tuple[tuple[int, Tile], ...]) -> dict[int, Move] | None:
    """A hole for each of these cards, whether or not the build reaches it yet."""
    if not cards:
        return {}
    slot, tile = cards[0]
    for place, field in site.holes(position):
        for rotation, bits in site.turns(tile, place, field):
            if (rest := _laid(site, position | bits, cards[1:])) is not None:
                return {place: Move(slot, place, rotation)} | rest
    return None


def _outwards(site: Site, position: int, moves: dict[int, Move]) -> tuple[Move, ...]:
    """A move for every hole, in an order in which each touches the build."""
    ordered = []
    while holes := site.holes(position):
        place = next(place for place, field in holes if field & TOUCHED)
        ordered.append(moves[place])
        position |= site.key[place]
    return tuple(ordered)
