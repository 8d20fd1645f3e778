"""A table while pages are open on it: it is stored, its bots and clock run, and pages are woken."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

from cardcomic import GameView, IllegalAction, bots
from cardcomic.hosting import Table

from .games import game_view, reading_seconds
from .store import Link, Store

# Does slow work without holding up the pages.
Think: TypeAlias = Callable[[Callable[[], Any]], Awaitable[Any]]

# Once nothing has happened for so long, anyone may go on without those who are awaited.
IDLE_SECONDS = 90
log = logging.getLogger(__name__)


@dataclass
class Page:
    """An open page: its link, and a flag that asks for a new picture."""

    link: Link
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Room:
    def __init__(self, store: Store, game: str, pause: float, think: Think) -> None:
        self.store, self.game, self._pause, self._think = store, game, pause, think
        # Nobody's time runs while the room is empty or the server is down.
        self.table = store.table(game).restart_clock(time.time())
        self.pages: dict[str, Page] = {}
        self.idle, self._last_change = False, time.time()
        self.reviews: dict[int, asyncio.Future[tuple[bots.Note, ...]]] = {}
        self._clock = asyncio.create_task(self._run_clock())
        self._bots = asyncio.create_task(self._run_bots())

    def close(self) -> None:
        self._clock.cancel()
        self._bots.cancel()

    def arrive(self, name: str, page: Page) -> None:
        """A page that reconnects gives the same name, and so replaces its old connection."""
        self._wake()
        self.pages[name] = page
        page.changed.set()

    def depart(self, name: str, page: Page) -> None:
        if self.pages.get(name) is page:
            self._wake()
            del self.pages[name]

    def withdraw(self, key: str) -> None:
        for name, page in list(self.pages.items()):
            if page.link.key == key:
                self.depart(name, page)

    def is_online(self, user: str) -> bool:
        return any(page.link.user == user for page in self.pages.values())

    def keep(self, table: Table, link: Link | None = None) -> None:
        """Stores the next table, and only then shows it. If this raises, nothing has changed.

        Callers await nothing between reading `table` and this, so two moves cannot interleave.
        """
        self.store.save(self.game, self.table, table, link)
        if table.stamp != self.table.stamp:
            self.reviews.clear()
        self.table, self.idle, self._last_change = table, False, time.time()
        self._wake()
        if self._bots.done():
            self._bots = asyncio.create_task(self._run_bots())

    def review(self, seat: int) -> None:
        if seat not in self.reviews:
            work = self._think(partial(bots.review, self.table.match, seat))
            self.reviews[seat] = asyncio.ensure_future(work)
            self.reviews[seat].add_done_callback(lambda _: self._wake())

    def _wake(self) -> None:
        for page in self.pages.values():
            page.changed.set()

    async def _run_clock(self) -> None:
        while True:
            await asyncio.sleep(0.25)
            if (table := self.table.tick(time.time())) is not self.table:
                await self._try_to_keep(table)
            if not self.idle and time.time() > self._last_change + IDLE_SECONDS:
                self.idle = True
                self._wake()

    def _bot_view(self) -> GameView[Any] | None:
        """Bots wait while people decide on an undo, since any move would end the proposal."""
        if not (views := self.table.bot_views):
            return None
        proposal = self.table.screen(None).proposal
        return None if proposal and proposal.kind == "undo" else views[0]

    async def _run_bots(self) -> None:
        while view := self._bot_view():
            stamp = self.table.stamp
            action = await self._think(partial(bots.StandIn().choose, view))
            reading = min(self._pause, 1) * reading_seconds(game_view(view))
            await asyncio.sleep(self._pause + reading)
            try:
                table = self.table.play_bot(action, stamp=stamp, now=time.time())
            except IllegalAction:
                continue  # a person has moved or come back meanwhile
            if self._bot_view():
                await self._try_to_keep(table)

    async def _try_to_keep(self, table: Table) -> None:
        try:
            self.keep(table)
        except sqlite3.Error as error:
            log.error("A move could not be stored: %s", error)
            await asyncio.sleep(1)
