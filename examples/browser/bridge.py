"""What worker.js calls in Pyodide: the web table's own code, without its server."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qsl

from cardcomic import CardcomicError

from ..web import form
from ..web.connection import Connection
from ..web.games import Action, Shelf, View, bot_move
from ..web.store import Store
from ..web.table import Table


def deal(folder: str, text: str) -> str:
    """Stores the game that a form asks for. Gives JSON with the player's `key`, or an `error`."""
    try:
        start, people = form.read(json.loads(text), Shelf([]))
    except CardcomicError as error:
        return json.dumps({"error": str(error)})
    with closing(Store(Path(folder, "game.sqlite"))) as store:
        return json.dumps({"key": store.links(store.create(start, people))[0].key})


async def play(
    folder: str,
    key: str,
    query: str,
    receive: Callable[[], Awaitable[str]],
    post: Callable[[str], Awaitable[None]],
) -> None:
    """Runs for as long as the page is open, unless the key leads to no game."""

    async def think(view: View) -> Action:
        return bot_move(view)  # Pyodide has no threads, and a worker holds up no page

    async def received() -> AsyncIterator[str]:
        while True:
            yield await receive()

    store = Store(Path(folder, "game.sqlite"))
    if link := store.link(key):
        table = Table(store, link.game, pause=1, think=think)
        connection = Connection(table, key, Shelf([]), dict(parse_qsl(query, True)))
        await connection.converse(received(), lambda message: post(json.dumps(message)))
