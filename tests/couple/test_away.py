"""People sit out, come back and change their names (C10)."""

import pytest

from cardcomic.couple import (
    Away,
    Back,
    CameBack,
    Join,
    Leave,
    Left,
    Pick,
    Rename,
    Renamed,
    RoundVoided,
    Stop,
    Submit,
    WentAway,
)
from tests.couple.tables import after, at, cards, game, hand, to_pick, to_submit, won_by

PHASES = ["response", "submit", "pick"]


class TestAway:
    def test_the_seat_keeps_its_name_hand_and_points_and_is_not_awaited(self):
        state = at(4, scores=[0, 0, 2, 0], judge=0).apply(Away(2))
        assert (state.turn, to_submit(state).to_move) == (0, (1, 3))
        view = won_by(state, 1, 3).view(2)
        assert (view.present, view.away, view.names[2]) == ((0, 1, 2, 3), (2,), "Cy")
        assert (view.hand, view.scores[2]) == (cards("c10 c11 c12 c13 c14"), 2)

    def test_it_does_not_judge(self):
        assert won_by(game(4).apply(Away(1)), 2).to_move == (2,)

    def test_a_card_not_yet_shown_returns_to_the_hand(self):
        state = after(at(4, phase="submit"), Submit(2, "c12"), Away(2))
        assert (hand(state, 2), state.view(2).submitted) == ("c10 c11 c12 c13 c14", ())
        assert set(to_pick(state).view(0).shown) == set(cards("c5 c15"))

    def test_judging_opens_if_all_the_others_have_submitted(self):
        state = after(at(4, phase="submit"), Submit(1, "c6"), Submit(3, "c16"), Away(2))
        assert (state.phase, state.turn) == ("pick", 1)

    def test_a_shown_card_still_scores(self):
        view = after(at(4, phase="pick"), Away(2), Pick(0, "c14")).view(2)
        assert (view.scores, view.last_round.scored, len(view.hand)) == ((0, 0, 1, 0), True, 4)

    def test_and_may_win_the_game(self):
        state = after(at(4, phase="pick", scores={2: 2}, judge=0), Away(2), Pick(0, "c14"))
        assert state.result.winners == (2,)

    @pytest.mark.parametrize("phase", PHASES)
    def test_without_its_judge_the_round_is_void(self, phase):
        state = at(4, phase=phase)
        assert state.events(Away(0), None)[:2] == (WentAway(0), RoundVoided(1))
        view = state.apply(Away(0)).view(0)
        assert (view.round, view.judge, view.turn, len(view.hand)) == (2, 1, 1, 5)

    def test_a_lone_card_is_never_shown(self):
        view = after(at(3, phase="submit"), Join("Di"), Submit(1, "c7"), Away(2)).view(1)
        assert (view.round, view.answering, len(view.hand)) == (2, (0, 3), 5)

    def test_the_seat_may_still_stop_leave_or_rename(self):
        state = game(4).apply(Away(2))
        assert [state.why_not(action) for action in (Stop(2), Leave(2), Rename(2, "X"))] == [
            None
        ] * 3
        assert state.apply(Leave(2)).view(None).away == ()

    def test_it_keeps_its_place_at_a_full_table(self):
        assert game(8).apply(Away(1)).why_not(Join("Ivy")).code == "table_full"


class TestBack:
    @pytest.mark.parametrize("phase", PHASES)
    def test_the_seat_plays_from_the_next_round(self, phase):
        gone = at(4, phase=phase).apply(Away(2))
        state = gone.apply(Back(2))
        assert gone.events(Back(2), 1) == (CameBack(2),)
        assert (state.turn, state.to_move, state.view(2).away) == (0, gone.to_move, ())
        assert 2 not in state.view(2).answering
        view = won_by(state, 1).view(2)
        assert (view.answering, len(view.hand)) == ((0, 2, 3), 5)

    def test_a_leave_that_would_leave_too_few_calls_everyone_back(self):
        state = after(at(5, phase="submit"), Away(3), Away(4))
        assert state.events(Leave(1), 0)[:4] == (Left(1), CameBack(3), CameBack(4), RoundVoided(1))
        view = state.apply(Leave(1)).view(0)
        assert (view.away, view.judge, view.answering) == ((), 2, (0, 3, 4))

    def test_a_leave_that_leaves_three_calls_nobody(self):
        assert after(game(5), Away(4), Leave(1)).view(0).away == (4,)

    def test_cards_that_are_shown_are_still_judged(self):
        state = after(at(4, phase="pick"), Away(3), Leave(1))
        assert (state.phase, state.turn, state.view(0).away) == ("pick", 0, ())


class TestRename:
    @pytest.mark.parametrize("players", [2, 3])
    def test_only_the_name_changes(self, players):
        before = at(players, phase="submit")
        state = before.apply(Rename(1, "Bob"))
        assert (state.names[:2], state.turn, state.to_move) == (("Ana", "Bob"), 0, before.to_move)
        assert before.events(Rename(1, "Bob"), None) == (Renamed(1, "Bob", old_name="Bo"),)
        assert state.apply(Rename(1, "Bo")) == before

    def test_ones_own_name_and_a_leavers_are_free(self):
        state = game(4).apply(Leave(3))
        assert state.why_not(Rename(1, "Bo ")) is state.why_not(Rename(1, "Di")) is None
