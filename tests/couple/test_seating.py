"""People leave, join and stop the game."""

import json

import pytest

import cardcomic
from cardcomic import dumps, loads
from cardcomic.couple import Ending, Join, Leave, Phase, Pick, Result, Stop, Submit, rematch
from tests.couple.tables import (
    after,
    at,
    card,
    cards,
    game,
    hand,
    refusal,
    to_pick,
    to_submit,
    won_by,
)

EACH_PHASE = [lambda state: state, to_submit, to_pick]


class TestLeaving:
    def test_the_hand_is_discarded_face_down_and_the_round_goes_on(self):
        state = game(4).apply(Leave(2))
        view = state.view(2)
        assert (view.phase, view.to_move, view.turn, view.round) == (Phase.RESPONSE, (0,), 0, 1)
        assert (view.present, view.answering, view.hand) == ((0, 1, 3), (1, 3), ())
        assert view.seen.discarded == ("c10", "c11", "c12", "c13", "c14")
        assert state.view(0).seen.discarded_counts == (0, 0, 5, 0)
        assert state.view(0).seen.compromises == ()
        assert to_submit(state).to_move == (1, 3)

    def test_a_pending_card_is_withdrawn(self):
        state = after(to_submit(game(4)), Submit(2, "c12"), Leave(2))
        view = state.view(2)
        assert (view.to_move, view.submitted, view.played, view.turn) == ((1, 3), (), None, 1)
        assert view.seen.discarded_counts == (0, 0, 5, 0)
        assert set(to_pick(state).view(0).shown) == set(cards("c5 c15"))

    def test_judging_opens_if_all_the_others_have_submitted(self):
        state = after(to_submit(game(4)), Submit(1, "c6"), Submit(3, "c16"), Leave(2))
        assert (state.phase, state.to_move, state.turn) == (Phase.PICK, (0,), 2)
        assert set(state.view(0).shown) == set(cards("c6 c16"))

    def test_a_shown_card_stays(self):
        before = to_pick(game(4))
        state = before.apply(Leave(2))
        assert state.legal_actions(0) == before.legal_actions(0)
        view = state.view(None)
        assert (view.turn, view.hand_sizes) == (2, (5, 4, 0, 4))
        assert view.seen.discarded_counts == (0, 0, 4, 0)
        assert won_by(state, 1).view(None).scores == (0, 1, 0, 0)

    def test_nobody_scores_if_a_leavers_card_wins(self):
        view = after(to_pick(game(4, points_to_win=1)), Leave(2), Pick(0, "c10")).view(None)
        comic = view.last_round
        assert (comic.pick, comic.author, comic.scored) == (card("c10"), 2, False)
        assert (view.scores, view.rounds, view.result) == ((0, 0, 0, 0), 1, None)
        assert sorted(view.seen.compromises) == ["c10", "c15", "c5"]
        assert view.hand_sizes == (5, 5, 0, 5)

    def test_judging_goes_on_even_if_one_author_is_left(self):
        state = after(to_pick(game(3)), Join("Di"), Leave(1))
        assert (state.phase, state.view(0).round, len(state.view(0).shown)) == (Phase.PICK, 1, 2)

    def test_an_empty_seat_is_passed_over(self):
        assert won_by(game(4).apply(Leave(1)), 2).to_move == (2,)
        assert won_by(game(4, first_player=3).apply(Leave(0)), 2).to_move == (1,)

    def test_a_leader_who_left_keeps_the_score_but_cannot_win(self):
        state = after(at(4, scores=[0, 1, 0, 2]), Leave(3), Stop(0))
        assert state.result == Result(
            Ending.STOPPED, (1,), (0, 1, 0, 2), 0, 3, None, (0.0, 1.0, 0.0, 0.0)
        )


class TestVoidRounds:
    @pytest.mark.parametrize(("turn", "reach"), list(enumerate(EACH_PHASE)))
    def test_the_judge_leaves_and_the_next_seat_judges(self, turn, reach):
        state = reach(game(4)).apply(Leave(0))
        view = state.view(1)
        assert (view.phase, view.to_move, view.turn) == (Phase.RESPONSE, (1,), turn + 1)
        assert (view.round, view.rounds, view.last_round) == (2, 0, None)
        assert (view.question, view.offer) == (card("q1"), cards("r3 r4 r5"))
        assert (view.hand_sizes, view.scores) == ((0, 5, 5, 5), (0, 0, 0, 0))
        assert (view.seen.questions, view.seen.responses) == (("q0",), ("r0",) if turn else ())
        assert state.view(0).seen.rejected == (("r1", "r2") if turn else ("r0", "r1", "r2"))

    def test_cards_not_yet_shown_return_to_hands(self):
        state = after(to_submit(game(4)), Submit(2, "c12"), Leave(0))
        assert hand(state, 2) == "c10 c11 c12 c13 c14"
        assert state.view(2).seen.compromises == ()

    def test_shown_cards_are_discarded(self):
        state = to_pick(game(4)).apply(Leave(0))
        assert hand(state, 2) == "c11 c12 c13 c14 c21"
        assert sorted(state.view(2).seen.compromises) == ["c10", "c15", "c5"]

    def test_earlier_discards_are_kept(self):
        state = to_pick(won_by(game(4), 1, 0, 1, 2)).apply(Leave(0))
        seen = state.view(0).seen
        assert seen.questions == ("q0", "q1", "q2", "q3", "q4")
        assert seen.responses == ("r0", "r3", "r6", "r9", "r12")
        assert seen.rejected == ("r1", "r2", "r13", "r14")
        assert len(seen.compromises) == 4 * 2 + 3

    def test_a_lone_card_is_never_shown(self):
        state = after(to_submit(game(3)), Join("Di"), Submit(1, "c7"), Leave(2))
        view = state.view(1)
        assert (view.phase, view.round, view.judge, view.answering) == ("response", 2, 1, (0, 3))
        assert (hand(state, 1), view.seen.compromises) == ("c5 c6 c7 c8 c9", ())

    def test_a_round_that_could_only_bring_a_lone_card_is_void_at_once(self):
        view = after(game(3), Join("Di"), Leave(2)).view(0)
        assert (view.round, view.judge, view.turn) == (2, 1, 1)

    def test_a_void_round_does_not_count_towards_max_rounds(self):
        state = game(4, max_rounds=1).apply(Leave(0))
        assert not state.is_over
        assert won_by(state, 2).result.rounds == 1


class TestAbandoning:
    @pytest.mark.parametrize("reach", EACH_PHASE)
    @pytest.mark.parametrize("leaver", [0, 1])
    def test_two_cannot_compete(self, leaver, reach):
        before = reach(at(3, scores=[0, 0, 1]))
        state = before.apply(Leave(leaver))
        assert state.result == Result(
            Ending.ABANDONED, (2,), (0, 0, 1), 0, 1, None, (0.0, 0.0, 1.0)
        )
        assert state.turn == before.turn + 1

    @pytest.mark.parametrize("leaver", [0, 1])
    def test_one_cannot_cooperate(self, leaver):
        result = at(2, streak=2).apply(Leave(leaver)).result
        assert result == Result(Ending.ABANDONED, (), (2, 2), 2, 2, "Getting Flirty", (2.0, 2.0))

    def test_a_newcomer_counts_towards_the_minimum(self):
        assert not after(game(3), Join("Di"), Leave(0)).is_over


class TestJoining:
    @pytest.mark.parametrize("reach", EACH_PHASE)
    def test_a_newcomer_sits_out_the_round(self, reach):
        before = reach(game(3))
        state = before.apply(Join("Di"))
        assert (state.phase, state.to_move, state.turn) == (
            before.phase,
            before.to_move,
            before.turn,
        )
        view = state.view(3)
        assert (view.names, view.present) == (("Ana", "Bo", "Cy", "Di"), (0, 1, 2, 3))
        assert (view.hand, view.answering, view.scores) == ((), (1, 2), (0, 0, 0, 0))
        assert len(to_pick(state).view(3).shown) == 2

    def test_a_newcomer_plays_from_the_next_round(self):
        state = won_by(game(3).apply(Join("Di")), 1)
        assert hand(state, 3) == "c17 c18 c19 c20 c21"
        assert to_submit(state).to_move == (0, 2, 3)
        assert won_by(state, 3, 3).to_move == (3,)

    def test_a_newcomer_can_arrive_after_the_deck_was_rebuilt(self):
        state = won_by(game(3, (7, 21, 21)), 1, 2, 0, 1).apply(Join("Di"))
        rebuild = state.view(3).seen.rebuild
        assert (rebuild.unknown, rebuild.drawn) == (0, (0, 1, 1, 0))

    def test_seat_numbers_are_never_reused_but_names_are(self):
        view = after(game(4), Leave(1), Join("Bo")).view(None)
        assert (view.names, view.present) == (("Ana", "Bo", "Cy", "Di", "Bo"), (0, 2, 3, 4))

    def test_up_to_eight_may_be_present(self):
        full = game(7).apply(Join("Hal"))
        assert refusal(full, Join("Ivy")).details == {"most": 8}
        assert after(full, Leave(3), Join("Ivy")).names[8] == "Ivy"

    def test_a_game_has_at_most_256_seats(self):
        state = game(3)
        for seat in range(3, 256):
            state = after(state, Join("Visitor"), Leave(seat))
        assert (len(state.names), state.turn) == (256, 0)
        assert refusal(state, Join("Visitor")).code == "table_full"


class TestStopping:
    @pytest.mark.parametrize("reach", EACH_PHASE)
    @pytest.mark.parametrize("seat", range(3))
    def test_anyone_may_stop_the_game_as_it_stands(self, seat, reach):
        before = reach(at(3, scores=[1, 1, 0]))
        state = before.apply(Stop(seat))
        assert state.result == Result(
            Ending.STOPPED, (0, 1), (1, 1, 0), 0, 2, None, (0.5, 0.5, 0.0)
        )
        assert (state.phase, state.to_move, state.turn) == (Phase.OVER, (), before.turn + 1)
        for kept in "hand", "question", "response", "shown", "played":
            assert getattr(state.view(seat), kept) == getattr(before.view(seat), kept)

    def test_before_any_point_nobody_wins(self):
        for state in game(4), loads(dumps(game(4))), won_by(game(5), 4).apply(Leave(4)):
            result = state.apply(Stop(0)).result
            assert (result.winners, result.payoffs[:4]) == ((), (0.25,) * 4)

    def test_but_all_do_in_a_game_that_was_stored_under_that_rule(self):
        document = json.loads(dumps(game(3)))
        del document["state"]["zero_wins"]
        stored = loads(json.dumps(document))
        for state in stored, loads(dumps(stored)):
            assert state.apply(Stop(0)).result.winners == (0, 1, 2)
        assert rematch(stored).apply(Stop(0)).result.winners == ()

    def test_partners_who_never_scored_have_no_rating(self):
        result = game(2).apply(Stop(1)).result
        assert result == Result(Ending.STOPPED, (), (0, 0), 0, 0, None, (0.0, 0.0))


def test_names_that_differ_only_in_spacing_are_the_same():
    state = cardcomic.couple.new_game(["Ana Li", "Bo", "Cy"])
    assert state.why_not(cardcomic.couple.Join(" Ana  Li\n")).code == "name_taken"
    with pytest.raises(cardcomic.SetupError, match="'Bo '"):
        cardcomic.couple.new_game(["Bo", "Bo "])
