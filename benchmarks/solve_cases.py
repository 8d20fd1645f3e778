"""Seeded problems for timing `hexgrid.solve`, each of 9 cells. Run one as `solve(**case)`."""

import random
import tomllib
from functools import cache
from importlib.resources import files
from itertools import product

from cardcomic.hexgrid import ORIGIN, Hex, Shape, Tile, solve


@cache
def _starter():
    """The starter pack's hex cards, and every shape that two of its 4-cell pages make."""
    pack = tomllib.loads(
        files("cardcomic").joinpath("koop/_cards/starter-1.toml").read_text("utf-8")
    )
    tiles = [Tile(card["borders"], card["connections"]) for card in pack["hexes"]]
    pages = [[Hex(*cell) for cell in page["cells"]] for page in pack["pages"]]
    pages = [page for page in pages if len(page) == 4]
    shapes = [
        Shape([ORIGIN, *left, *[cell.rotated(3) for cell in right]])
        for left, right in product(pages, pages)
        if left is not right
    ]
    return tiles, shapes


def _shape(*rows):
    """A shape from its rows, each given as (first q, length)."""
    return Shape(Hex(q + n, r) for r, (q, length) in enumerate(rows) for n in range(length))


def _shapes():
    """The starter shapes, and others from the thinnest to the most compact."""
    return [
        *_starter()[1],
        _shape((0, 9)),
        _shape((0, 5), (0, 4)),
        _shape((0, 3), (0, 3), (0, 3)),
        _shape((0, 3), (-1, 4), (-1, 2)),
        _shape((0, 2), (-1, 5), (-1, 2)),
    ]


def typical(count=200, seed=0):
    """Two 4-cell starter pages, 12 starter cards and 0, 1 or 2 Keys. Not all can be built."""
    dice = random.Random(seed)
    tiles, shapes = _starter()
    return [
        {"shape": dice.choice(shapes), "tiles": dice.sample(tiles, 12), "keys": n % 3}
        for n in range(count)
    ]


def unsolvable(each=12, seed=0):
    """Problems with no solution: the cases of all the `families`, in one list."""
    return [case for cases in families(each, seed).values() for case in cases]


def families(each=12, seed=0):
    """Problems with no solution, by what stands in the way, with 0, 1 or 2 Keys."""
    found = {}
    for make in _FAMILIES:
        dice = random.Random(f"{seed} {make.__name__}")
        cases = found[make.__name__.strip("_").replace("_", " ")] = []
        for attempt in range(200 * each):
            case = {"shape": dice.choice(_shapes()), "keys": attempt % 3}
            case |= make(dice, case["keys"])
            if solve(**case) is None:
                cases.append(case)
            if len(cases) == each:
                break
    return found


def _tiles(dice, borders, numbers, count=12):
    """Random tiles, each with enough pegs and sockets for its X number."""
    tiles = []
    while len(tiles) < count:
        tile = Tile("".join(dice.choices(borders, k=6)), dice.choice(numbers))
        if 6 - tile.borders.count(".") >= tile.connections:
            tiles.append(tile)
    return tiles


def _too_few_tiles(dice, keys):
    return {"tiles": dice.sample(_starter()[0], 8 - keys)}


def _too_few_tiles_for_the_ends(dice, keys):
    return {"tiles": _tiles(dice, "+-.", [2, 3], 11) + _tiles(dice, "+-.", [1], 1)}


def _too_many_pegs(dice, keys):
    return {"tiles": _tiles(dice, "++++++-...", [1, 2, 2, 3])}


def _no_sockets(dice, keys):
    return {"tiles": _tiles(dice, "+.", [1])}


def _odd_total(dice, keys):
    """Each connection counts for two tiles, so nine odd X numbers cannot all be met exactly."""
    return {"tiles": _tiles(dice, "+-.", [1, 1, 3]), "exact": True}


def _one_cell_out_of_reach(dice, keys):
    """Eight easy cells, but for one more lone cell than there are Keys."""
    body = list(_shape((0, 3), (0, 3), (0, 2)))[: 8 - keys]
    lone = [Hex(9 + 2 * n, 0) for n in range(keys + 1)]
    return {"shape": Shape(body + lone), "tiles": _tiles(dice, "+-.", [1])}


def _identical_tiles(dice, keys):
    return {"tiles": _tiles(dice, "+-.", [1, 2], 1) * 12}


def _starter_cards(dice, keys):
    return {"tiles": dice.sample(_starter()[0], 12 - keys)}


def _starter_cards_exactly(dice, keys):
    return {"tiles": dice.sample(_starter()[0], 12), "exact": True}


def _one_tile_short(dice, keys):
    """Random tiles that fail, but stand with one more Key."""
    while True:
        case = {
            "shape": dice.choice(_shapes()),
            "tiles": _tiles(dice, "+-.", [1, 2, 3, 3, 4]),
            "exact": dice.random() < 0.5,
        }
        if solve(**case, keys=keys + 1) is not None:
            return case


_FAMILIES = (
    _too_few_tiles,
    _too_few_tiles_for_the_ends,
    _too_many_pegs,
    _no_sockets,
    _odd_total,
    _one_cell_out_of_reach,
    _identical_tiles,
    _starter_cards,
    _starter_cards_exactly,
    _one_tile_short,
)
