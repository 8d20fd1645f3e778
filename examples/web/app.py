"""The addresses that the server answers."""

import logging
import sqlite3
from functools import cache
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from cardcomic import CardcomicError

from .connection import converse, parsed
from .games import Shelf
from .screen import Screen
from .store import Store
from .table import Table

MOST_BYTES = 16_384
STATIC = Path(__file__).parent / "static"
# Pages load nothing from elsewhere, run no inline script, and tell nobody their secret address.
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
FORM = 'A new game is JSON with "game", a list of "names", and "rounds" (a whole number or null).'
log = logging.getLogger(__name__)


def create_app(store: Store, shelf: Shelf, pause: float) -> Starlette:
    @cache
    def table(game: str) -> Table:
        return Table(store, game, pause)

    async def lobby(request: Request) -> Response:
        return _page("lobby.html")

    async def new_game(request: Request) -> Response:
        # Another site's form cannot send this type.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _refusal(FORM, 415)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MOST_BYTES:
                return _refusal("That form is too long.", 413)
        match parsed(body):
            case {"game": str(game), "names": list(names), "rounds": int() | None as rounds} if all(
                isinstance(name, str) for name in names
            ):
                people = [seat for seat, name in enumerate(names) if name.strip()]
                names = [name.strip() or f"Bot {seat + 1}" for seat, name in enumerate(names)]
            case _:
                return _refusal(FORM, 400)
        try:
            key = store.create(shelf.new_game(game, names, rounds), people)
        except CardcomicError as error:
            return _refusal(str(error), 400)
        except sqlite3.Error as error:
            return _refusal(f"The server could not store the game: {error}.", 503)
        return JSONResponse({"url": f"/host/{key}"}, 201)

    async def host_page(request: Request) -> Response:
        return _page("host.html") if store.links(request.path_params["key"]) else _missing()

    async def host_links(request: Request) -> Response:
        links = store.links(request.path_params["key"])
        listed = [{"name": link.name, "url": f"/table/{link.key}"} for link in links]
        return JSONResponse(listed) if links else _missing()

    async def table_page(request: Request) -> Response:
        return _page("table.html") if store.link(request.path_params["key"]) else _missing()

    async def table_socket(socket: WebSocket) -> None:
        await socket.accept()
        if not (link := store.link(socket.path_params["key"])):
            return await socket.close(4404, "This link leads to no table.")
        try:
            found = table(link.game)
        except CardcomicError as error:
            log.error("A saved game cannot be loaded: %s", error)
            return await socket.close(4500, "The saved game is damaged.")
        await converse(socket, found, Screen(link.seat, "narrow" in socket.query_params))

    async def card_image(request: Request) -> Response:
        file = shelf.images.get(request.path_params["path"])
        return FileResponse(file, headers=HEADERS) if file and file.is_file() else _missing()

    return Starlette(
        routes=[
            Route("/", lobby),
            Route("/games", new_game, methods=["POST"]),
            Route("/host/{key}", host_page),
            Route("/host/{key}/links", host_links),
            Route("/table/{key}", table_page),
            WebSocketRoute("/table/{key}", table_socket),
            Route("/cards/{path:path}", card_image),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
    )


def _page(name: str, status: int = 200) -> Response:
    return FileResponse(STATIC / name, status, HEADERS)


def _missing() -> Response:
    return _page("missing.html", 404)


def _refusal(message: str, status: int) -> Response:
    return JSONResponse({"error": message}, status)
