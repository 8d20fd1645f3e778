"""The two shortcuts on every move's path: a bounded cache, and a quicker `evolve`."""

import pytest
from attrs import evolve, frozen

from cardcomic._memo import Memo
from cardcomic.core._changed import changed


def test_a_memo_makes_each_value_once_and_starts_again_when_full():
    made = []
    memo = Memo(lambda key: made.append(key) or key * 2, 2)
    assert [memo[key] for key in "abab"] == ["aa", "bb", "aa", "bb"]
    assert (memo["c"], len(memo), memo["a"]) == ("cc", 1, "aa")
    assert made == list("abca")


@frozen
class Pair:
    _hidden: int
    shown: int


@pytest.mark.parametrize("changes", [{}, {"hidden": 5}, {"shown": 6}, {"shown": 6, "hidden": 5}])
def test_changed_agrees_with_evolve(changes):
    assert changed(Pair(1, 2), **changes) == evolve(Pair(1, 2), **changes)
