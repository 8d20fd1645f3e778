"""A game with its history, and the checks that a server needs."""

import copy
import pickle
from random import Random

import attrs
import pytest

from cardcomic import CardcomicError, IllegalAction, Match, SetupError, couple, koop
from cardcomic.couple import ChooseResponse, Join, Leave, Pick, Stop, Submit
from tests.couple.tables import game

START = Match(game(3))
ACTIONS = ChooseResponse(0, "r0"), Submit(2, "c10"), Submit(1, "c5"), Pick(0, "c5")


def extended(match, actions):
    for action in actions:
        match = match.apply(action)
    return match


OPEN = extended(START, ACTIONS[:1])
ROUND = extended(START, ACTIONS)


def refusal(match, action, **checks):
    with pytest.raises(IllegalAction) as caught:
        match.apply(action, **checks)
    return caught.value.code, str(caught.value)


WRONG_PLAYER = "wrong_player", "That action is not yours to take."
STALE = "stale", "The game has moved on since you chose that."


class TestHistory:
    def test_a_new_match_has_none(self):
        assert (START.state, START.initial) == (game(3), game(3))
        assert (START.actions, START.action_count) == ((), 0)

    def test_each_action_makes_a_longer_match(self):
        assert (ROUND.actions, ROUND.action_count, ROUND.initial) == (ACTIONS, 4, START.state)
        assert OPEN.state == START.state.apply(ACTIONS[0])

    def test_two_futures_leave_each_other_alone(self):
        one, other = OPEN.apply(Submit(1, "c5")), OPEN.apply(Stop(1))
        assert [match.actions[1:] for match in (OPEN, one, other)] == [
            (),
            (Submit(1, "c5"),),
            (Stop(1),),
        ]

    def test_undo_goes_back_one_action_and_the_same_action_deals_the_same_cards(self):
        assert ROUND.undo().actions == ACTIONS[:3]
        again = ROUND.undo().apply(ACTIONS[3]).state
        assert attrs.evolve(again, turn=ROUND.state.turn) == ROUND.state
        assert OPEN.undo().state == attrs.evolve(START.state, turn=2)
        assert OPEN.undo().events(0) == START.events(0)

    def test_decisions_are_the_moves_with_the_movers_views_and_no_table_action(self):
        pasts = list(ROUND.replay())
        made = [(pasts[n].state.view(action.player), action) for n, action in enumerate(ACTIONS)]
        stopped = ROUND.apply(couple.Join("Di")).apply(Stop(1))
        assert list(stopped.decisions()) == made
        assert list(stopped.decisions(0)) == [made[0], made[3]]
        assert stopped.decisions(3) == ()
        with pytest.raises(IllegalAction) as caught:
            stopped.decisions(4)
        assert caught.value.code == "unknown_seat"

    def test_there_is_no_undoing_the_start(self):
        with pytest.raises(IllegalAction, match=r"^There is nothing to undo\.$") as caught:
            START.undo()
        assert caught.value.code == "nothing_to_undo"

    def test_replay_gives_the_start_and_every_step(self):
        assert list(ROUND.replay()) == [extended(START, ACTIONS[:n]) for n in range(5)]
        assert list(START.replay()) == [START]

    def test_a_match_may_start_in_the_middle_of_a_game(self):
        match = Match(OPEN.state)
        assert (match.actions, match.events(0)) == ((), ())

    @pytest.mark.parametrize("value", [None, "state", couple.State, START, game(3).view(0)])
    def test_a_match_starts_only_from_a_state(self, value):
        with pytest.raises(SetupError, match=r"^A match starts from a game's state, not "):
            Match(value)


class TestServerChecks:
    @pytest.mark.parametrize("seed", range(5))
    def test_seven_players_answer_the_same_turn_in_any_order(self, seed):
        match = Match(game(8)).apply(ChooseResponse(0, "r0"), player=0, turn=0)
        views = [match.state.view(seat) for seat in range(1, 8)]
        in_seat_order = extended(match, [view.legal_actions()[0] for view in views])
        Random(seed).shuffle(views)
        for view in views:
            match = match.apply(view.legal_actions()[0], player=view.seat, turn=view.turn)
        assert match.state == in_seat_order.state
        assert (match.state.phase, match.state.turn) == ("pick", 2)

    def test_arrivals_and_departures_do_not_make_an_answer_stale(self):
        match = Match(game(4)).apply(ChooseResponse(0, "r0"))
        match = match.apply(Join("Ed"), player=None, turn=1).apply(Leave(3), player=3, turn=1)
        assert match.apply(Submit(1, "c5"), player=1, turn=1).action_count == 4

    def test_a_move_from_an_earlier_turn_is_stale_though_it_would_be_legal(self):
        match, late = ROUND.apply(ChooseResponse(1, "r3")), Submit(2, "c11")
        assert match.state.why_not(late) is None
        assert refusal(match, late, player=2, turn=1) == STALE

    @pytest.mark.parametrize("turn", [0, 2, None, True, 1.0, "1"])
    def test_only_the_very_turn_will_do(self, turn):
        assert refusal(OPEN, Submit(1, "c5"), turn=turn)[0] == "stale"

    @pytest.mark.parametrize("player", [0, 2, 9, None, True, 1.0, "1"])
    def test_only_the_very_seat_will_do(self, player):
        for action in Submit(1, "c5"), Stop(1), Leave(1):
            assert refusal(OPEN, action, player=player)[0] == "wrong_player"

    def test_an_impostor_learns_nothing_of_the_seats_hand(self):
        held, not_held = Submit(1, "c5"), Submit(1, "c6 or not")
        assert refusal(OPEN, held, player=2) == refusal(OPEN, not_held, player=2) == WRONG_PLAYER
        assert refusal(OPEN, held, player=2, turn=0) == WRONG_PLAYER

    def test_only_a_spectator_may_join(self):
        assert OPEN.apply(Join("Di"), player=None).state.names[3] == "Di"
        assert refusal(OPEN, Join("Di"), player=1) == WRONG_PLAYER

    @pytest.mark.parametrize(
        ("match", "action", "player", "code"),
        [
            (START, ChooseResponse(0, "r0"), 0, "stale"),
            (OPEN, Submit(1, "c5"), 1, "not_your_turn"),
            (OPEN, Join("Di"), None, "name_taken"),
            (Match(game(4)), Leave(1), 1, "seat_left"),
        ],
    )
    def test_a_repeated_move_is_refused(self, match, action, player, code):
        checks = {"player": player, "turn": match.state.turn}
        once = match.apply(action, **checks)
        assert refusal(once, action, **checks)[0] == code
        assert once.actions == (*match.actions, action)

    def test_the_rules_have_the_last_word(self):
        assert refusal(OPEN, Submit(1, "c0"), player=1, turn=1)[0] == "card_not_in_hand"
        assert refusal(OPEN, "submit c5")[0] == "not_an_action"


@pytest.mark.parametrize("player", [0, 1, None])
class TestEvents:
    def steps(self, player):
        pairs = zip(ROUND.replay(), ACTIONS, strict=False)
        return [match.state.events(action, player) for match, action in pairs]

    def test_from_the_start_they_include_the_deal(self, player):
        opening = START.state.opening_events(player)
        assert START.events(player) == START.last_events(player) == opening != ()
        assert ROUND.events(player) == ROUND.events(player, 0) == sum(self.steps(player), opening)

    @pytest.mark.parametrize("since", range(1, 5))
    def test_since_counts_actions(self, player, since):
        assert ROUND.events(player, since) == sum(self.steps(player)[since:], ())

    def test_the_last_action_alone(self, player):
        assert [match.last_events(player) for match in ROUND.replay()][1:] == self.steps(player)


@pytest.mark.parametrize("since", [-1, 5, True, 1.0, None])
def test_events_since_an_action_that_never_was(since):
    with pytest.raises(CardcomicError) as caught:
        ROUND.events(0, since)
    assert str(caught.value) == f"since counts actions, from 0 to 4, not {since}."


@pytest.mark.parametrize("match", [START, ROUND])
@pytest.mark.parametrize(("seat", "code"), [(3, "unknown_seat"), (True, "wrong_type")])
def test_events_for_a_bad_seat(match, seat, code):
    for ask in match.events, match.last_events:
        with pytest.raises(IllegalAction) as caught:
            ask(seat)
        assert caught.value.code == code


class TestAsAValue:
    def test_equal_histories_are_equal(self):
        twin = extended(Match(game(3)), ACTIONS)
        assert (twin, hash(twin)) == (ROUND, hash(ROUND))

    def test_the_same_state_by_another_road_is_another_match(self):
        swapped = extended(START, [ACTIONS[n] for n in (0, 2, 1, 3)])
        assert swapped.state == ROUND.state
        assert len({swapped, ROUND, Match(ROUND.state), Match(game(3, seed=1)), START}) == 5
        assert ROUND.state != ROUND

    def test_it_is_frozen(self):
        with pytest.raises((attrs.exceptions.FrozenInstanceError, AttributeError)):
            ROUND.state = START.state
        assert copy.deepcopy(ROUND) is ROUND

    def test_it_works_in_a_match_statement(self):
        match ROUND:
            case Match(state):
                assert state == ROUND.state
            case _:
                pytest.fail("The pattern did not match.")

    def test_its_repr_shows_no_secret(self):
        assert repr(ROUND) == f"<Match of 4 actions: {ROUND.state!r}>"

    def test_ten_thousand_moves_pickle_and_compare_without_recursion(self):
        match = Match(game(2, when_empty="reshuffle", shuffle=True))
        dice = Random(0)
        for _ in range(10_000):
            match = match.apply(dice.choice(match.state.legal_actions()[:3]))
        twin = pickle.loads(pickle.dumps(match))
        assert twin is not match
        assert (twin, hash(twin), twin.state) == (match, hash(match), match.state)
        assert len(twin.actions) == 10_000
        assert twin.undo() == match.undo() != match
        assert twin.events(0, 9_999) == match.last_events(0)


def test_a_match_holds_the_other_game_as_well():
    match, dice = Match(koop.new_game(2, seed=1)), Random(1)
    while not match.state.is_over:
        view = match.state.view(dice.choice(match.state.to_move))
        match = match.apply(dice.choice(view.legal_actions()), player=view.seat, turn=view.turn)
    assert pickle.loads(pickle.dumps(match)) == match
    assert match.events(None)[-1] == koop.GameEnded(match.state.result)


@pytest.mark.parametrize(("check", "named"), [("player", "A seat"), ("turn", "A turn")])
def test_a_number_that_came_as_text_is_named(check, named):
    match = Match(couple.new_game(3, seed=1))
    with pytest.raises(IllegalAction, match=f"{named} is a whole number, not '0'"):
        match.apply(match.state.legal_actions()[0], **{check: "0"})
