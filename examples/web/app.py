"""The addresses that the server answers."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardcomic import CardcomicError
from cardcomic.hosting import Table

from . import form
from .connection import Connection, parsed
from .games import Shelf
from .room import Room
from .store import Store

MOST_BYTES = 16_384
STATIC = Path(__file__).parent / "static"
# Pages load nothing from elsewhere, run no inline script, and tell nobody their secret address.
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
NO_TABLE = 4404, "This link leads to no table."
log = logging.getLogger(__name__)


def create_app(store: Store, shelf: Shelf, pause: float) -> Starlette:
    rooms: dict[str, Room] = {}  # the tables that have a page open
    offered = cache(form.options)

    async def lobby(request: Request) -> Response:
        return _page("lobby.html")

    async def options(request: Request) -> Response:
        return JSONResponse(offered())

    async def new_game(request: Request) -> Response:
        # Another site's form cannot send this type.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _refusal(form.SHAPE, 415)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MOST_BYTES:
                return _refusal("That form is too long.", 413)
        if not isinstance(table := form.read(parsed(body), shelf), Table):
            return JSONResponse(table, 400)
        try:
            key = store.create(table)
        except sqlite3.Error as error:
            return _not_stored(error)
        return JSONResponse({"url": f"/host/{key}"}, 201)

    async def host_page(request: Request) -> Response:
        return _page("host.html") if store.links(request.path_params["key"]) else _missing()

    async def host_links(request: Request) -> Response:
        links = store.links(request.path_params["key"])
        listed = [{"name": link.name, "url": f"/table/{link.key}"} for link in links]
        return JSONResponse(listed) if links else _missing()

    async def withdraw_link(request: Request) -> Response:
        link = store.link(request.path_params["link"])
        if link is None or link.game != request.path_params["key"]:
            return _missing()
        try:
            store.renew(link.key)
        except sqlite3.Error as error:
            return _not_stored(error)
        if link.game in rooms:
            rooms[link.game].withdraw(link.key)
        return await host_links(request)

    async def table_page(request: Request) -> Response:
        return _page("table.html") if store.link(request.path_params["key"]) else _missing()

    async def table_socket(socket: WebSocket) -> None:
        await socket.accept()
        if not (link := store.link(socket.path_params["key"])):
            return await socket.close(*NO_TABLE)
        try:
            room = rooms[link.game] = rooms.get(link.game) or Room(store, link.game, pause, _think)
        except CardcomicError as error:
            log.error("A saved game cannot be loaded: %s", error)
            return await socket.close(4500, "The saved game is damaged.")

        async def received() -> AsyncIterator[str]:
            while (message := await socket.receive())["type"] == "websocket.receive":
                yield message.get("text") or ""

        async def send(message: object) -> None:
            # The page may have gone, which `received` is about to learn.
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.send_json(message)

        try:
            await Connection(room, link, shelf, socket.query_params).converse(received(), send)
        finally:
            if not room.pages and rooms.get(link.game) is room:
                rooms.pop(link.game).close()
        with suppress(WebSocketDisconnect, RuntimeError):
            await (socket.close() if store.link(link.key) else socket.close(*NO_TABLE))

    async def card_image(request: Request) -> Response:
        file = shelf.images.get(request.path_params["path"])
        return FileResponse(file, headers=HEADERS) if file and file.is_file() else _missing()

    return Starlette(
        routes=[
            Route("/", lobby),
            Route("/options", options),
            Route("/games", new_game, methods=["POST"]),
            Route("/host/{key}", host_page),
            Route("/host/{key}/links", host_links),
            Route("/host/{key}/links/{link}", withdraw_link, methods=["DELETE"]),
            Route("/table/{key}", table_page),
            WebSocketRoute("/table/{key}", table_socket),
            Route("/cards/{path:path}", card_image),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
    )


async def _think(work: Callable[[], Any]) -> Any:
    """Each thought has a thread of its own: in a shared pool, slow ones would stop the rest."""
    thread = ThreadPoolExecutor(1)
    result = thread.submit(work)
    thread.shutdown(wait=False)
    return await asyncio.wrap_future(result)


def _page(name: str, status: int = 200) -> Response:
    return FileResponse(STATIC / name, status, HEADERS)


def _missing() -> Response:
    return _page("missing.html", 404)


def _not_stored(error: sqlite3.Error) -> Response:
    log.error("A change could not be stored: %s", error)
    return _refusal("The server could not store that. Try it again.", 503)


def _refusal(message: str, status: int) -> Response:
    return JSONResponse({"error": message}, status)
