"""Define the Relationship, and Picking Out Furniture: rulings K5 to K8."""

import pytest

from cardcomic import koop
from cardcomic.hexgrid import Hex, Shape
from cardcomic.koop import Tally
from tests.koop.scenes import (
    EAST,
    GIFTS,
    ORIGIN,
    ROW,
    TIME,
    TOUCH,
    VIEWERS,
    WEST,
    bags,
    dial,
    finished,
    game,
    ids,
    inspected,
    keys,
    play,
    public,
    tokens,
    until,
    where,
)


def shown(first=(), second=(), **setup):
    """The game just after two pages with these effects were shown."""
    state = until(game(pages={0: {"effects": first}, 2: {"effects": second}}, **setup), "pages")
    return play(state, "page p0", "page p2")


def test_k5_the_hardship_is_public_before_needs_are_chosen():
    state = game()
    assert [state.view(viewer).hardship.id for viewer in VIEWERS] == ["h", "h", "h"]


def test_k5_each_partner_is_offered_two_needs():
    state = game()
    assert [ids(state.view(viewer).choices) for viewer in VIEWERS] == [
        ["n0", "n1"],
        ["n2", "n3"],
        [],
    ]
    assert state.legal_actions(0) == (koop.KeepNeed(0, "n0"), koop.KeepNeed(0, "n1"))
    assert state.legal_actions(1) == (koop.KeepNeed(1, "n2"), koop.KeepNeed(1, "n3"))


def test_k5_needs_are_kept_in_secret_and_in_either_order():
    half = play(game(), "1: need n3")
    assert where(half) == ("needs", (0,), 0)
    mine, partners = half.view(1), half.view(0)
    assert (mine.need.id, mine.rejected_need.id, mine.choices) == ("n3", "n2", ())
    assert (partners.need, partners.rejected_need) == (None, None)
    both = play(half, "need n0")
    assert where(both) == ("pages", (0, 1), 1)
    assert both == play(game(), "0: need n0", "1: need n3")
    assert (both.view(0).need.id, both.view(0).rejected_need.id) == ("n0", "n1")
    assert (public(both).need, public(both).rejected_need) == (None, None)


def test_k5_pages_are_kept_in_secret_and_shown_together():
    state = until(game(), "pages")
    assert (tokens(state, 0), tokens(state, 1)) == (["page p0", "page p1"], ["page p2", "page p3"])
    half = play(state, "1: page p3")
    assert where(half) == ("pages", (0,), 1)
    assert (half.view(1).kept_page.id, half.view(1).choices) == ("p3", ())
    assert half.view(0).kept_page is public(half).kept_page is None
    assert [half.view(viewer).pages for viewer in VIEWERS] == [(), (), ()]
    both = play(half, "page p0")
    assert where(both) == ("arrange", (0,), 2)
    assert both == play(state, "0: page p0", "1: page p3")
    assert [ids(both.view(viewer).pages) for viewer in VIEWERS] == [["p0", "p3"]] * 3


def test_k5_pages_never_return_and_only_their_holder_remembers_the_rejected():
    state = play(until(game(), "pages"), "page p1", "page p2")
    state = until(state, "pages")
    assert (ids(state.view(0).choices), ids(state.view(1).choices)) == (["p4", "p5"], ["p6", "p7"])
    assert ids(state.view(0).rejected_pages) == ["p0"]
    state = until(play(state, "page p4", "page p7"), "pages")
    state = until(play(state, "page p9", "page p11"), "over")
    assert [ids(state.view(viewer).rejected_pages) for viewer in VIEWERS] == [
        ["p0", "p5", "p8"],
        ["p3", "p6", "p10"],
        [],
    ]


HOOK = {"name": "HÖÖK", "cells": [WEST, Hex(-1, -1)]}
STUB = {"name": "STUB", "cells": [Hex(-1, 1)]}


@pytest.mark.parametrize(
    ("left", "name", "cells"),
    [
        (0, "HÖÖKSTUB", [WEST, Hex(-1, -1), ORIGIN, Hex(1, -1)]),
        (1, "STUBHÖÖK", [Hex(-1, 1), ORIGIN, EAST, Hex(1, 1)]),
    ],
)
def test_k6_k7_the_right_page_is_turned_half_a_circle_and_named_last(left, name, cells):
    state = until(game(pages={0: HOOK, 2: STUB}), "arrange")
    before = public(state)
    assert (before.left, before.name, before.shape) == (None, None, Shape([]))
    view = public(play(state, f"left {left}"))
    assert (view.left, view.name, view.shape) == (left, name, Shape(cells))
    assert koop.furniture(view.pages[left], view.pages[1 - left]) == Shape(cells)
    assert public(inspected(play(state, f"left {left}"))).last_round.name == name


def test_k6_a_page_may_list_its_right_hand_cells():
    state = until(game(pages={2: STUB | {"right_cells": [Hex(0, 1)]}}), "arrange")
    assert public(play(state, "left 0")).shape == Shape([WEST, ORIGIN, Hex(0, 1)])
    assert public(play(state, "left 1")).shape == Shape([Hex(-1, 1), ORIGIN, EAST])


def test_k6_the_same_shape_turned_does_not_count():
    state = inspected(game(placement="free"), "place 0 0,0 0", "place 1 0,1 0", "place 2 0,-1 0")
    assert not public(state).last_round.stands


def test_k7_the_partners_take_turns_to_arrange():
    state, choosers = game(), []
    for _ in range(3):
        state = until(until(state, "pages"), "arrange")
        (seat,) = state.to_move
        assert state.legal_actions() == (koop.ChooseLeft(seat, 0), koop.ChooseLeft(seat, 1))
        choosers.append(seat)
    assert choosers == [0, 1, 0]


@pytest.mark.parametrize(("left", "builders"), [(0, [0, 1, 0, 1]), (1, [1, 0, 1, 0])])
def test_k7_the_left_pages_partner_builds_steps_1_and_3(left, builders):
    state = play(until(game(), "arrange"), f"left {left}")
    for step, builder in enumerate(builders, 1):
        assert where(state) == ("hint", (1 - builder,), 1 + 2 * step)
        for view in public(state), public(play(state, "point 0")):
            assert (view.step, view.builder, view.hinter) == (step, builder, 1 - builder)
        state = play(state, "point 0")
        assert where(state) == ("build", (builder,), 2 + 2 * step)
        state = play(state, "end")
    assert where(state) == ("satisfaction", (0, 1), 11)


def test_rulebook_furniture_that_scores_quality_time_at_once_and_4_meatballs_if_it_stands():
    pages = {
        0: {"name": "KØEM", "meatballs": 1, "effects": [dial(TIME, 1)]},
        2: {"name": "FÜRT", "meatballs": 3},
    }
    state = until(game(pages=pages), "hint")
    assert (public(state).name, public(state).dials) == ("KØEMFÜRT", Tally(time=1))
    assert finished(state, ROW).result.from_pages == 4


def test_k8_effects_wait_until_both_pages_are_shown():
    state = until(game(pages={0: {"effects": [dial(TIME, 2), keys(1)]}}), "pages")
    half = public(play(state, "page p0"))
    assert (half.dials, half.keys) == (Tally(), 2)
    both = public(play(state, "page p0", "page p2"))
    assert (both.dials, both.keys) == (Tally(time=2), 3)


def test_k8_a_rejected_page_has_no_effect():
    state = until(game(pages={1: {"effects": [dial(TIME, 2)]}}), "hint")
    assert public(state).dials == Tally()


@pytest.mark.parametrize("order", [1, -1])
def test_k8_gains_come_before_losses_whoever_holds_them(order):
    losses, gains = [dial(GIFTS, -1), keys(-3), bags(-4)], [dial(GIFTS, 1), keys(2), bags(3)]
    state = shown(*[losses, gains][::order])
    view = public(state)
    assert (state.phase, view.dials, view.keys, view.bags) == ("arrange", Tally(), 1, 2)


def test_k8_effects_stay_if_the_build_fails_but_neither_page_scores():
    state = inspected(shown([dial(TOUCH, 1)], [dial(TOUCH, 2), bags(1)]))
    view = public(state)
    assert (view.dials, view.bags, view.last_round.meatballs) == (Tally(touch=3), 4, 0)


def test_k21_keys_and_bags_stop_at_0():
    view = public(shown([keys(-5)], [bags(-5)]))
    assert (view.phase, view.keys, view.bags) == ("arrange", 0, 0)


def test_k18_a_page_that_takes_a_dial_below_0_starts_the_argument():
    state = shown([dial(TOUCH, 1), dial(TIME, 1)], [dial(TOUCH, -2)])
    assert where(state) == ("over", (), 2)
    assert (state.result.ending, state.result.meatballs, state.result.builds) == ("argument", 0, ())
    assert public(state).dials == Tally(touch=1, time=1)
    assert ids(public(state).pages) == ["p0", "p2"]


def test_k18_forbid_does_not_protect_against_a_page():
    assert shown([dial(TOUCH, -1)], below_zero="forbid").result.ending == "argument"
