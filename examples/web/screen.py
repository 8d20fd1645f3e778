"""What one open page shows. All of it is made from its user's screen, and from who is there."""

import secrets
import time
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Literal, Self

import attrs

from cardcomic import ErrorCode, couple, hosting, koop, render
from cardcomic.hexgrid import Hex

from .games import Shelf, View, game_view
from .room import Room

# What the picture does not explain. On a phone the story is out of sight, so these go in the bar.
ANNOUNCED = ("timed_out", "declined", "lapsed", "undone", "sent_away", "kicked", "left", "replaced")


@dataclass(frozen=True)
class Selection:
    """What has been tapped on the way to a move in this position. Nobody else is shown it."""

    stamp: str
    selected: int | Literal["key"] | None = None
    rotation: int | None = None
    discards: tuple[int, ...] = ()

    def tapped(self, view: View, slot: int | Literal["key"]) -> Self:
        if isinstance(view, couple.View) and slot != "key":
            return replace(self, discards=tuple({*self.discards} ^ {slot}))
        return replace(self, selected=None if slot == self.selected else slot, rotation=None)


class Screen:
    def __init__(self, room: Room, user: str, shelf: Shelf, narrow: bool, locale: str) -> None:
        self._room, self._user, self._shelf = room, user, shelf
        self.narrow, self.locale = narrow, locale
        self.describe = partial(render.describe, locale=locale)
        self._cursor: str | None = None
        self._selection = Selection(stamp="")

    def view(self) -> View:
        table = self._room.table
        return game_view(table.match.state.view(table.seat(self._user)))

    def selection(self) -> Selection:
        stamp = self._room.table.stamp
        return self._selection if self._selection.stamp == stamp else Selection(stamp)

    def select(self, selection: Selection) -> None:
        self._picture(self.view(), selection)  # raises for a slot or rotation that does not exist
        self._selection = selection

    def update(self) -> dict[str, object]:
        """The whole page, and the story since the last update."""
        table, locale = self._room.table, self.locale
        screen = table.screen(self._user, since=self._cursor)
        news = "" if self._cursor is None else self._news(screen)
        self._cursor, view = screen.cursor, game_view(screen.view)
        awaited = view.player in view.to_move and view.player not in screen.away
        over = view.result is not None
        return {
            "type": "table",
            "game": view.game,
            "name": None if view.player is None else view.names[view.player],
            "turn": view.turn,
            "stamp": screen.stamp,
            "moves": table.match.action_count,
            "awaited": awaited,
            "over": over,
            "seconds": screen.deadline and screen.deadline - time.time(),
            # The page scrolls to the top when this changes.
            "scene": [view.round, over, awaited and view.phase],
            "svg": self._picture(view, self.selection()),
            "selection": asdict(self.selection()),
            "prompt": render.prompt(view, locale=locale),
            "rules": render.rules(view, locale=locale),
            "players": self._players(screen),
            "away": view.player in screen.away,
            "proposal": screen.proposal and attrs.asdict(screen.proposal),
            "offers": [[offer.token, self.describe(offer)] for offer in screen.offers],
            "cannot_join": self._why_no_seat() if view.player is None else None,
            "from_start": screen.from_start,
            "story": [render.narrate(item, view.names, locale=locale) for item in screen.news],
            "news": news,
            "last_game": self._last_game(screen),
            **(self._comic_table(view) if isinstance(view, couple.View) else self._review(view)),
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

    def _news(self, screen: hosting.Screen) -> str:
        # After an undo the story is told afresh, and only its last notice is new.
        notices = screen.notices[-1:] if screen.from_start else screen.notices
        return " ".join(self.describe(it) for it in notices if it.kind in ANNOUNCED)

    def _why_no_seat(self) -> str | None:
        refusal = self._room.table.why_not(self._user, f"join {secrets.token_hex()}")
        return refusal and self.describe(refusal)

    def _last_game(self, screen: hosting.Screen) -> str | None:
        if isinstance(screen.last_result, couple.Result):
            ended = couple.GameEnded(screen.last_result)
        elif isinstance(screen.last_result, koop.Result):
            ended = koop.GameEnded(screen.last_result)
        else:
            return None
        return render.narrate(ended, screen.last_names, locale=self.locale)

    def _players(self, screen: hosting.Screen) -> list[dict[str, object]]:
        view, players = screen.view, list[dict[str, object]]()
        for seat in view.present if isinstance(view, couple.View) else range(len(view.names)):
            presence = self._presence(screen, seat)
            players.append(
                {
                    "seat": seat,
                    "name": view.names[seat],
                    "presence": presence,
                    "host": seat == screen.host,
                    "missed": presence in ("offline", "idle") and _is_awaited(screen, seat),
                    "offers": self.remedies(screen, seat),
                }
            )
        return players

    def _presence(self, screen: hosting.Screen, seat: int) -> str:
        if (user := self._room.table.users[seat]) is None:
            return "bot"
        if seat in screen.away:
            return "stand-in" if seat in screen.stand_ins else "away"
        if not self._room.is_online(user):
            return "offline"
        return "idle" if self._room.idle and _is_awaited(screen, seat) else "online"

    def remedies(self, screen: hosting.Screen, seat: int) -> list[str]:
        """How this user may go on without another. A guest may only if they are offline or idle."""
        table, presence = self._room.table, self._presence(screen, seat)
        if screen.view.player in (None, seat):
            return []
        state, found = table.match.state, list[str]()
        if presence in ("offline", "idle") or (presence == "online" and screen.is_host):
            # Whether a seat may be set aside depends on nothing secret.
            if state.is_over:
                found = ["aside"]
            elif isinstance(state, couple.State) and not state.why_not(couple.Away(seat)):
                found = ["aside", "bot"]
            else:
                found = ["bot"]
        return found if table.why_not(self._user, f"kick {seat}") else [*found, "kick"]

    def _comic_table(self, view: couple.View) -> dict[str, object]:
        """What only Horrible Couple has."""
        comic = view.last_round
        picture = comic and render.svg(
            comic,
            names=view.names,
            result=view.result,
            narrow=self.narrow,
            image_url=self._shelf.image_url,
            locale=self.locale,
        )
        result = view.result if view.cooperative else None
        return {
            "meter": result and [[mark.value, mark is result.rating] for mark in couple.Rating],
            "comic": comic and {"round": comic.round, "svg": picture},
            "cooperative": view.cooperative,
            "write": _write_in(view) if view.may_write else None,
        }

    def _review(self, view: koop.View) -> dict[str, object]:
        """A note may name a card that its player turned down, so each gets only their own."""
        if view.player is None or view.result is None:
            return {}
        work = self._room.reviews.get(view.player)
        if work is None or not work.done():
            return {"review": {"begun": work is not None, "notes": None}}
        return {"review": {"begun": True, "notes": [self.describe(it) for it in work.result()[:3]]}}

    def cell_help(self, cell: Hex) -> list[str]:
        """Why a tap on an empty cell did nothing, in sentences."""
        view, selected = self.view(), self.selection().selected
        prompt = render.prompt(view, locale=self.locale)
        if view.player is None:
            return ["You are watching."]
        if not isinstance(view, koop.View) or view.player not in view.to_move:
            return ["It is not your move.", prompt]
        if selected == "key":
            refusal = view.why_not(koop.PlaceKey(view.player, cell))
            return [self.describe(refusal) if refusal else prompt]
        if view.phase is koop.Phase.HINT:
            return ["You give the hint in this step, and your partner lays the cards."]
        if koop.Place not in map(type, view.legal_actions()):
            return [prompt]
        if selected is None:
            return ["Choose a card first, then a cell."]
        refusals = [view.why_not(koop.Place(view.player, selected, cell, it)) for it in range(6)]
        if not all(refusals):
            return ["It cannot go there like this. Turn it."]
        if refusals[0] and refusals[0].code is not ErrorCode.CLASH:
            return [self.describe(refusals[0])]
        return ["However you turn it, its borders clash there."]


def _write_in(view: couple.View) -> dict[str, object]:
    return {
        "left": view.write_ins_left,
        "setup": " ".join(card.text for card in (view.question, view.response) if card),
        "cards": [[card.id, card.text or card.image] for card in view.hand],
    }


def _is_awaited(screen: hosting.Screen, seat: int) -> bool:
    asked = screen.proposal.awaited if screen.proposal else ()
    return seat in screen.view.to_move or screen.view.names[seat] in asked
