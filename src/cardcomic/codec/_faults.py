"""Faults on their way up: each level of a document puts its own step in front of the path."""

from collections.abc import Iterable

from cardcomic.core import FormatError


def fault(cause: str, place: str = "") -> FormatError:
    """A fault in the value that is being read or, with `place`, under that key of it."""
    return FormatError(cause, place and f".{place}")


def inside(step: str, error: FormatError) -> FormatError:
    return FormatError(error.args[0], step + error.path)


def refuse_first(problems: Iterable[tuple[str, str]]) -> None:
    """Raises an audit's first `(place, cause)`. Its later checks rely on the earlier ones."""
    for place, cause in problems:
        raise fault(cause, place)
