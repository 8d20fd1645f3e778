"""Cells as pixels."""

import math
from random import Random

import pytest
from pytest import approx

from cardcomic.hexgrid import ORIGIN, Hex, Layout

LAYOUT = Layout(10, origin=(100, 50))
HALF_WIDTH = 5 * math.sqrt(3)


def test_centres():
    assert Layout(10).center(ORIGIN) == (0, 0)
    assert LAYOUT.center(Hex(1, 0)) == approx((100 + 2 * HALF_WIDTH, 50))
    assert LAYOUT.center(Hex(1, -1)) == approx((100 + HALF_WIDTH, 35))
    assert LAYOUT.center(Hex(-1, 2)) == approx((100, 80))


@pytest.mark.parametrize("direction", range(6))
def test_directions_run_anticlockwise_on_a_screen_whose_y_grows_downwards(direction):
    x, y = Layout(1).center(ORIGIN.neighbor(direction))
    angle = math.radians(60 * direction)
    assert (x, -y) == approx((math.sqrt(3) * math.cos(angle), math.sqrt(3) * math.sin(angle)))


def test_corners_make_a_hexagon_with_a_pointy_top():
    right, left = 100 + HALF_WIDTH, 100 - HALF_WIDTH
    expected = [(right, 55), (right, 45), (100, 40), (left, 45), (left, 55), (100, 60)]
    assert list(LAYOUT.corners(ORIGIN)) == [approx(corner) for corner in expected]


@pytest.mark.parametrize("direction", range(-1, 7))
def test_neighbours_share_a_border(direction):
    cell = Hex(2, -3)
    start, end = LAYOUT.border(cell, direction)
    assert start == LAYOUT.corners(cell)[direction % 6]
    assert LAYOUT.border(cell.neighbor(direction), direction + 3) == (approx(end), approx(start))


def test_a_point_just_inside_a_corner_belongs_to_the_cell():
    for cell in Hex(0, 0), Hex(-4, 7), Hex(30, -50):
        x, y = LAYOUT.center(cell)
        assert LAYOUT.cell_at(x, y) == cell
        for corner_x, corner_y in LAYOUT.corners(cell):
            assert LAYOUT.cell_at(x + 0.99 * (corner_x - x), y + 0.99 * (corner_y - y)) == cell


def test_any_point_belongs_to_the_nearest_centre():
    dice = Random(0)
    for _ in range(300):
        point = dice.uniform(-300, 300), dice.uniform(-300, 300)
        cell = LAYOUT.cell_at(*point)
        distances = [math.dist(LAYOUT.center(each), point) for each in (cell, *cell.neighbors())]
        assert distances[0] == min(distances)


def test_a_layout_is_a_value():
    assert len({Layout(0.5, origin=[1, 2]), Layout(0.5, origin=(1.0, 2.0)), Layout(0.5)}) == 2


@pytest.mark.parametrize("size", [0, -1, math.inf, math.nan, True, "10", None])
def test_a_bad_size(size):
    with pytest.raises(ValueError) as caught:
        Layout(size)
    assert str(caught.value) == f"A layout's size is a finite number above 0, not {size!r}."


@pytest.mark.parametrize("origin", [(1,), (1, 2, 3), (1, math.nan), ("1", 2), "12", 5, ORIGIN])
def test_a_bad_origin(origin):
    with pytest.raises(ValueError) as caught:
        Layout(1, origin=origin)
    assert str(caught.value) == f"A layout's origin is two finite numbers, (x, y), not {origin!r}."


@pytest.mark.parametrize("point", [(math.nan, 0), (0, math.inf)])
def test_a_bad_point(point):
    with pytest.raises(ValueError) as caught:
        LAYOUT.cell_at(*point)
    assert str(caught.value) == f"A point is two finite numbers, not {point}."


def test_an_origin_may_be_a_list():
    assert Layout(10, origin=[3, 4]).center(ORIGIN) == (3, 4)
