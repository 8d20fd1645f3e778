"""Saved matches as files."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from attrs import define

import cardcomic
from cardcomic import CardcomicError, FormatError, Match, _files, couple, koop
from cardcomic._words import Phrasebook
from cardcomic.core._terminal import safe


@define
class Save:
    """A match and the file that holds it. Only its owner can read a new one: it has every secret.

    Attributes:
        content: The file's bytes, as this process last read or wrote them.
    """

    path: Path
    match: Match[Any]
    content: bytes

    def update(self, match: Match[Any], book: Phrasebook) -> None:
        """If another program has changed the file, that stays, and `match` gets its own file."""
        content = cardcomic.dumps(match).encode()
        try:
            _files.write(self.path, content, expected=self.content, private=True)
        except _files.FileChangedError:
            other = created(match, numbered(self.path.with_name(f"{self.path.stem}-copy.json")))
            message = book.say("terminal.changed", file=self.path, copy=other.path)
            raise CardcomicError(message) from None
        except OSError as error:
            message = book.say("terminal.not_saved", file=self.path, cause=error.strerror)
            raise CardcomicError(message) from None
        self.match, self.content = match, content


def opened(path: Path) -> Save:
    """A saved match, or a match that starts from a saved state."""
    from cardcomic.codec._internal import MOST_BYTES

    with path.open("rb") as file:
        # One byte past the limit is enough for `loads` to refuse.
        content = file.read(MOST_BYTES + 1)
    try:
        game = cardcomic.loads(content)
    except FormatError as error:
        raise CardcomicError(f"{path}: {error}") from None
    if isinstance(game, couple.State | koop.State):
        game = Match(game)
    if not isinstance(game, Match):
        raise CardcomicError(f"{path}: holds no match or state.")
    return Save(path=path, match=game, content=content)


def created(match: Match[Any], paths: Iterable[Path]) -> Save:
    """Saves a new game under the first of these names that is free."""
    content = cardcomic.dumps(match).encode()
    for path in paths:
        if not path.exists():
            try:
                _files.write(path, content, overwrite=False, private=True)
            except FileExistsError:  # Another game was quicker.
                continue
            return Save(path=path, match=match, content=content)
    raise CardcomicError(f"{path}: exists already. Choose another name, or --resume it.")


def numbered(path: Path) -> Iterator[Path]:
    """For `koop.json` or `koop-7.json`: `koop-1.json`, `koop-2.json` and so on."""
    stem = re.sub(r"-[0-9]+$", "", path.stem)
    return (path.with_name(f"{stem}-{number}{path.suffix}") for number in count(1))


def latest(games: list[str]) -> Save:
    """The last played of the current folder's `GAME-N.json` whose game is not over."""
    name = re.compile(rf"({'|'.join(games)})-[0-9]+\.json")
    paths = [path for path in Path().iterdir() if name.fullmatch(path.name) and path.is_file()]
    for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        try:
            save = opened(path)
        except CardcomicError as error:
            print(safe(f"warning: passed over {error}"), file=sys.stderr)
            continue
        if not save.match.state.is_over:
            return save
    names = " or ".join([f"{game}-N.json" for game in games])
    raise CardcomicError(f"This folder has no unfinished {names}. Name one: --resume FILE.")
