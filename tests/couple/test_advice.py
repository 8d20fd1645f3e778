"""What a view says of an action before it is sent: the default, refusals and cautions."""

from random import Random

import pytest
from hypothesis import given, strategies as st

from cardcomic import dumps, loads
from cardcomic.couple import (
    Away,
    Join,
    Leave,
    Phase,
    Pick,
    Redraw,
    Rename,
    Rules,
    Stop,
    Submit,
    new_game,
)
from tests.couple.strategies import matches, table_actions
from tests.couple.tables import after, at, game, to_pick, viewers, won_by
from tests.secrecy import probes


def cautions(state, action):
    """As `{code: details}`, from a view that was loaded without its pack."""
    view = loads(dumps(state.view(getattr(action, "player", None))))
    return {caution.code: caution.details for caution in view.cautions(action)}


def said(error):
    return error and (error.code, str(error), error.details)


@given(matches(most=60), st.integers(0, 10**6))
def test_a_view_without_its_pack_refuses_and_warns_as_the_game_goes(match, seed):
    state = match.state
    seat = Random(seed).choice([*state.to_move * 4, *viewers(state)])
    view = loads(dumps(state.view(seat)))
    for action in [*probes(state, seat), *state.legal_actions(seat), *table_actions(state), "x"]:
        if getattr(action, "player", None) not in (seat, None):
            assert view.why_not(action).code == "wrong_player"
        else:
            assert said(view.why_not(action)) == said(state.why_not(action))
        codes = [caution.code for caution in view.cautions(action)]
        if view.why_not(action):
            assert codes == []
        elif "ends_game" in codes or not isinstance(action, Pick):
            assert ("ends_game" in codes) == state.apply(action).is_over


@pytest.mark.parametrize("action", [Stop(True), Stop(9), Redraw(True, ["c6"]), Redraw(1.0, ["c6"])])
def test_a_bad_seat_is_refused_as_the_state_refuses_it(action):
    state = at(2, phase="redraw")
    assert said(state.view(1).why_not(action)) == said(state.why_not(action)) != None  # noqa: E711
    assert state.view(1).cautions(action) == ()


class TestEndsGame:
    def test_a_pick_only_if_every_card_would(self):
        assert cautions(at(3, phase="pick", scores=[0, 2, 1], judge=0), Pick(0, "c9")) == {}
        state = at(3, phase="pick", scores=[0, 2, 2], judge=0)
        assert cautions(state, Pick(0, "c9")) == {"ends_game": {"ending": "won"}}
        assert cautions(after(state, Join("Di"), Leave(2)), Pick(0, "c9")) == {}

    def test_a_guess_that_may_beat_the_record_is_not_certain_to(self):
        assert cautions(at(2, phase="pick", rules=Rules(high_score=0)), Pick(0, "c9")) == {}

    def test_the_last_round_does_not_tell_whether_the_guess_is_right(self):
        state = at(2, phase="pick", rules=Rules(high_score=0, max_rounds=1))
        assert [cautions(state, pick) for pick in state.legal_actions()] == [{"ends_game": {}}] * 3

    def test_the_last_round(self):
        state = at(3, phase="pick", round=2, judge=0, rules=Rules(max_rounds=2))
        assert cautions(state, Pick(0, "c9")) == {"ends_game": {"ending": "max_rounds"}}

    def test_the_last_cards(self):
        out = {"ends_game": {"ending": "out_of_cards"}}
        assert cautions(at(2, (1, 3, 70), phase="pick"), Pick(0, "c9")) == out
        assert (
            cautions(at(2, (9, 27, 12), phase="submit", streak=1, judge=0), Submit(1, "c5")) == out
        )
        reuse = Rules(when_empty="reshuffle")
        assert cautions(at(2, (1, 3, 70), phase="pick", rules=reuse), Pick(0, "c9")) == {}

    def test_stopping_and_leaving(self):
        assert cautions(game(3), Stop(1)) == {"ends_game": {"ending": "stopped"}}
        assert cautions(game(3), Leave(1))["ends_game"] == {"ending": "abandoned"}


def test_cards_that_are_thrown_away():
    for state in at(2, phase="redraw"), at(2, (1, 3, 12), phase="redraw"):
        assert cautions(state, Redraw(0)) == {}
        assert cautions(state, Redraw(0, ["c0", "c1"])) == {"discards_cards": {"count": 2}}
    assert cautions(at(4, phase="pick"), Leave(1)) == {"discards_cards": {"count": 4}}
    assert cautions(at(4, phase="pick"), Away(0)) == {"discards_cards": {"round": 1}}
    assert cautions(at(4, phase="pick"), Away(1)) == {}


class TestTooFewCards:
    LEAST = (9, 27, 28)  # for four

    def test_exactly_where_a_new_game_would_be_refused(self):
        assert cautions(game(3, self.LEAST), Join("Di")) == {}
        for short in range(3):
            sizes = [size - (kind == short) for kind, size in enumerate(self.LEAST)]
            for state in game(3, sizes), to_pick(won_by(game(3, sizes), 1, 2)):
                assert cautions(state, Join("Di")) == {"too_few_cards": {"players": 4}}

    def test_void_rounds_use_up_cards(self):
        assert "too_few_cards" in cautions(game(4, self.LEAST).apply(Leave(0)), Join("Ed"))

    def test_not_if_the_cards_come_back(self):
        assert cautions(game(3, (1, 3, 28), when_empty="reshuffle"), Join("Di")) == {}

    def test_not_in_the_last_round(self):
        assert cautions(game(3, (1, 3, 15), max_rounds=1), Join("Di")) == {}


def test_a_name_like_that_of_someone_who_has_left_is_accepted_with_a_caution():
    state = new_game(["Ana", "Bo", "Cy", "Zoë"]).apply(Leave(3))
    for action in Join("Zoe\u0308"), Rename(1, "zoë"):
        assert state.why_not(action) is None
        assert list(cautions(state, action)) == ["name_looks_alike"]
    assert cautions(state, Join("Zoë")) == {}


@pytest.mark.parametrize("phase", Phase)
@pytest.mark.parametrize("players", [2, 4])
def test_the_default_action_is_legal_and_throws_nothing_away(players, phase):
    state = at(players, phase=phase, rules=Rules(redraw="always", judging="vote"))
    for view in map(state.view, viewers(state)):
        action = view.default_action()
        assert action in (view.legal_actions() or [None])
        assert not isinstance(action, Redraw) or action.cards == ()
