"""The conversation with one open page. It knows nothing of how the messages travel."""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardcomic import CardcomicError, ErrorCode, GameView, IllegalAction, koop, render
from cardcomic.hexgrid import Hex
from cardcomic.hosting import Table

from .games import Shelf, View, worth_asking
from .room import Page, Room
from .screen import Screen, Selection
from .store import Link, new_key

FORMS = 'A message is JSON with "move" and "turn", or "slot", "rotation", "narrow" and so on.'
NAME_IN_USE = "Someone has this name, or one just like it. Choose another."
# The table's command for each way to go on without someone, and what to ask before it.
REMEDIES = {
    "aside": ("away", "Go on without {name} for now?"),
    "bot": ("bot", "Let a bot play for {name}?"),
    "kick": ("kick", "Remove {name} from the table for good?"),
}
log = logging.getLogger(__name__)
Message = Mapping[str, Any]


def parsed(text: str | bytes) -> Any:
    """A stranger's JSON, or `None` if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


class Connection:
    def __init__(self, room: Room, link: Link, shelf: Shelf, query: Mapping[str, str]) -> None:
        self._room, self._page = room, Page(link)
        self._name = link.key + query.get("page", new_key())
        self._browser = query.get("browser") or None
        # On the spectators' link, a browser that has joined is known again. Others are new users.
        joined = [it for it in room.store.links(room.game) if it.browser == (self._browser or "")]
        self._own = joined[0] if joined and link.user is None else link
        self._user = self._own.user or new_key()
        # Any other locale would be read as the path of a file.
        locale = query["lang"] if query.get("lang") in render.LOCALES else "en"
        self._screen = Screen(room, self._user, shelf, "narrow" in query, locale)
        self._taps = 0
        # The page hands back its selection, which thus outlives a reload and a restart.
        with suppress(CardcomicError, TypeError):
            self._screen.select(Selection(**parsed(query.get("selection", ""))))

    async def converse(
        self, received: AsyncIterable[str], send: Callable[[Message], Awaitable[None]]
    ) -> None:
        """Runs until the page goes, reconnects, or has its link withdrawn."""
        room, page = self._room, self._page

        async def update() -> None:
            while await page.changed.wait() and room.pages.get(self._name) is page:
                page.changed.clear()
                if page.link.user is None and room.table.seat(self._user) is not None:
                    await send(_joined(self._own))
                else:
                    await send({**self._screen.update(), "taps": self._taps})

        async def answer() -> None:
            async for text in received:
                if room.pages.get(self._name) is not page:
                    break  # the page has reconnected, and been told that this was not stored
                if reply := self._reply(parsed(text)):
                    await send(reply)
                else:
                    page.changed.set()

        room.arrive(self._name, page)
        # Tasks for each page, so that a slow one holds up nobody else.
        tasks = [asyncio.create_task(update()), asyncio.create_task(answer())]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            room.depart(self._name, page)
            for task in tasks:
                task.cancel()

    def _reply(self, message: Any) -> Message | None:
        """The reply to a message, or `None` if a new picture is reply enough."""
        try:
            return self._obey(message, self._screen.view())
        except IllegalAction as error:
            if error.code is ErrorCode.NAME_LOOKS_ALIKE:  # its own sentence counts seats from 0
                return _error(error.code, NAME_IN_USE)
            return _error(error.code, self._screen.describe(error))
        except CardcomicError as error:
            return _error("bad_message", self._screen.describe(error))
        except sqlite3.Error as error:
            log.error("A move could not be stored: %s", error)
            return _error("not_stored", "The server could not store that move. Try it again.")

    def _obey(self, message: Any, view: View) -> Message | None:
        screen, seated = self._screen, view.player is not None
        match message:
            case {"move": str(text), "turn": int(turn)}:
                if not seated:
                    return _error("wrong_player", "You are watching.")
                return self._move(view, text, turn, message)
            case {"join": str(name)} if not seated:
                return self._join(name, message)
            case {"without": int(seat), "by": "aside" | "bot" | "kick" as how} if seated:
                return self._go_on_without(view, seat, how, message)
            case {"rematch": True} if seated:
                # If a game is on, this came too late for the last one.
                return self._keep(self._after("rematch")) if view.result else self._stored()
            case {"check": str(token), "since": int(since)}:
                if seated and view.parse(token) in self._room.table.match.actions[since:]:
                    return self._stored()
                return _error("not_stored", "Your last move was not stored. Make it again.")
            case {"slot": int() | "key" as slot}:
                self._taps += 1
                screen.select(screen.selection().tapped(view, slot))
            case {"rotation": int(rotation)}:
                self._taps += 1
                screen.select(replace(screen.selection(), rotation=rotation))
            case {"cell": [int(q), int(r)]}:
                return {"type": "tip", "sentences": screen.cell_help(Hex(q, r))}
            case {"narrow": bool(narrow)}:
                screen.narrow = narrow
            case {"review": True} if seated and isinstance(view, koop.View) and view.result:
                self._room.review(view.seat)
            case {"invite": True} if seated:
                links = self._room.store.links(self._room.game)
                key = next(link.key for link in links if link.user is None)
                return {"type": "invite", "url": f"/table/{key}"}
            case {"ping": True}:
                return {"type": "pong"}
            case _:
                return _error("bad_message", FORMS)
        return None

    def _after(self, text: str, user: str | None = None, stamp: str = "") -> Table:
        # The user is the link's, never the message's.
        return self._room.table.send(user or self._user, text, stamp=stamp, now=time.time())

    def _keep(self, table: Table) -> Message:
        self._room.keep(table)
        return self._stored()

    def _stored(self) -> Message:
        return {"type": "stored", "moves": self._room.table.match.action_count}

    def _move(self, view: GameView[Any], text: str, turn: int, message: Message) -> Message:
        """A move, or one of the table's commands."""
        table = self._room.table
        # Turns begin again after a rematch, and stamps do not.
        stamp = message.get("stamp", table.stamp if turn == view.turn else "")
        after = self._after(text, stamp=stamp)
        costs = [it for it in table.cautions(self._user, text) if worth_asking(it)]
        warnings = [self._screen.describe(it) for it in costs]
        if after.seat(self._user) is None:
            warnings = self._costs(self._user, text)
            return _question(message, warnings, "Leave the table?") or self._keep(after)
        if not warnings:
            return self._keep(after)
        if after.match is table.match:  # it is only proposed
            return _question(message, warnings, "If the others agree:") or self._keep(after)
        label = render.label(view, view.parse(text), locale=self._screen.locale)
        return _question(message, warnings, "{name}", label) or self._keep(after)

    def _join(self, name: str, message: Message) -> Message:
        text = f"join {name.strip()}"
        after, warnings = self._after(text), self._costs(self._user, text)
        if warnings and (question := _question(message, warnings)):
            return question
        link = self._own._replace(name=after.match.state.names[-1], user=self._user)
        if self._own.user is None:
            link = link._replace(key=new_key(), browser=self._browser)
        self._room.keep(after, link)
        self._own = link
        return _joined(link)

    def _go_on_without(self, view: View, seat: int, how: str, message: Message) -> Message:
        table = self._room.table
        screen = table.screen(self._user)
        if not 0 <= seat < len(table.users) or how not in self._screen.remedies(screen, seat):
            return _error("bad_message", "You cannot go on without that player just now.")
        command, asked = REMEDIES[how]
        # The table lets only its host name a seat, so a guest speaks for whoever is missing.
        user, text = self._user, f"{command} {seat}"
        if not screen.is_host:
            user, text = table.users[seat] or user, command
        after = self._after(text, user)
        question = _question(message, self._costs(user, text), asked, view.names[seat])
        return question or self._keep(after)

    def _costs(self, user: str, text: str) -> list[str]:
        return [self._screen.describe(it) for it in self._room.table.cautions(user, text)]


def _question(
    message: Message, warnings: list[str], title: str = "", name: str = ""
) -> Message | None:
    """What to ask first, unless the page has confirmed just this, or wants no questions."""
    question = {"type": "caution", "title": title, "name": name, "warnings": warnings}
    return question if message.get("ask") and message.get("confirmed") != question else None


def _joined(link: Link) -> Message:
    return {"type": "joined", "url": f"/table/{link.key}"}


def _error(code: str, message: str) -> Message:
    return {"type": "error", "code": code, "message": message}
