"""The two shortcuts on every move's path: a bounded cache, and a quicker `evolve`."""

import pickle

import pytest
from attrs import evolve, frozen

from cardcomic._memo import Memo
from cardcomic.core._copier import Copier, Maker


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

    changed = Copier()
    showing = Copier("shown")
    only_showing = Copier("shown", only=True)
    made = Maker()


@pytest.mark.parametrize("changes", [{}, {"hidden": 5}, {"shown": None}, {"shown": 6, "hidden": 5}])
def test_a_copy_is_what_evolve_gives(changes):
    old = Pair(1, 2)
    assert old.changed(**changes) == old.showing(**changes) == evolve(old, **changes)
    assert old == Pair(1, 2)


def test_what_they_make_is_an_ordinary_frozen_value():
    for new in (
        Pair(1, 0).changed(shown=2),
        Pair(1, 0).showing(shown=2),
        Pair.made(hidden=1, shown=2),
    ):
        assert type(new) is Pair
        assert pickle.dumps(new) == pickle.dumps(Pair(1, 2))
        with pytest.raises(AttributeError):
            new.shown = 3


def test_a_wrong_or_missing_field_is_an_error():
    with pytest.raises(TypeError, match="shwon"):
        Pair(1, 2).changed(shwon=3)
    with pytest.raises(TypeError, match="hidden"):
        Pair.made(shown=3)
    with pytest.raises(TypeError, match="hidden"):
        Pair(1, 2).only_showing(hidden=3)


def test_a_maker_knows_the_defaults():
    @frozen(kw_only=True)
    class Box:
        lid: str = "shut"
        size: int

        made = Maker()

    assert (Box.made(size=1), Box.made(size=1, lid="off")) == (Box(size=1), Box(size=1, lid="off"))
