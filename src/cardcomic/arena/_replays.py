"""Saved games on disk."""

import os
import re
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardcomic import _files
from cardcomic.arena._records import Failure, Record
from cardcomic.core import SetupError


def check_writable(folder: Path) -> None:
    """Refuse now what would fail after the games have been played."""
    existing = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
    )
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise SetupError(f"{folder}: is not a folder that can be written to.")


class Replays:
    """A folder that is made only once a game is saved. No other game's file is overwritten."""

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._folder = None if folder is None else Path(folder)
        if self._folder:
            check_writable(self._folder)

    def write(self, game: Record | Failure, text: str) -> Path:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="cardcomic-arena-"))
        self._folder.mkdir(parents=True, exist_ok=True)
        name = re.sub("[^A-Za-z0-9]+", "-", game.entrant)[:60].strip("-") or "entrant"
        stem, data = f"{name}-seed{game.seed}-seat{game.seat}", text.encode()
        for copy in count(1):
            path = self._folder / (f"{stem}-{copy}.json" if copy > 1 else f"{stem}.json")
            if not os.path.lexists(path):
                with suppress(FileExistsError):  # Another run may take the name first.
                    _files.write(path, data, overwrite=False)
            if path.is_file() and path.read_bytes() == data:
                break
        return path
