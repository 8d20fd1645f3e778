"""`Tally`, the mapping behind the dials and the Needs."""

import pytest

from cardcomic.koop import Language, Tally

COUNTS = Tally(touch=1, gifts=2, words=3, service=4, time=5)


def test_a_tally_maps_all_five_languages():
    assert list(COUNTS.items()) == list(zip(Language, [1, 2, 3, 4, 5], strict=True))
    assert dict(Tally()) == dict.fromkeys(Language, 0)
    assert len(Tally()) == 5
    assert "cheese" not in COUNTS


def test_equality_and_hash():
    assert COUNTS == Tally(1, 2, 3, 4, 5) == dict(COUNTS)
    assert Tally(time=5) != Tally(time=6)
    assert Tally() != dict.fromkeys(Language, 1)
    assert len({COUNTS, Tally(1, 2, 3, 4, 5), Tally()}) == 2


def test_arithmetic():
    assert COUNTS + Tally(gifts=2, time=1) == Tally(1, 4, 3, 4, 6)
    assert COUNTS - Tally(gifts=2, time=1) == Tally(1, 0, 3, 4, 4)
    with pytest.raises(TypeError):
        COUNTS + 1
    with pytest.raises(TypeError):
        COUNTS - 1


@pytest.mark.parametrize("language", Language)
def test_covering_needs_every_language(language):
    more = COUNTS + Tally(**{language.value: 1})
    assert COUNTS.covers(COUNTS)
    assert more.covers(COUNTS)
    assert not COUNTS.covers(more)
