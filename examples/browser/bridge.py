"""What worker.js calls in Pyodide: the web table's own code, without its server."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from cardcomic import dumps, loads
from cardcomic.hosting import Table

from ..web import form
from ..web.connection import Connection, Message
from ..web.games import Shelf
from ..web.room import Room
from ..web.store import Store


def _record(table: Table, saved: str) -> dict[str, object]:
    """What the browser stores: the table, and enough to list it without loading Python."""
    view = table.match.state.view(None)
    return {"saved": saved, "game": view.game, "names": view.names, "over": bool(view.result)}


def deal(text: str) -> str:
    """JSON with the `record` of the table that a form asks for, or with an `error`."""
    table = form.read(json.loads(text), Shelf([]))
    return json.dumps(
        {"record": _record(table, dumps(table))} if isinstance(table, Table) else table
    )


def from_database(path: str) -> str:
    """The saved table in a database, which is how cardcomic 1 kept a game in the browser."""
    with closing(Store(Path(path))) as store:
        return store.saved(store.games()[0])


async def play(
    saved: str,
    query: str,
    receive: Callable[[], Awaitable[str]],
    post: Callable[[str, str], Awaitable[None]],
) -> None:
    """Runs for as long as the page is open. `post` gets each message, and the record behind it."""
    store = Store(Path("game.sqlite"))  # Pyodide's files are only in memory
    game = store.create(loads(saved, expect=Table))

    async def think(work: Callable[[], Any]) -> Any:
        await asyncio.sleep(0.1)  # lets the page be told first
        return work()  # Pyodide has no threads, and a worker holds up no page

    async def received() -> AsyncIterator[str]:
        while True:
            yield await receive()

    async def send(message: Message) -> None:
        await post(json.dumps(message), json.dumps(_record(room.table, store.saved(game))))

    room = Room(store, game, pause=1, think=think)
    connection = Connection(room, store.links(game)[0], Shelf([]), dict(parse_qsl(query, True)))
    await connection.converse(received(), send)
