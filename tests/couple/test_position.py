"""Starting from a chosen moment."""

import pytest

from cardcomic import Match, SetupError, koop, render
from cardcomic.couple import Card, Phase, Pick, Rules, new_game, position, rematch
from tests.codec.documents import survives_saving
from tests.couple import insides
from tests.couple.strategies import played
from tests.couple.tables import at, card, cards, hand, viewers


@pytest.mark.parametrize("players", [2, 5])
def test_with_nothing_chosen_it_is_a_new_game(players):
    rules = Rules(first_player=1)
    assert position(players, seed=3, rules=rules) == new_game(players, seed=3, rules=rules)


@pytest.mark.parametrize("phase", Phase)
@pytest.mark.parametrize("scores", [(2, 2), (0, 2, 1, 0)])
def test_every_phase_is_a_full_state_with_no_history(scores, phase):
    rules = Rules(redraw="always", max_rounds=9)
    state = position(len(scores), seed=1, rules=rules, phase=phase, round=6, judge=1, scores=scores)
    for view in map(state.view, viewers(state)):
        assert (view.phase, view.round, view.judge, view.scores) == (phase, 6, 1, scores)
        assert (view.last_round, view.turn) == (None, 0)
        assert not (view.seen.questions or view.seen.compromises or view.seen.rejected)
        assert view.sample(1).view(view.player) == view
    assert render.text(state.view(1)) and render.svg(state.view(1))
    assert sum(map(len, insides.places(state).values())) == 57 + 140 + 183
    assert bool(Match(state).events(0)) == (phase == "response")
    survives_saving(state)
    end = played(state, 999, 1).state
    assert end.is_over and end.result.rounds <= 9
    assert rematch(end).names == state.names


def test_chosen_cards_lie_where_they_were_put_and_the_rest_is_dealt():
    state = at(3, hands=[None, ["c30", card("c0")], []], question="q7", response=card("r9"))
    view = state.view(0)
    assert (view.phase, view.question, view.response) == ("submit", card("q7"), card("r9"))
    assert view.offer == cards("r9 r0 r1")
    assert (hand(state, 0), hand(state, 1)) == ("c1 c2 c3 c4 c5", "c30 c0 c6 c7 c8")


def test_the_fifth_card_is_the_one_submitted():
    five = ["c20", "c21", "c22", "c23", "c24"]
    state = at(3, phase="pick", hands={1: five, 2: ["c30", "c31", "c32", "c33"]})
    assert (state.view(1).played, hand(state, 2)) == (card("c24"), "c30 c31 c32 c33")


def test_the_round_and_the_judge_follow_from_the_points():
    view = at(3, scores=[2, 0, 2], rules=Rules(first_player=1)).view(0)
    assert (view.round, view.rounds, view.judge) == (5, 4, 2)


def test_match_point():
    state = at(3, phase="pick", scores={1: 2}, judge=0)
    assert state.apply(Pick(0, "c9")).result.winners == (1,)


def test_a_streak_is_the_partners_score_and_their_best():
    view = at(2, streak=3, phase="redraw").view(0)
    assert (view.scores, view.best_streak, view.round, view.hand_sizes) == ((3, 3), 3, 3, (5, 4))
    assert at(2, scores=[3, 3]) == at(2, streak=3) == at(2, streak=3, scores={0: 3})


@pytest.mark.parametrize(
    ("players", "fields", "ending"),
    [
        (3, {"scores": [0, 3, 1]}, "won"),
        (2, {"streak": 2, "rules": Rules(high_score=1)}, "high_score"),
        (3, {"round": 4, "rules": Rules(max_rounds=4)}, "max_rounds"),
        (3, {}, "stopped"),
        (3, {"response": "r1"}, "stopped"),
    ],
)
def test_a_game_that_is_over_has_the_ending_that_its_points_give(players, fields, ending):
    state = at(players, phase="over", **fields)
    assert state.result.ending == ending
    survives_saving(state)


@pytest.mark.parametrize(
    ("players", "fields", "named"),
    [
        (3, {"scores": [3, 0, 0]}, "scores points_to_win phase"),
        (2, {"streak": 2, "rules": Rules(high_score=1)}, "streak high_score"),
        (3, {"round": 5, "rules": Rules(max_rounds=4)}, "round max_rounds"),
        (3, {"round": 2, "scores": [1, 1, 0]}, "round scores"),
        (3, {"streak": 1}, "streak players"),
        (3, {"phase": "over", "scores": [3, 3, 0]}, "scores points_to_win"),
        (3, {"phase": "over", "scores": [4, 0, 0]}, "scores points_to_win"),
        (3, {"phase": "over", "scores": [3, 0, 0], "question": "q1"}, "scores points_to_win"),
        (2, {"phase": "over", "streak": 3, "rules": Rules(high_score=1)}, "streak high_score"),
        (3, {"phase": "over", "round": 5, "rules": Rules(max_rounds=4)}, "round max_rounds"),
        (2, {"scores": [1, 2]}, "scores players"),
        (2, {"scores": [1, 1], "streak": 2}, "scores streak"),
        (3, {"phase": "redraw"}, "phase players"),
        (3, {"phase": "response", "response": "r1"}, "phase response"),
        (2, {"phase": "redraw", "question": "q1"}, "phase question"),
        (3, {"hands": [["c1"], ["c2", "c1"], None]}, "'c1' hands[0][0] hands[1][1]"),
        (2, {"streak": 61}, "streak pack"),
        (2, {"streak": 59, "phase": "pick"}, "streak pack"),
        (3, {"hands": {1: [f"c{n}" for n in range(6)]}}, "hands[1] 6"),
        (3, {"hands": {1: ["q1"]}}, "hands[1][0] 'q1' Compromises"),
        (3, {"hands": {1: "c1"}}, "hands[1] 'c1'"),
        (3, {"hands": {1: [None]}}, "hands[1][0] None"),
        (3, {"hands": {3: []}}, "hands 3"),
        (3, {"hands": [[]]}, "hands players"),
        (3, {"question": "nothing"}, "question 'nothing'"),
        (3, {"question": Card("q1", "Reworded")}, "question 'q1'"),
        (3, {"response": 1}, "response 1"),
        (3, {"scores": [0, -1, 0]}, "scores[1] -1"),
        (3, {"scores": 1}, "scores 1"),
        (3, {"scores": {0, 1, 2}}, "scores set"),
        (3, {"judge": 3}, "judge 3"),
        (3, {"judge": True}, "judge True"),
        (3, {"round": 0}, "round 0"),
        (3, {"phase": "judging"}, "phase 'judging' pick"),
        (3, {"phase": koop.Phase.HINT}, "phase"),
        (3, {"rules": Rules(first_player=5)}, "first_player"),
    ],
)
def test_bad_input_names_its_cause_and_a_contradiction_both_sides(players, fields, named):
    with pytest.raises(SetupError) as caught:
        at(players, **fields)
    assert [word for word in named.split() if word not in str(caught.value)] == []
