"""A game in progress: it takes moves, runs the bots, and wakes whoever is looking."""

import asyncio
import logging
import sqlite3

from .games import Action, bot_move
from .store import Store

log = logging.getLogger(__name__)


class Table:
    def __init__(self, store: Store, game: str, pause: float) -> None:
        self._store, self._game, self._pause = store, game, pause
        self._people = {link.seat for link in store.links(game)}
        self._bots: asyncio.Task[None] | None = None
        self.match = store.match(game)
        self.watchers: set[asyncio.Event] = set()

    def play(self, action: Action, seat: int, turn: int) -> None:
        """Checks a move, stores it, and only then shows it. If this raises, nothing has changed."""
        # Nothing is awaited here, so two moves cannot interleave.
        after = self.match.apply(action, player=seat, turn=turn)
        self._store.append(self._game, after.action_count, action)
        self.match = after
        for watcher in self.watchers:
            watcher.set()
        self.wake_bots()

    def wake_bots(self) -> None:
        if self._bots is None:
            self._bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        try:
            while seats := [seat for seat in self.match.state.to_move if seat not in self._people]:
                await self._play_bot(seats[0])
        finally:
            self._bots = None

    async def _play_bot(self, seat: int) -> None:
        view = self.match.state.view(seat)
        action = await asyncio.to_thread(bot_move, view)
        await asyncio.sleep(self._pause)
        if self.match.state.view(seat) != view:
            return  # a person has moved meanwhile, so the bot must think again
        try:
            self.play(action, seat, view.turn)
        except sqlite3.Error as error:
            log.error("A bot's move could not be stored: %s", error)
            await asyncio.sleep(1)
