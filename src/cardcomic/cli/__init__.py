"""The `cardcomic` command. Each subcommand is a module with `register(commands)`."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from cardcomic import CardcomicError, PackError, __version__
from cardcomic.cli import _arena, _demo, _pack, _play, _replay, _schema, _streams
from cardcomic.core._terminal import safe

__all__ = ["main"]

_COMMANDS: Final = (_demo, _play, _replay, _pack, _arena, _schema)
_INTERRUPTED: Final = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    with _streams.guarded():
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
        args = _parser().parse_args(argv)
        code: int = args.run(args)
    except SystemExit as stop:
        return int(stop.code or 0)
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cardcomic", description="Play, replay and measure Horrible Couple and KÖ-ØP."
    )
    parser.add_argument("--version", action="version", version=f"cardcomic {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.register(commands)
    return parser


def _explained(error: Exception) -> Sequence[str]:
    if isinstance(error, PackError):
        return error.problems
    if isinstance(error, OSError) and error.filename and error.strerror:
        return [f"{error.filename}: {error.strerror}"]
    return [str(error)]
