"""Playing again (C11)."""

from functools import partial
from itertools import pairwise

import pytest
from attrs import evolve
from hypothesis import assume, given, settings, strategies as st

from cardcomic import Match, SetupError, dumps, loads
from cardcomic.core._chance import Chance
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
    position,
    rematch,
)
from cardcomic.couple._internal import next_game
from tests.couple import insides
from tests.couple.strategies import matches, played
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
                case RoundStarted(question=card):
                    last_seen[card.id] = number, step
                case ResponseChosen(card=card):
                    last_seen[card.id] = (number,)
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


def seen_by_all(match):
    """From a spectator's events, the longest unseen first."""
    seen = []
    for event in match.events(None):
        match event:
            case RoundStarted(question=card) | ResponseChosen(card=card):
                seen.append(card.id)
            case Revealed(cards):
                seen += [card.id for card in cards]
    return list(dict.fromkeys(reversed(seen)))[::-1]


@pytest.mark.parametrize("players", [2, 3])
def test_cards_seen_before_any_number_of_reshuffles_are_remembered(players):
    start = game(players, (5, 20, 40), shuffle=True, when_empty="reshuffle", points_to_win=8)
    match = played(evolve(start, rules=evolve(start.rules, redraw="always")), 120, 1)
    assert match.state.recycled.times > 2
    seen = seen_by_all(match)
    for old in match.state, loads(dumps(match.state)), loads(dumps(match)).state:
        (remembered,) = rematch(old).earlier
        assert set(remembered) == set(seen)
        assert [id for id in remembered if id[0] == "q"] == [id for id in seen if id[0] == "q"]
    view = loads(dumps(match.state.view(0)), packs=[start.pack])
    assert rematch(view.sample(1), seed=2) == rematch(match.state, seed=2)


def secret_orders(state):
    """The Responses and the Compromises, in the order in which they are dealt."""
    hands = [id for hand in state.hands for id in hand]
    return [*state.offer, *state.decks.responses], [*hands, *state.decks.compromises]


def assert_no_order_is_fixed(deals, groups):
    """Any two cards of one group, and of one deck, come in both orders."""
    for orders in zip(*map(secret_orders, deals), strict=True):
        places = [{id: place for place, id in enumerate(order)} for order in orders]
        for group in groups:
            for one, other in pairwise(id for id in group if all(id in it for it in places)):
                assert len({it[one] < it[other] for it in places}) == 2, (one, other)


@settings(max_examples=settings().max_examples // 2)
@given(matches(), st.integers(0, 10**6))
def test_nothing_that_the_table_saw_fixes_the_order_of_secret_cards(match, seed):
    """Comparing what two states show cannot find this: the table knows it of both alike."""
    state = evolve(match.state, chance=evolve(match.state.chance, shuffle=True))
    assume(len(state.present) > 1)
    rules = Rules(when_empty="reshuffle", max_rounds=1)
    assume(len(state.pack.compromises) >= max(12, 5 * len(state.present)))
    deals = [rematch(state, seed=seed + n, rules=rules) for n in range(30)]
    (earlier,) = {deal.view(None).seen.earlier for deal in deals}
    fresh = [id for id in state.pack._by_id if not any(id in game for game in earlier)]
    assert_no_order_is_fixed(deals, [fresh, *earlier])
    assert_no_order_is_fixed([deals[0].view(None).sample(n) for n in range(30)], [fresh, *earlier])


def test_nor_does_a_reshuffle_in_a_rematch():
    old = won_by(game(3, (2, 7, 21), shuffle=True, when_empty="reshuffle"), 1, 2)
    last = to_pick(won_by(rematch(old, seed=0), 1))
    deals = [
        won_by(evolve(last, chance=Chance.seeded(n, b"test")), last.answering[0]) for n in range(30)
    ]
    assert not deals[0].face_up.responses
    assert_no_order_is_fixed(deals, [[f"r{n}" for n in range(7)]])


def test_a_subclass_of_rules_is_refused():
    class Mine(Rules):
        pass

    for start in partial(new_game, 3), partial(position, 3), partial(rematch, game()):
        with pytest.raises(SetupError) as caught:
            start(rules=Mine())
        assert caught.value.details["argument"] == "rules"


class TestTheNextGameOfAHostedTable:
    def test_seats_are_dropped_and_set_aside_as_far_as_three_play_on(self):
        state, seats = next_game(at(6, judge=0), leaving={2}, away={1, 3, 4})
        assert (seats, state.names) == ((0, 1, 3, 4, 5), ("Ana", "Bo", "Di", "Ed", "Flo"))
        assert (state.away, state.round, state.judge, state.answering) == ((1, 2), 1, 3, (0, 4))
        assert loads(dumps(state)) == state
        assert next_game(at(4), leaving={0, 1}, away={2})[1] == (1, 2, 3)
        assert next_game(at(2), leaving={0}, away={1})[0].playing == (0, 1)

    @pytest.mark.parametrize(
        ("record", "streak", "carried"), [(None, 0, None), (None, 2, 2), (3, 2, 3), (0, 0, 0)]
    )
    def test_partners_carry_their_record(self, record, streak, carried):
        old = at(2, streak=streak, rules=Rules(high_score=record))
        assert next_game(old)[0].rules.high_score == carried

    def test_its_shuffles_follow_from_the_old_secret(self):
        assert next_game(new_game(3, seed=1)) == next_game(new_game(3, seed=1))
        keys = {next_game(new_game(3, seed=seed))[0].chance for seed in (1, 2)}
        assert len(keys | {new_game(3, seed=1).chance}) == 3


def test_cards_shuffled_back_into_the_deck_were_seen_too():
    old = to_pick(keeping_all(guessed(game(2, (9, 27, 13)), "n")))
    (seen,) = rematch(old).view(0).seen.earlier
    assert {"c5", "c10", "c11"} <= set(seen)
