"""What happens when a deck runs out."""

import pytest

from cardcomic.couple import Ending, Join, Leave, Rebuild, Redraw, Result, new_game
from tests.couple.tables import (
    after,
    card,
    cards,
    game,
    guessed,
    hand,
    ids,
    keeping_all,
    to_pick,
    to_submit,
    won_by,
)


class TestCompromises:
    def test_the_deck_is_not_rebuilt_while_it_suffices(self):
        view = won_by(game(3, (7, 21, 21)), 1, 2, 0).view(None)
        assert (view.deck_sizes[2], view.seen.rebuild) == (0, None)
        assert view.seen.compromises == ("c10", "c0", "c6")

    def test_it_is_rebuilt_from_discards_and_never_from_points(self):
        state = won_by(game(3, (7, 21, 21)), 1, 2, 0, 1)
        view = state.view(None)
        assert tuple(map(ids, view.points)) == ("c1", "c5 c7", "c11")
        assert view.seen.rebuild == Rebuild(1, ("c10", "c0", "c6", "c12"), 0, (0, 1, 1))
        assert (view.seen.compromises, view.deck_sizes[2]) == ((), 2)
        # Unshuffled, the discards go back in pack order.
        assert (hand(state, 1), hand(state, 2)) == ("c8 c9 c15 c20 c0", "c13 c14 c16 c18 c6")

    def test_draws_are_counted_from_the_last_rebuild(self):
        state = won_by(game(3, (7, 21, 21)), 1, 2, 0, 1, 2)
        rebuild = state.view(None).seen.rebuild
        assert (rebuild.times, rebuild.drawn) == (1, (1, 1, 2))
        assert won_by(state, 0).view(None).seen.rebuild == Rebuild(2, ("c2", "c8"), 0, (1, 1, 0))

    def test_the_last_old_card_is_drawn_before_the_rebuilt_ones(self):
        state = won_by(game(3, (7, 21, 22)), 1, 2, 0, 1)
        assert (hand(state, 1), hand(state, 2)) == ("c8 c9 c15 c20 c21", "c13 c14 c16 c18 c0")

    def test_face_down_discards_go_in_too_and_stay_secret(self):
        state = guessed(game(2, (9, 27, 13)), "y")
        face_up = state.view(None).seen.compromises
        state = after(state, Redraw(0, ["c1", "c3"]), Redraw(1, ["c9"]))
        assert (hand(state, 0), hand(state, 1)) == ("c0 c2 c4 c12 c1", "c6 c7 c8 c3 c9")
        assert state.view(0).seen.rebuild == Rebuild(1, (*face_up, "c1", "c3"), 1, (2, 2))
        assert state.view(1).seen.rebuild == Rebuild(1, (*face_up, "c9"), 2, (2, 2))
        assert state.view(None).seen.rebuild == Rebuild(1, face_up, 3, (2, 2))
        assert state.view(0).seen.discarded_counts == (0, 0)

    def test_it_is_rebuilt_for_decoys(self):
        view = to_pick(keeping_all(guessed(game(2, (9, 27, 13)), "y"))).view(1)
        assert set(view.shown) == set(cards("c0 c10 c11"))
        assert (view.seen.rebuild.times, view.seen.rebuild.drawn) == (1, (0, 0))
        assert view.deck_sizes[2] == 0

    def test_a_rebuilt_deck_is_shuffled(self):
        places = set()
        for seed in range(30):
            state = won_by(game(3, (7, 21, 21), seed=seed, shuffle=True), 1, 2, 0, 1)
            view = state.view(1)
            in_pack_order = sorted(view.seen.rebuild.known, key=lambda id: int(id[1:]))
            places.add(in_pack_order.index(view.hand[-1].id))
        assert places == {0, 1, 2, 3}

    def test_the_game_ends_if_even_the_discards_give_too_few_decoys(self):
        state = to_submit(keeping_all(guessed(game(2, (9, 27, 12)), "y")))
        assert (state.phase, state.turn) == ("submit", 5)
        state = to_pick(state)
        assert (state.result.ending, state.result.rounds, state.turn) == ("out_of_cards", 1, 6)
        assert (state.view(0).played, state.view(0).shown) == (card("c0"), ())

    def test_the_game_ends_if_newcomers_cannot_be_dealt_a_hand(self):
        # After one round the deck and the discards hold 8 cards for 2 + 5, or for 2 + 10.
        one = game(3, (7, 21, 22)).apply(Join("Di"))
        assert won_by(one, 1).view(3).hand_sizes == (5, 5, 5, 5)
        state = won_by(one.apply(Join("Ed")), 1)
        assert state.result == Result(
            Ending.OUT_OF_CARDS, (1,), (0, 1, 0, 0, 0), 0, 1, None, (0.0, 1.0, 0.0, 0.0, 0.0)
        )
        assert (state.turn, state.view(None).hand_sizes) == (3, (5, 4, 4, 0, 0))

    def test_a_deck_drawn_to_its_very_last_card_is_enough(self):
        view = won_by(game(3, (7, 21, 21)).apply(Join("Di")), 1).view(3)
        assert (view.phase, view.deck_sizes[2]) == ("response", 0)


class TestQuestionsAndResponses:
    def test_the_printed_counts_last_46_rounds(self):
        state = guessed(new_game(2, seed=1), "n" * 45)
        assert not state.is_over
        result = guessed(state, "n").result
        assert (result.ending, result.rounds) == (Ending.OUT_OF_CARDS, 46)

    @pytest.mark.parametrize("sizes", [(2, 60, 70), (20, 6, 70), (20, 8, 70)])
    def test_partners_do_not_redraw_for_a_round_that_cannot_be_dealt(self, sizes):
        state = guessed(game(2, sizes), "y")
        assert state.phase == "redraw"
        state = guessed(state, "y")
        assert (state.result.ending, state.result.best_streak) == (Ending.OUT_OF_CARDS, 2)

    def test_a_contest_that_void_rounds_exhaust_names_its_leaders(self):
        state = won_by(game(4, (9, 27, 40)).apply(Leave(0)).apply(Join("Ed")), 2, 1, 4, 3, 2, 1, 4)
        assert not state.is_over
        assert won_by(state, 3).result == Result(
            Ending.OUT_OF_CARDS, (1, 2, 3, 4), (0, 2, 2, 2, 2), 0, 8, None, (0.0, *[0.25] * 4)
        )

    def test_reshuffling_questions_leaves_the_responses_alone(self):
        state = won_by(game(3, (2, 60, 70), when_empty="reshuffle"), 1)
        assert state.view(None).seen.questions == ("q0",)
        view = won_by(state, 2).view(2)
        assert (view.question, view.offer) == (card("q0"), cards("r6 r7 r8"))
        assert (view.seen.questions, view.seen.responses) == ((), ("r0", "r3"))
        assert view.deck_sizes[:2] == (1, 51)

    @pytest.mark.parametrize("responses", [6, 8])
    def test_reshuffling_responses_takes_back_the_rejected_and_the_undrawn(self, responses):
        state = won_by(game(3, (20, responses, 70), when_empty="reshuffle"), 1)
        assert state.view(1).offer == cards("r3 r4 r5")
        view = won_by(state, 2).view(2)
        assert (view.question, view.offer) == (card("q2"), cards("r0 r1 r2"))
        assert (view.seen.responses, view.seen.rejected_counts) == ((), (0, 0, 0))
        assert (view.seen.questions, view.deck_sizes[1]) == (("q0", "q1"), responses - 3)

    def test_every_reshuffle_has_a_new_order(self):
        state = game(2, (2, 3, 70), when_empty="reshuffle", shuffle=True)
        questions, offers = [], set()
        for _ in range(24):
            view = state.view(state.to_move[0])
            questions.append(view.question.id)
            offers.add(view.offer)
            state = keeping_all(guessed(state, "n"))
        pairs = set(zip(questions[2::2], questions[3::2], strict=True))
        assert pairs == {("q0", "q1"), ("q1", "q0")}
        assert len(offers) >= 5


def test_the_last_two_cards_are_the_decoys_without_a_rebuild():
    view = to_pick(game(2, (9, 27, 12))).view(0)
    assert (view.deck_sizes[2], view.seen.rebuild) == (0, None)


def test_a_seed_reshuffles_its_questions_alike_in_every_release():
    state, order = game(2, (3, 3, 70), when_empty="reshuffle", shuffle=True), ""
    for _ in range(12):
        order += state.view(None).question.id[1]
        state = keeping_all(guessed(state, "n"))
    assert order == "201120102210"
