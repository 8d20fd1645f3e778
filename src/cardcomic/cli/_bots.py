"""The bots of `play` and `demo`."""

from typing import Any

from cardcomic.bots import StandIn


class Bots:
    """Plays for any seat, each with a taste of its own."""

    def __init__(self, seed: int | str | None) -> None:
        self._seed = seed
        self._bots: dict[int, StandIn] = {}

    def choose(self, view: Any) -> Any:
        if view.seat not in self._bots:
            seed = None if self._seed is None else f"{self._seed} {view.seat}"
            self._bots[view.seat] = StandIn(seed)
        return self._bots[view.seat].choose(view)
