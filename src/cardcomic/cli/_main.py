"""The command line and its exit code. Each module adds its commands with `register(commands)`."""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any, Final, TextIO, cast

from cardcomic import CardcomicError, PackError, __version__
from cardcomic.cli import _arena, _pack, _play, _review, _watch
from cardcomic.cli._options import GAMES, add_command
from cardcomic.core._terminal import safe

_INTERRUPTED: Final = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    out = sys.stdout and _Output(sys.stdout)  # A closed one stays `None`.
    errors = _Output(sys.stderr or io.StringIO())
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, errors)):
        try:
            code = _run(argv)
            sys.stdout.flush()
        except KeyboardInterrupt:
            return _INTERRUPTED
        except (CardcomicError, OSError, ImportError) as error:
            with suppress(OSError):
                for line in _explained(error):
                    print(f"cardcomic: {safe(line)}", file=sys.stderr)
            return 1
    return code


def _run(argv: Sequence[str] | None) -> int:
    if sys.stdout is None:
        raise CardcomicError("Standard output is closed.")
    try:
        args = parser().parse_args(argv)
        code: int = args.run(args)
    except SystemExit as stop:
        return int(stop.code or 0)
    return code


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="cardcomic", description="Play, replay and measure Horrible Couple and KÖ-ØP."
    )
    top.add_argument("--version", action="version", version=f"cardcomic {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _play, _watch, _review, _pack, _arena:
        module.register(commands)
    add = add_command(
        commands, "schema", _schema, "print a game's JSON Schema or TypeScript declarations"
    ).add_argument
    add("game", choices=GAMES)
    add("--typescript", action="store_true", help="print TypeScript declarations")
    add("--format", type=int, choices=[2], default=2, help="the only format that is written")
    return top


def _schema(args: argparse.Namespace) -> int:
    from cardcomic import codec

    if args.typescript:
        print(codec.typescript(args.game), end="")
    else:
        print(json.dumps(codec.json_schema(args.game), indent=2))
    return 0


def _explained(error: Exception) -> Sequence[str]:
    if isinstance(error, PackError):
        return error.problems
    if isinstance(error, OSError) and error.filename and error.strerror:
        return [f"{error.filename}: {error.strerror}"]
    return [str(error)]


class _Output:
    """A stream that outlives its reader, as in `cardcomic pack check cards.csv | head`.

    The rest of the output is dropped, and the command still ends with its own exit code.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._failure: OSError | None = None
        self.unread = False
        # A narrow code page should cost a character, not the whole output.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

    def write(self, text: str) -> int:
        self._guarded(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._guarded(self._stream.flush)
        if self._failure:  # Not raised by `write`, whose errors argparse ignores.
            raise self._failure

    def _guarded(self, output: Callable[[], object]) -> None:
        try:
            output()
        except OSError as error:
            # Otherwise Python would fail once more, as it flushes at exit.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self.unread = True
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
                self._failure = OSError(error.errno, error.strerror, "standard output")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
