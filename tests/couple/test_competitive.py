"""The rulebook's competitive mode, with the rulings on judging and submitting."""

from itertools import permutations

import pytest

from cardcomic.couple import ChooseResponse, Comic, Ending, Phase, Pick, Result, Rules, Stop, Submit
from tests.couple.tables import after, at, card, cards, game, hand, ids, to_pick, to_submit, won_by


def test_one_round_as_the_rulebook_tells_it():
    state = game(3)
    assert state.legal_actions(0) == tuple(ChooseResponse(0, id) for id in ("r0", "r1", "r2"))

    state = state.apply(ChooseResponse(0, "r1"))
    assert (state.phase, state.to_move, state.turn) == (Phase.SUBMIT, (1, 2), 1)
    assert state.view(None).response == card("r1")
    assert state.legal_actions(1) == tuple(Submit(1, f"c{n}") for n in range(5, 10))

    state = state.apply(Submit(2, "c12"))
    assert (state.phase, state.to_move, state.turn) == (Phase.SUBMIT, (1,), 1)
    assert state.view(0).shown == ()

    state = state.apply(Submit(1, "c6"))
    assert (state.phase, state.to_move, state.turn) == (Phase.PICK, (0,), 2)
    shown = state.view(0).shown
    assert set(shown) == set(cards("c6 c12"))
    assert state.legal_actions(0) == tuple(Pick(0, face.id) for face in shown)

    state = state.apply(Pick(0, "c12"))
    assert (state.phase, state.to_move, state.turn) == (Phase.RESPONSE, (1,), 3)
    view = state.view(1)
    assert view.last_round == Comic(1, 0, card("q0"), card("r1"), shown, card("c12"), 2, None, True)
    assert view.last_round.panels == cards("q0 r1 c12")
    assert (view.scores, view.points) == ((0, 0, 1), ((), (), cards("c12")))
    assert (view.round, view.rounds, view.judge, view.answering) == (2, 1, 1, (0, 2))
    assert (view.question, view.choices) == (card("q1"), cards("r3 r4 r5"))
    assert (view.response, view.shown, view.submitted, view.played) == (None, (), (), None)
    assert view.seen.compromises == ("c6",)
    assert (view.streak, view.best_streak) == (0, 0)


def test_hands_refill_to_five_in_seat_order_and_the_judges_is_untouched():
    state = won_by(game(4, first_player=2), 3)
    assert [hand(state, seat) for seat in range(4)] == [
        "c1 c2 c3 c4 c20",
        "c6 c7 c8 c9 c21",
        "c10 c11 c12 c13 c14",
        "c16 c17 c18 c19 c22",
    ]


def test_the_next_seat_judges_whoever_won():
    state, judges = game(4, first_player=2), []
    for winner in (1, 1, 3, 0, 0):
        judges.append(state.to_move[0])
        state = won_by(state, winner)
    assert judges == [2, 3, 0, 1, 2]


def test_only_the_judge_ever_sees_the_rejected_responses():
    chosen = game(3).apply(ChooseResponse(0, "r1"))
    later = won_by(chosen, 1)
    assert chosen.view(0).offer == cards("r0 r1 r2")
    assert later.view(0).seen.rejected == ("r0", "r2")
    for state in game(3), chosen, to_pick(chosen), later, later.apply(Stop(0)):
        for other in 1, 2, None:
            assert "'r0'" not in repr(state.view(other))
            assert "'r2'" not in repr(state.view(other))


def test_all_see_who_has_submitted_but_only_the_author_sees_what():
    state = to_submit(game(4)).apply(Submit(2, "c13"))
    for player in 0, 1, 2, 3, None:
        view = state.view(player)
        assert (view.submitted, view.hand_sizes) == ((2,), (5, 5, 4, 5))
        assert view.played == (card("c13") if player == 2 else None)
    assert hand(state, 2) == "c10 c11 c12 c14"


def test_the_order_of_arrival_leaves_no_trace():
    moves = Submit(1, "c5"), Submit(2, "c11"), Submit(3, "c17")
    state = to_submit(game(4))
    assert len({after(state, *order) for order in permutations(moves)}) == 1


def test_each_round_is_mixed_afresh():
    state, orders = game(3, points_to_win=7), set()
    for number in range(12):
        state = to_pick(state)
        shown = ids(state.view(None).shown).split()
        orders.add(shown == sorted(shown))
        state = won_by(state, (number + 1) % 3)
    assert orders == {True, False}


def test_the_first_to_three_points_wins():
    state = won_by(game(3), 2, 2, 0, 1)
    assert (state.result, state.view(None).scores) == (None, (1, 1, 2))
    state = won_by(state, 2)
    assert state.result == Result(Ending.WON, (2,), (1, 1, 3), 0, 5, None, (0.0, 0.0, 1.0))
    assert (state.phase, state.to_move, state.is_over, state.turn) == (Phase.OVER, (), True, 15)
    assert state.view(None).result == state.result


def test_the_last_round_deals_nothing_more():
    view = won_by(game(3, points_to_win=1), 1).view(0)
    assert (view.hand_sizes, view.deck_sizes) == ((5, 4, 4), (19, 57, 55))
    assert (view.round, view.judge, view.answering, view.submitted) == (1, 0, (), ())
    assert (view.question, view.offer, view.response, view.shown) == (None, (), None, ())
    assert view.last_round.panels == cards("q0 r0 c5")


@pytest.mark.parametrize("points", [1, 2, 4])
def test_points_to_win(points):
    state = at(5, scores={4: points - 1}, rules=Rules(points_to_win=points))
    assert not state.is_over
    assert won_by(state, 4).result.scores == (0, 0, 0, 0, points)


def test_a_game_cut_short_by_max_rounds_names_all_its_leaders():
    state = won_by(game(3, max_rounds=2), 1)
    assert not state.is_over
    assert won_by(state, 2).result == Result(
        Ending.MAX_ROUNDS, (1, 2), (0, 1, 1), 0, 2, None, (0.0, 0.5, 0.5)
    )


def test_a_win_in_the_last_allowed_round_is_a_win():
    assert won_by(game(3, points_to_win=2, max_rounds=2), 2, 2).result.ending == Ending.WON


def test_high_score_is_not_a_competitive_rule():
    assert not won_by(game(3, high_score=0), 2, 2).is_over
