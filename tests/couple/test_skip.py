"""The judge calls off a round (C16)."""

import pytest

from cardcomic import dumps, loads
from cardcomic.couple import Pick, RoundVoided, Rules, Skip, Skipped, Submit
from cardcomic.couple._internal import timeout_action
from tests.couple.tables import at, game, hand, refusal, to_submit


@pytest.mark.parametrize("phase", ["response", "submit", "pick"])
def test_the_round_is_void_and_the_next_seat_judges(phase):
    state = at(3, phase=phase, rules=Rules(next_judge="winner", redraw="always"))
    skip = loads(dumps(state.view(0).parse("skip")))
    assert state.events(skip, None)[:2] == (Skipped(0), RoundVoided(1))
    assert [caution.details for caution in state.view(0).cautions(skip)] == [{"round": 1}]
    view = state.apply(skip).view(None)
    assert (view.round, view.rounds, view.to_move, view.scores) == (2, 0, (1,), (0, 0, 0))
    assert len(view.seen.compromises) == (2 if phase == "pick" else 0)


def test_a_card_that_was_not_shown_goes_back():
    state = to_submit(game(3)).apply(Submit(1, "c6")).apply(Skip(0))
    assert hand(state, 1) == "c5 c6 c7 c8 c9"


def test_only_the_judge_of_a_contests_round_may():
    assert refusal(game(3), Skip(1)).code == "not_the_judge"
    assert refusal(game(2), Skip(0)).code == "no_skipping"
    between_rounds = at(3, phase="redraw", rules=Rules(redraw="always"))
    assert refusal(between_rounds, Skip(0)).code == "wrong_phase"


def test_a_time_out_skips_only_a_contests_pick():
    assert timeout_action(at(3, phase="pick").view(0)) == Skip(0)
    assert timeout_action(at(3, phase="pick").view(1)) is None
    assert isinstance(timeout_action(at(2, phase="pick").view(0)), Pick)
    assert timeout_action(game(3).view(0)) == game(3).legal_actions()[0]
