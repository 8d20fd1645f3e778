"""`Planner.values`: one number for each legal move, in Meatballs."""

from itertools import islice
from random import Random
from statistics import fmean

import pytest

from cardcomic import koop
from cardcomic.bots import GreedyBuilder, Planner, RandomBot
from cardcomic.hexgrid import Hex, Tile
from tests.bots.playing import finish, turns
from tests.koop import playouts, scenes
from tests.koop.scenes import GIFTS, TIME, TOUCH, WORDS


def by_token(state, seat=None, **options):
    view = state.view(state.to_move[0] if seat is None else seat)
    return {move.token: value for move, value in Planner(**options).values(view).items()}


@pytest.mark.parametrize("options", [{}, {"hints": False}, {"conventions": False}], ids=str)
def test_every_legal_move_has_a_value_and_choose_plays_a_best_one(options):
    planner, kinds = Planner(1, **options), set()
    for seed in range(3):
        dice = Random(seed)
        pack = playouts.random_pack(dice) if seed else None
        state = koop.new_game(2, seed=seed, pack=pack, rules=playouts.random_rules(dice))
        for view, _, _ in turns(
            state, [GreedyBuilder(seed), (RandomBot if seed % 2 else GreedyBuilder)(seed)]
        ):
            values = planner.values(view)
            assert tuple(values) == view.legal_actions()
            assert values[planner.choose(view)] == max(values.values())
            kinds |= {type(move).__name__ for move in values}
    assert len(kinds) == 12


def test_it_is_the_final_score_once_nothing_is_left_to_chance():
    needs = [{TOUCH: 2}, {TOUCH: 2}, {TOUCH: 2}, {TOUCH: 2}]
    state = scenes.until(scenes.game(needs=needs), "satisfaction")
    state = scenes.until(scenes.play(state, "ready", "ready"), "satisfaction")
    state = scenes.play(
        scenes.inspected(scenes.play(state, "ready", "ready"), *scenes.ROW), "ready"
    )
    for token, value in by_token(state).items():
        after = scenes.play(state, token, *["ready"] * (token != "ready"))
        assert value == pytest.approx(after.result.meatballs, abs=0.01)


def test_values_foretell_the_last_rounds_score():
    errors, dials = [], dict.fromkeys(koop.Language, 3)
    for seed in range(10):
        state = koop.position(seed=seed, round=3, phase="arrange", meatballs=10, dials=dials)
        errors.append(max(by_token(state).values()) - finish(state, [Planner()] * 2).meatballs)
    assert abs(fmean(errors)) < 0.6
    assert fmean(map(abs, errors)) < 1.5


@pytest.mark.parametrize("rule", [{}, {"placement": "free"}, {"connections": "exact"}], ids=str)
def test_all_moves_that_doom_the_furniture_are_worth_the_same_and_least(rule):
    state, seen = koop.new_game(2, seed=3, rules=koop.Rules(**rule)), 0
    for view, _, _ in islice(turns(state, [Planner()] * 2), 22):
        values = Planner().values(view)
        if dooming := [m for m in values if any(c.grave for c in view.cautions(m))]:
            assert {values[move] for move in dooming} == {min(values.values())}
            assert max(values.values()) > min(values.values()) + 2
            seen += 1
    assert seen > 3


def test_a_card_beside_a_key_stands_only_if_it_turns_its_peg_there():
    fronts = [scenes.BLANK, Tile("+.....", 1)]
    state = scenes.game(
        fronts=fronts, pages={0: {"cells": [scenes.WEST, Hex(-2, 0)], "meatballs": 5}}
    )
    values = by_token(scenes.building(state, "place 0 0,0 0", "key -1,0"))
    assert values["place 1 -2,0 0"] > values["place 1 -2,0 1"] + 3


def test_it_counts_on_a_key_outside_the_shape_and_hangs_it():
    fronts = [Tile("+.....", 1), scenes.BLANK, scenes.BLANK]
    pages = {0: {"meatballs": 5}}
    state = scenes.building(scenes.game(fronts=fronts, pages=pages, keys_outside=True))
    values = by_token(state)
    assert values["place 0 0,0 1"] > min(values["end"], values["place 1 0,0 0"]) - 1
    steps = turns(scenes.play(state, "place 0 0,0 1"), [Planner()] * 2)
    assert next(filter(None, (after.view(0).last_round for _, _, after in steps))).stands


def test_a_pick_or_a_page_that_ends_the_game_is_worth_nothing():
    picks = by_token(scenes.inspected(scenes.game(), *scenes.ROW_WITH_A_KEY))
    assert picks["compromise time"] == 0 < picks["compromise touch"]
    pages = {1: {"effects": [scenes.dial(TOUCH, -1)]}}
    assert by_token(scenes.until(scenes.game(pages=pages), "pages"))["page p1"] == 0


def test_a_key_that_cannot_be_paid_for_is_not_laid():
    fronts = [scenes.BLANK] * 2 + [Tile("++++++", 6)] * 10
    game = scenes.game(fronts=fronts, pages={0: {"meatballs": 5}}, hardship=[scenes.cost(9)])
    assert finish(game, [Planner()] * 2).ending == "heart_to_heart"


def test_it_takes_the_bag_without_which_no_dial_can_pay():
    state = scenes.inspected(scenes.game(hardship=[scenes.cost(2)]), *scenes.ROW_WITH_A_KEY)
    assert Planner().choose(state.view(0)) in [koop.TakeBag(0, TOUCH), koop.TakeBag(0, GIFTS)]


def test_needs_are_never_worth_less_than_nothing():
    hopeless = [dict.fromkeys((TOUCH, GIFTS, WORDS, TIME), 90)] * 4
    values = by_token(scenes.game(needs=hopeless))
    assert list(values.values()) == pytest.approx([6, 6], abs=0.1)


def test_swapping_pages_that_make_the_same_shape_changes_nothing():
    for seed in range(5):
        first, second = by_token(koop.position(seed=seed, phase="arrange")).values()
        assert first == second


def test_it_sees_that_the_hand_holds_the_only_cards_that_can_go_on():
    fronts = [Tile("+..+..", 2), *[Tile("-.....", 1)] * 2, *[Tile("++++++", 6)] * 9]
    game = scenes.game(fronts=fronts, hardship=[scenes.keys(-2)])
    steps = turns(scenes.until(game, "hint"), [Planner()] * 2)
    assert len(next(after for _, move, after in steps if move.token == "end").view(0).build) == 3
