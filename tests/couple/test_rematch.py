"""Playing again (C11)."""

import pytest

from cardcomic import Match, SetupError, dumps, loads
from cardcomic.couple import (
    Away,
    Join,
    Leave,
    Rename,
    ResponseChosen,
    Revealed,
    RoundStarted,
    Rules,
    Stop,
    new_game,
    rematch,
)
from tests.couple import insides
from tests.couple.strategies import played
from tests.couple.tables import after, at, game, guessed, keeping_all, to_pick, won_by


def test_it_keeps_the_rules_the_pack_and_those_present():
    old = after(game(4, points_to_win=2, first_player=3), Join("Ed"), Leave(1), Away(2))
    old = won_by(old.apply(Rename(0, "Anna")), 0).apply(Stop(0))
    view = rematch(old).view(0)
    assert (view.names, view.away, view.scores) == (("Anna", "Cy", "Di", "Ed"), (), (0,) * 4)
    assert (view.rules, view.pack) == (old.rules, old.pack)
    assert (view.round, view.turn, view.last_round, view.hand_sizes) == (1, 0, None, (5,) * 4)


@pytest.mark.parametrize(("judge", "next_name"), [(0, "Cy"), (2, "Di"), (3, "Ana")])
def test_the_seat_after_the_last_judge_begins(judge, next_name):
    state = rematch(at(4, judge=judge).apply(Leave(1)))
    assert state.names[state.to_move[0]] == next_name


def test_two_who_are_left_cooperate_and_one_cannot_play():
    state = rematch(game(3, first_player=2).apply(Leave(0)))
    assert state.view(0).cooperative
    assert loads(dumps(state)) == state
    with pytest.raises(SetupError, match="2 to 8"):
        rematch(state.apply(Leave(0)))


def test_a_new_record_can_be_set_without_forgetting_the_cards():
    old = guessed(game(2, high_score=0), "y")
    view = rematch(old, rules=Rules(high_score=1)).view(0)
    assert (view.rules.high_score, view.question.id) == (1, "q1")
    with pytest.raises(SetupError, match="rules"):
        rematch(old, rules={})


def test_a_table_that_has_outgrown_its_pack_is_refused():
    with pytest.raises(SetupError, match="too small"):
        rematch(game(3, (7, 21, 21)).apply(Join("Di")))


@pytest.mark.parametrize("wrong", [None, Match(game()), game().view(0)])
def test_it_follows_a_state(wrong):
    with pytest.raises(SetupError, match="State"):
        rematch(wrong)


def test_the_seed_decides_the_deal_and_no_secret_does():
    old = to_pick(new_game(4, seed=1))
    assert rematch(old, seed=2) == rematch(old.view(None).sample(1), seed=2)
    assert len({rematch(old, seed=seed) for seed in (1, 2, None, None)}) == 4


def test_all_evening_the_cards_longest_unseen_come_first():
    state, last_seen = new_game(5, seed=0), {}
    for number in range(14):
        match = played(state, 999, number)
        for step, event in enumerate(match.events(None)):
            match event:
                case RoundStarted(question=card) | ResponseChosen(card=card):
                    last_seen[card.id] = number, step
                case Revealed(cards):
                    last_seen |= {card.id: (number,) for card in cards}
        state = rematch(loads(dumps(match.state)), seed=number)
        places = insides.places(state)
        hands = [id for seat in range(5) for id in places["hand", seat]]
        for order in (
            [*places["question", None], *places["question deck", None]],
            [*places["offer", state.to_move[0]], *places["response deck", None]],
            [*hands, *places["compromise deck", None]],
        ):
            ages = [last_seen.get(id, ()) for id in order]
            assert ages == sorted(ages)
    assert {card.id for card in state.pack.questions} <= set(last_seen)
    assert len(dumps(state)) < 10_000


def test_seen_compromises_come_in_no_order_that_the_table_could_know():
    old = played(new_game(3, seed=0, rules=Rules(points_to_win=2)), 99, 0).state
    bottoms = {insides.places(rematch(old, seed=n))["compromise deck", None][-4:] for n in range(9)}
    assert len(bottoms) > 4


def test_cards_shuffled_back_into_the_deck_were_seen_too():
    old = to_pick(keeping_all(guessed(game(2, (9, 27, 13)), "n")))
    (seen,) = rematch(old).view(0).seen.earlier
    assert {"c5", "c10", "c11"} <= set(seen)
