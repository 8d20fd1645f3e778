"""What one open page shows. All of it is made from its seat's view and events, and who is there."""

import secrets
from dataclasses import asdict, dataclass, replace
from typing import Literal, Self

from cardcomic import couple, render

from .games import Shelf, View
from .table import Table


@dataclass(frozen=True)
class Selection:
    """What has been tapped on the way to a move in this turn. Nobody else is shown it."""

    turn: int
    selected: int | Literal["key"] | None = None
    rotation: int | None = None
    discards: tuple[int, ...] = ()

    def tapped(self, view: View, slot: int | Literal["key"]) -> Self:
        if isinstance(view, couple.View) and slot != "key":
            return replace(self, discards=tuple({*self.discards} ^ {slot}))
        return replace(self, selected=None if slot == self.selected else slot, rotation=None)


class Screen:
    def __init__(self, table: Table, key: str, shelf: Shelf, narrow: bool, locale: str) -> None:
        self._table, self._key, self._shelf = table, key, shelf
        self.narrow, self.locale = narrow, locale
        self._rematches, self._told, self._selection = table.rematches, 0, Selection(turn=0)

    def view(self) -> View:
        return self._table.match.state.view(self._table.seats[self._key])

    def selection(self, view: View) -> Selection:
        return self._selection if self._selection.turn == view.turn else Selection(view.turn)

    def select(self, view: View, selection: Selection) -> None:
        self._picture(view, selection)  # raises for a slot or rotation that does not exist
        self._selection = selection

    def update(self) -> dict[str, object]:
        """The whole screen, and the story since the last update."""
        if self._rematches != self._table.rematches:
            self._rematches, self._told, self._selection = self._table.rematches, 0, Selection(0)
        match, view, locale = self._table.match, self.view(), self.locale
        since, self._told = self._told, match.action_count
        events = match.events(view.player, since)
        awaited, over = view.player in view.to_move, view.result is not None
        return {
            "type": "table",
            "game": view.game,
            "name": None if view.player is None else view.names[view.player],
            "turn": view.turn,
            "moves": match.action_count,
            "awaited": awaited,
            "over": over,
            # The page scrolls to the top when this changes.
            "scene": [self._rematches, view.round, over, awaited and view.phase],
            "svg": self._picture(view, self.selection(view)),
            "selection": asdict(self.selection(view)),
            "prompt": render.prompt(view, locale=locale),
            "rules": render.rules(view, locale=locale),
            "players": self._players(view),
            "since": since,
            "story": [render.narrate(event, view.names, locale=locale) for event in events],
            **(self._comic_table(view) if isinstance(view, couple.View) else {}),
        }

    def _picture(self, view: View, selection: Selection) -> str:
        return render.svg(
            view,
            narrow=self.narrow,
            selected=selection.selected,
            rotation="sound" if selection.rotation is None else selection.rotation,
            discards=selection.discards,
            image_url=self._shelf.image_url,
            locale=self.locale,
        )

    def _players(self, view: View) -> list[dict[str, object]]:
        state, players = self._table.match.state, list[dict[str, object]]()
        for seat in view.present if isinstance(view, couple.View) else range(len(view.names)):
            away = isinstance(view, couple.View) and seat in view.away
            presence = "away" if away else self._table.presence(seat)
            offers: list[str] = []
            note = ""
            if presence == "offline" and view.player is not None and view.result is None:
                offers = ["bot"]
                if isinstance(state, couple.State):
                    # Whether a seat may be set aside depends on nothing secret.
                    if refusal := state.why_not(couple.Away(seat)):
                        note = render.describe(refusal, locale=self.locale)
                    else:
                        offers = ["aside", "bot"]
            player = {"seat": seat, "name": view.names[seat], "presence": presence, "note": note}
            players.append({**player, "awaited": seat in view.to_move, "offers": offers})
        return players

    def _comic_table(self, view: couple.View) -> dict[str, object]:
        """What only Horrible Couple has."""
        comic = view.last_round
        picture = comic and render.svg(
            comic,
            names=view.names,
            narrow=self.narrow,
            image_url=self._shelf.image_url,
            locale=self.locale,
        )
        result = view.result if view.cooperative else None
        return {
            "meter": result and [[mark.value, mark is result.rating] for mark in couple.Rating],
            "comic": comic and {"round": comic.round, "svg": picture},
            "cooperative": view.cooperative,
            "away": view.player in view.away,
            "joinable": view.player is None and not view.why_not(couple.Join(secrets.token_hex())),
        }
