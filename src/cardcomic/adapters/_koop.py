"""KÖ-ØP as numbers. Saved policies depend on this layout: it never changes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from cardcomic import koop
from cardcomic.adapters._encoding import Encoding, Layout, card_in
from cardcomic.adapters._koop_observation import Follower, Tables
from cardcomic.core import SetupError
from cardcomic.hexgrid import ORIGIN, Hex
from cardcomic.koop._internal import LANGUAGES, OFFER, SEATS, SLOTS, STEPS, most

_ROTATIONS: Final = 6
_MOST_CELLS: Final = 10_000
_MOST_KEPT: Final = 50_000
# Each kind of action, in the order of their indices, with its axes: the action's own arguments.
_KINDS: Final[dict[str, tuple[type, tuple[str, ...]]]] = {
    "need": (koop.KeepNeed, ("card",)),
    "page": (koop.KeepPage, ("card",)),
    "left": (koop.ChooseLeft, ("left",)),
    "point": (koop.PointHint, ("slot",)),
    "count": (koop.CountHint, ("language",)),
    "end": (koop.EndStep, ()),
    "compromise": (koop.Compromise, ("language",)),
    "bag": (koop.TakeBag, ("language",)),
    "ready": (koop.Ready, ()),
    "flip": (koop.FlipHint, ("cell",)),
    "key": (koop.PlaceKey, ("cell",)),
    "place": (koop.Place, ("slot", "cell", "rotation")),
}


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
        self._places = {(cell.q, cell.r): place for place, cell in enumerate(self.cells)}
        self._tables = Tables(self._pack, self._places, page_cells=len(on_pages))

        lengths = {
            "card": OFFER,
            "left": len(SEATS),
            "slot": SLOTS,
            "language": len(LANGUAGES),
            "cell": len(self.cells),
            "rotation": _ROTATIONS,
        }
        actions = Layout()
        for kind, (_, axes) in _KINDS.items():
            actions.add(kind, *[lengths[axis] for axis in axes])
        # By type of action: its first index, and its first axis.
        self._blocks = {
            action: (actions.starts[kind], axes[0] if axes else "")
            for kind, (action, axes) in _KINDS.items()
        }
        self._index_by_id: dict[int, int] = {}
        self._kept: dict[int, koop.Action] = {}
        super().__init__(actions, self._tables.layout)

    def _follower(self) -> Callable[[koop.View], NDArray[np.float32]]:
        return Follower(self._tables).observe

    def _indices(self, view: koop.View, moves: tuple[Any, ...]) -> list[int]:
        # The game lists the same objects again and again, and hashing one is slow.
        indices: list[Any] = list(map(self._index_by_id.get, map(id, moves)))
        if None in indices:
            return [self._index_of(view, move) for move in moves]
        return indices

    def _index_of(self, view: koop.View, move: Any) -> int:
        index, axis = self._blocks[type(move)]
        if axis == "card":  # The only index that depends on the view.
            return index + [card.id for card in view.choices].index(move.card)
        if type(move) is koop.Place:
            place = self._places[move.cell.q, move.cell.r]
            index += (move.slot * len(self.cells) + place) * _ROTATIONS + move.rotation
        elif axis == "language":
            index += LANGUAGES.index(move.language)
        elif axis == "cell":
            index += self._places[move.cell.q, move.cell.r]
        elif axis == "slot":
            index += move.slot
        elif axis == "left":
            index += move.left != move.player
        if len(self._kept) < _MOST_KEPT:
            self._kept[id(move)] = move  # so that no other object ever gets its id
            self._index_by_id[id(move)] = index
        return index

    def _action(
        self, view: koop.View, seat: int, kind: str, arguments: tuple[int, ...]
    ) -> koop.Action:
        def value(axis: str, place: int) -> object:
            match axis:
                case "card":
                    return card_in(view.choices, place)
                case "left":
                    return (seat, 1 - seat)[place]
                case "language":
                    return LANGUAGES[place]
                case "cell":
                    return self.cells[place]
            return place

        make, axes = _KINDS[kind]
        action: koop.Action = make(seat, *map(value, axes, arguments))
        return action

    def _words(self, kind: str, arguments: tuple[int, ...]) -> list[str]:
        def word(axis: str, place: int) -> str:
            match axis:
                case "left":
                    return ("own", "partner")[place]
                case "language":
                    return LANGUAGES[place]
                case "cell":
                    return f"{self.cells[place].q},{self.cells[place].r}"
            return str(place)

        return list(map(word, _KINDS[kind][1], arguments))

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
