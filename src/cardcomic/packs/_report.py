"""What reading and checking a pack found."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from attrs import Factory, define, frozen

from cardcomic.core._terminal import safe

_MOST_LISTED: Final = 6
_MOST_TOLD: Final = 12


@frozen(kw_only=True)
class Report:
    """What `check` found. `str(report)` is what `cardcomic pack check` prints.

    Attributes:
        problems: What keeps the pack from loading or spoils a game, each as `place: cause`.
        warnings: What may be meant but deserves a look, and what the reader passed over.
        facts: Counts and other figures, in words.
        players: The table sizes at which the pack can start a game under the default rules.
        highest_score: For KÖ-ØP, a score that no game can pass. Otherwise `None`.
    """

    problems: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    players: tuple[int, ...] = ()
    highest_score: int | None = None

    @property
    def ok(self) -> bool:
        """Whether there are no problems. There may be warnings."""
        return not self.problems

    def __str__(self) -> str:
        lines = [
            *self.facts,
            *[f"warning: {warning}" for warning in self.warnings],
            *[f"problem: {problem}" for problem in self.problems],
            f"{counted(len(self.problems), 'problem')}, {counted(len(self.warnings), 'warning')}.",
        ]
        return "\n".join(map(safe, lines))


@define
class Findings:
    """A report while it is being written."""

    problems: list[str] = Factory(list)
    warnings: list[str] = Factory(list)
    facts: list[str] = Factory(list)
    players: tuple[int, ...] = ()
    highest_score: int | None = None

    def report(self) -> Report:
        # The copies of a card share its place, and so its findings.
        return Report(
            problems=tuple(dict.fromkeys(self.problems)),
            warnings=tuple(dict.fromkeys(self.warnings)),
            facts=tuple(self.facts),
            players=self.players,
            highest_score=self.highest_score,
        )


class Remarks:
    """Problems or notes, each as `place: remark`. One that keeps coming up is only counted."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._times: Counter[str] = Counter()
        # For each remark, the last line that tells it, and the places that are not told.
        self._last: dict[str, int] = {}
        self._untold: dict[str, list[str]] = {}

    def add(self, place: str, remark: str, *, once: bool = False) -> None:
        key = remark.casefold()
        self._times[key] += 1
        # An option settles all cases of a remark at once, so they need no list.
        if self._times[key] > (1 if once or "(--" in remark else _MOST_TOLD):
            self._untold.setdefault(key, []).append(place)
        else:
            self._last[key] = len(self._lines)
            self._lines.append(f"{place}: {remark}")

    def extend(self, lines: Iterable[str]) -> None:
        self._lines += lines

    def lines(self) -> list[str]:
        lines = self._lines.copy()
        for key, places in self._untold.items():
            lines[self._last[key]] += f"; the same at {listed(places)}"
        return lines


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
