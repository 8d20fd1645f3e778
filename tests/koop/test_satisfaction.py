"""Customer Satisfaction, Compromises and Bags: rulings K1 and K15 to K18."""

import pytest

from cardcomic.hexgrid import Shape
from cardcomic.koop import Tally
from tests.koop.scenes import (
    BLANK,
    EAST,
    GIFTS,
    ORIGIN,
    ROW,
    ROW_WITH_A_KEY,
    ROW_WITH_TWO_KEYS,
    TIME,
    TOUCH,
    VIEWERS,
    WEST,
    WORDS,
    at,
    bags,
    building,
    cost,
    dial,
    faults,
    game,
    ids,
    inspected,
    play,
    public,
    refused,
    tokens,
    until,
    where,
)

LANGUAGES = ["touch", "gifts", "words", "service", "time"]
PICKS = [f"compromise {language}" for language in LANGUAGES]
BAGS = [f"bag {language}" for language in LANGUAGES]
# Touch and Gifts are at 1, and one Compromise is owed.
OWING = inspected(game(), *ROW_WITH_A_KEY)


def test_k15_furniture_that_stands_adds_every_symbol_on_the_table():
    state = inspected(game(pages={0: {"meatballs": 5}, 2: {"meatballs": 2}}), *ROW)
    assert where(state) == ("satisfaction", (0, 1), 14)
    view = public(state)
    verdict = view.last_round
    assert view.dials == verdict.symbols == Tally(touch=2, gifts=1, words=1)
    assert (verdict.stands, verdict.meatballs, verdict.round, verdict.left) == (True, 7, 1, 0)
    assert verdict.backs == ((ORIGIN, (TOUCH,)), (WEST, (GIFTS,)), (EAST, (TOUCH, WORDS)))
    assert (ids(verdict.pages), verdict.shape) == (["p0", "p2"], Shape([WEST, ORIGIN, EAST]))
    assert verdict.build == dict.fromkeys([WEST, ORIGIN, EAST], BLANK)


def test_k2_a_double_counts_twice_and_dials_have_no_maximum():
    state = inspected(building(game(hardship=[dial(TIME, 99)]), "end"), *ROW)
    assert public(state).dials == Tally(service=1, time=102)


def test_k15_a_failed_build_scores_nothing_and_its_keys_come_back():
    state = inspected(game(), "place 0 0,0 0", "key 1,0")
    view = public(state)
    assert faults(state) == [("missing", WEST)]
    assert where(state) == ("satisfaction", (0, 1), 13)
    assert (view.dials, view.keys, view.compromises_owed) == (Tally(), 2, 0)
    assert (view.last_round.meatballs, view.last_round.symbols) == (0, Tally())


def test_k15_both_partners_declare_ready_and_the_table_is_cleared():
    state = inspected(game(), *ROW)
    assert tokens(state, 0) == tokens(state, 1) == ["ready", *BAGS]
    half = play(state, "1: ready")
    assert where(half) == ("satisfaction", (0,), 14)
    state = play(half, "ready")
    view = public(state)
    assert where(state) == ("pages", (0, 1), 15)
    assert (view.round, view.step, view.pages, view.left) == (2, 1, (), None)
    assert (view.build, view.shape, view.dealt) == ({}, Shape([]), ())
    assert view.dials == Tally(touch=2, gifts=1, words=1)


def test_k15_symbols_are_added_before_the_compromise():
    assert where(OWING) == ("compromise", (0, 1), 14)
    view = public(OWING)
    assert (view.dials, view.compromises_owed, view.keys) == (Tally(touch=1, gifts=1), 1, 1)
    assert tokens(OWING, 0) == tokens(OWING, 1) == PICKS + BAGS


def test_k16_a_pick_is_secret_until_both_are_in():
    half = play(OWING, "1: compromise gifts")
    assert where(half) == ("compromise", (0,), 14)
    assert [half.view(viewer).pick for viewer in VIEWERS] == [None, GIFTS, None]
    assert (public(half).dials, public(half).compromises) == (Tally(touch=1, gifts=1), ())


def test_rulebook_k16_each_picked_dial_drops_by_1():
    state = play(OWING, "1: compromise touch", "0: compromise gifts")
    view = state.view(1)
    assert where(state) == ("satisfaction", (0, 1), 15)
    assert (view.dials, view.compromises) == (Tally(), ((GIFTS, TOUCH),))
    assert (view.pick, view.compromises_owed) == (None, 0)


def test_rulebook_k16_the_same_dial_twice_drops_once():
    state = play(OWING, "compromise touch", "compromise touch")
    assert (state.phase, public(state).dials) == ("satisfaction", Tally(gifts=1))


def test_k1_k15_one_compromise_per_key_in_turn_and_the_keys_are_gone_for_good():
    state = inspected(game(), *ROW_WITH_TWO_KEYS)
    assert public(state).compromises_owed == 2
    state = play(state, "compromise words", "compromise words")
    assert where(state) == ("compromise", (0, 1), 15)
    assert (public(state).compromises_owed, public(state).dials) == (1, Tally(touch=1))
    state = play(state, "compromise touch", "compromise touch")
    assert public(state).compromises == ((WORDS, WORDS), (TOUCH, TOUCH))
    assert refused(building(state), "key 0,0").code == "no_keys"


@pytest.mark.parametrize(("amount", "left"), [(0, (4, 3)), (2, (2, 1)), (3, (1, 0))])
def test_k21_a_hardship_can_change_what_a_compromise_costs(amount, left):
    state = at(pack=game(hardship=[cost(amount)]).pack, phase="compromise", dials=Tally(4, 3))
    view = public(play(state, "compromise touch", "compromise gifts"))
    assert (view.compromise_cost, view.dials) == (amount, Tally(*left))


def test_rulebook_k18_a_dial_below_0_ends_the_game_with_0_meatballs():
    assert public(OWING).cannot_pay == ("words", "service", "time")
    half = play(OWING, "compromise time")
    assert half.phase == "compromise"
    state = play(half, "compromise touch")
    result = state.result
    assert where(state) == ("over", (), 15)
    assert (result.ending, result.meatballs, result.rating) == ("argument", 0, "Fragile")
    assert (result.builds, result.needs_met, result.contested) == ((True,), (False, False), False)
    assert ids(result.needs) == ["n0", "n2"]
    assert public(state).dials == Tally(touch=1, gifts=1)
    assert public(state).compromises == ((TIME, TOUCH),)
    assert (public(OWING).meatballs, public(state).meatballs) == (2, 0)
    assert (public(OWING).overdrawn, public(state).overdrawn) == ((), (TIME,))


def test_k18_an_argument_wipes_out_earlier_pages_and_baggage():
    state = play(inspected(game(), *ROW), "bag touch")
    result = play(inspected(state, *ROW_WITH_A_KEY), "compromise time", "compromise time").result
    assert (result.from_pages, result.from_needs, result.from_baggage) == (0, 0, 0)
    assert (result.builds, result.payoffs) == ((True, True), (0, 0))


def test_k18_forbid_refuses_a_dial_that_cannot_pay_while_another_can():
    state = inspected(game(below_zero="forbid"), *ROW_WITH_A_KEY)
    assert tokens(state, verb="compromise") == ["compromise touch", "compromise gifts"]
    error = refused(state, "compromise time")
    assert (error.code, error.details) == ("cannot_pay", {"language": "time", "dial": 0, "cost": 1})


def test_k18_forbid_counts_the_hardships_cost():
    state = game(hardship=[cost(2), dial(GIFTS, 1)], below_zero="forbid")
    state = inspected(state, *ROW_WITH_A_KEY)
    assert tokens(state, verb="compromise") == ["compromise gifts"]
    assert public(state).cannot_pay == ("touch", "words", "service", "time")


def test_k18_forbid_changes_nothing_when_no_dial_can_pay():
    state = inspected(game(hardship=[cost(2)], below_zero="forbid"), *ROW_WITH_A_KEY)
    assert tokens(state, verb="compromise") == PICKS
    assert play(state, "compromise touch", "compromise touch").result.ending == "argument"


def test_rulebook_k17_a_bag_adds_1_to_any_dial_and_becomes_baggage():
    state = play(inspected(game(), *ROW), "1: bag time")
    view = public(state)
    assert where(state) == ("satisfaction", (0, 1), 15)
    assert view.dials == Tally(touch=2, gifts=1, words=1, time=1)
    assert (view.bags, view.baggage, view.bags_taken) == (2, ((), (TIME,)), (0, 1))


def test_k17_a_bag_after_a_failed_build():
    assert public(play(inspected(game()), "bag words")).dials == Tally(words=1)


def test_k17_a_bag_can_save_the_partners_pending_pick():
    state = play(OWING, "0: compromise time", "1: bag time")
    assert where(state) == ("compromise", (1,), 15)
    state = play(state, "compromise gifts")
    assert (state.phase, public(state).dials) == ("satisfaction", Tally(touch=1))


def test_k17_only_a_partner_who_is_awaited_may_take_a_bag():
    assert refused(play(OWING, "0: compromise touch"), "0: bag time").code == "not_your_turn"
    ready = play(inspected(game()), "0: ready")
    assert refused(ready, "0: bag time").code == "not_your_turn"
    assert where(play(ready, "1: bag time")) == ("satisfaction", (1,), 12)


def test_k17_one_bag_for_each_partner_each_round():
    state = play(OWING, "0: bag time")
    assert (tokens(state, 0), tokens(state, 1)) == (PICKS, PICKS + BAGS)
    state = play(state, "compromise time", "compromise time")
    assert refused(state, "0: bag time").code == "bag_limit"
    state = inspected(state)
    assert public(state).bags_taken == (0, 0)
    assert public(play(state, "0: bag words")).baggage == ((TIME, WORDS), ())


def test_k1_there_are_three_bags_a_game():
    state = play(inspected(game()), "0: bag time", "1: bag time")
    state = play(inspected(state), "0: bag time")
    assert (public(state).bags, tokens(state, 1)) == (0, ["ready"])
    assert refused(state, "1: bag time").code == "no_bags"


@pytest.mark.parametrize("limit", [0, 2, 3])
def test_k17_bags_per_round(limit):
    state = inspected(game(hardship=[bags(2)], bags_per_round=limit))
    state = play(state, *["1: bag gifts"] * limit)
    assert (public(state).dials, public(state).bags_taken) == (Tally(gifts=limit), (0, limit))
    assert tokens(state, 1) == ["ready"]
    assert refused(state, "1: bag gifts").code == "bag_limit"


def test_k17_no_bag_outside_customer_satisfaction():
    for phase in "needs", "pages", "arrange", "hint", "build":
        assert refused(until(game(), phase), "bag time").code == "wrong_phase"
