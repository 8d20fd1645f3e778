"""Writing files. Whatever goes wrong, a file holds all of its old content or all of the new."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class FileChangedError(OSError):
    """A file no longer holds what its writer last saw in it."""


def write(
    path: str | os.PathLike[str],
    content: bytes,
    *,
    overwrite: bool = True,
    expected: bytes | None = None,
    private: bool = False,
) -> None:
    """Writes a file beside `path`, then moves it into place.

    Args:
        path: The file. A link is followed, and a stream (see `is_stream`) is added to.
        content: All of it.
        overwrite: If false, a file that exists is a `FileExistsError`.
        expected: What the file should hold now. Other content is a `FileChangedError`.
        private: Whether only its owner may read a new file. An old one keeps its permissions.

    Raises:
        OSError: With `path` as its `filename`.
    """
    with _errors_naming(path):
        if is_stream(path):
            _add_to(path, content)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".cardcomic-{os.urandom(8).hex()}")
        try:
            _write_draft(draft, content, 0o600 if private else 0o666)
            if overwrite:
                _replace(draft, target, expected)
            else:
                _create(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether it is a device, a pipe, or a file that a shell has opened for the program.

    After `>> log`, both `/dev/stdout` and `log` lead to a file that must not be replaced.
    """
    if not os.path.exists(path) or os.path.isdir(path):
        return False
    return not os.path.isfile(path) or _standard_stream(path) is not None or _is_descriptor(path)


def _standard_stream(path: str | os.PathLike[str]) -> int | None:
    for descriptor in 1, 2:
        with suppress(OSError):
            if (found := os.stat(path)).st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def _is_descriptor(path: str | os.PathLike[str]) -> bool:
    folder = os.path.realpath(os.path.dirname(path))
    if re.fullmatch(r"/dev/fd|/proc/.+/fd", folder):
        return True
    return os.path.islink(path) and _is_descriptor(os.path.join(folder, os.readlink(path)))


def _add_to(path: str | os.PathLike[str], content: bytes) -> None:
    # Opened anew, a standard stream would have two positions, and one would overwrite the other.
    descriptor = _standard_stream(path)
    for stream in sys.stdout, sys.stderr:
        if descriptor and stream:
            stream.flush()
    with open(descriptor or path, "ab", closefd=not descriptor) as file:
        file.write(content)


@contextmanager
def _errors_naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None


def _write_draft(draft: Path, content: bytes, mode: int) -> None:
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _replace(draft: Path, target: Path, expected: bytes | None) -> None:
    if target.exists():
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with suppress(OSError):  # Some file systems have no permissions.
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        if expected is not None and target.read_bytes() != expected:
            raise FileChangedError(errno.EBUSY, "was changed by another program")
    os.replace(draft, target)


def _create(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # Unlike a rename, this fails if the name is taken.
    except FileExistsError:
        raise
    except OSError:  # A file system without links, such as a memory stick's.
        target.touch(exist_ok=False)
        try:
            os.replace(draft, target)
        except OSError:
            target.unlink()
            raise
