"""Games on disk: for each, its first state, its moves and its secret links."""

import secrets
import sqlite3
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from cardcomic import Match, couple, dumps, loads

from .games import Action, State

SCHEMA = """
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, start TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS links (key TEXT PRIMARY KEY, game TEXT NOT NULL, seat INT, name TEXT);
CREATE TABLE IF NOT EXISTS moves (game TEXT, number INT, action TEXT, PRIMARY KEY (game, number));
"""


class Link(NamedTuple):
    """Whoever knows `key` has this seat, or watches if it is `None`. Bots' seats have no link."""

    key: str
    game: str
    seat: int | None
    name: str | None


class Store:
    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # it holds every secret
        self._db = sqlite3.connect(path, timeout=1)
        self._db.executescript(SCHEMA)

    def create(self, start: State, people: Collection[int]) -> str:
        """Stores a new game. Its key, which is returned, is the host's secret."""
        game = secrets.token_urlsafe(16)
        seats = [*((seat, start.names[seat]) for seat in people), (None, None)]
        links = [Link(secrets.token_urlsafe(16), game, seat, name) for seat, name in seats]
        with self._db:
            self._db.execute("INSERT INTO games VALUES (?, ?)", (game, dumps(start)))
            self._db.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", links)
        return game

    def append(self, game: str, number: int, action: Action) -> None:
        """Returns once the move is on disk."""
        with self._db:
            self._db.execute("INSERT INTO moves VALUES (?, ?, ?)", (game, number, dumps(action)))

    def join(self, game: str, number: int, action: couple.Join, seat: int) -> str:
        """Stores a latecomer's move together with their link, whose key is returned."""
        link = Link(secrets.token_urlsafe(16), game, seat, action.name)
        with self._db:
            self._db.execute("INSERT INTO moves VALUES (?, ?, ?)", (game, number, dumps(action)))
            self._db.execute("INSERT INTO links VALUES (?, ?, ?, ?)", link)
        return link.key

    def rematch(self, game: str, start: State, old_seats: Sequence[int]) -> None:
        """The new game takes over the key and the links. The old one is kept under a new key."""
        shelved = secrets.token_urlsafe(16)
        seats = {old: new for new, old in enumerate(old_seats)}
        moved = [(seats.get(seat), key) for key, _, seat, _ in self.links(game) if seat is not None]
        with self._db:
            self._db.execute("UPDATE games SET key = ? WHERE key = ?", (shelved, game))
            self._db.execute("UPDATE moves SET game = ? WHERE game = ?", (shelved, game))
            self._db.execute("INSERT INTO games VALUES (?, ?)", (game, dumps(start)))
            self._db.executemany("UPDATE links SET seat = ? WHERE key = ?", moved)

    def match(self, game: str) -> Match[State]:
        (start,) = self._db.execute("SELECT start FROM games WHERE key = ?", (game,)).fetchone()
        moves = self._db.execute("SELECT action FROM moves WHERE game = ? ORDER BY number", (game,))
        match: Match[State] = Match(loads(start, expect=State))
        for (action,) in moves.fetchall():
            match = match.apply(loads(action, expect=Action))
        return match

    def link(self, key: str) -> Link | None:
        row = self._db.execute("SELECT * FROM links WHERE key = ?", (key,)).fetchone()
        return Link(*row) if row else None

    def links(self, game: str) -> list[Link]:
        rows = self._db.execute("SELECT * FROM links WHERE game = ? ORDER BY rowid", (game,))
        return [Link(*row) for row in rows]

    def close(self) -> None:
        self._db.close()
