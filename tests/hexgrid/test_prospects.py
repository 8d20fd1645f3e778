"""Whether a build can still stand, against brute force."""

from random import Random

import pytest

from cardcomic.hexgrid import KEY, ORIGIN, Hex, Shape, Tile
from cardcomic.hexgrid._internal import Board, Moves, Prospects
from tests.hexgrid.brute_force import can_stand, plain
from tests.hexgrid.samples import cut_up, random_shape, random_tile

SPOTS = Moves(lambda cell, rotation: (cell, rotation))
ROW = Shape([Hex(q, 0) for q in range(3)])


def prospects(
    shape, build, hand=(), unknown=0, keys=0, exact=False, keys_outside=False, key_first=False
):
    rules = {"exact": exact, "keys_outside": keys_outside, "key_first": key_first}
    return Prospects(shape, build, hand=hand, unknown=unknown, keys=keys, **rules)


def test_a_step_may_not_end_with_too_few_cards_to_come():
    ahead = prospects(ROW, {}, hand=[None, Tile("+.....", 1)], unknown=2)
    assert (ahead.can_stand(), ahead.can_stand_without_hand()) == (True, False)
    assert [k for k in range(6) if ahead.can_stand_after_card(1, ORIGIN, k)] == [0]


def test_a_card_that_fits_only_beyond_a_hole_needs_a_key_to_get_there():
    build, hand = {ORIGIN: Tile("+.....", 1)}, [Tile("+.....", 1)]
    assert not prospects(ROW, build, hand, unknown=1).can_stand()
    assert prospects(ROW, build, hand, keys=1).can_stand()
    longer = Shape([*ROW, Hex(3, 0)])
    assert not prospects(longer, build, hand, unknown=2).can_stand()
    assert prospects(longer, build, hand, unknown=1, keys=1).can_stand()


def test_a_key_outside_may_be_the_only_way_to_the_cell_that_a_card_needs():
    horseshoe = Shape([ORIGIN, Hex(1, -1), Hex(2, -1), Hex(2, 0), Hex(1, 1)])
    build, hand = {ORIGIN: Tile("......", 0)}, [Tile("++++++", 3), Tile("------", 3)]
    assert prospects(horseshoe, build, hand, unknown=2, keys=1, keys_outside=True).can_stand()
    assert not prospects(horseshoe, build, hand, unknown=2, keys=1).can_stand()


def test_one_key_outside_can_hold_two_cards_but_then_fills_no_hole():
    build = {ORIGIN: Tile(".+....", 1), Hex(1, 0): Tile("..-...", 1)}
    assert prospects(ROW, build, unknown=1, keys=1, keys_outside=True).can_stand()
    assert not prospects(ROW, build, keys=1, keys_outside=True).can_stand()
    assert not prospects(ROW, build, unknown=1, keys=1).can_stand()


def test_a_shape_in_two_parts_can_be_joined_only_by_a_key_outside():
    apart = Shape([ORIGIN, Hex(2, 0)])
    assert not prospects(apart, {}, unknown=9, keys=1).can_stand()
    assert prospects(apart, {}, unknown=9, keys=1, keys_outside=True).can_stand()


def test_keys_alone_fill_a_shape_only_if_one_may_begin():
    assert prospects(ROW, {}, keys=3, key_first=True).can_stand()
    assert not prospects(ROW, {}, keys=3).can_stand()
    assert not prospects(ROW, {}, [Tile("......", 1)], keys=3).can_stand()
    assert prospects(ROW, {}, [Tile("+.....", 1)], keys=3).can_stand()
    assert prospects(ROW, {}, unknown=1, keys=2).can_stand()


def test_a_search_that_is_too_long_raises_no_alarm():
    shape = random_shape(Random(0), 25)
    assert prospects(shape, {}, [Tile("+.....", 6)], unknown=9, keys=15, key_first=True).can_stand()


def check_a_tight_position(seed):
    """Every answer about a position with about as many pieces as holes."""
    dice = Random(seed)
    shape, board = (shape := random_shape(dice, dice.randint(3, 6))), Board.of(shape)
    whole = cut_up(dice, shape)
    for _ in range(max(0, len(shape) - dice.randint(1, 4))):
        cell, _ = dice.choice(board.fits([(KEY, SPOTS)]))
        tile = whole.pop(cell)
        board = board.with_piece(
            cell, Tile(tile.borders, min(6, tile.connections + (seed % 5 < 1)))
        )
    spare = [*whole.values(), random_tile(dice), random_tile(dice)]
    hand = [tile.rotated(dice.randrange(6)) for tile in dice.sample(spare, dice.randint(1, 3))]
    keys = dice.randint(0, 2)
    unknown = max(0, len(whole) - keys - dice.randint(0, 2))
    rules = dice.random() < 0.3, dice.random() < 0.3, seed % 2 == 0
    ahead = prospects(shape, dict(board), hand, unknown, keys, *rules)

    def truth(more, hand, keys):
        cards = [(tile.borders, tile.connections) for tile in hand]
        return can_stand(shape, plain({**dict(board), **more}), cards, unknown, keys, *rules)

    answers = [(ahead.can_stand(), truth({}, hand, keys))]
    answers.append((ahead.can_stand_without_hand(), truth({}, [], keys)))
    for cell, k in (
        dice.sample(board.beside([(hand[0], SPOTS)]), 2) + board.fits([(hand[0], SPOTS)])[:3]
    ):
        expected = truth({cell: hand[0].rotated(k)}, hand[1:], keys)
        answers.append((ahead.can_stand_after_card(0, cell, k), expected))
        if keys and (board or rules[2]):
            answers.append((ahead.can_stand_after_key(cell), truth({cell: KEY}, hand, keys - 1)))
    assert [ours for ours, _ in answers] == [expected for _, expected in answers], seed
    return [ours for ours, _ in answers]


@pytest.mark.parametrize("start", [0, 30])
def test_every_answer_is_that_of_brute_force(start):
    answers = [each for seed in range(start, start + 30) for each in check_a_tight_position(seed)]
    assert 0.2 < sum(answers) / len(answers) < 0.8
