"""The ways to play a hand that are worth weighing. They follow from the fronts alone."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple

from cardcomic.bots._planner.estimate import Odds, estimates, shortfalls
from cardcomic.bots._planner.odds import counted
from cardcomic.bots._planner.site import Site
from cardcomic.hexgrid import Tile
from cardcomic.koop._internal import SLOTS

Hand = tuple[Tile | None, ...]

# After the first move, how many of a card's places are tried: without Keys, and with them.
_BEAM: Final = 4, 2
# Likewise, how many of the best positions are counted out. None is, if guessed this far behind.
_FINALISTS: Final = 6, 2
_BEHIND: Final = 0.1
# A position takes too long to count if it has more ways to lay the next card than this or, by the
# steps to come, more holes while there are Keys.
_MOST_WAYS: Final = 32
_MOST_HOLES: Final = {1: 8, 2: 4, 3: 0}


class Move(NamedTuple):
    """A card's slot and the position that it makes. A Key has no slot, and nor has ending."""

    slot: int | None
    position: int


class Plan(NamedTuple):
    """The cards and Keys that the rest of a step lays, and the holes and odds that it leaves."""

    slots: frozenset[int]
    keys: int
    holes: int
    odds: Odds


class _End(NamedTuple):
    slots: frozenset[int]
    keys: int
    position: int


@lru_cache(maxsize=64)
def plans(
    site: Site, position: int, hand: Hand, keys: int, steps: int, unseen: int
) -> dict[Move, list[Plan]]:
    """For each next move after which the furniture can stand, the best plan for each choice of
    cards. `steps` more hands come after this one."""
    if not steps:
        return _endings(site, position, hand, keys)
    search = _Search(site, keys, steps, unseen)
    ends = {Move(None, position): {_End(frozenset(), 0, position)}}
    for move in _moves(site, position, hand, keys):
        ends[move] = search.ends_after(move, hand, 0)
    odds = search.odds(set().union(*ends.values()))
    found = {}
    for move, reached in ends.items():
        best: dict[tuple[frozenset[int], int], Plan] = {}
        for slots, spent, end in sorted(reached, key=lambda e: sum(odds[e.position, e.keys])):
            best[slots, spent] = Plan(slots, spent, site.hole_count(end), odds[end, spent])
        found[move] = list(best.values())
    return found


def reachable(site: Site, position: int, hand: Hand, steps: int, unseen: int) -> list[int]:
    """The positions that the search weighs for a hand, if there is no Key."""
    search = _Search(site, 0, steps, unseen)
    ends = [search.ends_after(move, hand, 0) for move in _moves(site, position, hand, 0)]
    return sorted({position, *[end.position for some in ends for end in some]})


def _moves(site: Site, position: int, hand: Hand, keys: int) -> list[Move]:
    openings = site.openings(position)
    cards = [
        Move(slot, position | bits)
        for slot, tile in enumerate(hand)
        if tile
        for hole in openings
        for bits in site.turns(tile, *hole)
    ]
    return cards + [Move(None, position | site.key[place]) for place, _ in openings if keys]


def _without(hand: Hand, played: int | None) -> Hand:
    return tuple([None if slot == played else tile for slot, tile in enumerate(hand)])


class _Search:
    """A beam search through the orders, cells and rotations of one hand."""

    def __init__(self, site: Site, keys: int, steps: int, unseen: int) -> None:
        self._site, self._keys, self._steps, self._unseen = site, keys, steps, unseen
        self._guess = estimates(site, unseen)
        self._ends: dict[tuple[int, Hand, int], set[_End]] = {}

    def ends_after(self, move: Move, hand: Hand, spent: int) -> set[_End]:
        """Where the step can end, if it goes on with this move after `spent` Keys."""
        is_key = move.slot is None
        start = move.position, _without(hand, move.slot), spent + is_key
        if start not in self._ends:
            ends = self._ends[start] = {_End(frozenset(), spent + is_key, move.position)}
            for following in self._promising(*start):
                ends |= self.ends_after(following, *start[1:])
        if move.slot is None:
            return self._ends[start]
        return {_End(slots | {move.slot}, keys, end) for slots, keys, end in self._ends[start]}

    def _promising(self, position: int, hand: Hand, spent: int) -> list[Move]:
        site, keys, ease = self._site, self._keys - spent, self._guess.ease
        moves = sorted(_moves(site, position, hand, 0), key=lambda move: -ease(move.position))
        # A move without ease is not lost for that: a Key, or the rest of the hand, may save it.
        stuck = keys and any(hand) and not (moves and ease(moves[0].position))
        if stuck:
            moves.sort(
                key=lambda move: -sum(shortfalls(site, move.position, keys, self._steps + 1))
            )
        beam = 1 if spent else _BEAM[bool(keys)]
        best = [m for slot in range(SLOTS) for m in [m for m in moves if m.slot == slot][:beam]]
        if stuck and not spent:
            # A Key can wait for the last step, unless cells lie beyond it.
            bridges = [p for p, _ in site.openings(position) if site.is_bridge(position, p)]
            best += [Move(None, position | site.key[place]) for place in bridges]
        return best

    def odds(self, ends: Iterable[_End]) -> dict[tuple[int, int], Odds]:
        """By position and Keys spent. The likeliest are counted, and the others guessed."""
        site, steps, unseen = self._site, self._steps, self._unseen
        odds = {}
        for position, spent in {(end.position, end.keys) for end in ends}:
            keys = self._keys - spent
            if steps == 1 and self._countable(position):
                odds[position, spent] = counted(site, position, keys, steps, unseen)
            else:
                odds[position, spent] = self._guess.odds(position, keys, steps)
        if steps == 1:
            return odds
        safest = max([guess[-1] for guess in odds.values()])
        # By Keys spent and by guess: mirror images are guessed alike, and counted once.
        finalists: list[dict[Odds, Odds]] = [{}, {}]
        for position, spent in sorted(odds, key=lambda end: (-sum(odds[end]), end)):
            guess, ahead = tuple([round(x, 9) for x in odds[position, spent]]), finalists[spent]
            room = guess not in ahead and len(ahead) < _FINALISTS[bool(self._keys)]
            if room and guess[-1] > max(0, safest - _BEHIND) and self._countable(position):
                ahead[guess] = counted(site, position, self._keys - spent, steps, unseen)
            if ahead:
                # A guess must not overtake a position that was guessed better and then counted.
                capped = tuple(map(min, guess, *ahead.values()))
                odds[position, spent] = ahead.get(guess, capped)
        return odds

    def _countable(self, position: int) -> bool:
        site = self._site
        if self._keys and site.hole_count(position) > _MOST_HOLES[self._steps]:
            return False
        ways = sum([len(site.options(*hole)) for hole in site.openings(position)])
        return self._steps == 1 or ways <= _MOST_WAYS


def _endings(site: Site, position: int, hand: Hand, keys: int) -> dict[Move, list[Plan]]:
    """`plans` for the last step, in which the hand and the Keys must fill every hole."""
    holes = site.hole_count(position)
    if not holes:
        return {Move(None, position): [Plan(frozenset(), 0, 0, (1.0,))]}
    found: dict[Move, list[Plan]] = {}
    for move in _moves(site, position, hand, keys):
        first = [] if move.slot is None else [move.slot]
        others = {slot: tile for slot, tile in enumerate(hand) if tile and slot != move.slot}
        for count in range(min(len(others), holes - 1) + 1):
            spent = holes - count - len(first)
            for slots in combinations(others, count):
                if spent <= keys and _all_fit(site, move.position, [others[n] for n in slots]):
                    plan = Plan(frozenset([*first, *slots]), spent, 0, (1.0,))
                    found.setdefault(move, []).append(plan)
    return found


def _all_fit(site: Site, position: int, tiles: list[Tile]) -> bool:
    """Whether there is a hole for each of these cards, even one that the build has yet to reach."""
    return not tiles or any(
        _all_fit(site, position | bits, tiles[1:])
        for hole in site.holes(position)
        for bits in site.turns(tiles[0], *hole)
    )
