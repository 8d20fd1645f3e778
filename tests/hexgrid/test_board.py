"""The private `Board`, whose tables say where a piece can go, against the plain rules."""

import pickle
from random import Random

import pytest

from cardcomic.hexgrid import KEY, ORIGIN, Hex, Shape, Tile
from cardcomic.hexgrid._masks import FITTING, Board, clashes
from tests.hexgrid.brute_force import contacts, fits, plain, turned
from tests.hexgrid.samples import random_shape, random_tile

ROW = Shape([Hex(-1, 0), ORIGIN, Hex(1, 0), Hex(2, 0)])


def cells(openings):
    return [Hex(*point) for point, _ in openings]


def test_the_first_piece_goes_on_the_origin():
    board = Board.empty(ROW)
    assert cells(board.openings()) == cells(board.rim()) == [ORIGIN]
    assert (board.shape, board.build, board.surround(Hex(1, 0))) == (ROW, {}, None)
    assert list(FITTING["+-...."][board.surround(ORIGIN)]) == [0, 1, 2, 3, 4, 5]


def test_a_peg_asks_for_a_socket():
    board = Board.empty(ROW).with_piece(ORIGIN, Tile("+.....", 1))
    assert cells(board.openings()) == [Hex(-1, 0), Hex(1, 0)]
    east = board.surround(Hex(1, 0))
    assert list(FITTING["-+-..."][east]) == [1, 3]
    assert (clashes("...+..", east), clashes("...-..", east)) == ([(3, "+")], [])
    assert [board.surround(cell) for cell in (ORIGIN, Hex(2, 0), Hex(0, 1))] == [None] * 3


@pytest.mark.parametrize("seed", range(20))
def test_a_growing_board_agrees_with_the_plain_rules(seed):
    dice = Random(seed)
    shape = random_shape(dice, 8)
    board, build = Board.empty(shape), {}
    for _ in range(8):
        # One piece in four may go outside the shape, as free placement allows.
        cell = dice.choice(cells(board.rim() if dice.random() < 0.25 else board.openings()))
        build[cell] = KEY if dice.random() < 0.2 else random_tile(dice)
        board = board.with_piece(cell, build[cell])
        rim = sorted({near for each in build for near in each.neighbors()} - set(build))
        assert cells(board.rim()) == rim
        assert all(surround == 0 for _, surround in board.rim())
        assert [each for each in shape if each not in build and board.touches(each)] == cells(
            board.openings()
        )
        assert cells(board.openings()) == [each for each in rim if each in shape]
        assert list(board.build.items()) == list(build.items())
        for twin in Board.of(shape, tuple(build.items())), pickle.loads(pickle.dumps(board)):
            assert (twin, hash(twin), twin.openings()) == (board, hash(board), board.openings())

        borders = random_tile(dice).borders
        for point, surround in board.openings():
            cell, fitting = Hex(*point), []
            assert board.surround(cell) == surround
            for k in range(6):
                met = contacts(plain(build) | {cell: (turned(borders, k), 0)}, cell)
                wrong = [(way, theirs) for way, mine, theirs in met if not fits(mine, theirs)]
                assert clashes(turned(borders, k), surround) == wrong
                fitting += [] if wrong else [k]
            assert list(FITTING[borders][surround]) == fitting
