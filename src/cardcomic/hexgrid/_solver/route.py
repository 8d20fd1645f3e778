"""The order in which the solver fills cells, and what can be laid on each.

A *frontier* is all that the filled cells ask of the open ones, as one integer. Each open cell has
`CELL_BITS` bits in it, the next cell lowest: two for each direction, naming the border that the
cell must show there, or 0 if nothing is asked.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Final, NamedTuple

from cardcomic.hexgrid._cells import OFFSETS, Point, opposite
from cardcomic.hexgrid._masks import standing_turns
from cardcomic.hexgrid._tiles import CARD_BORDERS, CONTACTS, Tile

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


class Route(NamedTuple):
    """Open cells in an order that leaves few borders between the filled and the rest."""

    stops: tuple[Stop, ...]
    frontiers: int
    """How many frontiers there can be, at all stops together."""


@lru_cache(maxsize=512)
def route_through(points: tuple[Point, ...]) -> Route:
    order = _narrow_order(points)
    numbers = {point: number for number, point in enumerate(order)}
    stops = []
    width = frontiers = 0
    for number, (q, r) in enumerate(order):
        gaps = [numbers.get((q + dq, r + dr), number) - number for dq, dr in OFFSETS]
        behind = tuple([way for way, gap in enumerate(gaps) if gap < 0])
        ahead = tuple([(way, gap) for way, gap in enumerate(gaps) if gap > 0])
        stops.append(Stop((q, r), *_sides(behind, ahead)))
        width += len(ahead) - len(behind)
        frontiers += len(_CODES) ** width
    return Route(tuple(stops), frontiers)


def _narrow_order(points: tuple[Point, ...]) -> list[Point]:
    """Take next whichever cell widens the frontier least, keeping beside the cells taken."""
    around = {(q, r): [(q + dq, r + dr) for dq, dr in OFFSETS] for q, r in points}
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


def moves_at(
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
