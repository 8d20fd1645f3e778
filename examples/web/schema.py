"""The database's layout, and the way to it from that of cardcomic 1."""

import json
import sqlite3

from cardcomic import AnyMatch, dumps, loads
from cardcomic.hosting import Table

VERSION = 2
SCHEMA = (
    "CREATE TABLE tables (key TEXT PRIMARY KEY, saved TEXT NOT NULL)",
    "CREATE TABLE links (key TEXT PRIMARY KEY, game TEXT NOT NULL, name, user, browser)",
    "CREATE TABLE past (game TEXT NOT NULL, saved TEXT NOT NULL)",  # matches before a rematch
)


def upgrade(db: sqlite3.Connection) -> None:
    """Lays out a new database, or converts an old one. If this fails, the file is as it was."""
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) == VERSION:
        return
    if version > VERSION:
        raise sqlite3.DatabaseError("a later release wrote this database")
    with db:
        db.execute("BEGIN IMMEDIATE")
        is_old = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'moves'").fetchone()
        if is_old:
            db.execute("ALTER TABLE links RENAME TO old_links")
        for statement in SCHEMA:
            db.execute(statement)
        if is_old:
            _convert(db)
        db.execute(f"PRAGMA user_version = {VERSION}")


def _convert(db: sqlite3.Connection) -> None:
    """Version 1 kept a game's first state and each of its moves, and gave a link a seat."""
    db.execute(
        "INSERT INTO links SELECT key, game, name, iif(name IS NULL, NULL, 'user ' || rowid), NULL"
        " FROM old_links ORDER BY rowid"
    )
    for game, start in db.execute("SELECT key, start FROM games").fetchall():
        rows = db.execute("SELECT action FROM moves WHERE game = ? ORDER BY number", (game,))
        moves = [action for (action,) in rows]
        users = dict(
            db.execute("SELECT seat, 'user ' || rowid FROM old_links WHERE game = ?", (game,))
        )
        try:
            match = _match(start, moves)
            seated = [users.get(seat) for seat in range(len(match.state.names))]
            saved = dumps(Table.open(match, seated) if users else match)
        except (ValueError, KeyError, TypeError):
            # A damaged game holds up no other. Its text is kept for whoever can mend it.
            saved = "\n".join(map(str, [start, *moves]))
        db.execute(f"INSERT INTO {'tables' if users else 'past'} VALUES (?, ?)", (game, saved))
    for old in "games", "moves", "old_links":
        db.execute(f"DROP TABLE {old}")


def _match(start: str, moves: list[str]) -> AnyMatch:
    """Read as one document, in which names count as stored and are taken as they are."""
    first = json.loads(start)
    match = {"initial": first["state"], "actions": [json.loads(it)["action"] for it in moves]}
    document = {"format": 2, "game": first["game"], "kind": "match", "match": match}
    return loads(json.dumps(document), expect=AnyMatch)
