"""Checking every pair of Manual Pages, either way round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Final, TypeAlias

from cardcomic import koop
from cardcomic.core._errors import quoted
from cardcomic.hexgrid import ORIGIN, Shape, Tile, solve
from cardcomic.koop._internal import KEYS, SLOTS, STEPS, apply_effects
from cardcomic.packs._readers.source import Source
from cardcomic.packs._report import Findings, counted, listed

# The indices of two pages, the left one first.
Pair: TypeAlias = tuple[int, int]

# Pages are checked in pairs, and every Need under every Hardship.
MAX_COMPARED: Final = 100
CARDS_A_ROUND: Final = STEPS * SLOTS
_OVERLAP: Final = "overlaps the other page"
_APART: Final = "falls apart into cells that do not touch"
_UNBUILDABLE: Final = "cannot be built from the deck, even with the Keys,"
_NEEDS_KEY: Final = "cannot be built from the deck without a Key"


def check_pages(source: Source[koop.Pack], found: Findings, beyond_deck: list[str]) -> list[Pair]:
    """Reports on the pairs, and gives those that may stand one way round or the other."""
    pages = source.pack.pages[:MAX_COMPARED]
    if len(source.pack.pages) > MAX_COMPARED:
        found.warnings.append(f"{source.name}: pages: only the first {MAX_COMPARED} are checked")
    deck = _Deck(source.pack)
    faults: dict[str, list[Pair]] = {_OVERLAP: [], _APART: [], _UNBUILDABLE: [], _NEEDS_KEY: []}
    standing: set[Pair] = set()
    for pair in permutations(range(len(pages)), 2):
        causes = list(_faults(pages[pair[0]], pages[pair[1]], deck))
        for cause in causes:
            faults[cause].append(pair)
        if _APART not in causes and _UNBUILDABLE not in causes:
            standing.add((min(pair), max(pair)))
    found.problems += _by_page(source, _OVERLAP, faults[_OVERLAP])
    found.problems += _by_page(source, _APART, faults[_APART])
    beyond_deck += _by_page(source, _UNBUILDABLE, faults[_UNBUILDABLE])
    found.warnings += _by_page(source, _NEEDS_KEY, faults[_NEEDS_KEY])
    if source.pack.hexes and (pairs := len(pages) * (len(pages) - 1)):
        sound = pairs - len({pair for some in faults.values() for pair in some})
        found.facts.append(f"Furniture: {sound:,} of {pairs:,} page pairs stand without a Key.")
    return sorted(standing)


def _faults(left: koop.Page, right: koop.Page, deck: "_Deck") -> Iterator[str]:
    shape = koop.furniture(left, right)
    if len(shape) < len((*left.cells, ORIGIN, *right.on_right)):
        yield _OVERLAP
    if not shape.is_connected:
        yield _APART
    elif deck.fronts and not deck.builds(shape, 0):
        keys = apply_effects(left.effects + right.effects, "keys", KEYS)
        yield _NEEDS_KEY if deck.builds(shape, keys) else _UNBUILDABLE


class _Deck:
    """Asks the solver once for all shapes that differ by a shift or a turn."""

    def __init__(self, pack: koop.Pack) -> None:
        copies = Counter(card.front for card in pack.hexes)
        self.fronts: Sequence[Tile] = [
            front for front, count in copies.items() for _ in range(min(count, CARDS_A_ROUND))
        ]
        self._known: dict[tuple[Shape, int], bool] = {}

    def builds(self, shape: Shape, keys: int) -> bool:
        if len(shape) > CARDS_A_ROUND + keys:
            return False
        asked = shape.canonical(), keys
        if asked not in self._known:
            self._known[asked] = solve(asked[0], self.fronts, keys=keys) is not None
        return self._known[asked]


def _is_detached(page: koop.Page) -> bool:
    return not all(Shape([*side, ORIGIN]).is_connected for side in (page.cells, page.on_right))


def _by_page(source: Source[koop.Pack], cause: str, pairs: list[Pair]) -> Iterator[str]:
    """One bad page spoils many pairs, so each finding blames one page for all of its pairs.

    That is a page with a detached cell, else the one in most pairs, else the likelier one.
    """
    pages = source.pack.pages[:MAX_COMPARED]
    names = [quoted(page.name) for page in pages]
    detached = [cause == _APART and _is_detached(page) for page in pages]
    likely = [
        page.right_cells is not None if cause == _OVERLAP else len(page.cells) for page in pages
    ]
    while pairs:
        counts = Counter(page for pair in pairs for page in pair)
        page = -max((detached[it], n, likely[it], -it) for it, n in counts.items())[-1]
        own = [f"{names[pair[0]]}+{names[pair[1]]}" for pair in pairs if page in pair]
        yield (
            f"{source.places['pages'][page]}: {names[page]} {cause} in "
            f"{counted(len(own), 'pair')}: {listed(own)}"
        )
        pairs = [pair for pair in pairs if page not in pair]
