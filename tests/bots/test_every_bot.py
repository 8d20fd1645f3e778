import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from functools import partial

import pytest

from cardcomic import CardcomicError, SetupError, couple, koop
from cardcomic.bots import Planner, RandomBot, SearchBot, StandIn, TasteBot
from tests.bots.playing import finish, turns

QUICK_SEARCH = partial(SearchBot, budget=4)
BOTS = pytest.mark.parametrize("make", [RandomBot, TasteBot, QUICK_SEARCH])


def short_game(players=2):
    return couple.new_game(players, seed=1, rules=couple.Rules(max_rounds=3))


def moves_of(bots):
    return [move for _, move, _ in turns(short_game(), bots)]


@BOTS
@pytest.mark.parametrize("players", [2, 3, 8])
def test_it_finishes_horrible_couple_at_any_table(make, players):
    assert finish(short_game(players), [make(seat) for seat in range(players)]).rounds == 3


@BOTS
@pytest.mark.parametrize("seed", [5, -5, "five"])
def test_a_seed_repeats_its_play_and_leaves_the_global_dice_alone(make, seed):
    before = random.getstate()
    assert moves_of([make(seed)] * 2) == moves_of([make(seed)] * 2)
    assert random.getstate() == before


@BOTS
def test_a_pickled_bot_plays_on_alike(make):
    bot = make(1)
    copy = pickle.loads(pickle.dumps(bot))
    assert moves_of([bot] * 2) == moves_of([copy] * 2)


def test_other_seeds_and_no_seed_roll_differently():
    games = [tuple(moves_of([RandomBot(seed)] * 2)) for seed in (1, -1, "1", None, None)]
    assert len(set(games)) == len(games)


def test_play_is_the_same_in_every_process():
    script = """
from cardcomic import bots, couple
state = couple.new_game(3, seed=1, rules=couple.Rules(max_rounds=3))
table = [bots.RandomBot("a"), bots.TasteBot("b"), bots.SearchBot("c", budget=8)]
while not state.is_over:
    state = state.apply(move := table[state.to_move[0]].choose(state.view(state.to_move[0])))
    print(move)
print([table[1].taste(card, card, card) for card in state.pack.compromises])
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    )
    assert first == second
    assert b"Submit" in first


@BOTS
def test_a_view_without_moves_is_refused_with_the_reason(make):
    state = short_game()
    over = state.apply(couple.Stop(0))
    for view, reason in [
        (state.view(1), r"seat 1's view, and to_move is \(0,\)"),
        (state.view(None), "spectator"),
        (over.view(0), "the game is over"),
        (state, r"state.view\(seat\), not from a couple.State"),
        (None, "not from a NoneType"),
    ]:
        with pytest.raises(CardcomicError, match=reason):
            make(1).choose(view)


@BOTS
@pytest.mark.parametrize("seed", [1.5, True, b"1"])
def test_a_bad_seed_is_refused(make, seed):
    with pytest.raises(SetupError, match="seed"):
        make(seed)


def test_random_bot_takes_every_move_about_equally_often():
    view, bot = short_game().view(0), RandomBot(1)
    counts = Counter(bot.choose(view) for _ in range(3000))
    assert set(counts) == set(view.legal_actions())
    assert min(counts.values()) > 900


def test_random_bot_finishes_koop():
    assert finish(koop.new_game(2, seed=7), [RandomBot(1)] * 2).ending != "abandoned"


def test_a_stand_in_plays_each_game_as_its_best_bot():
    assert moves_of([StandIn(1)] * 2) == moves_of([TasteBot(1)] * 2)
    game = koop.position(seed=1, round=3)
    assert finish(game, [StandIn(1)] * 2) == finish(game, [Planner(1)] * 2)
