"""What a view tells its seat: cautions, why not, and the default action."""

import json
import random

import pytest
from attrs import evolve

from cardcomic import dumps, koop, loads
from cardcomic.hexgrid import Hex, Tile
from tests import secrecy
from tests.koop import playouts
from tests.koop.scenes import (
    BLANK,
    EAST,
    GIFTS,
    ORIGIN,
    TIME,
    TOUCH,
    WEST,
    action,
    at,
    cost,
    dial,
    game,
    play,
)

PEG = Tile("+.....", 1)
WITH_A_PEG = game(fronts=[PEG]).pack


def cautions(state, move):
    move = action(state, move)
    found = state.view(move.player).cautions(move)
    assert all(str(each) and json.dumps(each.details) for each in found)
    return {each.code: each.details for each in found}


def default(state, seat=None):
    return state.view(state.to_move[0] if seat is None else seat).default_action()


def test_a_card_that_cannot_meet_its_x_dooms_the_build():
    state = at(pack=WITH_A_PEG, hand=[PEG])
    doomed = [k for k in range(6) if cautions(state, f"place 0 0,0 {k}")]
    assert doomed == [1, 2, 4, 5]
    assert cautions(state, "place 0 0,0 1") == {"dooms_build": {"already": False}}
    assert cautions(play(state, "place 0 0,0 1"), "end")["dooms_build"] == {"already": True}


@pytest.mark.parametrize(("step", "keys", "dooms"), [(3, 0, False), (4, 2, True)])
def test_ending_a_step_with_too_few_cards_to_come(step, keys, dooms):
    found = cautions(at(step=step, build={ORIGIN: BLANK}, keys=keys), "end")
    assert found.pop("discards_cards") == {"count": 3, "slots": [0, 1, 2], "fits": True}
    assert ("dooms_build" in found) is dooms


def test_discarding_cards_that_fit_nowhere_is_no_grave_matter():
    state = at(pack=WITH_A_PEG, build={ORIGIN: PEG, WEST: BLANK}, hand=[BLANK] * 3)
    (caution,) = state.view(1).cautions(koop.EndStep(1))
    assert (caution.code, caution.details["fits"], caution.grave) == (
        "discards_cards",
        False,
        False,
    )


@pytest.mark.parametrize(("first_piece", "doomed"), [("card", True), ("any", False)])
def test_k11_keys_alone_save_a_build_only_if_one_may_begin_it(first_piece, doomed):
    box = game(fronts=[Tile("......", 1)] * 3, hardship=[koop.Effect(koop.EffectKind.KEYS, 1)]).pack
    rules = koop.Rules(first_piece=first_piece)
    state = at(pack=box, rules=rules, step=4, hand=[Tile("......", 1)] * 3)
    assert cautions(state, "end")["dooms_build"] == {"already": doomed}
    # A card of a later step could still begin it.
    assert "dooms_build" not in cautions(at(pack=box, rules=rules, step=3, phase="build"), "end")


def test_keys_count_among_the_pieces_to_come():
    long = game(pages={0: {"cells": [WEST, Hex(-2, 0)]}}).pack
    for keys in 0, 1:
        state = at(pack=long, step=3, phase="build", keys=keys)
        assert ("dooms_build" in cautions(state, "end")) is (keys == 0)


def test_a_placement_that_leaves_the_last_hand_no_way_to_finish():
    # The peg needs a socket or a Key, and only white cards are left.
    for keys in 0, 1:
        state = at(pack=WITH_A_PEG, step=4, hand=[PEG, BLANK, BLANK], keys=keys)
        assert ("dooms_build" in cautions(state, "place 0 0,0 0")) is (keys == 0)
        assert not play(state, "place 0 0,0 0").view(None).lasting_faults


def test_a_step_with_every_card_played_ends_at_no_cost():
    row = dict.fromkeys([ORIGIN, WEST, EAST], BLANK)
    assert cautions(at(build=row, hand=[None] * 3), "end") == {}


def test_pages_that_can_never_be_built():
    apart = game(pages={0: {"cells": [Hex(-2, 0)]}}).pack
    assert "dooms_build" in cautions(at(pack=apart, phase="arrange"), "left 0")
    assert cautions(at(phase="arrange"), "left 0") == {}


def test_the_price_of_a_key_and_of_a_bag():
    box = game(hardship=[cost(2)], pack={"baggage": -3}).pack
    assert cautions(at(pack=box, phase="hint", build={ORIGIN: BLANK}), "key 1,0") == {
        "costs_compromise": {"cost": 2}
    }
    state = at(pack=box, phase="satisfaction")
    assert cautions(state, "bag time") == {"costs_baggage": {"worth": -3}}
    assert cautions(state, "ready") == {}


def test_k18_a_pick_that_cannot_pay_says_whether_a_bag_could_still_save_it():
    state = at(phase="compromise", dials={TOUCH: 1})
    assert cautions(state, "compromise touch") == {}
    details = {"language": "time", "dial": 0, "cost": 1, "unless_bag": True}
    assert cautions(state, "compromise time") == {"ends_game": details}
    for certain in play(state, "1: compromise touch"), at(phase="compromise", dials={}, bags=0):
        assert cautions(certain, "compromise time")["ends_game"]["unless_bag"] is False


def test_k8_a_page_ends_the_game_only_if_no_page_of_the_partner_could_make_up_for_it():
    def offered(giver, **fields):
        pages = {0: {"effects": [dial(TIME, -1)]}, giver: {"effects": [dial(TIME, 1)]}}
        return at(pack=game(pages=pages).pack, phase="pages", **fields)

    assert cautions(offered(giver=1), "page p0") == {"ends_game": {"languages": ["time"]}}
    assert cautions(offered(giver=7), "page p0") == {"risks_argument": {"languages": ["time"]}}
    assert cautions(offered(giver=1, dials={TIME: 1}), "page p0") == {}
    assert default(offered(giver=7)).card == "p1"
    state = play(offered(giver=1), "page p0", "page p2")
    assert (state.view(None).overdrawn, state.view(None).meatballs) == ((TIME,), 0)


def test_table_actions_and_refused_ones():
    state = at(phase="build")
    assert list(cautions(state, "stop")) == ["ends_game"]
    assert cautions(state, "rename Cy") == cautions(state, "place 0 5,5 0") == {}
    assert state.view(1).cautions(koop.EndStep(0)) == state.view(0).cautions("end") == ()


def test_in_whole_games_a_doomed_build_falls_and_a_lasting_fault_was_foretold():
    warned = 0
    for match in map(playouts.finished, range(16)):
        doomed = set()
        for state, move in playouts.steps(match)[:-1]:
            view = state.view(move.player)
            if "dooms_build" in [each.code for each in view.cautions(move)]:
                doomed.add(view.round)
            elif view.builder is not None and type(move) in (koop.Place, koop.PlaceKey):
                assert not state.apply(move).view(None).lasting_faults
            elif type(move) is koop.EndStep and view.step == 4:
                assert state.apply(move).view(None).last_round.stands
        assert not any(it.stands for it in match.state.view(None).verdicts if it.round in doomed)
        warned += len(doomed)
    assert warned >= 5


def test_a_view_without_its_pack_refuses_as_the_state_does():
    for state, _ in playouts.steps(playouts.finished(5))[::6]:
        for seat in 0, 1:
            view = loads(dumps(state.view(seat)))
            for move in secrecy.probes(state, seat)[::3]:
                found, real = view.why_not(move), state.why_not(move)
                assert (found and (found.code, found.details)) == (
                    real and (real.code, real.details)
                )


def test_the_default_lays_a_sound_card_and_otherwise_ends_the_step():
    state = at(pack=WITH_A_PEG, hand=[PEG])
    assert default(state).token == "place 0 0,0 0"
    assert default(play(state, "place 0 0,0 1")).token == "end"
    assert default(state, seat=1) is state.view(None).default_action() is None


def test_the_default_keeps_the_smaller_need():
    assert default(game(), seat=1).card == "n2"


@pytest.mark.parametrize(
    ("fields", "token"),
    [
        ({"dials": {TOUCH: 2, GIFTS: 1}}, "compromise gifts"),  # Its Need is 2 Touch.
        ({"dials": {TOUCH: 1}}, "compromise touch"),
        ({"dials": {}}, "bag touch"),
        ({"dials": {}, "bags": 0}, "compromise touch"),
        ({"dials": {}, "pack": game(hardship=[cost(2)]).pack}, "compromise touch"),
        ({"dials": {TIME: 1}, "pack": game(hardship=[cost(2)]).pack}, "bag time"),
    ],
)
def test_the_default_pays_if_it_can_and_takes_a_bag_only_to_pay(fields, token):
    assert default(at(phase="compromise", **fields)).token == token


def test_two_defaults_get_through_a_compromise_that_no_dial_could_pay():
    state = at(phase="compromise", dials={})
    while state.phase == "compromise":
        state = state.apply(default(state))
    assert (state.phase, state.view(None).bags) == ("satisfaction", 2)


def test_from_any_moment_defaults_end_the_game_without_a_key_or_a_needless_bag():
    dice = random.Random(0)
    for match in map(playouts.finished, range(12)):
        state, _ = dice.choice(playouts.steps(match))
        for _ in range(200):
            if state.is_over:
                break
            view = state.view(dice.choice(state.to_move))
            move = view.default_action()
            assert move in view.legal_actions()
            assert type(move) is not koop.PlaceKey
            if type(move) is koop.TakeBag or getattr(move, "language", 0) in view.cannot_pay:
                assert view.phase == "hint" or len(view.cannot_pay) == 5
            state = state.apply(evolve(move))
        assert state.is_over
