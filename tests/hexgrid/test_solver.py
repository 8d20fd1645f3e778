"""The solver, against brute force and against builds that are known to stand or not."""

from collections import Counter
from random import Random

import pytest

from cardcomic.hexgrid import (
    KEY,
    ORIGIN,
    Build,
    Hex,
    Placement,
    Shape,
    Tile,
    _solver as search,
    solve,
)
from tests.hexgrid.brute_force import all_faults, fewest_keys, turned
from tests.hexgrid.samples import cut_up, random_shape, random_tile

EAST = Hex(1, 0)
PAIR = Shape([ORIGIN, EAST])
PEG, SOCKET, BLANK = Tile("+.....", 1), Tile("-.....", 1), Tile("......", 0)
RHOMBUS = Shape(Hex(q, r) for q in range(3) for r in range(3))


def keys_used(shape, tiles, placed=None, keys=0, exact=False):
    """Solve, check all that an answer promises, and count its Keys. `None` if there is none."""
    placed = placed or {}
    answer = solve(shape, tiles, placed=placed, keys=keys, exact=exact)
    if answer is None:
        return None
    assert list(answer) == [cell for cell in shape if cell not in placed]
    cards = [placement for placement in answer.values() if placement != Placement(None, 0, KEY)]
    assert len({placement.index for placement in cards}) == len(cards)
    for placement in cards:
        tile = tiles[placement.index]
        assert placement.rotation in range(6)
        assert placement.tile == Tile(turned(tile.borders, placement.rotation), tile.connections)
    build = placed | {cell: placement.tile for cell, placement in answer.items()}
    assert all_faults(shape, build, exact) == set()
    return len(answer) - len(cards)


def problem(dice, size):
    """A build that stood, cut up, with some tiles lost, swapped or left lying."""
    shape = random_shape(dice, size)
    pieces = list(cut_up(dice, shape).items())
    dice.shuffle(pieces)
    lying = dice.choice([0, 0, 1, 2])
    placed = {
        cell: dice.choice([tile, tile, tile, KEY, random_tile(dice)])
        for cell, tile in pieces[:lying]
    }
    kept = [tile.rotated(dice.randrange(6)) for _, tile in pieces[lying + dice.randrange(4) :]]
    tiles = kept + [dice.choice([*kept, random_tile(dice)]) for _ in range(dice.randrange(3))]
    return shape, tiles, placed, dice.randrange(3), dice.random() < 0.4


def test_a_peg_is_turned_to_meet_a_socket():
    assert solve(PAIR, [BLANK, SOCKET], placed={ORIGIN: PEG}) == {
        EAST: Placement(1, 3, Tile("...-..", 1))
    }


def test_each_tile_is_used_at_most_once():
    both = Tile("+-....", 1)
    assert (keys_used(PAIR, [both]), keys_used(PAIR, [both, both])) == (None, 0)


def test_keys_are_used_only_where_they_must_be():
    assert keys_used(PAIR, [PEG, SOCKET], keys=2) == 0
    assert keys_used(PAIR, [PEG, PEG]) is None
    assert keys_used(PAIR, [PEG, PEG], keys=2) == 1
    assert keys_used(PAIR, [], keys=10**9) == 2


def test_exact_forbids_spare_connections():
    tiles = [Tile("++++++", 0), Tile("------", 0)]
    assert (keys_used(PAIR, tiles), keys_used(PAIR, tiles, exact=True)) == (0, None)


def test_a_finished_build_needs_nothing():
    assert solve(PAIR, [], placed=Build({ORIGIN: PEG, EAST: KEY})) == {}
    assert solve([], []) == {}


@pytest.mark.parametrize(
    "placed",
    [
        {ORIGIN: PEG, EAST: BLANK},
        {ORIGIN: PEG.rotated(1)},
        {Hex(5, 5): BLANK},
        {Hex(-1, 0): KEY},
    ],
    ids=["a clash", "an X out of reach", "a tile outside", "a Key outside"],
)
def test_what_lies_wrong_cannot_be_mended(placed):
    assert solve(PAIR, [PEG, SOCKET, BLANK], placed=placed, keys=2) is None


def test_any_iterables_will_do_and_the_shape_may_be_in_parts():
    answer = solve(iter([Hex(9, 9), ORIGIN]), iter([BLANK, PEG]), keys=1)
    assert list(answer) == [ORIGIN, Hex(9, 9)]
    assert {placement.index for placement in answer.values()} == {0, None}


def test_the_solver_agrees_with_brute_force():
    dice, outcomes = Random(0), Counter()
    for number in range(300):
        case = problem(dice, 1 + number % 5)
        fewest = fewest_keys(*case)
        assert keys_used(*case) == fewest, case
        outcomes[fewest] += 1
    assert min(outcomes[fewest] for fewest in (None, 0, 1, 2)) >= 10


def test_the_table_and_its_limits_change_no_answer(monkeypatch):
    """Large problems stall, and so use the table; without it, the search is the one above."""
    dice = Random(1)
    cases = [problem(dice, 7 + number % 3) for number in range(60)]
    sweep, sweeps = search.Search._sweep, []
    monkeypatch.setattr(search.Search, "_sweep", lambda self: sweeps.append(1) or sweep(self))
    expected = [keys_used(*case) for case in cases]
    assert len(sweeps) >= 10
    for limit, small in ("_MAX_STOCKS", 8), ("_MAX_FRONTIERS", 0), ("_MAX_DEAD_ENDS", 500):
        with monkeypatch.context() as patch:
            patch.setattr(search, limit, small)
            assert [keys_used(*case) for case in cases] == expected, limit


@pytest.mark.parametrize("exact", [False, True])
def test_a_build_that_stood_is_found_again_among_other_tiles(exact):
    dice = Random(2)
    for _ in range(20):
        shape = random_shape(dice, 9)
        tiles = [tile.rotated(dice.randrange(6)) for tile in cut_up(dice, shape).values()]
        tiles += [random_tile(dice) for _ in range(3)]
        dice.shuffle(tiles)
        assert keys_used(shape, tiles, keys=2, exact=exact) == 0
        assert solve(shape, tiles, exact=exact) == solve(list(shape)[::-1], tiles, exact=exact)


def test_nine_odd_x_numbers_cannot_all_be_met_exactly():
    # Each connection counts for two tiles, so the X numbers of a build add up to an even number.
    dice = Random(3)
    for _ in range(5):
        tiles = [Tile(random_tile(dice).borders, dice.choice([1, 1, 3])) for _ in range(12)]
        assert solve(RHOMBUS, tiles, exact=True) is None


def test_pegs_without_sockets_need_a_key_beside_each():
    # No cell touches both sharp corners, but 0,1 and 2,1 between them touch every other cell.
    tiles = [PEG] * 12
    assert keys_used(RHOMBUS, tiles, keys=1) is None
    assert keys_used(RHOMBUS, tiles, keys=9) == 2


def test_two_hundred_open_cells_are_the_limit():
    row = [Hex(q, 0) for q in range(201)]
    assert keys_used(Shape(row), [BLANK] * 200, placed={ORIGIN: BLANK}) == 0
    with pytest.raises(ValueError, match=r"^solve fills at most 200 cells, not 201\.$"):
        solve(row, [BLANK] * 201)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"shape": [(0, 0)]}, TypeError, "A shape is made of Hex cells, not tuple."),
        ({"tiles": [PEG, "+-...."]}, TypeError, "tiles[1] must be a Tile, not str."),
        ({"tiles": [KEY]}, ValueError, "tiles[0] is a Key. Give the number of Keys as keys=."),
        ({"placed": [PEG]}, TypeError, "placed must map Hex cells to Tiles, not be a list."),
        (
            {"placed": {ORIGIN: "+"}},
            TypeError,
            "placed must map Hex cells to Tiles, not Hex(0, 0) to '+'.",
        ),
        (
            {"placed": {0: PEG}},
            TypeError,
            "placed must map Hex cells to Tiles, not 0 to Tile('+.....', 1).",
        ),
        ({"keys": True}, TypeError, "keys must be a whole number, not True."),
        ({"keys": 1.0}, TypeError, "keys must be a whole number, not 1.0."),
        ({"keys": -1}, ValueError, "keys must be 0 or more, not -1."),
        ({"exact": 1}, TypeError, "exact must be True or False, not 1."),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error) as caught:
        solve(**{"shape": PAIR, "tiles": [PEG]} | arguments)
    assert str(caught.value) == message


def test_spare_connections_are_allowed_by_default():
    spare = Tile("-.....", 0)
    assert solve(PAIR, [PEG, spare]) is not None
    assert solve(PAIR, [PEG, spare], exact=True) is None


def test_no_key_goes_where_only_a_tile_may():
    row, middle = [Hex(q, 0) for q in range(3)], Hex(1, 0)
    pegs = [Tile("+.....", 1), Tile("+.....", 1), Tile("+..+..", 2)]
    assert solve(row, pegs, keys=2)[middle].tile == KEY
    assert solve(row, pegs, keys=2, no_key_on=[middle])[middle].tile != KEY
    assert solve(row, pegs, keys=1, no_key_on=[middle]) is None
