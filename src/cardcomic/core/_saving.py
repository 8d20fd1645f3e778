"""What the games and the codec share when they restore a saved value.

A fault is raised with the end of its path. Each level of the document adds its own step in front.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from cardcomic.core._errors import FormatError, quoted

P = TypeVar("P")


def fault(cause: str, place: str = "") -> FormatError:
    """A fault in the value that is being read or, with `place`, under that key of it."""
    return FormatError(cause, place and f".{place}")


def inside(step: str, error: FormatError) -> FormatError:
    return FormatError(error.args[0], step + error.path)


def refuse_first(problems: Iterable[tuple[str, str]]) -> None:
    """Raises an audit's first `(place, cause)`. Its later checks rely on the earlier ones."""
    for place, cause in problems:
        raise fault(cause, place)


def saved_pack(pack: P, starter: Any) -> P | str:
    return starter.id if pack is starter or pack == starter else pack


def restored_pack(saved: P | str, starter: P) -> P:
    if not isinstance(saved, str):
        return saved
    if saved != saved_pack(starter, starter):
        raise fault(f"this release ships no pack called {quoted(saved)}", "pack")
    return starter
