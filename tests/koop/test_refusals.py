"""Bad input: every refusal has its own code and a message for the player."""

import pytest
from hypothesis import given, strategies as st

from cardcomic import ErrorCode, IllegalAction, couple, koop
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
    refused_value,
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
    koop.Stop: ([phase for phase in AT if phase != "over"], []),
}
NOW = {
    "needs": "the partners are choosing their Needs",
    "pages": "the partners are choosing Manual Pages",
    "arrange": "one page must first be put on the left",
    "hint": "this step is waiting for its hint",
    "build": "the hint has been given, and the builder is building",
    "compromise": "a Key must be paid for with a Compromise",
    "satisfaction": "the partners may take a Bag, or say that they are ready",
}


def said(state, move):
    error = refused(state, move)
    assert type(error.code) is ErrorCode
    return error.code, str(error)


@pytest.mark.parametrize("phase", NOW)
def test_an_action_of_another_phase(phase):
    for kind, (phases, fields) in KINDS.items():
        if phase not in phases:
            assert said(AT[phase], kind(0, *fields)) == (
                "wrong_phase",
                f"That cannot be done now: {NOW[phase]}.",
            )


@pytest.mark.parametrize("kind", KINDS)
def test_any_action_after_the_end(kind):
    stopped, argued = play(game(), "stop"), play(AT["compromise"], *["compromise time"] * 2)
    for state in AT["over"], stopped, argued:
        assert said(state, kind(0, *KINDS[kind][1])) == ("game_over", "The game is over.")


@pytest.mark.parametrize("kind", KINDS)
def test_a_bad_seat_in_any_phase(kind):
    fields = KINDS[kind][1]
    for state in map(AT.get, NOW):
        for seat in True, False, 0.0, "0", None, [0]:
            assert said(state, kind(seat, *fields))[0] == "wrong_type"
        for seat in -1, 2:
            assert said(state, kind(seat, *fields)) == (
                "unknown_seat",
                f"There is no seat {seat}: the seats are 0 to 1.",
            )


@pytest.mark.parametrize(
    ("state", "move", "awaited"),
    [
        (play(AT["needs"], "need n0"), "0: need n1", "Bo"),
        (play(AT["pages"], "1: page p2"), "1: page p2", "Ana"),
        (AT["arrange"], "1: left 1", "Ana"),
        (AT["hint"], "0: count time", "Bo"),
        (AT["build"], "1: place 0 0,0 0", "Ana"),
        (AT["build"], "1: end", "Ana"),
        (play(AT["compromise"], "compromise touch"), "0: compromise gifts", "Bo"),
        (play(AT["satisfaction"], "ready"), "0: ready", "Bo"),
    ],
)
def test_a_seat_that_is_not_awaited(state, move, awaited):
    message = f"It is not your move: the game is waiting for '{awaited}'."
    assert said(state, move) == ("not_your_turn", message)


@pytest.mark.parametrize("phase", AT)
def test_what_is_no_action(phase):
    for value in None, 3, (0, "n0"), [], {"player": 0}, koop.Ready, couple.Stop(0), AT[phase]:
        assert refused_value(AT[phase], value).code == "not_an_action"
    assert str(refused_value(AT[phase], "ready")).startswith("KÖ-ØP has no such action: 'ready'.")


@pytest.mark.parametrize("card", ["n2", "p0", "nowhere", ""])
def test_a_need_that_is_not_offered_gets_one_answer_wherever_it_is(card):
    message = "That card is not one of your two Needs."
    assert said(AT["needs"], koop.KeepNeed(0, card)) == ("card_not_offered", message)


@pytest.mark.parametrize("card", ["p2", "p4", "n0", "nowhere"])
def test_a_page_that_is_not_offered_gets_one_answer_wherever_it_is(card):
    message = "That card is not one of your two Manual Pages."
    assert said(AT["pages"], koop.KeepPage(0, card)) == ("card_not_offered", message)


OFF_THE_TABLE = "Only a hex card on the table can be flipped, and no Key."
FLIPPED = play(BEGUN, "end", "flip 0,0", "end")
BAGGED = play(AT["satisfaction"], "0: bag time", "1: bag time")


@pytest.mark.parametrize(
    ("state", "move", "code", "message"),
    [
        (AT["arrange"], "left 2", "unknown_seat", "There is no seat 2: the seats are 0 to 1."),
        (AT["arrange"], "left -1", "unknown_seat", "There is no seat -1: the seats are 0 to 1."),
        (AT["hint"], "point 3", "bad_slot", "A slot is 0, 1 or 2, not 3."),
        (AT["hint"], "point -1", "bad_slot", "A slot is 0, 1 or 2, not -1."),
        (AT["hint"], "flip 0,0", "no_card_to_flip", OFF_THE_TABLE),
        (FLIPPED, "flip 0,0", "already_flipped", "That card has been flipped already."),
        (BEGUN, "place 3 1,0 0", "bad_slot", "A slot is 0, 1 or 2, not 3."),
        (BEGUN, "place -1 1,0 0", "bad_slot", "A slot is 0, 1 or 2, not -1."),
        (BEGUN, "place 1 1,0 6", "bad_rotation", "A rotation is 0 to 5, not 6."),
        (BEGUN, "place 1 1,0 -1", "bad_rotation", "A rotation is 0 to 5, not -1."),
        (BEGUN, "place 0 1,0 0", "slot_played", "That card has been placed already."),
        (BEGUN, "place 1 0,0 0", "cell_taken", "There is a piece on that cell already."),
        (BEGUN, "place 1 9,9 0", "not_touching", "A piece must touch what is built so far."),
        (BEGUN, "place 1 0,1 0", "outside_shape", "That cell is not part of the furniture."),
        (AT["build"], "key 1,0", "not_at_origin", "The first piece goes on the grey hex, at 0,0."),
        (
            play(BEGUN, "key 1,0", "key -1,0"),
            "key 0,1",
            "no_keys",
            "There is no All-In-One Key left.",
        ),
        (BAGGED, "bag time", "bag_limit", "You may take no more Bags this round."),
        (
            play(inspected(BAGGED), "0: bag time"),
            "1: bag time",
            "no_bags",
            "There is no Random Bag of Parts left.",
        ),
    ],
)
def test_each_rule_has_its_code_and_message(state, move, code, message):
    assert said(state, move) == (code, message)


CARD, LANGUAGE = "A card is named by its id, a string", "A language is a member of koop.Language"


@pytest.mark.parametrize(
    ("phase", "action", "message"),
    [
        ("needs", koop.KeepNeed(True, "n2"), "A seat is a whole number, not True."),
        ("needs", koop.KeepNeed(0, 0), f"{CARD}, not 0."),
        ("needs", koop.KeepNeed(0, ["n0"]), f"{CARD}, not a value of type list."),
        ("pages", koop.KeepPage(0, None), f"{CARD}, not None."),
        ("arrange", koop.ChooseLeft(0, True), "A seat is a whole number, not True."),
        ("hint", koop.PointHint(1, True), "A slot is a whole number, not True."),
        ("hint", koop.PointHint(1, "0"), "A slot is a whole number, not '0'."),
        ("hint", koop.CountHint(1, "cheese"), f"{LANGUAGE}, not 'cheese'."),
        ("hint", koop.FlipHint(1, None), "A cell is a Hex, not None."),
        ("hint", koop.PlaceKey(1, (0, 0)), "A cell is a Hex, not a value of type tuple."),
        ("build", koop.Place(0, False, ORIGIN, 0), "A slot is a whole number, not False."),
        ("build", koop.Place(0, 0, "0,0", 0), "A cell is a Hex, not '0,0'."),
        ("build", koop.Place(0, 0, Hex(0.0, 0), 0), "A cell's q and r are whole numbers."),
        ("build", koop.Place(0, 0, Hex(0, False), 0), "A cell's q and r are whole numbers."),
        ("build", koop.PlaceKey(0, Hex([], {})), "A cell's q and r are whole numbers."),
        ("build", koop.Place(0, 0, ORIGIN, 1.0), "A rotation is a whole number, not 1.0."),
        ("compromise", koop.Compromise(0, {}), f"{LANGUAGE}, not a value of type dict."),
        ("satisfaction", koop.TakeBag(0, 4), f"{LANGUAGE}, not 4."),
    ],
)
def test_a_value_of_the_wrong_type(phase, action, message):
    assert said(AT[phase], action) == ("wrong_type", message)


JUNK = st.sampled_from(
    [
        *(None, True, False, -1, 0, 1, 2, 6, 10**5000, 0.0, float("nan"), b"n0", [], {}, set()),
        *("", "n0", "p0", "time", "\ud800", "\x1b[2J" * 500, TIME, ORIGIN, WEST, (0, 0)),
        *(Hex(True, 0), Hex(None, []), Hex(10**5000, 0)),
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
    else:
        assert repr(action) in map(repr, state.legal_actions())
