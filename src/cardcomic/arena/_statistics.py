"""Means with Student's confidence interval."""

from collections.abc import Sequence
from math import fsum, inf, isclose, isfinite, sqrt
from statistics import NormalDist, fmean
from typing import Final

from attrs import field, frozen

# The series below is too coarse for these few degrees of freedom.
_FIRST_QUANTILES: Final = (12.7062, 4.3027, 3.1824, 2.7764)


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
        return f"{self.mean:{spec}} ± {margin}" + "*" * bool(self.left_out)

    def __str__(self) -> str:
        return format(self)


def estimate(values: Sequence[float]) -> Estimate:
    count = len(values)
    if count < 2:
        return Estimate(values[0] if values else float("nan"), inf, count)
    mean = fmean(values)
    if isclose(min(values), max(values), abs_tol=1e-12):
        return Estimate(mean, inf, count)
    variance = fsum([(value - mean) ** 2 for value in values]) / (count - 1)
    return Estimate(mean, t_quantile(count - 1) * sqrt(variance / count), count)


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
