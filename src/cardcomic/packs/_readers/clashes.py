"""Telling of a card that is there twice, without the id that was derived for it."""

import re
from collections.abc import Iterable
from typing import Final

_CLASH: Final = re.compile(
    r"(.*)(?:\.|: )id: '[a-z]-[0-9a-f]{10}(?:-\d+)?' is also the id of ([^;]*).*", re.DOTALL
)
_INSIDE_FILE: Final = re.compile(r":\d+$|: [\w.\[\]]+$")


def explained(problems: Iterable[str]) -> list[str]:
    """The other problems, then one for each two files that have cards in common."""
    others: list[str] = []
    clashes: dict[tuple[str, ...], dict[str, str]] = {}
    for problem in problems:
        if found := _CLASH.fullmatch(problem):
            files = tuple(_INSIDE_FILE.sub("", place) for place in found.groups())
            clashes.setdefault(files, {}).setdefault(found[1], found[2])
        else:
            others.append(problem)
    for (file, other), places in clashes.items():
        if len(places) > 1 and file != other:
            place, there = next(iter(places.items()))
            others.append(
                f"{place}: this card is also at {there} ({len(places):,} are in both files); "
                "if one file is a copy of the other, such as `pack convert` writes, move it away; "
                "otherwise delete these cards, or give each an id of its own"
            )
        else:
            others += [
                f"{place}: this card is also at {there}; delete one, or give it an id of its own"
                for place, there in places.items()
            ]
    return others
