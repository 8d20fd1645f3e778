"""The command line."""

import argparse
import socket
import sqlite3
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import uvicorn

from cardcomic import CardcomicError, PackWarning

from .app import MOST_BYTES, create_app
from .games import Shelf
from .store import Store


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host.strip("[]"), port), family=family)
    # Connections inherit this. Without it, the second half of each answer waits about 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def main() -> None:
    parser = argparse.ArgumentParser("python -m examples.web", description="Host both games.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="where to listen (default: this computer only)")
    add("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")
    add("--db", type=Path, default="tables.sqlite", help="the games (default: tables.sqlite)")
    add("--pack", action="append", default=[], help="your own cards, or 'starter'; may be repeated")
    add("--pause", type=float, default=1, help="seconds before each move of a bot (default: 1)")
    args = parser.parse_args()
    if not 0 <= args.pause <= 60:
        parser.error(f"--pause is 0 to 60 seconds, not {args.pause}")
    try:
        with warnings.catch_warnings(record=True, action="always", category=PackWarning) as caught:
            shelf = Shelf(args.pack)
    except CardcomicError as error:
        parser.error(f"--pack {error}")
    for warning in caught:
        print(f"warning: {warning.message}", file=sys.stderr)
    try:
        store = Store(args.db)
    except (sqlite3.Error, OSError) as error:
        parser.error(f"--db {args.db}: {error}")
    try:
        listener = listen(args.host, args.port)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {args.host}, port {args.port}: {error}")

    host, port, *_ = listener.getsockname()
    host = f"[{host}]" if ":" in host else host
    print(f"Open http://{host}:{port}/ to start a game. Ctrl-C stops the server.", flush=True)
    app = create_app(store, shelf, args.pause)
    config = uvicorn.Config(
        app,
        log_level="warning",  # at "info", it would log the secret links
        ws_max_size=MOST_BYTES,
        ws_ping_interval=5,  # finds the pages that have gone without closing
        ws_ping_timeout=10,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
