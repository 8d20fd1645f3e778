"""The rulebook's cooperative mode and its LOVE-O-METER."""

import pytest

from cardcomic.couple import (
    ChooseResponse,
    Comic,
    Ending,
    Phase,
    Pick,
    Rating,
    Redraw,
    Result,
    Stop,
    Submit,
)
from tests.couple.tables import after, at, card, cards, game, guessed, hand, keeping_all, to_pick


def test_the_partner_picks_first_and_two_decoys_are_drawn_after():
    state = game(2).apply(ChooseResponse(0, "r2"))
    assert (state.to_move, state.view(1).deck_sizes[2]) == ((1,), 60)
    state = state.apply(Submit(1, "c7"))
    assert (state.phase, state.to_move, state.turn) == (Phase.PICK, (0,), 2)
    assert set(state.view(0).choices) == set(cards("c7 c10 c11"))
    assert (state.view(0).deck_sizes[2], state.view(0).hand_sizes) == (58, (5, 4))


def test_the_true_card_may_lie_in_any_place():
    places = [to_pick(game(2, seed=n)).view(0).shown.index(card("c5")) for n in range(150)]
    assert all(30 < places.count(place) < 70 for place in range(3))


def test_a_right_guess_earns_both_a_point():
    state = to_pick(game(2))
    shown = state.view(0).shown
    view = state.apply(Pick(0, "c5")).view(0)
    true = card("c5")
    assert view.last_round == Comic(1, 0, card("q0"), card("r0"), shown, true, 1, true, True)
    assert (view.scores, view.streak, view.best_streak) == ((1, 1), 1, 1)
    assert sorted(view.seen.compromises) == ["c10", "c11"]


def test_a_wrong_guess_reveals_the_true_card_too():
    state = to_pick(game(2))
    shown = state.view(0).shown
    view = state.apply(Pick(0, "c11")).view(None)
    assert view.last_round == Comic(
        1, 0, card("q0"), card("r0"), shown, card("c11"), 1, card("c5"), False
    )
    assert (view.scores, view.streak, view.best_streak) == ((0, 0), 0, 0)


def test_a_wrong_guess_discards_the_points_and_the_streak_restarts():
    state = guessed(game(2), "yy")
    assert state.view(None).points == (cards("c0"), cards("c5"))
    view = guessed(state, "n").view(None)
    assert (view.points, view.streak, view.best_streak) == (((), ()), 0, 2)
    assert {"c0", "c5"} < set(view.seen.compromises)
    assert len(view.seen.compromises) == 9
    view = guessed(state, "ny").view(None)
    assert (view.streak, view.best_streak) == (1, 2)


def test_partners_alternate():
    state, judges = game(2, first_player=1), []
    for guess in "ynny":
        state = guessed(state, guess)
        judges.append(state.view(None).last_round.judge)
    assert judges == [1, 0, 1, 0]


class TestRedraw:
    state = guessed(game(2), "y")

    def test_it_comes_between_rounds_for_both_at_once(self):
        assert game(2).phase == Phase.RESPONSE
        view = self.state.view(0)
        assert (view.phase, view.to_move, view.turn) == (Phase.REDRAW, (0, 1), 3)
        assert (view.question, view.response, view.choices, view.offer) == (None, None, (), ())
        assert (view.round, view.judge, view.answering, view.hand_sizes) == (1, 0, (), (5, 4))

    def test_every_subset_of_the_hand_is_one_move(self):
        for seat, subsets in (0, 32), (1, 16):
            moves = self.state.legal_actions(seat)
            assert len(moves) == len({frozenset(move.cards) for move in moves}) == subsets
            assert moves[0] == Redraw(seat, ())
            assert moves[-1] == Redraw(seat, hand(self.state, seat).split())

    def test_nobody_draws_until_both_have_discarded(self):
        state = self.state.apply(Redraw(1, ["c8", "c6"]))
        assert (state.phase, state.to_move, state.turn) == (Phase.REDRAW, (0,), 3)
        assert hand(state, 1) == "c7 c9"

    def test_both_draw_back_to_five_in_seat_order_whoever_was_first(self):
        ana, bo = Redraw(0, ["c3"]), Redraw(1, ["c8", "c6"])
        state = after(self.state, bo, ana)
        assert state == after(self.state, ana, bo)
        assert (hand(state, 0), hand(state, 1)) == ("c0 c1 c2 c4 c12", "c7 c9 c13 c14 c15")
        assert (state.phase, state.to_move, state.turn) == (Phase.RESPONSE, (1,), 4)

    def test_counts_are_public_and_faces_are_not(self):
        state = self.state.apply(Redraw(1, ["c8", "c6"]))
        for player, faces in (0, ()), (1, ("c6", "c8")), (None, ()):
            view = state.view(player)
            assert (view.hand_sizes, view.seen.discarded_counts) == ((5, 2), (0, 2))
            assert view.seen.discarded == faces

    def test_discards_pile_up_over_the_rounds(self):
        state = guessed(self.state.apply(Redraw(0, ["c4"])), "y").apply(Redraw(0, ["c2"]))
        assert state.view(0).seen.discarded == ("c4", "c2")

    def test_the_ids_are_sorted(self):
        assert Redraw(0, ["c2", "c10", "c1"]).cards == ("c1", "c10", "c2")
        assert Redraw(0, {"b", "a"}) == Redraw(0, ("a", "b"))
        assert Redraw(0).cards == ()


class TestEnding:
    @pytest.mark.parametrize("record", [0, 1, 3])
    def test_a_record_must_be_beaten_not_matched(self, record):
        state = guessed(game(2, high_score=record), "y" * record + "n" + "y" * record)
        assert not state.is_over
        result = guessed(state, "y").result
        assert (result.ending, result.best_streak) == (Ending.HIGH_SCORE, record + 1)

    def test_the_result_by_hand(self):
        state = guessed(game(2, high_score=2), "ynyyy")
        assert state.result == Result(
            Ending.HIGH_SCORE, (), (3, 3), 3, 5, Rating.CATCHING_FEELS, (3.0, 3.0)
        )
        assert state.turn == 4 * 4 + 3

    def test_the_best_streak_is_rated_not_the_last(self):
        assert guessed(game(2), "yyyyny").apply(Stop(1)).result == Result(
            Ending.STOPPED, (), (1, 1), 4, 6, Rating.HOT_STUFF, (4.0, 4.0)
        )

    def test_max_rounds_counts_wrong_guesses_too(self):
        state = guessed(game(2, max_rounds=3), "yn")
        assert not keeping_all(state).is_over
        assert guessed(state, "n").result == Result(
            Ending.MAX_ROUNDS, (), (0, 0), 1, 3, Rating.NOTHING_SERIOUS, (1.0, 1.0)
        )

    def test_a_record_beaten_in_the_last_round_is_beaten(self):
        state = guessed(game(2, (1, 3, 12), high_score=0, max_rounds=1), "y")
        assert state.result.ending == Ending.HIGH_SCORE

    def test_points_to_win_is_not_a_cooperative_rule(self):
        assert not guessed(game(2, points_to_win=1), "yyy").is_over


@pytest.mark.parametrize(
    ("streak", "printed"),
    [
        (0, None),
        (1, "Nothing Serious"),
        (2, "Getting Flirty"),
        (3, "Catching Feels"),
        (4, "Hot Stuff!"),
        (5, "True Romance"),
        (9, "True Romance"),
        (10, "Soul Mates"),
        (11, "Soul Mates"),
    ],
)
def test_the_love_o_meter(streak, printed):
    result = guessed(at(2, streak=streak), "n").apply(Stop(0)).result
    assert (result.best_streak, result.rating) == (streak, printed)
    assert result.rating is Rating.of(streak)
