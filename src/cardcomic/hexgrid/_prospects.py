"""Whether a build can still stand, and which moves would doom it.

A card that nobody has seen could show any borders, so it fills a cell as well as a Key does. While
there are enough of those for the empty cells, a build is lost only by what lies on the table.
Otherwise some cards of the hand must be laid, and a search tries every way.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Final

from cardcomic.hexgrid._board import Board, Moves
from cardcomic.hexgrid._cells import Hex, Shape
from cardcomic.hexgrid._tiles import (
    CLASHING,
    FACE_BITS,
    FACES,
    KEY,
    LINKING,
    SIDES,
    Tile,
    directions,
    meets_number,
)

Hand = tuple[Tile, ...]

# After this many boards, a search gives up and raises no alarm.
_PATIENCE: Final = 200
_SPOTS: Final = Moves(lambda cell, rotation: (cell, rotation))


def hopeless(
    shape: Shape, build: Mapping[Hex, Tile], *, exact: bool, spare_keys: int
) -> tuple[Hex, ...]:
    """The tiles that cannot meet their X number, whatever is laid beside them.

    `spare_keys` is how many Keys may still be hung outside the shape.
    """
    board = Board.of(shape, build)
    return tuple(
        cell for cell, tile in board._pieces if not _has_hope(board, cell, tile, exact, spare_keys)
    )


def standing_places(board: Board, tile: Tile, exact: bool) -> list[tuple[Hex, int, int]]:
    """Each opening and rotation in which a card fits, and meets its X number in the full shape.

    The third value is how many of its pegs and sockets then face a Key or an empty cell there.
    """
    grid = board._grid
    return [
        (site.cell, rotation, offered)
        for site in [grid.sites[grid.numbers[point]] for point, _, _ in board._openings]
        for rotation, offered in _standing(
            tile.borders, tile.connections, board._bits >> site.shift & CLASHING, site.inward, exact
        )
    ]


@lru_cache(maxsize=16384)
def _standing(
    borders: str, connections: int, surround: int, inward: int, exact: bool
) -> tuple[tuple[int, int], ...]:
    tile = Tile(borders, connections)
    free = inward & ~sum([SIDES[way] for way in directions(surround)])
    faces = enumerate([FACES[tile.rotated(k).borders] for k in range(6)])
    return tuple(
        (rotation, (face & LINKING & free).bit_count())
        for rotation, face in faces
        if not face & surround and meets_number(tile, (face & LINKING & inward).bit_count(), exact)
    )


def _links(board: Board, cell: Hex, tile: Tile) -> tuple[int, int]:
    """How many connections a tile has once the shape is full, and the bits of its free borders.

    A free border is a peg or socket that only a Key outside the shape could still connect.
    """
    site = board._grid.site(cell)
    surround = board._surround(site)
    usable = FACES[tile.borders] & LINKING & ~surround
    sure = usable & (site.inward | surround >> FACE_BITS)
    return sure.bit_count(), usable ^ sure


def _has_hope(board: Board, cell: Hex, tile: Tile, exact: bool, spare_keys: int) -> bool:
    sure, free = _links(board, cell, tile)
    if sure < tile.connections:
        return tile.connections - sure <= min(free.bit_count(), spare_keys)
    return meets_number(tile, sure, exact)


class Prospects:
    """Whether a build can still stand. `False` is certain, whatever the unknown cards may be.

    Args:
        shape: The cells to fill.
        build: The pieces on the table, which all hang together.
        hand: The cards that can be laid now, unturned, with `None` for an empty slot.
        unknown: How many cards will be dealt after the hand is discarded.
        keys: How many Keys are left.
        exact: Whether more connections than the X number are a fault too.
        keys_outside: Whether a Key may hang outside the shape.
        key_first: Whether a Key may be the first piece.
    """

    def __init__(
        self,
        shape: Shape,
        build: Mapping[Hex, Tile],
        *,
        hand: Sequence[Tile | None],
        unknown: int,
        keys: int,
        exact: bool,
        keys_outside: bool,
        key_first: bool,
    ) -> None:
        self._board = board = Board.of(shape, build)
        self._slots, self._unknown, self._keys = tuple(hand), unknown, keys
        self._exact, self._keys_outside, self._key_first = exact, keys_outside, key_first
        self._hand = tuple(filter(None, hand))
        self._alive = (
            (board.shape.is_connected or (keys_outside and keys + board.keys_laid > 0))
            and all(self._may_lie(board, cell, tile, keys) for cell, tile in board._pieces)
            and self._search(board, self._hand, keys, set())
        )

    def can_stand(self) -> bool:
        return self._alive

    def can_stand_after_card(self, slot: int, cell: Hex, rotation: int) -> bool:
        card = self._slots[slot]
        assert card
        tile, rest = card.rotated(rotation), _without(self._hand, card)
        return self._alive and self._after(self._board, cell, tile, rest, self._keys, set())

    def can_stand_after_key(self, cell: Hex) -> bool:
        keys = self._keys - 1
        return self._alive and self._after(self._board, cell, KEY, self._hand, keys, set())

    def can_stand_without_hand(self) -> bool:
        return self._alive and self._search(self._board, (), self._keys, set())

    def _may_lie(self, board: Board, cell: Hex, tile: Tile, keys: int) -> bool:
        """Whether a piece on this cell is, by itself, no lasting fault."""
        if (cell.q, cell.r) not in board._grid.numbers:
            return self._keys_outside and tile.is_key
        if FACES[tile.borders] & board._surround(board._grid.site(cell)):
            return False
        return _has_hope(board, cell, tile, self._exact, keys * self._keys_outside)

    def _after(
        self, board: Board, cell: Hex, tile: Tile, hand: Hand, keys: int, tried: set[object]
    ) -> bool:
        """Whether the build can stand with one more piece. `hand` and `keys` are what is left."""
        if not self._may_lie(board, cell, tile, keys):
            return False
        return self._search(board.with_piece(cell, tile), hand, keys, tried)

    def _search(self, board: Board, hand: Hand, keys: int, tried: set[object]) -> bool:
        """Whether a board can be finished on which every piece `_may_lie`."""
        cards_wanted = board.holes - self._unknown - keys
        spare_pieces = len(hand) - cards_wanted
        if spare_pieces < 0:
            return False
        props = self._props(board) if self._keys_outside else None
        usable_keys = keys if board or self._key_first else 0
        # Unless a Key or a later card can begin the build, one of the hand must.
        can_begin = board or usable_keys or self._unknown
        if props is None and cards_wanted <= 0 and can_begin:
            return True
        situation = frozenset([(c.q, c.r, t.borders, t.connections) for c, t in board._pieces])
        if situation in tried:
            return False
        tried.add(situation)
        if len(tried) > _PATIENCE:
            return True
        keys_outside = min(keys, spare_pieces) * self._keys_outside
        if props is not None:
            pieces = iter([(cell, KEY, hand) for cell in props if keys_outside])
        elif not self._unknown and board.shape.is_connected:
            pieces = _last_pieces(board, hand, usable_keys)
        else:
            pieces = _next_pieces(board, hand, usable_keys, keys_outside)
        return any(
            self._after(board, cell, tile, rest, keys - tile.is_key, tried)
            for cell, tile, rest in pieces
        )

    def _props(self, board: Board) -> list[Hex] | None:
        """The cells outside the shape where a Key would help the first card that misses its X.

        `None` if no card misses it.
        """
        for cell, tile in board._pieces:
            sure, free = _links(board, cell, tile)
            if not meets_number(tile, sure, self._exact):
                return [cell.neighbor(way) for way in directions(free) if sure < tile.connections]
        return None


def _next_pieces(
    board: Board, hand: Hand, keys: int, keys_outside: int
) -> Iterator[tuple[Hex, Tile, Hand]]:
    """Each card that can be laid now, then each Key that might open the way to a further cell."""
    for card in hand:
        rest = _without(hand, card)
        for cell, rotation in board.fits([(card, _SPOTS)]):
            yield cell, card.rotated(rotation), rest
    if keys and (untouched := board.out_of_reach()):
        for cell, _ in (board.beside if keys_outside else board.fits)([(KEY, _SPOTS)]):
            reach = 1 if board.is_opening(cell) else keys_outside
            if min(map(cell.distance, untouched)) <= reach:
                yield cell, KEY, hand


def _last_pieces(board: Board, hand: Hand, keys: int) -> Iterator[tuple[Hex, Tile, Hand]]:
    """Each way to fill the first opening. With no cards to come, the order does not matter."""
    for first, _ in board.fits([(KEY, _SPOTS)])[:1]:
        for card in hand:
            rest, spots = _without(hand, card), board.fits([(card, _SPOTS)])
            yield from [(first, card.rotated(k), rest) for cell, k in spots if cell == first]
        if keys:
            yield first, KEY, hand


def _without(hand: Hand, card: Tile) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
