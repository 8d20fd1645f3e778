"""KÖ-ØP as numbers. Saved policies depend on this layout: it never changes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from cardcomic import koop
from cardcomic.adapters._encoding import Axis, Encoding, options, slots
from cardcomic.adapters._koop_observation import Follower, Tables
from cardcomic.core import SetupError
from cardcomic.hexgrid import ORIGIN, Hex
from cardcomic.koop._internal import LANGUAGES, OFFER, SEATS, SLOTS, STEPS, most

_ROTATIONS: Final = 6
_MOST_CELLS: Final = 10_000
_MOST_KEPT: Final = 50_000


class KoopEncoding(Encoding[koop.View, koop.Action]):
    """KÖ-ØP as numbers.

    Args:
        pack: The cards; by default, the starter pack.
        rules: House rules; by default, the rulebook's.

    Attributes:
        cells: Every cell that a piece can lie on or a page can ask for, in the order of the
            cell axis of `actions` and `fields`.

    Raises:
        SetupError: If `koop.new_game` would, or if there would be more than 10,000 cells.
    """

    cells: tuple[Hex, ...]

    _view_type = koop.View
    _seats = len(SEATS)

    def __init__(self, *, pack: koop.Pack | None = None, rules: koop.Rules | None = None) -> None:
        # One deal checks the arguments, and fills in their defaults.
        dealt = koop.new_game(len(SEATS), seed=0, pack=pack, rules=rules)
        self._pack, self._rules = dealt.pack, dealt.rules
        on_pages = {ORIGIN}.union(*[page.cells + page.on_right for page in self._pack.pages])
        beyond = _reachable(on_pages, self._rules, most(self._pack).keys) - on_pages
        self.cells = *sorted(on_pages), *sorted(beyond)
        self._tables = Tables(self._pack, self.cells, page_cells=len(on_pages))

        card, slot = slots("choices", OFFER), options(range(SLOTS))
        left = Axis(["own", "partner"], lambda view, place: (view.player + place) % 2)
        language, cell = options(LANGUAGES), options(self.cells, lambda it: f"{it.q},{it.r}")
        kinds = {
            "need": (koop.KeepNeed, [card]),
            "page": (koop.KeepPage, [card]),
            "left": (koop.ChooseLeft, [left]),
            "point": (koop.PointHint, [slot]),
            "count": (koop.CountHint, [language]),
            "end": (koop.EndStep, []),
            "compromise": (koop.Compromise, [language]),
            "bag": (koop.TakeBag, [language]),
            "ready": (koop.Ready, []),
            "flip": (koop.FlipHint, [cell]),
            "key": (koop.PlaceKey, [cell]),
            "place": (koop.Place, [slot, cell, options(range(_ROTATIONS))]),
        }
        super().__init__(kinds, self._tables.layout)
        self._index_by_words = {self.describe(index): index for index in range(self.action_count)}
        self._index_by_id: dict[int, int] = {}
        self._kept: dict[int, koop.Action] = {}

    def _follower(self) -> Callable[[koop.View], NDArray[np.float32]]:
        return Follower(self._tables).observe

    def _indices(self, view: koop.View, moves: tuple[Any, ...]) -> list[int]:
        # The game lists the same objects again and again, and hashing one is slow.
        indices: list[Any] = list(map(self._index_by_id.get, map(id, moves)))
        if None not in indices:
            return indices
        if view.choices:  # The only indices that depend on the view.
            first = self._first_action["need" if view.phase is koop.Phase.NEEDS else "page"]
            offered = [card.id for card in view.choices]
            return [first + offered.index(move.card) for move in moves]
        return [self._index_by_id.get(id(move)) or self._index_of(move) for move in moves]

    def _index_of(self, move: Any) -> int:
        """Found by its token, which for all but `left` is what `describe` calls its index."""
        if type(move) is koop.ChooseLeft:
            index = self._first_action["left"] + (move.left != move.player)
        else:
            index = self._index_by_words[move.token]
        if len(self._kept) < _MOST_KEPT:
            self._kept[id(move)] = move  # so that no other object ever gets its id
            self._index_by_id[id(move)] = index
        return index

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), pack=self._pack, rules=self._rules), ()


def _reachable(on_pages: set[Hex], rules: koop.Rules, keys: int) -> set[Hex]:
    """The cells that a piece can reach under these house rules, with so many Keys."""
    if rules.placement == "free":
        reached, distance = {ORIGIN}, STEPS * SLOTS + keys - 1
    else:
        reached, distance = on_pages, keys if rules.keys_outside else 0
    edge = reached
    while len(reached | on_pages) <= _MOST_CELLS:
        if not distance:
            return reached
        edge = {other for cell in edge for other in cell.neighbors()} - reached
        reached, distance = reached | edge, distance - 1
    raise SetupError(
        f"With this pack and these rules, pieces can lie on more than {_MOST_CELLS:,} cells, "
        "which is too many to encode. Give out fewer Keys, or keep pieces inside the shape."
    )
