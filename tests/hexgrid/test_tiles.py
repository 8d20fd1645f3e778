"""Tiles, the Key, and builds of them."""

import pickle

import pytest

from cardcomic.hexgrid import KEY, ORIGIN, Build, Hex, Tile

X_NUMBER = "A tile's connections are a whole number from 0 to 6."
SIX = "A tile's borders are six characters, such as '+-....'."


def test_rotation_moves_each_border_anticlockwise():
    tile = Tile("+-....", 1)
    turns = ["+-....", ".+-...", "..+-..", "...+-.", "....+-", "-....+"]
    for k in range(-6, 12):
        assert tile.rotated(k) == Tile(turns[k % 6], 1)


def test_the_key_fits_everything_and_needs_nothing():
    assert (KEY.borders, KEY.connections, KEY.rotated(2)) == ("******", 0, KEY)
    assert (KEY.is_key, Tile("......", 0).is_key) == (True, False)


def test_a_tile_is_a_value():
    tile = Tile("+-+-+-", 6)
    assert (repr(tile), pickle.loads(pickle.dumps(tile))) == ("Tile('+-+-+-', 6)", tile)
    assert len({tile, tile.rotated(2), tile.rotated(1), Tile("+-+-+-", 5)}) == 3


@pytest.mark.parametrize(
    ("borders", "connections", "message"),
    [
        *[("+-....", number, X_NUMBER) for number in (-1, 7, True, 1.0, "1", None)],
        *[(borders, 1, SIX) for borders in ("+-...", "+-.....", list("+-...."), None)],
        ("******", 1, "The Key needs no connections: its X number is 0."),
        *[
            (odd, 0, f"A tile's borders are + (peg), - (socket) or . (white), not {odd!r}.")
            for odd in ("+-x...", "x.....", "+*....", "*****.")
        ],
    ],
)
def test_a_bad_tile(borders, connections, message):
    with pytest.raises(ValueError) as caught:
        Tile(borders, connections)
    assert str(caught.value) == message


class TestBuild:
    PIECES = (Hex(1, 0), KEY), (ORIGIN, Tile("+.....", 1))

    @pytest.mark.parametrize("form", [tuple, list, dict, iter, Build])
    def test_it_is_a_mapping_in_the_order_of_placing(self, form):
        build = Build(form(self.PIECES))
        assert (tuple(build.items()), len(build), build[Hex(1, 0)]) == (self.PIECES, 2, KEY)
        assert build == dict(self.PIECES)
        assert (Hex(2, 0) in build, build.get(Hex(2, 0))) == (False, None)

    def test_the_order_does_not_affect_equality(self):
        build = Build(self.PIECES)
        assert len({build, Build(self.PIECES[::-1]), pickle.loads(pickle.dumps(build))}) == 1
        assert build != Build(self.PIECES[:1])
        assert hash(build) != hash(Build(self.PIECES[:1]))

    def test_it_does_not_follow_the_dict_that_it_was_made_from(self):
        source = dict(self.PIECES)
        build = Build(source)
        source.clear()
        assert len(build) == 2
        with pytest.raises(TypeError):
            build[ORIGIN] = KEY

    def test_its_repr_can_be_pasted_back(self):
        assert repr(Build()) == "Build({})"
        assert eval(repr(Build(self.PIECES))) == Build(self.PIECES)
