"""A game in progress: it takes moves, runs the bots, and wakes whoever is looking."""

import asyncio
import logging
import sqlite3

from cardcomic import IllegalAction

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
        if self._bots is None or self._bots.done():
            self._bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        while seats := [seat for seat in self.match.state.to_move if seat not in self._people]:
            view = self.match.state.view(seats[0])
            action, _ = await asyncio.gather(
                asyncio.to_thread(bot_move, view), asyncio.sleep(self._pause)
            )
            try:
                self.play(action, view.seat, view.turn)
            except IllegalAction:
                pass  # a person changed the game meanwhile, so the bot thinks again
            except sqlite3.Error as error:
                log.error("A bot's move could not be stored: %s", error)
                await asyncio.sleep(1)
