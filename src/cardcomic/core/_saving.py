"""What the codec shares with the games, which restore a saved value, and with the pack readers.

A fault is raised with the end of its path. Each level of the document adds its own step in front.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Final, TypeVar

from cardcomic.core._errors import FormatError, quoted

P = TypeVar("P")

# How much of a save its pack may take.
MOST_PACK_BYTES: Final = 128 * 2**20
MOST_PACK_VALUES: Final = 4_000_000

_SQUARE: Final = bytes.maketrans(b"{}", b"[]")
_NOT_PUNCTUATION: Final = bytes(set(range(256)) - set(b'"[]{},'))
_SLICE: Final = 2**20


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


def punctuation(text: bytes) -> bytes:
    """The commas and brackets of JSON text outside its strings, with every bracket square."""
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Two quotes side by side change nothing about what lies inside a string.
    marks = unescaped.translate(_SQUARE, _NOT_PUNCTUATION).replace(b'""', b"")
    outside, in_string = [], 0
    # A slice at a time, since a list of every piece could take far more memory than the text.
    for start in range(0, len(marks), _SLICE):
        pieces = marks[start : start + _SLICE].split(b'"')
        outside.append(b"".join(pieces[in_string::2]))
        in_string = (in_string + len(pieces) - 1) % 2
    return b"".join(outside)


def count_values(marks: bytes) -> int:
    """How many values JSON text holds, from its `punctuation`."""
    return len(marks) - marks.count(b"]")


def too_large_to_save(pack: Mapping[str, Any]) -> list[str]:
    """Why a save could not hold this `pack.to_data()` beside a long game; empty if it can."""
    import json

    size = values = 0
    for cards in [deck for deck in pack.values() if isinstance(deck, list)]:
        # In batches, so that a few cards with many copies are refused before they fill the memory.
        for start in range(0, len(cards), 500):
            batch = cards[start : start + 500]
            # A state lists each id again where the card lies, and a rematch may list it once more.
            ids = [card.get("id") for card in batch] * 2
            text = json.dumps([batch, ids]).replace("<", "\\u003c").encode()
            size, values = size + len(text), values + count_values(punctuation(text))
            if size > MOST_PACK_BYTES or values > MOST_PACK_VALUES:
                return [
                    "the pack is too large to be saved with a game: the limit is "
                    f"{MOST_PACK_BYTES // 2**20} MiB of JSON, where a letter outside ASCII takes "
                    f"6 bytes, and {MOST_PACK_VALUES:,} values; use fewer cards, copies or tags"
                ]
    return []
