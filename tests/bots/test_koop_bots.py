"""What the Planner and GreedyBuilder must both do."""

from random import Random

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop
from cardcomic.bots import GreedyBuilder, Planner, RandomBot
from cardcomic.hexgrid import Tile
from tests.bots.playing import finish, turns
from tests.koop import playouts, scenes
from tests.koop.scenes import GIFTS, TIME, TOUCH, WORDS

STARTER = koop.Pack.starter()
BOTS = pytest.mark.parametrize("make", [Planner, GreedyBuilder])
HOUSE_RULES = [
    {"placement": "free"},
    {"connections": "exact"},
    {"keys_outside": True},
    {"bags_per_round": 0},
    {"bags_per_round": 3},
    {"below_zero": "forbid"},
    {"first_piece": "any"},
]


def assert_sound(make, **options):
    seeds = range(1 if make is Planner else 3)
    results = [finish(koop.new_game(2, seed=n, **options), [make(n)] * 2) for n in seeds]
    assert {result.ending for result in results} == {"heart_to_heart"}
    assert sum(sum(result.builds) for result in results) >= len(results)


@BOTS
@pytest.mark.parametrize("hardship", STARTER.hardships, ids=lambda hardship: hardship.id)
def test_it_builds_and_never_argues_under_every_hardship(make, hardship):
    pack = evolve(STARTER, hardships=[hardship])
    assert_sound(make, pack=pack)


@BOTS
@pytest.mark.parametrize("rule", HOUSE_RULES, ids=str)
def test_it_builds_and_never_argues_under_every_house_rule(make, rule):
    assert_sound(make, rules=koop.Rules(**rule))


@BOTS
@pytest.mark.parametrize("partner", [Planner, GreedyBuilder, RandomBot])
def test_its_moves_are_legal_with_generated_packs_and_rules(make, partner):
    phases = set()
    for seed in range(6 if Planner in (make, partner) else 12):
        dice = Random(f"{make.__name__} {partner.__name__} {seed}")
        pack, rules = playouts.random_pack(dice), playouts.random_rules(dice)
        state = koop.new_game(2, seed=seed, pack=pack, rules=rules)
        bots = dice.sample([make(seed), partner(seed)], 2)
        phases |= {view.phase for view, _, _ in turns(state, bots)}
    assert phases >= set(koop.Phase) - {"over", "compromise"}


@BOTS
def test_it_plays_a_pack_with_many_copies_of_everything(make):
    needs = [evolve(need, id=f"{need.id}-{n}") for need in STARTER.needs for n in range(3)]
    pack = evolve(STARTER, hexes=STARTER.hexes * 20, needs=needs)
    assert_sound(make, pack=pack)


@BOTS
def test_it_keeps_the_lighter_need(make):
    state = scenes.game(needs=[{TOUCH: 9}, {GIFTS: 1}, {WORDS: 1}, {TIME: 1}])
    assert make(1).choose(state.view(0)).card == "n1"


@BOTS
def test_it_keeps_the_dearer_page_unless_that_starts_an_argument(make):
    def kept(**page):
        state = scenes.until(scenes.game(pages={1: {"meatballs": 5, **page}}), "pages")
        return make(1).choose(state.view(0)).card

    assert kept() == "p1"
    assert kept(effects=[scenes.dial(TOUCH, -1)]) == "p0"


@BOTS
@pytest.mark.parametrize(("usable", "keys"), [(3, 0), (2, 1)])
def test_it_spends_a_key_only_on_a_hole_that_no_card_can_fill(make, usable, keys):
    fronts = [scenes.BLANK] * usable + [Tile("++++++", 6)] * (12 - usable)
    pages = {number: {"meatballs": 5} for number in (0, 2)}
    state = scenes.game(fronts=fronts, backs=[(TOUCH, GIFTS, WORDS)] * 12, pages=pages)
    steps = turns(scenes.until(state, "hint"), [make(1)] * 2)
    verdict = next(filter(None, (state.view(0).last_round for _, _, state in steps)))
    assert verdict.stands
    assert sum(tile.is_key for tile in verdict.build.values()) == keys


@BOTS
def test_it_pays_for_a_key_from_a_dial_that_can(make):
    state = scenes.inspected(scenes.game(), *scenes.ROW_WITH_A_KEY)
    assert {make(seed).choose(state.view(0)).language for seed in range(9)} <= {TOUCH, GIFTS}


@BOTS
@pytest.mark.parametrize(("short", "baggage", "bags"), [(1, -1, 1), (1, -3, 0), (3, -1, 0)])
def test_it_takes_a_bag_only_if_that_gains_meatballs(make, short, baggage, bags):
    needs = [{TOUCH: short}, {GIFTS: 9}, {WORDS: 9}, {TIME: 9}]
    state = scenes.until(scenes.game(needs=needs, pack={"baggage": baggage}), "satisfaction")
    for _ in range(2):
        assert make(1).choose(state.view(0)) == koop.Ready(0)
        state = scenes.until(scenes.play(state, "ready", "ready"), "satisfaction")
    result = finish(state, [make(1)] * 2)
    assert (result.from_baggage, result.needs_met[0]) == (baggage * bags, bool(bags))


@BOTS
def test_it_refuses_the_other_game_and_a_view_without_moves(make):
    with pytest.raises(CardcomicError, match=r"koop\.View.*not from a couple\.View"):
        make().choose(couple.new_game(2, seed=1).view(0))
    with pytest.raises(CardcomicError, match="spectator"):
        make().choose(koop.new_game(2, seed=1).view(None))


def test_greedy_builder_stands_most_of_its_furniture():
    games = [finish(koop.new_game(2, seed=n), [GreedyBuilder(n)] * 2) for n in range(50)]
    assert sum(sum(result.builds) for result in games) > 0.55 * 150
