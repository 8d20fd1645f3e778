"""Heart to Heart, the other endings, and the Cafeteria: rulings K18 to K20."""

import pytest

from cardcomic import koop
from cardcomic.hexgrid import Tile
from cardcomic.koop import Effect, EffectKind, Rating, Tally
from tests.koop.scenes import (
    GIFTS,
    ROW,
    ROW_WITH_A_KEY,
    SERVICE,
    TIME,
    TOUCH,
    WORDS,
    at,
    building,
    dial,
    finished,
    game,
    ids,
    inspected,
    play,
    public,
    until,
    where,
)


def score(result):
    return result.from_pages, result.from_needs, result.from_baggage, result.meatballs


def talk(first, second, *, dials, left=0, hardship=()):
    """The end of a game in which nothing was built, with these Needs and these dials."""
    pack = game(needs=[first, {}, second, {}], hardship=hardship).pack
    return at(pack=pack, phase="over", dials=dials, left=left)


def test_a_game_of_nothing():
    state = finished(game())
    assert where(state) == ("over", (), 34)
    assert state.is_over
    assert (state.result.ending, state.result.builds) == ("heart_to_heart", (False, False, False))
    assert (score(state.result), state.result.read_aloud) == ((0, 0, 0, 0), ("Line 0", "Line 2"))
    assert (public(state).round, public(state).step, public(state).result) == (3, 4, state.result)


def test_a_whole_game_scored_by_hand():
    fronts = [Tile("+..-..", 2), Tile("+.....", 1), Tile("...-..", 1)]
    worth = {0: 4, 2: 3, 4: 5, 6: 5, 8: 2, 10: 0}
    pages = {n: {"meatballs": meatballs} for n, meatballs in worth.items()}
    pages[4]["effects"] = [dial(SERVICE, 1)]
    needs = [{TOUCH: 3, SERVICE: 1}, {}, {GIFTS: 2, TIME: 2}, {}]
    state = inspected(game(fronts=fronts, pages=pages, needs=needs), *ROW)
    assert public(state).dials == Tally(touch=2, gifts=1, words=1)
    # Round 2 falls apart: 10 Meatballs are lost, but the page's Service stays.
    state = play(inspected(state, *ROW[:2]), "1: bag time")
    assert public(state).dials == Tally(touch=2, gifts=1, words=1, service=1, time=1)
    state = play(inspected(state, *ROW_WITH_A_KEY), "compromise words", "compromise gifts")
    assert public(state).dials == Tally(touch=3, gifts=1, service=1, time=1)
    state = play(state, "1: bag time", "ready", "ready")

    result = state.result
    assert (result.builds, result.needs_met) == ((True, False, True), (True, False))
    assert score(result) == (4 + 3 + 2 + 0, 2, -2, 9)
    assert (result.rating, result.payoffs, result.contested) == ("Temporary", (9, 9), False)
    assert result.read_aloud == (None, "Line 2")
    assert public(state).dials == Tally(gifts=1, time=2)
    assert [verdict.round for verdict in public(state).verdicts] == [1, 2, 3]
    assert public(state).last_round == public(state).verdicts[2]


def test_a_perfect_game_is_30_meatballs():
    worth = {0: 5, 2: 5, 4: 4, 6: 4, 8: 4, 10: 4}
    state = game(pages={n: {"meatballs": meatballs} for n, meatballs in worth.items()})
    result = finished(state, ROW, ROW, ROW).result
    assert (score(result), result.rating) == ((26, 4, 0, 30), Rating.LIFETIME_GUARANTEE)


def test_k20_the_score_is_not_clamped():
    best = finished(game(pages={n: {"meatballs": 5} for n in range(12)}), ROW, ROW, ROW).result
    assert (best.meatballs, best.rating) == (34, "Lifetime Guarantee")
    worst = finished(play(inspected(game()), "0: bag time", "1: bag time")).result
    assert (score(worst), worst.rating, worst.payoffs) == ((0, 0, -2, -2), "Fragile", (-2, -2))


@pytest.mark.parametrize(
    ("meatballs", "rating"),
    [
        (-1, "Fragile"),
        (0, "Fragile"),
        (6, "Fragile"),
        (7, "Temporary"),
        (13, "Temporary"),
        (14, "Comfortable"),
        (20, "Comfortable"),
        (21, "Built to Last"),
        (29, "Built to Last"),
        (30, "Lifetime Guarantee"),
        (31, "Lifetime Guarantee"),
    ],
)
def test_rulebook_k20_both_sides_of_every_cafeteria_boundary(meatballs, rating):
    result = at(phase="over", meatballs=meatballs).result
    assert (result.meatballs, result.rating.value) == (meatballs, rating)
    assert Rating.of(meatballs) is result.rating


@pytest.mark.parametrize(("service", "met"), [(2, True), (1, False)])
def test_rulebook_need_of_two_touch_two_words_and_two_service(service, met):
    need = {TOUCH: 2, WORDS: 2, SERVICE: 2}
    state = talk(need, {TIME: 1}, dials={TOUCH: 3, WORDS: 2, SERVICE: service})
    assert (state.result.needs_met, state.result.from_needs) == ((met, False), 2 * met)
    assert public(state).dials == (Tally(touch=1) if met else Tally(3, 0, 2, 1, 0))


@pytest.mark.parametrize(("time", "met"), [(6, (True, True)), (5, (True, False))])
def test_rulebook_hardship_that_doubles_quality_time(time, met):
    double = Effect(EffectKind.MULTIPLY_NEED, 2, TIME)
    state = talk({TIME: 2, GIFTS: 1}, {TIME: 1}, dials={TIME: time, GIFTS: 1}, hardship=[double])
    assert state.result.needs_met == met
    assert state.view(0).need.symbols == Tally(gifts=1, time=2)
    assert state.view(0).needed == Tally(gifts=1, time=4)


@pytest.mark.parametrize("left", [0, 1])
class TestK19:
    def test_both_fit(self, left):
        state = talk({TIME: 2}, {TIME: 1}, dials={TIME: 3}, left=left)
        result = state.result
        assert (result.needs_met, result.contested, result.from_needs) == ((True, True), False, 4)
        assert (result.read_aloud, public(state).dials) == ((None, None), Tally())

    def test_either_fits_but_not_both_so_round_3s_left_partner_is_satisfied(self, left):
        result = talk({TIME: 2}, {TIME: 1}, dials={TIME: 2}, left=left).result
        assert (result.needs_met, result.contested) == ((left == 0, left == 1), True)

    def test_an_unmet_need_spends_nothing(self, left):
        result = talk({TIME: 1, GIFTS: 1}, {TIME: 1}, dials={TIME: 1}, left=left).result
        assert (result.needs_met, result.contested) == ((False, True), False)
        assert result.read_aloud == ("Line 0", None)

    def test_neither_fits(self, left):
        result = talk({TIME: 2}, {GIFTS: 1}, dials={TIME: 1}, left=left).result
        assert (result.needs_met, result.contested) == ((False, False), False)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("phase", ["pages", "arrange", "hint", "build", "satisfaction"])
def test_k18_either_partner_can_stop_and_needs_are_revealed(phase, seat):
    before = until(play(inspected(game(), *ROW), "bag time", "ready", "ready"), phase)
    assert koop.Stop(seat) not in before.legal_actions(seat)
    state = before.apply(koop.Stop(seat))
    result = public(state).result
    assert where(state) == ("over", (), before.turn + 1)
    assert (result.ending, score(result), result.payoffs) == ("abandoned", (0, 0, 0, 0), (0, 0))
    assert (ids(result.needs), result.needs_met) == (["n0", "n2"], (False, False))
    assert result.builds == ((True, False) if phase == "satisfaction" else (True,))
    assert public(state).dials == public(before).dials


def test_k18_a_stop_before_a_need_is_kept():
    result = play(game(), "1: need n3", "0: stop").result
    assert (result.needs[0], result.needs[1].id) == (None, "n3")
    assert (result.read_aloud, result.builds) == ((None, "Line 3"), ())


def test_a_stop_leaves_the_table_as_it_was_and_shows_no_more_backs():
    before = building(game(), "place 1 0,0 0")
    view = public(play(before, "stop"))
    assert (view.build, view.dealt) == (public(before).build, public(before).dealt)
    assert (view.hand, view.builder) == ((None, None, None), None)
