from math import inf, isnan
from random import Random

import pytest

from cardcomic.arena._figures import estimate, t_quantile


@pytest.mark.parametrize(
    ("freedom", "printed"),
    [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (5, 2.571), (10, 2.228), (1000, 1.962)],
)
def test_quantiles_are_those_of_the_tables(freedom, printed):
    assert t_quantile(freedom) == pytest.approx(printed, abs=0.001)


def test_a_worked_interval():
    found = estimate([1, 2, 3, 4, 5])
    assert (found.low, found.mean, found.high) == pytest.approx((1.0368, 3, 4.9632), abs=1e-4)
    assert (str(found), f"{found:+.1f}") == ("3.00 ± 1.96", "+3.0 ± 2.0")


def test_nineteen_intervals_in_twenty_hold_the_true_mean():
    dice = Random(1)
    intervals = [estimate([dice.gauss(7, 2) for _ in range(6)]) for _ in range(4000)]
    assert 0.94 < sum(found.low < 7 < found.high for found in intervals) / 4000 < 0.96


def test_too_few_deals_claim_nothing():
    assert (estimate([4]).low, estimate([4]).high, str(estimate([4]))) == (-inf, inf, "4.00 ± ?")
    assert isnan(estimate([]).mean)
    assert str(estimate([])) == "-"


@pytest.mark.parametrize("values", [[0, 0], [0.1] * 30, [1 - 2 / 3, 1 / 3]])
def test_deals_without_a_spread_claim_no_certainty(values):
    found = estimate(values)
    assert (found.mean, found.margin) == (pytest.approx(values[0]), inf)
    assert str(found).endswith("± ?")
