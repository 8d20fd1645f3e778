"""The conversation with one open page, over a WebSocket."""

import asyncio
import json
import logging
import sqlite3
from contextlib import suppress
from dataclasses import replace

from starlette.websockets import WebSocket, WebSocketDisconnect

from cardcomic import CardcomicError, IllegalAction

from .screen import Screen
from .table import Table

FORMS = 'A message is JSON with "move" and "turn", or "slot", "rotation" or "narrow".'
log = logging.getLogger(__name__)


def parsed(text: str | bytes) -> object:
    """A stranger's JSON, or `None` if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


async def converse(socket: WebSocket, table: Table, screen: Screen) -> None:
    changed = asyncio.Event()
    changed.set()
    table.watchers.add(changed)
    table.wake_bots()
    # A task for each page, so that a slow one holds up nobody else.
    updates = asyncio.create_task(_send_updates(socket, table, screen, changed))
    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            if reply := _answer(parsed(received.get("text") or ""), table, screen):
                await _send(socket, reply)
            else:
                changed.set()
    finally:
        table.watchers.remove(changed)
        updates.cancel()


def _answer(message: object, table: Table, screen: Screen) -> dict[str, object] | None:
    """The reply to a message, or `None` if a new picture is reply enough."""
    view = table.match.state.view(screen.seat)
    try:
        match message:
            case {"move": str(token), "turn": int(turn)}:
                # The seat is the link's, never the message's. A spectator's `view.seat` raises.
                table.play(view.parse(token), view.seat, turn)
                return {"type": "stored", "moves": table.match.action_count}
            case {"slot": int() | "key" as slot}:
                screen.select(view, screen.selection(view).tapped(view, slot))
            case {"rotation": int(rotation)}:
                screen.select(view, replace(screen.selection(view), rotation=rotation))
            case {"narrow": bool(narrow)}:
                screen.narrow = narrow
            case _:
                return _error("bad_message", FORMS)
    except IllegalAction as error:
        return _error(error.code, str(error))
    except CardcomicError as error:
        return _error("bad_message", str(error))
    except sqlite3.Error as error:
        log.error("A move could not be stored: %s", error)
        return _error("not_stored", "The server could not store that move. Try it again.")
    return None


def _error(code: str, message: str) -> dict[str, object]:
    return {"type": "error", "code": code, "message": message}


async def _send_updates(
    socket: WebSocket, table: Table, screen: Screen, changed: asyncio.Event
) -> None:
    while await changed.wait():
        changed.clear()
        await _send(socket, screen.update(table.match))


async def _send(socket: WebSocket, message: dict[str, object]) -> None:
    # The page may have gone, which `converse` is about to learn.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_json(message)
