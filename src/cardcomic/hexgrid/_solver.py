"""Finding a build that stands: `solve`, then the route that it takes, then its search."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, product
from operator import mul, or_
from typing import Final, NamedTuple

from attrs import frozen

from cardcomic._numbers import whole
from cardcomic.hexgrid._cells import OFFSETS, Hex, Point, Shape, opposite, points_beside
from cardcomic.hexgrid._faults import faults
from cardcomic.hexgrid._tiles import CARD_BORDERS, CONTACTS, KEY, Tile, standing_turns

_MAX_OPEN_CELLS: Final = 200


@frozen
class Placement:
    """What `solve` lays on one cell.

    Attributes:
        index: The tile's position in `tiles`, or `None` for a Key.
        rotation: How far that tile is turned, 0 to 5. A Key's is 0.
        tile: The tile, already turned.
    """

    index: int | None
    rotation: int
    tile: Tile


def solve(
    shape: Shape | Iterable[Hex],
    tiles: Iterable[Tile],
    *,
    placed: Mapping[Hex, Tile] | None = None,
    keys: int = 0,
    no_key_on: Iterable[Hex] = (),
    exact: bool = False,
) -> dict[Hex, Placement] | None:
    """Fill the open cells of a shape so that the build has no `faults`, with the fewest Keys.

    The same arguments give the same answer. The time can grow exponentially with the shape.

    Args:
        shape: The cells to fill, of which at most 200 may be open.
        tiles: The tiles to choose from, each at most once and in any rotation. No Keys.
        placed: The pieces that already lie on the table, and stay as they are.
        keys: How many Keys may be added.
        no_key_on: Cells that only a tile may fill.
        exact: Whether more connections than the X number are a fault too.

    Returns:
        What to lay on each open cell, sorted by cell, or `None` if no build stands. A build that
        is finished already gives `{}`, so test the answer with `is None`.

    Raises:
        TypeError: An argument has the wrong type.
        ValueError: `keys` is negative, `tiles` holds a Key, or too many cells are open.
    """
    shape = shape if isinstance(shape, Shape) else Shape(shape)
    tiles = tuple(tiles)
    placed = {} if placed is None else placed
    keys = whole(keys)
    _check(tiles, placed, keys, exact)
    lying = {(cell.q, cell.r): tile for cell, tile in placed.items()}
    cells = {(cell.q, cell.r): cell for cell in shape if (cell.q, cell.r) not in lying}
    if len(cells) > _MAX_OPEN_CELLS:
        raise ValueError(f"solve fills at most {_MAX_OPEN_CELLS} cells, not {len(cells)}.")
    if len(cells) > len(tiles) + keys:
        return None
    # No tile suits its neighbours better than a Key. If Keys in every open cell fail, all do.
    if placed and faults(shape, {**placed, **dict.fromkeys(cells.values(), KEY)}, exact=exact):
        return None

    copies = _copies(tiles)
    kinds, counts = list(copies), [min(len(found), len(cells)) for found in copies.values()]
    stops, frontiers = _route(tuple(cells))
    moves = [_moves_at(stop, kinds, lying, exact) for stop in stops]
    keys = min(keys, len(cells))
    search = Search(stops, frontiers, moves, [*counts, keys], Shape(no_key_on)._points)
    fewest = max(len(cells) - len(tiles), moves.count({}))
    found = next((it for it in map(search.run, range(fewest, keys + 1)) if it is not None), None)
    if found is None:
        return None
    unused = [iter(each) for each in copies.values()]
    answer = dict.fromkeys(cells.values(), Placement(None, 0, KEY))
    for point, (kind, rotation) in sorted(found.items()):
        if kind != KEY_KIND:
            index, turn = next(unused[kind])
            rotation = (turn + rotation) % 6
            answer[cells[point]] = Placement(index, rotation, tiles[index].rotated(rotation))
    return answer


def _check(tiles: tuple[Tile, ...], placed: Mapping[Hex, Tile], keys: int, exact: bool) -> None:
    for index, tile in enumerate(tiles):
        if not isinstance(tile, Tile):
            raise TypeError(f"tiles[{index}] must be a Tile, not {type(tile).__name__}.")
        if tile.is_key:
            raise ValueError(f"tiles[{index}] is a Key. Give the number of Keys as keys=.")
    if not isinstance(placed, Mapping):
        raise TypeError(f"placed must map Hex cells to Tiles, not be a {type(placed).__name__}.")
    for cell, tile in placed.items():
        if not (isinstance(cell, Hex) and isinstance(tile, Tile)):
            raise TypeError(f"placed must map Hex cells to Tiles, not {cell!r} to {tile!r}.")
    if not isinstance(keys, int) or isinstance(keys, bool):
        raise TypeError(f"keys must be a whole number, not {keys!r}.")
    if keys < 0:
        raise ValueError(f"keys must be 0 or more, not {keys}.")
    if not isinstance(exact, bool):
        raise TypeError(f"exact must be True or False, not {exact!r}.")


def _copies(tiles: tuple[Tile, ...]) -> dict[Tile, list[tuple[int, int]]]:
    """Each kind of tile, with the index of every copy and the rotation that makes it that kind.

    High X numbers come first: trying them first saves the easy tiles for the tight cells.
    """
    copies: dict[Tile, list[tuple[int, int]]] = {}
    for index, tile in sorted(enumerate(tiles), key=lambda pair: -pair[1].connections):
        kind, turn = _kind(tile.borders, tile.connections)
        copies.setdefault(kind, []).append((index, turn))
    return copies


@lru_cache(maxsize=1024)
def _kind(borders: str, connections: int) -> tuple[Tile, int]:
    """One tile for all that are equal up to rotation, and the rotation that gives it."""
    turned, turn = min([(borders[6 - k :] + borders[: 6 - k], k) for k in range(6)])
    return Tile(turned, connections), turn


# The route: the order in which cells are filled, and what can be laid on each.
#
# A *frontier* is all that the filled cells ask of the open ones, as one integer. Each open cell has
# `CELL_BITS` bits in it, the next cell lowest: two for each direction, naming the border that the
# cell must show there, or 0 if nothing is asked.

CELL_BITS: Final = 12

_CODES: Final = {border: code for code, border in enumerate(CARD_BORDERS, start=1)}
# Each border of a card fits just one other.
_MATES: Final = {
    mine: theirs for mine, theirs in product(_CODES, _CODES) if mine + theirs in CONTACTS
}

Options = dict[int, dict[tuple[int, int], int]]
"""For one cell: the borders asked of it -> (kind of tile, what it asks in turn) -> rotation."""


class Stop(NamedTuple):
    """One cell of a route. Masks have two bits for each direction."""

    point: Point
    behind: int
    """The mask of the neighbours that are filled earlier."""
    ahead: int
    """The mask of those that are filled later."""
    shown: tuple[int, ...]
    """All that earlier cells could ask of this one."""
    asks: dict[int, int]
    """For the borders that this cell could show ahead, what they add to the next frontier."""


@lru_cache(maxsize=512)
def _route(points: tuple[Point, ...]) -> tuple[tuple[Stop, ...], int]:
    """The open cells as stops, and how many frontiers there can be at all of them together."""
    numbers = {point: number for number, point in enumerate(_narrow_order(points))}
    stops = []
    width = frontiers = 0
    for point, number in numbers.items():
        gaps = [numbers.get(other, number) - number for other in points_beside(point)]
        behind = tuple([way for way, gap in enumerate(gaps) if gap < 0])
        ahead = tuple([(way, gap) for way, gap in enumerate(gaps) if gap > 0])
        stops.append(Stop(point, *_sides(behind, ahead)))
        width += len(ahead) - len(behind)
        frontiers += len(_CODES) ** width
    return tuple(stops), frontiers


def _narrow_order(points: tuple[Point, ...]) -> list[Point]:
    """Take next whichever cell widens the frontier least, keeping beside the cells taken."""
    around = {point: points_beside(point) for point in points}
    ranks = {p: (True, sum([other in around for other in around[p]]), 0) for p in points}
    order: list[Point] = []
    while ranks:
        point = min(ranks, key=ranks.__getitem__)
        del ranks[point]
        order.append(point)
        for other in around[point]:
            if other in ranks:
                ranks[other] = False, ranks[other][1] - 2, -len(order)
    return order


@lru_cache(maxsize=1024)
def _sides(
    behind: tuple[int, ...], ahead: tuple[tuple[int, int], ...]
) -> tuple[int, int, tuple[int, ...], dict[int, int]]:
    shown = [0]
    for way in behind:
        shown = [rest | code << 2 * way for rest in shown for code in _CODES.values()]
    asks = {0: 0}
    for way, gap in ahead:
        place = (gap - 1) * CELL_BITS + 2 * opposite(way)
        asks = {
            borders | _CODES[mine] << 2 * way: asked | _CODES[theirs] << place
            for borders, asked in asks.items()
            for mine, theirs in _MATES.items()
        }
    return _mask(behind), _mask([way for way, _ in ahead]), tuple(shown), asks


def _mask(directions: Iterable[int]) -> int:
    return sum([3 << 2 * way for way in directions])


def _moves_at(
    stop: Stop, kinds: Sequence[Tile], placed: Mapping[Point, Tile], exact: bool
) -> Options:
    """Each way to lay a tile on a cell so that it meets its X number and fits what is `placed`.

    Rotations that look the same to the open neighbours count as one.
    """
    (q, r), behind, ahead, _, asks = stop
    touching, fixed, needed = behind | ahead, 0, 0
    for way, (dq, dr) in enumerate(OFFSETS if placed else ()):
        if neighbor := placed.get((q + dq, r + dr)):
            touching |= 3 << 2 * way
            if not neighbor.is_key:
                fixed |= 3 << 2 * way
                needed |= _CODES[_MATES[neighbor.borders[opposite(way)]]] << 2 * way
    moves: Options = {}
    for kind, tile in enumerate(kinds):
        for rotation, borders in _poses(tile.borders, tile.connections, touching, exact):
            if borders & fixed == needed:
                moves.setdefault(borders & behind, {})[kind, asks[borders & ahead]] = rotation
    return moves


@lru_cache(maxsize=4096)
def _poses(borders: str, needed: int, touching: int, exact: bool) -> tuple[tuple[int, int], ...]:
    """The rotations that meet the X number, each with the borders that touch a neighbour."""
    tile, ways = Tile(borders, needed), tuple([way for way in range(6) if touching >> 2 * way & 3])
    turned = [(k, tile.rotated(k).borders) for k in standing_turns(tile, ways, exact)]
    return tuple([(k, sum([_CODES[own[way]] << 2 * way for way in ways])) for k, own in turned])


# The search: depth first, with a table of what can be finished if that stalls.
#
# Most builds that stand are found after a few dead ends. Proving that none stands would take a
# great many, one for each way to share out the tiles. So a search that stalls sweeps the route
# backwards once, and learns for every frontier which *stocks* of tiles can finish the build.
#
# A stock is a number with one digit for each kind of tile, which says how many are left. A set of
# stocks is an integer with one bit for each, so a mask and a shift add a tile to thousands at once.

KEY_KIND: Final = -1

_NEXT_CELL: Final = (1 << CELL_BITS) - 1
# These bound memory. They change how long an answer takes, and never the answer.
_MAX_STOCKS: Final = 1 << 14
_MAX_FRONTIERS: Final = 30_000
_MAX_DEAD_ENDS: Final = 200_000


class Search:
    """One attempt to fill a route from `counts[kind]` tiles of each kind. The last kind is Keys."""

    def __init__(
        self,
        stops: Sequence[Stop],
        frontiers: int,
        moves: list[Options],
        counts: list[int],
        keyless: Container[Point],
    ) -> None:
        self._stops, self._moves, self._keyless = stops, moves, keyless
        self._counts, self._left = counts, list(counts)
        # Keys are the lowest digit, then the last kinds. If there are too many stocks, the table
        # tells only the low digits apart and treats the other kinds as unlimited.
        units = [1, *accumulate([count + 1 for count in reversed(self._counts)], mul)]
        self._units = units[-2::-1]
        self._stocks = max([unit for unit in units if unit <= _MAX_STOCKS])
        self._dead_ends: set[tuple[int, int, int]] = set()
        self._table: list[dict[int, int]] = []
        # Sweep once the dead ends have cost a fraction of a sweep, so that little time is lost.
        self._patience = 20 + frontiers // 8 if frontiers <= _MAX_FRONTIERS else None

    def run(self, keys: int) -> dict[Point, tuple[int, int]] | None:
        """The (kind, rotation) for each stop, with at most so many Keys."""
        self._left[KEY_KIND] = keys
        return self._fill(0, 0, sum(map(mul, self._left, self._units)))

    def _fill(self, number: int, frontier: int, stock: int) -> dict[Point, tuple[int, int]] | None:
        """What to lay on the stops from `number` on."""
        if number == len(self._stops):
            return {}
        if self._table and not self._table[number].get(frontier, 0) >> stock % self._stocks & 1:
            return None
        if (number, frontier, stock) in self._dead_ends:
            return None
        left, rest = self._left, frontier >> CELL_BITS
        moves = self._moves[number].get(frontier & _NEXT_CELL, {})
        if left[KEY_KIND] and self._stops[number].point not in self._keyless:
            # A Key passes for whichever borders suit its neighbours.
            moves = moves | {(KEY_KIND, asked): 0 for asked in self._stops[number].asks.values()}
        for kind, asked in moves:
            if left[kind]:
                left[kind] -= 1
                found = self._fill(number + 1, rest | asked, stock - self._units[kind])
                left[kind] += 1
                if found is not None:
                    found[self._stops[number].point] = kind, moves[kind, asked]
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
            asked_here = reduce(or_, stop.asks.values())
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
