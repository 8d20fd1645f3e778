"""Bad input: every refusal has its own code and details. What both games refuse alike is in the
conformance suite."""

import json

import pytest
from hypothesis import given, strategies as st

from cardcomic import ErrorCode, IllegalAction, koop
from cardcomic.hexgrid import Hex
from tests.koop.scenes import (
    ORIGIN,
    ROW_WITH_A_KEY,
    TIME,
    WEST,
    building,
    finished,
    game,
    inspected,
    play,
    refused,
    until,
)

AT = {phase: until(game(), phase) for phase in ("needs", "pages", "arrange", "hint", "build")}
AT |= {
    "compromise": inspected(game(), *ROW_WITH_A_KEY),
    "satisfaction": inspected(game()),
    "over": finished(game()),
}
BEGUN = building(game(), "place 0 0,0 0")
# One action of each kind, its phases, and its fields after the seat.
KINDS = {
    koop.KeepNeed: (["needs"], ["n0"]),
    koop.KeepPage: (["pages"], ["p0"]),
    koop.ChooseLeft: (["arrange"], [0]),
    koop.PointHint: (["hint"], [0]),
    koop.CountHint: (["hint"], [TIME]),
    koop.FlipHint: (["hint"], [ORIGIN]),
    koop.Place: (["build"], [0, ORIGIN, 0]),
    koop.PlaceKey: (["hint", "build"], [ORIGIN]),
    koop.EndStep: (["build"], []),
    koop.Compromise: (["compromise"], [TIME]),
    koop.TakeBag: (["compromise", "satisfaction"], [TIME]),
    koop.Ready: (["satisfaction"], []),
}


def said(state, move):
    error = refused(state, move)
    assert type(error.code) is ErrorCode
    assert str(error)
    return error.code, error.details


@pytest.mark.parametrize(
    ("phase", "kind", "cards"),
    [
        ("needs", koop.KeepNeed, ["n2", "p0", "nowhere", ""]),
        ("pages", koop.KeepPage, ["p2", "p4", "n0", "nowhere"]),
    ],
)
def test_a_card_that_is_not_offered_gets_one_answer_wherever_it_is(phase, kind, cards):
    errors = [refused(AT[phase], kind(0, card)) for card in cards]
    assert {error.code for error in errors} == {"card_not_offered"}
    assert len({(str(error), str(error.details)) for error in errors}) == 1


FLIPPED = play(BEGUN, "end", "flip 0,0", "end")
BAGGED = play(AT["satisfaction"], "0: bag time", "1: bag time")


@pytest.mark.parametrize(
    ("state", "move", "code", "details"),
    [
        (AT["arrange"], "left 2", "unknown_seat", {"found": "2", "last": 1}),
        (AT["arrange"], "left -1", "unknown_seat", {"found": "-1", "last": 1}),
        (AT["hint"], "point 3", "bad_slot", {"found": "3"}),
        (AT["hint"], "point -1", "bad_slot", {"found": "-1"}),
        (AT["hint"], "flip 0,0", "no_card_to_flip", {"cell": [0, 0]}),
        (FLIPPED, "flip 0,0", "already_flipped", {"cell": [0, 0]}),
        (BEGUN, "place 3 1,0 0", "bad_slot", {"found": "3"}),
        (BEGUN, "place -1 1,0 0", "bad_slot", {"found": "-1"}),
        (BEGUN, "place 1 1,0 6", "bad_rotation", {"found": "6"}),
        (BEGUN, "place 1 1,0 -1", "bad_rotation", {"found": "-1"}),
        (BEGUN, "place 0 1,0 0", "slot_played", {"slot": 0}),
        (BEGUN, "place 1 0,0 0", "cell_taken", {"cell": [0, 0]}),
        (BEGUN, "place 1 9,9 0", "not_touching", {"cell": [9, 9]}),
        (BEGUN, "place 1 0,1 0", "outside_shape", {"cell": [0, 1]}),
        (AT["build"], "place 0 1,0 0", "not_at_origin", {"cell": [1, 0]}),
        (AT["build"], "key 0,0", "not_touching", {"cell": [0, 0]}),
        (play(BEGUN, "key 1,0", "key -1,0"), "key 0,1", "no_keys", {"keys": 0}),
        (BAGGED, "bag time", "bag_limit", {"limit": 1}),
        (play(inspected(BAGGED), "0: bag time"), "1: bag time", "no_bags", {}),
    ],
)
def test_each_rule_has_its_code_and_details(state, move, code, details):
    assert said(state, move) == (code, details)


@pytest.mark.parametrize(
    ("phase", "action", "field"),
    [
        ("needs", koop.KeepNeed(0, 0), "card"),
        ("needs", koop.KeepNeed(0, ["n0"]), "card"),
        ("pages", koop.KeepPage(0, None), "card"),
        ("arrange", koop.ChooseLeft(0, True), "seat"),
        ("hint", koop.PointHint(1, True), "slot"),
        ("hint", koop.PointHint(1, "0"), "slot"),
        ("hint", koop.CountHint(1, "cheese"), "language"),
        ("hint", koop.FlipHint(1, None), "cell"),
        ("hint", koop.PlaceKey(1, (0, 0)), "cell"),
        ("build", koop.Place(0, False, ORIGIN, 0), "slot"),
        ("build", koop.Place(0, 0, "0,0", 0), "cell"),
        ("build", koop.Place(0, 0, Hex(0.0, 0), 0), "cell"),
        ("build", koop.Place(0, 0, Hex(0, False), 0), "cell"),
        ("build", koop.PlaceKey(0, Hex([], {})), "cell"),
        ("build", koop.Place(0, 0, ORIGIN, 1.0), "rotation"),
        ("compromise", koop.Compromise(0, {}), "language"),
        ("satisfaction", koop.TakeBag(0, 4), "language"),
    ],
)
def test_a_value_of_the_wrong_type(phase, action, field):
    code, details = said(AT[phase], action)
    assert (code, details["field"]) == ("wrong_type", field)


def test_numpy_integers_are_whole_numbers_in_every_field():
    numpy = pytest.importorskip("numpy")
    zero, one = numpy.int64(0), numpy.uint8(1)
    for state, plain, given_as in [
        (AT["arrange"], koop.ChooseLeft(0, 1), koop.ChooseLeft(zero, one)),
        (AT["hint"], koop.PointHint(1, 0), koop.PointHint(one, zero)),
        (BEGUN, koop.Place(0, 1, Hex(1, 0), 1), koop.Place(zero, one, Hex(one, zero), one)),
    ]:
        assert repr(state.apply(given_as).view(one)) == repr(state.apply(plain).view(1))
    assert repr(koop.Rules(bags_per_round=zero)) == repr(koop.Rules(bags_per_round=0))
    assert said(AT["hint"], koop.PointHint(1, numpy.True_))[0] == "wrong_type"


JUNK = st.sampled_from(
    [
        *(None, True, False, -1, 0, 1, 2, 6, 10**4000, 0.0, float("nan"), b"n0", [], {}, set()),
        *("", "n0", "p0", "time", "\ud800", "\x1b[2J" * 500, TIME, ORIGIN, WEST, (0, 0)),
        *(Hex(True, 0), Hex(None, []), Hex(10**4000, 0)),
    ]
)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if KINDS[kind][1]])
@given(data=st.data())
def test_junk_in_any_field_is_refused_briefly_unless_it_makes_a_listed_move(kind, data):
    phases, fields = KINDS[kind]
    state = AT[data.draw(st.sampled_from(phases))]
    action = kind(state.to_move[0], *[data.draw(st.just(field) | JUNK) for field in fields])
    try:
        state.apply(action)
    except IllegalAction as error:
        assert len(str(error)) < 400
        assert str(error).isprintable()
        assert len(json.dumps(error.details)) < 800
    else:
        assert repr(action) in map(repr, state.legal_actions())
