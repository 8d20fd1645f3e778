"""Every kind of effect on a Hardship (ruling K21), and each Hardship of the starter pack."""

import pytest

from cardcomic import koop
from cardcomic.koop import Effect, EffectKind, Tally
from cardcomic.koop._internal import EFFECTS
from tests.koop.scenes import (
    GIFTS,
    ROW_WITH_A_KEY,
    TIME,
    TOUCH,
    bags,
    building,
    dial,
    finished,
    game,
    inspected,
    keys,
    play,
    public,
    refused,
    until,
)

STARTER = {hardship.name: hardship for hardship in koop.Pack.starter().hardships}
EVERYTHING = Tally(1, 2, 3, 4, 5)
USUAL = {"needed": EVERYTHING, "keys": 2, "bags": 3, "banned_hint": None, "dials": Tally()}
USUAL |= {"compromise_cost": 1, "baggage_worth": -1}
BENT = {
    "The Boiler Has Died": {"needed": Tally(2, 2, 3, 4, 5)},
    "It Was Yesterday": {"needed": Tally(1, 4, 3, 4, 5)},
    "The Haircut": {"needed": Tally(1, 2, 6, 4, 5)},
    "One of You Has a Cold": {"needed": Tally(1, 2, 3, 8, 5)},
    "Opposite Shifts": {"needed": Tally(1, 2, 3, 4, 10)},
    "The Dog Ate a Key": {"keys": 1},
    "Your Mother Is Staying": {"banned_hint": "point"},
    "We Agreed Not to Keep Score": {"banned_hint": "count"},
    "Two Eldest Children": {"compromise_cost": 2},
    "The Ex Moved In Next Door": {"baggage_worth": -2},
}


def times(amount, language):
    return Effect(EffectKind.MULTIPLY_NEED, amount, language)


def add(amount, language):
    return Effect(EffectKind.ADD_NEED, amount, language)


def terms(hardship):
    view = until(game(hardship=hardship, needs=[EVERYTHING] * 4), "pages").view(0)
    return {name: getattr(view, name) for name in USUAL}


@pytest.mark.parametrize(
    ("effects", "changes"),
    [
        ([], {}),
        ([times(3, GIFTS)], {"needed": Tally(1, 6, 3, 4, 5)}),
        ([times(0, TIME)], {"needed": Tally(1, 2, 3, 4, 0)}),
        ([add(2, TOUCH)], {"needed": Tally(3, 2, 3, 4, 5)}),
        ([add(-3, GIFTS), add(-3, TIME)], {"needed": Tally(1, 0, 3, 4, 2)}),
        ([add(1, GIFTS), times(2, GIFTS)], {"needed": Tally(1, 6, 3, 4, 5)}),
        ([times(2, GIFTS), add(1, GIFTS)], {"needed": Tally(1, 5, 3, 4, 5)}),
        ([dial(TIME, 2), dial(TIME, 1), dial(TOUCH, 1)], {"dials": Tally(touch=1, time=3)}),
        ([keys(2), bags(-1)], {"keys": 4, "bags": 2}),
        ([keys(-9), bags(-9)], {"keys": 0, "bags": 0}),
        ([keys(-9), keys(1), bags(-9), bags(2)], {"keys": 1, "bags": 2}),
    ],
)
def test_k21_effects(effects, changes):
    assert terms(effects) == USUAL | changes


def test_k21_adding_reaches_a_need_that_lacks_the_language():
    assert until(game(hardship=[add(1, TIME)]), "pages").view(0).needed == Tally(touch=2, time=1)


@pytest.mark.parametrize(
    ("hardship", "worth"), [([], -4), ([Effect(EffectKind.BAGGAGE, 1)], 1)], ids=["pack", "bent"]
)
def test_k1_k21_baggage_is_worth_what_the_pack_says_unless_the_hardship_does(hardship, worth):
    state = inspected(game(hardship=hardship, pack={"baggage": -4}))
    assert public(state).baggage_worth == worth
    assert finished(play(state, "0: bag time", "1: bag time")).result.from_baggage == 2 * worth


@pytest.mark.parametrize("name", STARTER)
def test_each_starter_hardship_bends_one_thing(name):
    assert terms(STARTER[name]) == USUAL | BENT[name]


@pytest.mark.parametrize(("name", "language"), list(zip(BENT, koop.Language, strict=False)))
@pytest.mark.parametrize(("amount", "met"), [(1, False), (2, True)])
def test_a_doubled_need_takes_twice_as_much(name, language, amount, met):
    pages = {0: {"effects": [dial(language, amount)]}}
    state = game(hardship=STARTER[name], needs=[{language: 1}] * 4, pages=pages)
    assert finished(state).result.needs_met == (met, False)


def test_the_dog_ate_a_key():
    state = building(game(hardship=STARTER["The Dog Ate a Key"], first_piece="any"), "key 0,0")
    assert refused(state, "key 1,0").code == "no_keys"


@pytest.mark.parametrize(
    ("name", "hint"),
    [("Your Mother Is Staying", "point 0"), ("We Agreed Not to Keep Score", "count time")],
)
def test_the_banned_hints(name, hint):
    assert refused(until(game(hardship=STARTER[name]), "hint"), hint).code == "hint_banned"


def test_two_eldest_children():
    state = inspected(game(hardship=STARTER["Two Eldest Children"]), *ROW_WITH_A_KEY)
    picks = "compromise touch", "compromise touch"
    assert play(state, *picks).result.ending == "argument"
    assert public(play(state, "bag touch", *picks)).dials == Tally(gifts=1)


def test_the_ex_moved_in_next_door():
    state = play(inspected(game(hardship=STARTER["The Ex Moved In Next Door"])), "bag time")
    assert finished(state).result.meatballs == -2


@pytest.mark.parametrize("kind", koop.EffectKind)
def test_only_sums_change_the_dials_and_the_supply(kind):
    """`most`, on which the adapters' bounds rest, counts on that, and so does `overdrawn`."""
    rule = EFFECTS[kind]
    assert rule.operation == "add" or rule.target not in ("dials", "keys", "bags")
