"""The conversation with one open page. It knows nothing of how the messages travel."""

import asyncio
import json
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardcomic import CardcomicError, GameState, IllegalAction, Match, couple, render

from .games import Action, Shelf, View, warnings
from .screen import Screen, Selection
from .table import Page, Table

FORMS = 'A message is JSON with "move" and "turn", or "slot", "rotation", "narrow" and so on.'
log = logging.getLogger(__name__)
Reply = dict[str, object]


def parsed(text: str | bytes) -> Any:
    """A stranger's JSON, or `None` if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


class Connection:
    def __init__(self, table: Table, key: str, shelf: Shelf, query: Mapping[str, str]) -> None:
        # Any other locale would be read as the path of a file.
        locale = query["lang"] if query.get("lang") in render.LOCALES else "en"
        self._table, self._page = table, Page(key)
        self._name = key + query.get("page", secrets.token_hex())
        self._screen = Screen(table, key, shelf, "narrow" in query, locale)
        # The page hands back its selection, which thus outlives a reload and a restart.
        with suppress(CardcomicError, TypeError):
            selection = Selection(**parsed(query.get("selection", "")))
            self._screen.select(self._screen.view(), selection)

    async def converse(
        self, received: AsyncIterable[str], send: Callable[[object], Awaitable[None]]
    ) -> None:
        async def send_updates() -> None:
            while await self._page.changed.wait():
                self._page.changed.clear()
                relieved, self._page.relieved_bot = self._page.relieved_bot, False
                await send({**self._screen.update(), "relieved_bot": relieved})

        self._table.arrive(self._name, self._page)
        # A task for each page, so that a slow one holds up nobody else.
        updates = asyncio.create_task(send_updates())
        try:
            async for text in received:
                if self._table.pages.get(self._name) is not self._page:
                    break  # the page has reconnected, and been told that this was not stored
                if reply := self._reply(parsed(text)):
                    await send(reply)
                else:
                    self._page.changed.set()
        finally:
            self._table.depart(self._name, self._page)
            updates.cancel()

    def _reply(self, message: Any) -> Reply | None:
        """The reply to a message, or `None` if a new picture is reply enough."""
        try:
            return self._obey(message, self._screen.view())
        except IllegalAction as error:
            return _error(error.code, render.describe(error, locale=self._screen.locale))
        except CardcomicError as error:
            return _error("bad_message", str(error))
        except sqlite3.Error as error:
            log.error("A move could not be stored: %s", error)
            return _error("not_stored", "The server could not store that move. Try it again.")

    def _obey(self, message: Any, view: View) -> Reply | None:
        # The seat is the link's, never the message's. A spectator's `view.seat` raises.
        table, screen = self._table, self._screen
        match message:
            case {"move": str(token), "turn": int(turn)}:
                action, seat = view.parse(token), view.seat
                if turn == view.turn and (question := self._question(view, action, message)):
                    return question
                table.play(action, seat, turn)
            case {"join": str(name)} if view.player is None:
                join = couple.Join(name.strip())
                question = self._question(view, join, message)
                return question or {"type": "joined", "url": f"/table/{table.join(join)}"}
            case {"without": int(absent), "by": "aside" | "bot" as how} if view.player is not None:
                table.go_on_without(absent, bot=how == "bot")
            case {"rematch": True} if view.player is not None:
                table.rematch()
            case {"check": str(token), "since": int(since)}:
                if view.player is None or not _was_played(table.match, view.parse(token), since):
                    return _error("not_stored", "Your last move was not stored. Make it again.")
            case {"slot": int() | "key" as slot}:
                return screen.select(view, screen.selection(view).tapped(view, slot))
            case {"rotation": int(rotation)}:
                return screen.select(view, replace(screen.selection(view), rotation=rotation))
            case {"narrow": bool(narrow)}:
                screen.narrow = narrow
                return None
            case {"ping": True}:
                return {"type": "pong"}
            case _:
                return _error("bad_message", FORMS)
        return {"type": "stored", "moves": table.match.action_count}

    def _question(self, view: View, action: Action, message: Mapping[str, object]) -> Reply | None:
        found = warnings(view, action, self._screen.locale)
        return {"type": "caution", "warnings": found} if found and message.get("ask") else None


def _was_played(match: Match[GameState[Any, Any, Any]], action: Action, since: int) -> bool:
    return action in match.actions[since:]


def _error(code: str, message: str) -> Reply:
    return {"type": "error", "code": code, "message": message}
