"""The outcome of a run, and the estimates that follow from it."""

import os
from collections import defaultdict
from statistics import fmean
from typing import TYPE_CHECKING, Final

from attrs import field, frozen

from cardcomic import couple, koop
from cardcomic.arena import _export, _parts, _plot, _text
from cardcomic.arena._records import Failure, Record
from cardcomic.arena._statistics import Estimate, estimate
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INTERRUPTED: Final = "interrupted"


@frozen(kw_only=True, repr=False)
class Report:
    """What `run` measured. `print` it for a table. Its constructor is private.

    An estimate counts each deal once, as the mean of the entrant's games in every seat. It leaves
    out a deal of which a game failed or was not played.

    Attributes:
        game: `"couple"` or `"koop"`.
        players: The number of seats.
        pack: The pack's id.
        rules: The house rules, with any cap on rounds.
        seeds: The deals that were asked for.
        entrants: Their names, in the order given.
        opponent: The bot in the other seats of a competitive game.
        records: Every finished game, by entrant, seed and seat.
        failures: Every failed game, in the same order.
        stopped: `None` if all games were played, `"interrupted"` after Ctrl-C, or else the error
            that ended the run, such as a worker's death.
    """

    game: str
    players: int
    pack: str
    rules: couple.Rules | koop.Rules
    seeds: range
    entrants: tuple[str, ...]
    opponent: str | None
    records: tuple[Record, ...]
    failures: tuple[Failure, ...]
    stopped: str | None
    _games_per_deal: tuple[int, ...] = field(alias="games_per_deal")

    @property
    def parts(self) -> tuple[str, ...]:
        """What can be estimated: `"score"`, its parts in this game, and `"cpu_seconds"`."""
        return (*_parts.names(self.game, self.players), _parts.CPU)

    def mean(self, entrant: str, *, part: str = "score") -> Estimate:
        """An entrant's mean."""
        return estimate(list(self._by_deal(entrant, part).values()))

    def difference(self, entrant: str, other: str, *, part: str = "score") -> Estimate:
        """An entrant's lead over another, paired deal by deal."""
        own, theirs = self._by_deal(entrant, part), self._by_deal(other, part)
        return estimate([own[seed] - theirs[seed] for seed in own if seed in theirs])

    def to_json(self) -> str:
        """The settings, every estimate, every record and every failure."""
        return _export.as_json(self)

    def to_csv(self) -> str:
        """A header, then a row for each game, failed ones included."""
        return _export.as_csv(self)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """A matplotlib figure of the means and differences, saved if `path` is given."""
        return _plot.plot(self, path)

    def __str__(self) -> str:
        return _text.text(self)

    def __repr__(self) -> str:
        return f"<arena.Report of {len(self.records)} games, {len(self.failures)} failures>"

    def _by_deal(self, entrant: str, part: str) -> dict[int, float]:
        for kind, name, known in ("entrant", entrant, self.entrants), ("part", part, self.parts):
            if name not in known:
                names = ", ".join(map(repr, known))
                raise CardcomicError(f"{kind} is one of the names {names}, not {quoted(name)}.")
        values: dict[int, list[float]] = defaultdict(list)
        for game in self.records:
            if game.entrant == entrant:
                value = game.cpu_seconds if part == _parts.CPU else game.parts[part]
                values[game.seed].append(value)
        whole = self._games_per_deal[self.entrants.index(entrant)]
        return {seed: fmean(games) for seed, games in values.items() if len(games) == whole}
