"""Tables on disk, and the secret links that lead to them."""

import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from cardcomic import dumps, loads
from cardcomic.hosting import Table

from .schema import upgrade


class Link(NamedTuple):
    """Whoever knows `key` is this user of a table. The spectators' link has no user."""

    key: str
    game: str
    name: str | None
    user: str | None
    browser: str | None = None  # a secret of the browser that joined, by which it finds the link


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Store:
    """Each method that writes returns once all of it is on disk, or raises and writes nothing."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # it holds every secret
        self._db = sqlite3.connect(path, timeout=1)
        self._db.execute("PRAGMA synchronous = FULL")
        upgrade(self._db)

    def create(self, table: Table) -> str:
        """Stores a new table. Its key, which is returned, opens the list of its links."""
        game = new_key()
        with self._db:
            self._db.execute("INSERT INTO tables VALUES (?, ?)", (game, dumps(table)))
            for name, user in zip(table.match.state.names, table.users, strict=True):
                if user is not None:
                    self._add(Link(key=new_key(), game=game, name=name, user=user))
            self._add(Link(key=new_key(), game=game, name=None, user=None))
        return game

    def save(self, game: str, before: Table, table: Table, link: Link | None = None) -> None:
        """Replaces a table, together with the link of a latecomer if it has gained one."""
        with self._db:
            self._db.execute("UPDATE tables SET saved = ? WHERE key = ?", (dumps(table), game))
            if table.match.initial != before.match.initial:  # a rematch
                self._db.execute("INSERT INTO past VALUES (?, ?)", (game, dumps(before.match)))
            if link:
                self._add(link)

    def _add(self, link: Link) -> None:
        self._db.execute("INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?)", link)

    def renew(self, key: str) -> None:
        """Withdraws a link, and makes another for the same user."""
        with self._db:
            change = "UPDATE links SET key = ?, browser = NULL WHERE key = ?"
            self._db.execute(change, (new_key(), key))

    def saved(self, game: str) -> str:
        return self._db.execute("SELECT saved FROM tables WHERE key = ?", (game,)).fetchone()[0]

    def table(self, game: str) -> Table:
        return loads(self.saved(game), expect=Table)

    def games(self) -> list[str]:
        return [key for (key,) in self._db.execute("SELECT key FROM tables")]

    def link(self, key: str) -> Link | None:
        row = self._db.execute("SELECT * FROM links WHERE key = ?", (key,)).fetchone()
        return Link(*row) if row else None

    def links(self, game: str) -> list[Link]:
        rows = self._db.execute("SELECT * FROM links WHERE game = ? ORDER BY rowid", (game,))
        return [Link(*row) for row in rows]

    def close(self) -> None:
        self._db.close()
