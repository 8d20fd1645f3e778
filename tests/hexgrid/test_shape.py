"""Sets of cells."""

import pickle
from random import Random

import pytest

from cardcomic.hexgrid import ORIGIN, Hex, Shape
from tests.hexgrid.samples import random_shape

HOOK = Shape([Hex(0, 0), Hex(1, 0), Hex(2, 0), Hex(2, 1)])


@pytest.mark.parametrize(
    ("mirror", "counts"),
    [(False, [1, 1, 3, 10, 33, 147, 620]), (True, [1, 1, 3, 7, 22, 82, 333])],
    ids=["OEIS A006535", "OEIS A000228"],
)
def test_polyhexes_are_as_many_as_published(mirror, counts):
    shapes, found = {Shape([ORIGIN])}, [1]
    for _ in counts[1:]:
        shapes = {
            Shape([*shape, new]).canonical(mirror=mirror)
            for shape in shapes
            for new in {near for cell in shape for near in cell.neighbors()} - shape.cells
        }
        found.append(len(shapes))
    assert found == counts


def test_canonical_forgets_shift_and_rotation():
    dice = Random(0)
    for size in range(1, 12):
        shape = random_shape(dice, size)
        for k in range(6):
            moved = Shape(cell + Hex(k, -9) for cell in shape.rotated(k))
            assert moved.canonical() == shape.canonical() == shape.canonical().canonical()
        assert len(shape.canonical()) == size


def test_mirror_images_are_merged_only_if_asked():
    image = Shape([Hex(0, 0), Hex(1, 0), Hex(2, 0), Hex(3, -1)])
    assert HOOK.canonical() != image.canonical()
    assert HOOK.canonical(mirror=True) == image.canonical(mirror=True)


def test_the_canonical_shape_starts_at_the_origin():
    assert Shape([Hex(4, 4), Hex(5, 4)]).canonical() == Shape([Hex(0, 0), Hex(0, 1)])
    assert Shape([]).canonical() == Shape([])


@pytest.mark.parametrize(
    ("cells", "connected"),
    [
        ([], True),
        ([Hex(5, 5)], True),
        (HOOK, True),
        (ORIGIN.neighbors(), True),
        ([Hex(0, 0), Hex(1, 1)], False),
        ([Hex(0, 0), Hex(1, 0), Hex(3, 0), Hex(4, 0)], False),
    ],
)
def test_is_connected(cells, connected):
    assert Shape(cells).is_connected is connected


def test_a_shape_turns_about_the_origin():
    assert HOOK.rotated(1) == Shape([Hex(0, 0), Hex(1, -1), Hex(2, -2), Hex(3, -2)])


def test_a_shape_is_a_set_that_iterates_in_order():
    shape = Shape(iter([Hex(1, 0), Hex(0, 1), Hex(1, 0)]))
    assert (len(shape), list(shape)) == (2, [Hex(0, 1), Hex(1, 0)])
    assert (Hex(1, 0) in shape, ORIGIN in shape, (1, 0) in shape) == (True, False, False)
    assert repr(shape) == "Shape([Hex(0, 1), Hex(1, 0)])"
    assert len({shape, Shape(shape), pickle.loads(pickle.dumps(shape))}) == 1


def test_a_shape_is_made_of_cells():
    with pytest.raises(TypeError, match=r"^A shape is made of Hex cells, not list\.$"):
        Shape([ORIGIN, [1, 0]])
