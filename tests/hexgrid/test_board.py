"""The private `Board`, whose tables say where a piece can go, against the plain rules."""

import pickle
from random import Random

import pytest

from cardcomic.hexgrid import KEY, ORIGIN, Hex, Shape, Tile, faults
from cardcomic.hexgrid._internal import Board, Moves
from tests.hexgrid.brute_force import contacts, fits, plain, turned
from tests.hexgrid.samples import random_shape, random_tile

ROW = Shape([Hex(-1, 0), ORIGIN, Hex(1, 0), Hex(2, 0)])
SPOTS = Moves(lambda cell, rotation: (cell, rotation))
CELLS = Moves(lambda cell, _: cell)


def test_the_first_piece_goes_on_the_origin():
    board = Board.of(ROW)
    assert board.fits([(KEY, CELLS)]) == board.beside([(KEY, CELLS)]) == [ORIGIN]
    assert (board.shape, dict(board), board.is_opening(Hex(1, 0))) == (ROW, {}, False)
    assert board.fits([(Tile("+-....", 1), SPOTS)]) == [(ORIGIN, k) for k in range(6)]


def test_a_peg_asks_for_a_socket():
    board, east = Board.of(ROW).with_piece(ORIGIN, Tile("+.....", 1)), Hex(1, 0)
    assert board.fits([(KEY, CELLS)]) == [Hex(-1, 0), east]
    assert [k for cell, k in board.fits([(Tile("-+-...", 1), SPOTS)]) if cell == east] == [1, 3]
    assert board.clashes(east, Tile("...+..", 1)) == [(3, "+", "+")]
    assert board.clashes(east, Tile("...-..", 1)) == []
    assert not any(map(board.is_opening, [ORIGIN, Hex(2, 0), Hex(0, 1)]))


@pytest.mark.parametrize("seed", range(20))
def test_a_growing_board_agrees_with_the_plain_rules(seed):
    dice = Random(seed)
    shape = random_shape(dice, 8)
    board, build = Board.of(shape), {}
    for _ in range(8):
        # One piece in four may go outside the shape, as free placement allows.
        cell = dice.choice((board.beside if dice.random() < 0.25 else board.fits)([(KEY, CELLS)]))
        build[cell] = KEY if dice.random() < 0.2 else random_tile(dice)
        board = board.with_piece(cell, build[cell])
        rim = sorted({near for each in build for near in each.neighbors()} - set(build))
        openings = [each for each in rim if each in shape]
        assert board.beside([(KEY, CELLS)]) == rim
        assert board.fits([(KEY, CELLS)]) == openings == list(filter(board.is_opening, shape))
        assert [each for each in shape if each not in build and board.touches(each)] == openings
        assert list(board.items()) == list(build.items())
        assert board.keys_laid == list(build.values()).count(KEY)

        tile, fitting = random_tile(dice), []
        for cell, k in board.beside([(tile, SPOTS)]):
            met = contacts(plain(build) | {cell: (turned(tile.borders, k), 0)}, cell)
            wrong = [(way, mine, theirs) for way, mine, theirs in met if not fits(mine, theirs)]
            assert board.clashes(cell, tile.rotated(k)) == wrong
            fitting += [] if wrong or cell not in shape else [(cell, k)]
        assert len(board.beside([(tile, SPOTS)])) == 6 * len(rim)
        for twin in board, Board.of(shape, build.items()), pickle.loads(pickle.dumps(board)):
            assert (twin, hash(twin), twin.fits([(tile, SPOTS)])) == (board, hash(board), fitting)


@pytest.mark.parametrize("seed", range(20))
def test_a_board_lays_only_what_fits_and_finds_the_same_faults(seed):
    dice = Random(seed)
    board = Board.of(shape := random_shape(dice, 7))
    for _ in range(7):
        tile, before = random_tile(dice), board
        fitting = board.fits([(tile, SPOTS)])
        assert board.fits([(tile, SPOTS), (KEY, CELLS)]) == fitting + board.fits([(KEY, CELLS)])
        for cell in {*shape, *board.beside([(KEY, CELLS)])}:
            expected = board.with_piece(cell, tile) if (cell, 0) in fitting else None
            assert board.with_fitting(cell, tile) == expected
        cell = dice.choice((board.beside if seed % 4 == 0 else board.fits)([(KEY, CELLS)]))
        board = board.with_piece(cell, tile)
        assert board.holes == before.holes - (cell in shape)
        for exact in False, True:
            found = faults(shape, board, exact=exact)
            assert found == faults(shape, dict(board), exact=exact)
