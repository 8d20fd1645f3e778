"""A game in progress: it takes moves, knows who is there, runs the bots, and wakes the pages."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal

from cardcomic import CardcomicError, Match, couple

from .games import Action, View, reading_seconds, rematch
from .store import Store

log = logging.getLogger(__name__)


@dataclass
class Page:
    """An open page: the key of its link, and a flag that asks for a new picture."""

    key: str
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    relieved_bot: bool = False  # a bot stood in until this page opened, and it has not been told


class Table:
    def __init__(
        self, store: Store, game: str, pause: float, think: Callable[[View], Awaitable[Action]]
    ) -> None:
        self._store, self._game, self._pause, self._think = store, game, pause, think
        self._bots: asyncio.Task[None] | None = None
        self._stand_ins: set[str] = set()  # the links for which a bot plays meanwhile
        self.seats = {link.key: link.seat for link in store.links(game)}
        self.match = store.match(game)
        self.rematches = 0
        self.pages: dict[str, Page] = {}

    def arrive(self, name: str, page: Page) -> None:
        """A page that reconnects gives the same name, and so replaces its old connection."""
        self.pages[name] = page
        page.relieved_bot = page.key in self._stand_ins
        self._stand_ins.discard(page.key)
        self._changed()

    def depart(self, name: str, page: Page) -> None:
        if self.pages.get(name) is page:
            del self.pages[name]
            self._changed()

    def presence(self, seat: int) -> Literal["bot", "stand-in", "online", "offline"]:
        key = next((key for key in self.seats if self.seats[key] == seat), None)
        if key is None:
            return "bot"
        if key in self._stand_ins:
            return "stand-in"
        return "online" if any(page.key == key for page in self.pages.values()) else "offline"

    def play(self, action: Action, seat: int, turn: int) -> None:
        """Checks a move, stores it, and only then shows it. If this raises, nothing has changed."""
        # Nothing is awaited here, so two moves cannot interleave.
        after = self.match.apply(action, player=seat, turn=turn)
        self._store.append(self._game, after.action_count, action)
        self.match = after
        self._changed()

    def join(self, action: couple.Join) -> str:
        """Seats a latecomer, and gives the key of their link."""
        after = self.match.apply(action, player=None)
        seat = len(after.state.names) - 1
        key = self._store.join(self._game, after.action_count, action, seat)
        self.match, self.seats[key] = after, seat
        self._changed()
        return key

    def go_on_without(self, seat: int, bot: bool) -> None:
        """Lets a bot play for someone who is offline, or sets them aside."""
        if self.presence(seat) != "offline":
            raise CardcomicError("That player is not offline.")
        if bot:
            self._stand_ins |= {key for key in self.seats if self.seats[key] == seat}
            self._changed()
        else:
            self.play(couple.Away(seat), seat, self.match.state.turn)

    def rematch(self) -> None:
        if not self.match.state.is_over:
            return  # somebody else has just asked for it
        start, old_seats = rematch(self.match.state)
        self._store.rematch(self._game, start, old_seats)
        self.seats = {link.key: link.seat for link in self._store.links(self._game)}
        self.match = Match(start)
        self.rematches += 1
        self._changed()

    def _changed(self) -> None:
        for page in self.pages.values():
            page.changed.set()
        if self._bots is None:
            self._bots = asyncio.create_task(self._run_bots())

    def _awaited_bots(self) -> list[int]:
        awaited = self.match.state.to_move
        return [seat for seat in awaited if self.presence(seat) in ("bot", "stand-in")]

    async def _run_bots(self) -> None:
        try:
            while self.pages and (seats := self._awaited_bots()):
                await self._play_bot(seats[0])
        finally:
            self._bots = None

    async def _play_bot(self, seat: int) -> None:
        view = self.match.state.view(seat)
        action = await self._think(view)
        await asyncio.sleep(self._pause + min(self._pause, 1) * reading_seconds(view))
        if seat not in self._awaited_bots() or self.match.state.view(seat) != view:
            return  # a person has moved or come back meanwhile
        try:
            self.play(action, seat, view.turn)
        except sqlite3.Error as error:
            log.error("A bot's move could not be stored: %s", error)
            await asyncio.sleep(1)
