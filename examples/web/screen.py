"""What one open page shows. All of it is made from its seat's view and events."""

from dataclasses import dataclass, replace
from typing import Literal, Self
from urllib.parse import quote

from cardcomic import Match, couple, render

from .games import State, View


@dataclass(frozen=True)
class Selection:
    """What has been tapped on the way to a move. It is never stored, nor shown to others."""

    selected: int | Literal["key"] | None = None
    rotation: int | None = None
    discards: frozenset[int] = frozenset()

    def tapped(self, view: View, slot: int | Literal["key"]) -> Self:
        if isinstance(view, couple.View) and slot != "key":
            return replace(self, discards=self.discards ^ {slot})
        return replace(self, selected=None if slot == self.selected else slot, rotation=None)

    def drawn(self, view: View, narrow: bool) -> str:
        return render.svg(
            view,
            narrow=narrow,
            selected=self.selected,
            rotation=self.rotation,
            discards=self.discards,
            image_url=lambda path: "/cards/" + quote(path),
        )


class Screen:
    def __init__(self, seat: int | None, narrow: bool) -> None:
        self.seat, self.narrow = seat, narrow
        self._selections: dict[int, Selection] = {}  # by turn, so that a move clears it
        self._told = 0

    def selection(self, view: View) -> Selection:
        return self._selections.get(view.turn, Selection())

    def select(self, view: View, selection: Selection) -> None:
        selection.drawn(view, self.narrow)  # raises for a slot or rotation that does not exist
        self._selections = {view.turn: selection}

    def update(self, match: Match[State]) -> dict[str, object]:
        """The whole picture, and the story since the last update."""
        view = match.state.view(self.seat)
        since, self._told = self._told, match.action_count
        return {
            "type": "table",
            "name": None if self.seat is None else view.names[self.seat],
            "turn": view.turn,
            "moves": match.action_count,
            "awaited": self.seat in view.to_move,
            "over": view.result is not None,
            "svg": self.selection(view).drawn(view, self.narrow),
            "since": since,
            "story": [render.narrate(e, view.names) for e in match.events(self.seat, since)],
        }
