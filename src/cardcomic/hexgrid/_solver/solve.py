"""Finding a build that stands."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

from attrs import frozen

from cardcomic._numbers import whole
from cardcomic.hexgrid._cells import Hex
from cardcomic.hexgrid._faults import faults
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._tiles import KEY, Tile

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
    exact: bool = False,
) -> dict[Hex, Placement] | None:
    """Fill the open cells of a shape so that the build has no `faults`, with the fewest Keys.

    The same arguments give the same answer. The time can grow exponentially with the shape.

    Args:
        shape: The cells to fill, of which at most 200 may be open.
        tiles: The tiles to choose from, each at most once and in any rotation. No Keys.
        placed: The pieces that already lie on the table, and stay as they are.
        keys: How many Keys may be added.
        exact: Whether more connections than the X number are a fault too.

    Returns:
        What to lay on each open cell, sorted by cell, or `None` if no build stands. A build that
        is finished already gives `{}`, so test the answer with `is None`.

    Raises:
        TypeError: An argument has the wrong type.
        ValueError: `keys` is negative, `tiles` holds a Key, or too many cells are open.
    """
    # Playing a game never needs these, so it does not wait for them to load.
    from cardcomic.hexgrid._solver.route import moves_at, route_through
    from cardcomic.hexgrid._solver.search import KEY_KIND, Search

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
    route = route_through(tuple(cells))
    moves = [moves_at(stop, kinds, lying, exact) for stop in route.stops]
    keys = min(keys, len(cells))
    search = Search(route, moves, counts, keys)
    for allowed in range(max(len(cells) - len(tiles), moves.count({})), keys + 1):
        if (found := search.run(allowed)) is not None:
            laid = dict(zip([stop.point for stop in route.stops], found, strict=True))
            unused = [iter(found) for found in copies.values()]
            answer = {}
            for point, cell in cells.items():
                kind, rotation = laid[point]
                if kind == KEY_KIND:
                    answer[cell] = Placement(None, 0, KEY)
                else:
                    index, turn = next(unused[kind])
                    rotation = (turn + rotation) % 6
                    answer[cell] = Placement(index, rotation, tiles[index].rotated(rotation))
            return answer
    return None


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
