"""What is left of a game once it has been played, and the means that follow from many."""

from collections.abc import Mapping, Sequence
from math import fsum, inf, isclose, isfinite, nan, sqrt
from pathlib import Path
from statistics import NormalDist, fmean, stdev
from typing import Final, Literal, TypeAlias

from attrs import field, frozen

OnFailure: TypeAlias = Literal["default", "drop", "forfeit"]
# What tells one game of a run from the others: its entrant, its seed and the entrant's seat.
GameKey: TypeAlias = tuple[str, int, int]

TIMES: Final = ("cpu_seconds", "wall_seconds")
_KOOP_EARNINGS: Final = ("score", "from_pages", "from_needs", "from_baggage")
# The series below is too coarse for these few degrees of freedom.
_FIRST_QUANTILES: Final = (12.7062, 4.3027, 3.1824, 2.7764)


def part_names(game: str, players: int) -> tuple[str, ...]:
    if game == "koop":
        return (*_KOOP_EARNINGS, "ceiling", "gap", "standing", "both_needs")
    return ("score", "guessed" if players == 2 else "points", "rounds")


@frozen(kw_only=True)
class Record:
    """The figures of one game that counts.

    Attributes:
        entrant: Whose game it was.
        seed: The deal: `new_game` takes this seed.
        seat: Where the entrant sat or, for a team, its first bot.
        ending: The result's `ending`, or `"forfeit"`.
        parts: The `"score"` and its parts, by the names in `Report.parts`.
        cpu_seconds: For the whole table, the engine included, but not for threads or processes
            that a bot starts. Equality ignores it.
        wall_seconds: By the clock, from the first move to the last. Equality ignores it.
        failed_moves: How many moves a bot, in any seat, failed to make.
        stats: What `stats()` gave at the end, summed over the entrant's bots. Equality ignores it.
        replay: The saved match, if it was asked for.
    """

    entrant: str
    seed: int
    seat: int
    ending: str
    parts: Mapping[str, float] = field(hash=False)
    cpu_seconds: float = field(eq=False)
    wall_seconds: float = field(eq=False)
    failed_moves: int
    stats: Mapping[str, float] = field(eq=False)
    replay: Path | None = field(default=None, eq=False)


@frozen(kw_only=True)
class Failure:
    """The first time in a game that a bot raised, moved illegally, was late or ended its process.

    Unless it was dropped, the game has a `Record` with the same `entrant`, `seed` and `seat`.

    Attributes:
        culprit: The seat whose bot failed, which may be a partner's or an opponent's.
        bot: The name of that bot.
        error: What went wrong, in a line.
        traceback: Where the bot raised or hung; otherwise empty.
        replay: The saved match, up to the move that failed.
    """

    entrant: str
    seed: int
    seat: int
    culprit: int
    bot: str
    error: str
    traceback: str = field(default="", eq=False, repr=False)
    replay: Path | None = field(default=None, eq=False)


def game_key(game: Record | Failure) -> GameKey:
    return game.entrant, game.seed, game.seat


@frozen
class Estimate:
    """A mean over deals, with its 95 % confidence interval (Student's t).

    Attributes:
        mean: `nan` if there is no deal to go by.
        margin: Half the interval's width; `inf` unless two deals differ, since only their spread
            can show how far the mean may be off.
        deals: How many deals it rests on.
        left_out: How many more were asked for, but had a game that was dropped or not played.
            Those are seldom a fair sample, so the mean may be biased. Equality ignores it.
    """

    mean: float
    margin: float
    deals: int
    left_out: int = field(default=0, eq=False)

    @property
    def low(self) -> float:
        """The interval's lower end."""
        return self.mean - self.margin

    @property
    def high(self) -> float:
        """The interval's upper end."""
        return self.mean + self.margin

    def __format__(self, spec: str) -> str:
        """As `4.25 ± 0.31`, with `*` if it leaves deals out. A format applies to both numbers."""
        if not self.deals:
            return "-"
        spec = spec or ".2f"
        margin = format(self.margin, spec.replace("+", "")) if isfinite(self.margin) else "?"
        return f"{self.mean:{spec}} ± {margin}{'*' if self.left_out else ''}"

    def __str__(self) -> str:
        return format(self)


def estimate(values: Sequence[float], left_out: int = 0) -> Estimate:
    deals = len(values)
    margin = inf
    if values and not isclose(min(values), max(values), abs_tol=1e-12):
        margin = t_quantile(deals - 1) * stdev(values) / sqrt(deals)
    return Estimate(fmean(values) if values else nan, margin, deals, left_out)


def t_quantile(freedom: int) -> float:
    """The 97.5 % point of Student's t, to three decimals, by the Cornish-Fisher expansion."""
    if freedom <= len(_FIRST_QUANTILES):
        return _FIRST_QUANTILES[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return fsum([term / freedom**power for power, term in enumerate(terms)])


def is_count(value: object) -> bool:
    """Whether it is a number so far from overflowing that any run's sum of them is finite."""
    return isinstance(value, int | float) and -1e100 < value < 1e100
