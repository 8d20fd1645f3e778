"""Standard output and error, whoever is or is not reading them."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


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


@contextmanager
def guarded() -> Iterator[None]:
    """Guards both streams while a command runs. A closed standard output stays `None`."""
    out = sys.stdout and _Output(sys.stdout)
    errors = _Output(sys.stderr or io.StringIO())
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, errors)):
        yield


def is_unread() -> bool:
    """Whether the reader of standard output has gone."""
    sys.stdout.flush()
    return isinstance(sys.stdout, _Output) and sys.stdout.unread
