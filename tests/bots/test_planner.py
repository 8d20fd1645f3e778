import os
import subprocess
import sys
from functools import cache
from itertools import combinations, permutations, product
from random import Random
from statistics import fmean

import pytest

import cardcomic
from cardcomic import SetupError, koop
from cardcomic.arena._internal import ceiling
from cardcomic.bots import GreedyBuilder, Planner
from cardcomic.bots._planner.box import box_of
from cardcomic.bots._planner.odds import counted, in_one_step, in_two_steps
from cardcomic.bots._planner.plans import plans, reachable
from cardcomic.bots._planner.site import Site
from cardcomic.hexgrid import KEY, ORIGIN, Hex, Shape, faults
from tests.bots.playing import finish, turns
from tests.koop import scenes

GAMES = [koop.new_game(2, seed=seed) for seed in range(100_000, 100_008)]


@cache
def results():
    return [finish(game, [Planner()] * 2) for game in GAMES]


def test_two_planners_come_close_to_the_ceiling():
    assert fmean(map(ceiling, GAMES)) - fmean(result.meatballs for result in results()) <= 0.5
    assert all(all(result.builds) for result in results())


def test_it_helps_a_partner_who_knows_no_conventions():
    games = [koop.position(seed=seed, round=3, phase="pages", keys=0) for seed in range(10)]
    helped, alone = (
        sum(finish(game, [first, GreedyBuilder(1)]).builds[-1] for game in games)
        for first in (Planner(), GreedyBuilder(1))
    )
    assert helped > alone


def test_without_keys_it_lays_its_first_hand_for_the_best_counted_odds():
    """Against counting every position that the hand can leave, on a small shape."""
    pack = koop.Pack.shipped("hard")
    box, shape = box_of(pack), koop.furniture(pack.pages[9], pack.pages[8])
    site, shortfalls = Site(shape, box.fronts, True), []
    for seed in range(4):
        hand = tuple(Random(seed).sample(box.fronts, 3))
        unseen = box.unseen(hand)
        ends = reachable(site, site.start, hand, 3, unseen)
        best = max(counted(site, end, 0, 3, unseen)[0] for end in ends if site.hole_count(end) < 6)
        found = plans(site, site.start, hand, 0, 3, unseen).values()
        shortfalls.append(best - max(plan.odds[0] for each in found for plan in each))
    assert max(shortfalls) < 0.005


def test_it_has_a_plan_when_the_safest_layout_is_not_among_the_best():
    state = scenes.play(
        koop.new_game(2, seed=100_153),
        *["need s1-n04", "need s1-n05", "page s1-p09", "page s1-p13", "left 0", "count words"],
        *["place 0 0,0 4", "place 2 0,1 1", "end", "count service", "place 2 -1,0 0"],
    )
    assert Planner().choose(state.view(1)) in state.legal_actions(1)


def test_a_new_planner_can_take_over_at_any_move_from_a_saved_view():
    for view, move, _ in turns(GAMES[0], [Planner(1), Planner(2)]):
        assert Planner().choose(cardcomic.loads(cardcomic.dumps(view))) == move


def test_its_moves_depend_on_no_other_seat_game_or_process():
    """The partner is replayed from tokens, so nothing that it worked out can be in a cache."""
    script = """
import sys
from cardcomic import bots, koop
state, seat = koop.new_game(2, seed=100_001), int(sys.argv[1])
for token in sys.argv[2:]:
    view = state.view(state.to_move[0])
    print(bots.Planner().choose(view).token if view.seat == seat else token)
    state = state.apply(view.parse(token))
"""
    tokens = [move.token for _, move, _ in turns(GAMES[1], [Planner()] * 2)]
    for seat in "01":
        command = [sys.executable, "-c", script, seat, *tokens]
        said = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seat})
        assert said.decode().splitlines() == tokens


@pytest.mark.parametrize("exact", [False, True])
def test_the_last_steps_odds_agree_with_trying_every_hand(exact):
    holes = Hex(1, 0), Hex(0, 1)
    shape, dice, seen = Shape([ORIGIN, *holes]), Random(1), set()
    fronts = [card.front for card in koop.Pack.starter().hexes]

    @cache
    def stands(first, pieces):
        turned = [{piece.rotated(turn) for turn in range(6)} for piece in pieces]
        builds = [dict(zip(holes, tiles, strict=True)) for tiles in product(*turned)]
        return any(not faults(shape, {ORIGIN: first, **build}, exact=exact) for build in builds)

    while len(seen) < 6:
        first, deck = dice.choice(fronts).rotated(dice.randrange(6)), dice.sample(fronts, 6)
        if stands(first, (KEY, KEY)):
            tried = [
                fmean(
                    any(stands(first, pair) for pair in permutations([*hand, *[KEY] * keys], 2))
                    for hand in combinations(deck, 3)
                )
                for keys in (0, 1)
            ]
            site = Site(shape, tuple(deck), exact)
            odds = in_one_step(site, site.position({ORIGIN: first}), 1, 0b111111)
            assert odds == pytest.approx(tried)
            seen.add(odds)


def test_two_steps_are_never_worse_than_one_and_fill_up_to_six_holes():
    pack = koop.Pack.starter()
    box, shape = box_of(pack), koop.furniture(pack.pages[9], pack.pages[8])
    site, unseen, holes = Site(shape, box.fronts, True), box.unseen([]), set()
    for end in reachable(site, site.start, box.fronts[::7], 3, unseen):
        one, two = (count(site, end, 0, unseen)[0] for count in (in_one_step, in_two_steps))
        assert one <= two <= 1
        holes |= {site.hole_count(end)} if two else set()
    assert holes == {4, 5, 6}


@pytest.mark.parametrize("option", ["hints", "conventions"])
def test_bad_options_are_refused(option):
    with pytest.raises(SetupError, match=f"{option} is True or False"):
        Planner(**{option: "no"})


def test_hints_decide_the_hints_pack():
    """A small sample of the baseline in the manual."""

    def both_needs(**options):
        games = [koop.new_game(2, seed=n, pack=koop.Pack.shipped("hints")) for n in range(12)]
        return sum(all(finish(game, [Planner(1, **options)] * 2).needs_met) for game in games)

    assert both_needs() >= both_needs(hints=False) + 4  # 8 on average, give or take 2


def test_the_hard_pack_is_the_starter_pack_without_keys():
    hard, starter = koop.Pack.shipped("hard"), koop.Pack.starter()
    assert (hard.hexes, hard.pages, hard.needs) == (starter.hexes, starter.pages, starter.needs)
    assert koop.new_game(2, seed=1, pack=hard).view(0).keys == 0
