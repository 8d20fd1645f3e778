"""Saved matches as files."""

import os
import re
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

import cardcomic
from cardcomic import CardcomicError, FormatError, Match


def read_match(path: Path) -> Match[Any]:
    """A saved match, or a match that starts from a saved state."""
    from cardcomic import couple, koop
    from cardcomic.codec._text import MOST_BYTES

    with path.open("rb") as file:
        # One byte past the limit is enough for `loads` to refuse.
        saved = file.read(MOST_BYTES + 1)
    try:
        game = cardcomic.loads(saved)
    except FormatError as error:
        raise CardcomicError(f"{path}: {error}") from None
    if isinstance(game, Match):
        return game
    if isinstance(game, couple.State | koop.State):
        return Match(game)
    raise CardcomicError(f"{path}: holds no match or state.")


def write_match(path: Path, match: Match[Any]) -> None:
    """Whatever happens meanwhile, the file holds the old match or the new one."""
    content, target = cardcomic.dumps(match).encode(), Path(os.path.realpath(path))
    # Only its owner can read such a file, which suits one that holds every secret.
    handle, fresh = tempfile.mkstemp(dir=target.parent, prefix=".cardcomic-")
    try:
        with open(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        os.replace(fresh, target)
    finally:
        Path(fresh).unlink(missing_ok=True)


def claimed(path: Path | None, game: str) -> Path:
    """Creates a new game's file, by default `GAME-N.json`. No two games get the same one."""
    if path is not None:
        if _claim(path):
            return path
        raise CardcomicError(f"{path}: exists already. Choose another name, or --resume it.")
    return next(filter(_claim, (Path(f"{game}-{number}.json") for number in count(1))))


def _claim(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def latest(games: tuple[str, ...]) -> Path:
    """The last played of the current folder's `GAME-N.json` whose game is not over."""
    name = re.compile(rf"({'|'.join(games)})-[0-9]+\.json")
    saves = [path for path in Path().iterdir() if name.fullmatch(path.name)]
    for path in sorted(saves, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        if not read_match(path).state.is_over:
            return path
    names = " or ".join([f"{game}-N.json" for game in games])
    raise CardcomicError(f"This folder has no unfinished {names}. Name one: --resume FILE.")
