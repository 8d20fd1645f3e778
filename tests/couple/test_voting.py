"""The table votes (C13). Seat 0 judges, and seats 1, 2, 3... have played c5, c10, c15..."""

from itertools import product

import pytest

from cardcomic import dumps, loads
from cardcomic.couple import (
    Away,
    Back,
    Join,
    Leave,
    Left,
    Pick,
    Picked,
    RoundVoided,
    Rules,
    Scored,
    Skip,
    Stop,
    Voted,
)
from tests.couple.tables import after, at, card, game, refusal, to_pick, viewers
from tests.secrecy import differences, event_outputs, outputs


def vote(players=4, **rules):
    return to_pick(game(players, judging="vote", **rules))


def cast(state, votes):
    """One number for each seat in turn: whose card it votes for, or `-` for no vote yet."""
    picks = [Pick(seat, f"c{5 * int(to)}") for seat, to in enumerate(votes) if to != "-"]
    return after(state, *picks)


def test_all_in_the_round_pick_at_once_but_not_their_own_card():
    state = vote().apply(Join("Ed"))
    assert state.to_move == (0, 1, 2, 3)
    assert {move.card for move in state.legal_actions(0)} == {"c5", "c10", "c15"}
    assert {move.card for move in state.view(2).legal_actions()} == {"c5", "c15"}
    assert refusal(state, Pick(2, "c10")).code == "own_card"
    assert refusal(state, Pick(4, "c10")).code == "not_your_turn"
    later = cast(state, "1-3")
    assert (later.turn, later.to_move, later.view(None).voted) == (state.turn, (1, 3), (0, 2))
    assert [later.view(seat).vote for seat in (0, 1, None)] == [card("c5"), None, None]
    assert refusal(later, Pick(2, "c5")).code == "not_your_turn"
    assert loads(dumps(later)) == later


def test_most_votes_wins_even_against_the_judge():
    assert cast(vote(), "1331").last_round.voted
    assert cast(vote(5), "13343").view(None).scores == (0, 0, 0, 1, 0)


def test_a_tie_goes_to_the_judges_choice():
    assert [cast(vote(), votes).last_round.author for votes in ("1331", "3311")] == [1, 3]


def test_or_else_to_the_first_as_shown():
    winners = set()
    for seed in range(8):
        state = vote(5, seed=seed)
        first = next(id for id in state.shown if id in ("c10", "c15"))
        assert cast(state, "13322").last_round.pick.id == first
        winners.add(first)
    assert len(winners) == 2


def test_partners_do_not_vote():
    state = vote(2)
    assert (state.to_move, state.view(0).voting) == ((0,), False)
    assert Voted not in map(type, state.events(Pick(0, "c5"), 0))


class TestComingAndGoing:
    @pytest.mark.parametrize("gone", [[Leave(3)], [Away(3)], [Away(3), Back(3)]])
    def test_the_vote_is_dropped_and_not_awaited_again(self, gone):
        state = after(cast(vote(5), "1--2"), *gone)
        assert state.to_move == (1, 2, 4)
        assert state.view(3).vote is None
        assert cast(state, "-21-2").last_round.author == 1

    def test_the_last_one_awaited_goes_and_the_votes_are_counted(self):
        state = cast(vote(), "121")
        left, picked, scored, *rest = state.events(Leave(3), None)
        assert (left, type(picked), scored) == (Left(3), Picked, Scored(1, 1))
        assert RoundVoided not in map(type, rest)
        assert state.view(3).cautions(Away(3)) == ()

    @pytest.mark.parametrize(("gone", "points"), [(Leave(3), 0), (Away(3), 1)])
    def test_their_card_may_still_win(self, gone, points):
        assert cast(vote(), "333").apply(gone).view(None).scores[3] == points

    @pytest.mark.parametrize("gone", [Leave(0), Away(0), Skip(0)])
    def test_without_the_judge_the_round_is_void(self, gone):
        state = cast(vote(), "121").apply(gone)
        assert (state.round, state.rounds, state.votes) == (2, 0, ())


class TestSecrecy:
    @pytest.mark.parametrize("player", [0, 2, None])
    def test_of_a_vote(self, player):
        state, one, other = vote(), Pick(1, "c10"), Pick(1, "c15")
        assert event_outputs(state, one, player) == event_outputs(state, other, player)
        for then in [], [Stop(0)]:
            twins = [outputs(after(state, it, *then), player) for it in (one, other)]
            assert differences(*twins) == []

    def test_of_the_counts(self):
        assert cast(vote(5), "12111") == cast(vote(5), "13412")

    def test_only_the_voter_is_told_the_card(self):
        state = vote()
        told = [state.events(Pick(1, "c10"), player) for player in (1, 0)]
        assert told == [(Voted(1, card("c10")),), (Voted(1, None),)]


def test_a_sample_votes_in_every_way_that_is_allowed():
    state = cast(vote(), "12")
    samples = [state.view(0).sample(seed) for seed in range(60)]
    assert {sample.votes[0] for sample in samples} == {Pick(0, "c5")}
    cards = "c5", "c10", "c15"
    assert {(sample.played[1], sample.votes[1].card) for sample in samples} == {
        (own, other) for own, other in product(cards, cards) if own != other
    }
    for player in viewers(state):
        assert state.view(player).sample(1).view(player) == state.view(player)


@pytest.mark.parametrize("last", [0, 1])
@pytest.mark.parametrize(
    "scores", [(0, 2, 2, 2), (0, 0, 2, 2), (0, 2, 2, 0), (0, 0, 2, 0), (0, 0, 2)]
)
def test_the_last_vote_is_warned_of_just_if_it_must_end_the_game(scores, last):
    state = at(len(scores), phase="pick", judge=0, scores=scores, rules=Rules(judging="vote"))
    for seat in set(state.to_move) - {last}:
        state = state.apply(state.legal_actions(seat)[0])
    view = state.view(last)
    samples = [view.sample(seed) for seed in range(150)]
    for move in view.legal_actions():
        certain = all(sample.apply(move).is_over for sample in samples)
        assert bool(view.cautions(move)) == certain
