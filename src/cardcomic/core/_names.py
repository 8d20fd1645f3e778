"""The names on the seats. No two may look alike, or one player could pass for another."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Final, SupportsIndex

from cardcomic._numbers import whole
from cardcomic.core._errors import ErrorCode, IllegalAction, SetupError, illegal, shown, worded
from cardcomic.core._seats import is_text, wrong_type

MAX_NAME: Final = 80

# Letters and marks that draw nothing, although Unicode does not class them as format characters.
_BLANKS: Final = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
# Hidden characters that change a picture: a joiner between two emoji, and the tags of a flag.
_EMOJI: Final = "[\u2600-\u27bf\U0001f300-\U0001faff]"
_PART_OF_A_PICTURE: Final = (
    f"((?<={_EMOJI})\u200d(?={_EMOJI})|(?<=\U0001f3f4)[\U000e0020-\U000e007f]+)"
)
# Cyrillic, Greek, Armenian and rare Latin letters that most fonts draw as these common ones.
_TWINS: Final = str.maketrans(
    "АВЕЅІЈКМНОРСТУХԚԜҮӀаеѕіјорсухһԁԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧονρϳՕՍօսհոɑɡ",
    "ABESIJKMHOPCTYXQWYIaesijopcyxhdqwlABEZHIKMNOPTYXovpjOUouhnag",
)


class StoredName(str):
    """A name from a stored game, which is taken as it is, whatever it looks like."""

    __slots__ = ()


def name_problem(name: object) -> IllegalAction | None:
    """Why no seat could ever have had this name."""
    if isinstance(name, str) and is_text(name) and name.strip() and len(name) <= MAX_NAME:
        return None
    return illegal(ErrorCode.BAD_NAME, most=MAX_NAME, found=shown(name))


def same_name(one: str, other: str) -> bool:
    """Spacing does not make another name."""
    return one.split() == other.split()


def look_alike(one: str, other: str) -> bool:
    """Whether they differ only in hidden characters, composition, letter case or alphabet."""
    return not _looks(one).isdisjoint(_looks(other))


def is_visible(text: str) -> bool:
    return bool(_visible(text))


def _looks(name: str) -> set[str]:
    seen = _visible(name)
    # A letter may have a twin in only one of its cases, so there are two ways to fold it.
    return {seen.translate(_TWINS).casefold(), seen.casefold().translate(_TWINS)}


def _visible(name: str) -> str:
    parts = re.split(_PART_OF_A_PICTURE, re.sub(_BLANKS, "", name))
    parts[::2] = ["".join(filter(_shows, part)) for part in parts[::2]]
    return " ".join(unicodedata.normalize("NFKD", "".join(parts)).split())


def _shows(letter: str) -> bool:
    return letter.isspace() or unicodedata.category(letter) not in ("Cf", "Cc")


def new_name(name: object, seat: int, others: Mapping[int, str]) -> str:
    """The name to put on a seat beside these other seats' names, or the refusal."""
    if not isinstance(name, str) or type(name) not in (str, StoredName):
        raise wrong_type("name", name)
    if problem := name_problem(name):
        raise problem
    is_new = type(name) is str
    if is_new and not is_visible(name):
        raise illegal(ErrorCode.BAD_NAME, "refusal.bad_name.invisible")
    if any(same_name(name, other) for other in others.values()):
        raise illegal(ErrorCode.NAME_TAKEN, name=str(name))
    for other_seat, other in others.items():
        if is_new and look_alike(name, other):
            raise illegal(
                ErrorCode.NAME_LOOKS_ALIKE, name=name, seat=seat, other=other, other_seat=other_seat
            )
    # A state keeps no object of its caller's: a pickle would show where else that object is.
    return name.encode().decode()


def seat_names(players: SupportsIndex | Sequence[str], counts: range, key: str) -> tuple[str, ...]:
    """The names for `new_game`'s first argument. The message `key` says what `counts` allows."""
    if type(count := whole(players)) is int:  # type: ignore[arg-type]
        if count not in counts:
            raise worded(SetupError, key, found=shown(count))
        return _NUMBERED[:count]
    if isinstance(players, str | bytes) or not isinstance(players, Sequence):
        raise worded(SetupError, "setup.players", found=shown(players))
    if len(players) not in counts:
        raise worded(SetupError, key, found=shown(len(players)))
    names: dict[int, str] = {}
    for seat, name in enumerate(players):
        is_plain = type(name) is StoredName or not isinstance(name, str)
        try:
            names[seat] = new_name(name if is_plain else "".join(name), seat, names)
        except IllegalAction as refusal:
            raise _refused_at_setup(refusal, seat, name) from None
    return tuple(names.values())


def _refused_at_setup(refusal: IllegalAction, seat: int, name: object) -> SetupError:
    if refusal.code is ErrorCode.NAME_LOOKS_ALIKE:
        error = worded(SetupError, "refusal.name_looks_alike", **refusal.details)
    elif refusal.code is ErrorCode.NAME_TAKEN:
        error = worded(SetupError, "setup.name_taken", seat=seat, name=name)
    else:
        error = worded(SetupError, "setup.bad_name", seat=seat, most=MAX_NAME, found=shown(name))
    error.code = refusal.code
    return error


_NUMBERED: Final = tuple(f"Player {number}" for number in range(1, 9))
