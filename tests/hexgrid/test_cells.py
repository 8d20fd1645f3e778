"""Cells, directions and rotation."""

import pickle

import pytest

from cardcomic import hexgrid
from cardcomic.hexgrid import ORIGIN, Hex, Tile, solve

AROUND_THE_ORIGIN = Hex(1, 0), Hex(1, -1), Hex(0, -1), Hex(-1, 0), Hex(-1, 1), Hex(0, 1)


def test_directions_run_anticlockwise_from_the_east():
    assert Hex(0, 0) == ORIGIN
    assert ORIGIN.neighbors() == AROUND_THE_ORIGIN
    cell = Hex(3, -5)
    for direction, step in enumerate(AROUND_THE_ORIGIN):
        assert cell.neighbor(direction) == cell.neighbors()[direction] == cell + step
        assert cell.neighbor(direction + 6) == cell.neighbor(direction - 6) == cell + step


def test_cells_add_and_subtract():
    assert (Hex(1, 2) + Hex(10, 20), Hex(1, 2) - Hex(10, 20)) == (Hex(11, 22), Hex(-9, -18))
    with pytest.raises(TypeError):
        ORIGIN + (1, 0)  # noqa: RUF005
    with pytest.raises(TypeError):
        ORIGIN - (1, 0)


def test_distance_is_the_number_of_steps():
    start = Hex(2, -7)
    reached, ring = set(), {start}
    for steps in range(5):
        assert len(ring) == max(1, 6 * steps)
        assert {(start.distance(cell), cell.distance(start)) for cell in ring} == {(steps, steps)}
        reached |= ring
        ring = {near for cell in ring for near in cell.neighbors()} - reached


@pytest.mark.parametrize("k", range(-7, 8))
def test_rotating_by_k_moves_direction_d_to_d_plus_k(k):
    for direction in range(6):
        assert ORIGIN.neighbor(direction).rotated(k) == ORIGIN.neighbor(direction + k)


def test_rotation_is_about_the_origin():
    turns = [Hex(2, 1), Hex(3, -2), Hex(1, -3), Hex(-2, -1), Hex(-3, 2), Hex(-1, 3)]
    assert [Hex(2, 1).rotated(k) for k in range(6)] == turns


def test_a_cell_is_a_value():
    cell = Hex(2, -1)
    assert (repr(cell), pickle.loads(pickle.dumps(cell))) == ("Hex(2, -1)", cell)
    assert sorted({Hex(1, 0), Hex(0, 5), Hex(0, -5), Hex(1, 0)}) == [
        Hex(0, -5),
        Hex(0, 5),
        Hex(1, 0),
    ]
    with pytest.raises(AttributeError):
        cell.q = 0


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Hex(0, 0).neighbor("E"),
        lambda: Hex(0, 0).rotated("1"),
        lambda: Hex(0, 0).distance((1, 0)),
        lambda: hexgrid.KEY.rotated(1.0),
        lambda: hexgrid.Shape([Hex(1.5, 0)]),
        lambda: hexgrid.Shape([Hex(0, "1")]),
        lambda: hexgrid.Layout(40).center((0, 0)),
        lambda: hexgrid.Layout(40).border(Hex(0, 0), "E"),
    ],
)
def test_a_wrong_type_is_named(misuse):
    with pytest.raises(TypeError, match=r"an integer|whole numbers|a Hex, not tuple"):
        misuse()


def test_numpy_integers_become_plain_ones():
    numpy = pytest.importorskip("numpy")
    cell, tile = Hex(numpy.int64(1), numpy.int8(-2)), Tile("+.....", numpy.int32(1))
    assert [type(n) for n in (cell.q, cell.r, tile.connections)] == [int] * 3
    assert (cell, repr(cell)) == (Hex(1, -2), "Hex(1, -2)")
    assert solve([cell], [], keys=numpy.int64(1))[cell].tile.is_key
    assert Hex(True, 0).q is True
