"""The search behind `solve`: depth first, with a table of what can be finished if that stalls.

Most builds that stand are found after a few dead ends. Proving that none stands would take a
great many, one for each way to share out the tiles. So a search that stalls sweeps the route
backwards once, and learns for every frontier which *stocks* of tiles can finish the build.

A stock is a number with one digit for each kind of tile, which says how many are left. A set of
stocks is an integer with one bit for each, so a mask and a shift add a tile to thousands at once.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import Final

from cardcomic.hexgrid._solver.route import CELL_BITS, Options, Route

KEY_KIND: Final = -1

_NEXT_CELL: Final = (1 << CELL_BITS) - 1
# These bound memory. They change how long an answer takes, and never the answer.
_MAX_STOCKS: Final = 1 << 14
_MAX_FRONTIERS: Final = 30_000
_MAX_DEAD_ENDS: Final = 200_000


class Search:
    """One attempt to fill a route from `counts[kind]` tiles of each kind, and some Keys."""

    def __init__(
        self, route: Route, moves: list[Options], counts: Sequence[int], keys: int
    ) -> None:
        self._stops = route.stops
        self._moves = moves
        self._counts = [*counts, keys]
        self._left = [*counts, 0]
        # Keys are the lowest digit, then the last kinds. If there are too many stocks, the table
        # tells only the low digits apart and treats the other kinds as unlimited.
        units = [1, *accumulate([count + 1 for count in reversed(self._counts)], mul)]
        self._units = units[-2::-1]
        self._stocks = max([unit for unit in units if unit <= _MAX_STOCKS])
        self._dead_ends: set[tuple[int, int, int]] = set()
        self._table: list[dict[int, int]] = []
        # Sweep once the dead ends have cost a fraction of a sweep, so that little time is lost.
        self._patience = 20 + route.frontiers // 8 if route.frontiers <= _MAX_FRONTIERS else None

    def run(self, keys: int) -> list[tuple[int, int]] | None:
        """The (kind, rotation) for each stop, with at most so many Keys."""
        self._left[KEY_KIND] = keys
        found = self._fill(0, 0, sum(map(mul, self._left, self._units)))
        return None if found is None else found[::-1]

    def _fill(self, number: int, frontier: int, stock: int) -> list[tuple[int, int]] | None:
        """What to lay on the stops from `number` on, last first."""
        if number == len(self._stops):
            return []
        if self._table and not self._table[number].get(frontier, 0) >> stock % self._stocks & 1:
            return None
        if (number, frontier, stock) in self._dead_ends:
            return None
        left, rest = self._left, frontier >> CELL_BITS
        moves = self._moves[number].get(frontier & _NEXT_CELL, {})
        if left[KEY_KIND]:
            # A Key passes for whichever borders suit its neighbours.
            moves = moves | {(KEY_KIND, asked): 0 for asked in self._stops[number].asks.values()}
        for kind, asked in moves:
            if left[kind]:
                left[kind] -= 1
                found = self._fill(number + 1, rest | asked, stock - self._units[kind])
                left[kind] += 1
                if found is not None:
                    found.append((kind, moves[kind, asked]))
                    return found
        self._dead_ends.add((number, frontier, stock))
        if len(self._dead_ends) == self._patience and not self._table:
            self._table = self._sweep()
        elif len(self._dead_ends) > _MAX_DEAD_ENDS:
            self._dead_ends.clear()
        return None

    def _sweep(self) -> list[dict[int, int]]:
        """For each stop and frontier, the set of stocks that can fill the rest of the route."""
        adders = [self._adder(kind) for kind in range(len(self._counts))]
        table = [{0: (1 << self._stocks) - 1}]
        for stop, moves in zip(self._stops[::-1], self._moves[::-1], strict=True):
            asked_here = 0
            for asked in stop.asks.values():
                asked_here |= asked
            by_asked: dict[int, list[tuple[int, int, int]]] = {}
            for shown, options in moves.items():
                for kind, asked in options:
                    by_asked.setdefault(asked, []).append((shown, *adders[kind]))
            row: dict[int, int] = {}
            after_key: dict[int, int] = {}
            for frontier, stocks in table[-1].items():
                asked = frontier & asked_here
                rest = (frontier ^ asked) << CELL_BITS
                for shown, room, unit in by_asked.get(asked, ()):
                    if enough := stocks & room:
                        row[rest | shown] = row.get(rest | shown, 0) | enough << unit
                if self._counts[KEY_KIND]:
                    after_key[rest] = after_key.get(rest, 0) | stocks
            room, unit = adders[KEY_KIND]
            for rest, stocks in after_key.items():
                if enough := (stocks & room) << unit:
                    for shown in stop.shown:
                        row[rest | shown] = row.get(rest | shown, 0) | enough
            table.append(row)
        return table[::-1]

    def _adder(self, kind: int) -> tuple[int, int]:
        """The set of stocks with room for one more tile of a kind, and the shift that adds it."""
        unit, everything = self._units[kind], (1 << self._stocks) - 1
        period = unit * (self._counts[kind] + 1)
        if period > self._stocks:
            return everything, 0
        room = (1 << period - unit) - 1
        while period < self._stocks:
            room |= room << period
            period *= 2
        return room & everything, unit
