"""The outcome of a run, and the estimates that follow from it."""

import os
from collections import Counter, defaultdict
from statistics import fmean
from typing import TYPE_CHECKING, Final

from attrs import evolve, field, frozen

from cardcomic import _files, couple, koop
from cardcomic.arena import _export, _parts, _plot, _text
from cardcomic.arena._contest import OnFailure, pairing
from cardcomic.arena._records import Failure, Record
from cardcomic.arena._statistics import Estimate, estimate
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INTERRUPTED: Final = "interrupted"
TERMINATED: Final = "terminated"


@frozen(kw_only=True, repr=False)
class Report:
    """What `run` measured. `print` it for a table. Its constructor is private.

    An estimate counts each deal once, as the mean of the entrant's games in every seat. It leaves
    out a deal of which a game was dropped or not played, and says so: see `Estimate.left_out`.

    Attributes:
        game: `"couple"` or `"koop"`.
        players: The number of seats.
        pack: The pack's id.
        rules: The house rules, with any cap on rounds.
        seeds: The deals that were asked for.
        bot_seed: As given to `run`.
        on_failure: As given to `run`.
        move_seconds: As given to `run`.
        entrants: Their names, in the order given. Cross-play adds its pairings, as `"A+B"` for
            partners and `"A vs B"` for competitors.
        cross_play: The entrants that were paired with each other; empty without cross-play.
        opponent: The bot in the other seats of a competitive game, except in cross-play.
        records: Every game that counts, by entrant, seed and seat.
        failures: Every game in which a bot failed, in the same order.
        stopped: `None` if all games were played, `"interrupted"` after Ctrl-C, `"terminated"`
            after SIGTERM, or else the error that ended the run, such as a worker's death.
    """

    game: str
    players: int
    pack: str
    rules: couple.Rules | koop.Rules
    seeds: range
    bot_seed: int
    on_failure: OnFailure
    move_seconds: float | None
    entrants: tuple[str, ...]
    cross_play: tuple[str, ...]
    opponent: str | None
    records: tuple[Record, ...]
    failures: tuple[Failure, ...]
    stopped: str | None
    _games_per_deal: tuple[int, ...] = field(alias="games_per_deal")

    @property
    def parts(self) -> tuple[str, ...]:
        """What can be estimated: `"score"`, its parts in this game, and a game's two times."""
        return (*_parts.names(self.game, self.players), *_parts.TIMES)

    def mean(self, entrant: str, *, part: str = "score") -> Estimate:
        """An entrant's mean."""
        return self._estimate(list(self._by_deal(entrant, part).values()))

    def difference(self, entrant: str, other: str, *, part: str = "score") -> Estimate:
        """An entrant's lead over another, paired deal by deal."""
        own, theirs = self._by_deal(entrant, part), self._by_deal(other, part)
        return self._estimate([own[seed] - theirs[seed] for seed in own if seed in theirs])

    def matrix(self, *, part: str = "score") -> dict[str, dict[str, Estimate]]:
        """The means of cross-play: `matrix[a][b]` is `a`'s with `b` in the other seats.

        Partners play in both orders, so theirs is symmetric.

        Raises:
            CardcomicError: If the run had no cross-play.
        """
        if not (names := self.cross_play):
            raise CardcomicError("Only a run with cross_play=True has a matrix.")
        return {
            a: {b: self.mean(pairing(names, a, b, self.players), part=part) for b in names}
            for a in names
        }

    def stats(self, entrant: str) -> dict[str, float]:
        """The counts from its bots' `stats()`, summed over the entrant's records."""
        _check_name("entrant", entrant, self.entrants)
        totals: Counter[str] = Counter()
        for game in self.records:
            if game.entrant == entrant:
                totals.update(game.stats)
        return dict(totals)

    def to_json(self) -> str:
        """The settings, every estimate, every record and every failure."""
        return _export.as_json(self)

    def to_csv(self) -> str:
        """A header, then a row for each game, failed ones included."""
        return _export.as_csv(self)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """A matplotlib figure of the means and differences, or of cross-play's matrix.

        Args:
            path: A `.png`, `.svg` or `.pdf` file to save it as, or to replace.
        """
        _plot.check(path)
        figure = _plot.figure(self)
        if path is not None:
            _files.write(path, _plot.image(figure, path))
        return figure

    def __str__(self) -> str:
        return _text.text(self)

    def __repr__(self) -> str:
        return f"<arena.Report of {len(self.records)} games, {len(self.failures)} failures>"

    def _estimate(self, values: list[float]) -> Estimate:
        return evolve(estimate(values), left_out=len(self.seeds) - len(values))

    def _by_deal(self, entrant: str, part: str) -> dict[int, float]:
        _check_name("entrant", entrant, self.entrants)
        _check_name("part", part, self.parts)
        values: dict[int, list[float]] = defaultdict(list)
        for game in self.records:
            if game.entrant == entrant:
                value = getattr(game, part) if part in _parts.TIMES else game.parts[part]
                values[game.seed].append(value)
        whole = self._games_per_deal[self.entrants.index(entrant)]
        return {seed: fmean(games) for seed, games in values.items() if len(games) == whole}


def _check_name(kind: str, name: str, known: tuple[str, ...]) -> None:
    if name not in known:
        names = ", ".join(map(repr, known))
        raise CardcomicError(f"{kind} is one of the names {names}, not {quoted(name)}.")
