"""KÖ-ØP as numbers: its actions. Saved policies depend on this layout: it never changes."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Final

from cardcomic import koop
from cardcomic.adapters._encodings.base import Encoding, card_in
from cardcomic.adapters._encodings.koop_cells import all_cells
from cardcomic.adapters._encodings.koop_observation import Observer
from cardcomic.adapters._encodings.layout import Floats, Layout
from cardcomic.hexgrid import Hex
from cardcomic.koop import _internal as koop_internal
from cardcomic.koop._internal import LANGUAGES, OFFER, SEATS, SLOTS

_ROTATIONS: Final = 6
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

    def __init__(self, *, pack: koop.Pack | None = None, rules: koop.Rules | None = None) -> None:
        model = koop.new_game(len(SEATS), seed=0, pack=pack, rules=rules).view(None)
        self._pack, self._rules = model.pack, model.rules
        self.cells = all_cells(self._pack, self._rules, koop_internal.most(self._pack).keys)
        self._places = {(cell.q, cell.r): place for place, cell in enumerate(self.cells)}
        self._observer = Observer(self._pack, self.cells)

        lengths = {
            "card": OFFER,
            "left": len(SEATS),
            "slot": SLOTS,
            "language": len(LANGUAGES),
            "cell": len(self.cells),
            "rotation": _ROTATIONS,
        }
        actions = Layout()
        self._blocks = {
            action: (actions.add(kind, *[lengths[axis] for axis in axes]), axes[0] if axes else "")
            for kind, (action, axes) in _KINDS.items()
        }
        super().__init__(actions, self._observer.layout, model)

    def _write(self, view: koop.View, out: Floats) -> None:
        self._observer.write(view, out)

    def _indices(self, view: koop.View, moves: Iterable[Any]) -> list[int]:
        blocks, places, cells, indices = self._blocks, self._places, len(self.cells), []
        for move in moves:
            index, axis = blocks[type(move)]
            if type(move) is koop.Place:
                place = places[move.cell.q, move.cell.r]
                index += (move.slot * cells + place) * _ROTATIONS + move.rotation
            elif axis == "cell":
                index += places[move.cell.q, move.cell.r]
            elif axis == "language":
                index += LANGUAGES.index(move.language)
            elif axis == "slot":
                index += move.slot
            elif axis == "card":
                index += [card.id for card in view.choices].index(move.card)
            elif axis == "left":
                index += move.left ^ move.player
            indices.append(index)
        return indices

    def _action(
        self, view: koop.View, seat: int, kind: str, arguments: tuple[int, ...]
    ) -> koop.Action:
        build, axes = _KINDS[kind]
        values: list[object] = []
        for axis, place in zip(axes, arguments, strict=True):
            match axis:
                case "card":
                    values.append(card_in(view.choices, place))
                case "left":
                    values.append(place ^ seat)
                case "language":
                    values.append(LANGUAGES[place])
                case "cell":
                    values.append(self.cells[place])
                case _:
                    values.append(place)
        action: koop.Action = build(seat, *values)
        return action

    def _words(self, kind: str, arguments: tuple[int, ...]) -> Iterable[str]:
        for axis, place in zip(_KINDS[kind][1], arguments, strict=True):
            match axis:
                case "left":
                    yield ("own", "partner")[place]
                case "language":
                    yield LANGUAGES[place]
                case "cell":
                    yield f"{self.cells[place].q},{self.cells[place].r}"
                case _:
                    yield str(place)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), pack=self._pack, rules=self._rules), ()
