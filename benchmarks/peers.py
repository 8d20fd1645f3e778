"""Random play in other engines, each keeping the old state as a search must.

A step is a player's decision. Dealing takes time but is no step, here as in cardcomic.
"""

import random

import chess
import open_spiel.python.games.kuhn_poker  # noqa: F401 (registers the game)
import pyspiel

HANABI = "OpenSpiel `hanabi` (C++)"
dice = random.Random(0)


def open_spiel_games(name, games, count_deals=False):
    game, choice = pyspiel.load_game(name), dice.choice
    # The decisions are counted afterwards, by their share, so that the peer pays nothing for it.
    decisions = nodes = 0
    for _ in range(2000):
        state = game.new_initial_state()
        while not state.is_terminal():
            decisions, nodes = decisions + (not state.is_chance_node()), nodes + 1
            state.apply_action(choice(state.legal_actions()))

    def batch():
        steps = 0
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state = state.child(choice(state.legal_actions()))
                steps += 1
        return steps if count_deals else steps * decisions / nodes

    return batch


def chess_games():
    board, steps = chess.Board(), 0
    while steps < 600:
        moves = list(board.legal_moves)
        if not moves or board.ply() == 200:
            board = chess.Board()
            continue
        board = board.copy(stack=False)
        board.push(dice.choice(moves))
        steps += 1
    return steps


def batches():
    return {
        HANABI: open_spiel_games("hanabi", 250),
        "`hanabi`, counting each card dealt as a step": open_spiel_games("hanabi", 250, True),
        "OpenSpiel `python_kuhn_poker`": open_spiel_games("python_kuhn_poker", 300),
        "python-chess": chess_games,
    }
