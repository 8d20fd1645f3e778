"""The names on the seats."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, SupportsIndex

from cardcomic.core._cautions import Caution, CautionCode, caution
from cardcomic.core._errors import ErrorCode, IllegalAction, SetupError, illegal, quoted, shown
from cardcomic.core._seats import is_text, whole, wrong_type

MAX_NAME: Final = 80

# Letters and marks that draw nothing, although Unicode does not class them as format characters.
_BLANKS: Final = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
# Cyrillic, then Greek letters that most fonts draw as these Latin ones.
_TWINS: Final = str.maketrans(
    "АВЕЅІЈКМНОРСТХаеѕіјорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABESIJKMHOPCTXaesijopcyxABEZHIKMNOPTYXo"
)


def name_problem(name: object) -> IllegalAction | None:
    if isinstance(name, str) and is_text(name) and name.strip() and len(name) <= MAX_NAME:
        return None
    return illegal(ErrorCode.BAD_NAME, most=MAX_NAME, found=shown(name))


def same_name(one: str, other: str) -> bool:
    """Names that differ only in their spacing look the same at a table."""
    return one.split() == other.split()


def new_name(name: object, others: Iterable[str]) -> str:
    """The name to put on a seat beside these others, or the refusal."""
    if type(name) is not str:
        raise wrong_type("name", name)
    if problem := name_problem(name):
        raise problem
    if any(same_name(name, other) for other in others):
        raise illegal(ErrorCode.NAME_TAKEN, name=name)
    return _copied(name)


def name_cautions(name: str, others: Iterable[str]) -> tuple[Caution, ...]:
    """Saved matches hold names that are invisible or look alike, so those are only warned of."""
    code, looks = CautionCode.NAME_LOOKS_ALIKE, _looks(name)
    if not looks:
        return (caution(code, "caution.name_invisible"),)
    for other in others:
        if _looks(other) == looks:
            return (caution(code, "caution.name_looks_alike", other=other),)
    return ()


def _looks(name: str) -> list[str]:
    """The words that a reader sees, however their accents are composed."""
    import unicodedata

    visible = [
        letter
        for letter in re.sub(_BLANKS, "", name)
        if letter.isspace() or unicodedata.category(letter) not in ("Cf", "Cc")
    ]
    return unicodedata.normalize("NFKD", "".join(visible)).translate(_TWINS).split()


def _copied(name: str) -> str:
    """A state keeps no object of its caller's: a pickle would show where else that object is."""
    return name.encode().decode()


def seat_names(players: SupportsIndex | Sequence[str], counts: range, rule: str) -> tuple[str, ...]:
    """The names for `new_game`'s first argument; `rule` says what `counts` allows."""
    if type(count := whole(players)) is int:  # type: ignore[arg-type]
        if count not in counts:
            raise SetupError(f"{rule}, not {quoted(count)}.")
        return _numbered(count)
    if isinstance(players, str | bytes) or not isinstance(players, Sequence):
        raise SetupError(f"players is a count or a list of names, not {quoted(players)}.")
    if len(players) not in counts:
        raise SetupError(f"{rule}, not {len(players)}.")
    for seat, name in enumerate(players):
        if problem := name_problem(name):
            raise SetupError(f"Name {seat + 1} of {len(players)}: {problem}")
        if any(same_name(name, other) for other in players[:seat]):
            raise SetupError(f"Two players are called {quoted(name)}.")
    return tuple(map(_copied, players))


@lru_cache(maxsize=8)
def _numbered(players: int) -> tuple[str, ...]:
    return tuple([f"Player {seat + 1}" for seat in range(players)])
