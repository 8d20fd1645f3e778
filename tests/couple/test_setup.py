"""Setup, and all that `new_game` and `Rules` refuse."""

import pickle
from typing import get_args

import pytest

from cardcomic import SetupError, koop
from cardcomic.couple import Action, Away, Join, Pack, Phase, Rules, new_game, position
from tests.couple.tables import card, cards, game, hand, to_pick, won_by


def setup_error(make, *args, **options):
    with pytest.raises(SetupError) as caught:
        make(*args, **options)
    return str(caught.value)


def test_the_box_holds_the_printed_counts():
    state = new_game(3)
    assert state.pack == Pack.starter()
    assert state.view(None).deck_sizes == (57 - 1, 140 - 3, 183 - 15)


@pytest.mark.parametrize("players", range(2, 9))
def test_two_cooperate_and_three_to_eight_compete(players):
    view = game(players).view(None)
    assert view.cooperative == (players == 2)
    assert view.present == tuple(range(players))
    assert view.hand_sizes == (5,) * players
    assert view.scores == (0,) * players
    assert view.deck_sizes == (19, 57, 70 - 5 * players)


def test_a_game_opens_with_the_first_judge_choosing_a_response():
    state = game(3)
    assert (state.phase, state.to_move, state.turn) == (Phase.RESPONSE, (0,), 0)
    assert (state.is_over, state.result, state.rules) == (False, None, Rules())
    assert [hand(state, seat) for seat in range(3)] == [
        "c0 c1 c2 c3 c4",
        "c5 c6 c7 c8 c9",
        "c10 c11 c12 c13 c14",
    ]
    view = state.view(0)
    assert (view.round, view.rounds, view.judge, view.answering) == (1, 0, 0, (1, 2))
    assert (view.question, view.choices, view.response) == (card("q0"), cards("r0 r1 r2"), None)
    assert (view.best_streak, view.streak, view.last_round) == (0, 0, None)


@pytest.mark.parametrize("first", range(3))
def test_any_seat_may_go_first(first):
    state = game(3, first_player=first)
    assert state.to_move == (first,)
    assert hand(state, 0) == "c0 c1 c2 c3 c4"


def test_seats_take_the_given_names_or_numbers():
    assert new_game(3).names == ("Player 1", "Player 2", "Player 3")
    assert new_game(("Zoë", "x" * 80)).names == ("Zoë", "x" * 80)


def test_the_default_rules_are_the_rulebooks():
    assert Rules() == Rules(
        first_player=0, points_to_win=3, high_score=None, max_rounds=None, when_empty="end"
    )


class TestSeeds:
    @pytest.mark.parametrize("seed", [0, 7, -7, 2**200, "", "seven", "\ud800"], ids=ascii)
    def test_a_seed_deals_the_same_game_again(self, seed):
        assert new_game(3, seed=seed) == new_game(3, seed=seed)

    def test_each_seed_deals_its_own_game(self):
        seeds = [0, 1, -1, 7, "7", "", "0", None, None]
        assert len({new_game(3, seed=seed).view(0).hand for seed in seeds}) == len(seeds)

    def test_each_deck_is_shuffled_separately(self):
        views = [game(2, (9, 9, 12), seed=seed, shuffle=True).view(0) for seed in range(40)]
        tops = {(view.question.id[1:], view.offer[0].id[1:]) for view in views}
        assert len(tops) > 20

    def test_submissions_are_mixed_even_without_shuffling(self):
        orders = {to_pick(game(4, seed=seed)).view(None).shown for seed in range(60)}
        assert len(orders) == 6


@pytest.mark.parametrize(
    ("players", "named"),
    [
        *[(count, str(count)) for count in (1, 9, -3, True, 3.0, None)],
        ([], "0"),
        (["Ana"], "1"),
        (list("abcdefghi"), "9"),
        ("Ana", "'Ana'"),
        (b"Ana", "bytes"),
        ({"Ana", "Bo"}, "set"),
        (["Ana", "Bo", "Ana"], "'Ana'"),
        (["Ana", ""], "''"),
        ([" \t", "Bo"], "' \\t'"),
        (["Ana", 7], "7"),
        (["Ana", "\ud800"], "'\\ud800'"),
        (["Ana", "x" * 81], "xxx..."),
    ],
)
def test_bad_players_are_refused_by_name(players, named):
    assert named in setup_error(new_game, players)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"seed": True}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"seed": b"7"}, "seed"),
        ({"shuffle": 0}, "shuffle"),
        ({"pack": "cards.csv"}, "couple.Pack"),
        ({"pack": koop.Pack.starter()}, "couple.Pack"),
        ({"rules": {}}, "couple.Rules"),
        ({"rules": koop.Rules()}, "couple.Rules"),
        ({"rules": Rules(first_player=3)}, "first_player"),
    ],
)
def test_bad_options_are_refused_by_name(options, named):
    assert named in setup_error(new_game, 3, **options)


@pytest.mark.parametrize(
    ("rule", "good", "bad"),
    [
        ("first_player", [0, 7], [-1, 8, True, None]),
        ("points_to_win", [1, 10**6], [0, 10**6 + 1, 3.0, "3", None]),
        ("high_score", [None, 0], [-1, False]),
        ("max_rounds", [None, 1], [0, "1"]),
        ("when_empty", ["end", "reshuffle"], ["End", None, 0]),
        ("next_judge", ["left", "winner"], ["right", None]),
        ("redraw", ["cooperative", "always"], ["never", True]),
        ("hand_size", [3, 8], [2, 9, None]),
        ("judging", ["judge", "vote"], ["all", True]),
        ("write_ins", [0, 3], [-1, True, None]),
        ("copies", ["distinct", "alike"], ["same", 2]),
    ],
)
def test_each_house_rule_has_its_range(rule, good, bad):
    for value in good:
        assert getattr(Rules(**{rule: value}), rule) == value
    for value in bad:
        message = setup_error(Rules, **{rule: value})
        assert rule in message and repr(value) in message


def test_numpy_integers_are_counts_rules_and_seats():
    n = pytest.importorskip("numpy").int64
    numbers = {"first_player": 1, "points_to_win": 2, "high_score": 3, "max_rounds": 4}
    state = new_game(n(4), seed=1, rules=Rules(**{rule: n(v) for rule, v in numbers.items()}))
    plain = new_game(4, seed=1, rules=Rules(**numbers))
    assert pickle.dumps(state.view(n(1))) == pickle.dumps(plain.view(1))
    assert state.legal_actions(n(1)) == plain.legal_actions(1) != ()
    assert state.opening_events(n(1)) == plain.opening_events(1)
    for kind in get_args(Action):
        if kind is not Join:
            rest = ["x"] * (len(kind.__match_args__) - 1)
            assert type(kind(n(1), *rest).player) is int
    assert pickle.dumps(state.events(Away(n(2)), n(2))) == pickle.dumps(plain.events(Away(2), 2))
    assert position(n(3), scores=n([1, 0, 2]), judge=n(1), seed=1) == position(
        3, scores=[1, 0, 2], judge=1, seed=1
    )


class TestPackSize:
    @pytest.mark.parametrize(
        ("players", "rules", "least"),
        [
            (2, {}, (1, 3, 12)),
            (2, {"high_score": 50}, (1, 3, 12)),
            # Three can reach two points each in six rounds, and the seventh decides.
            (3, {}, (7, 21, 15 + 6)),
            (8, {}, (17, 51, 40 + 16)),
            (4, {"points_to_win": 1}, (1, 3, 20)),
            (4, {"points_to_win": 5}, (17, 51, 20 + 16)),
            (3, {"max_rounds": 2}, (2, 6, 15 + 1)),
            (3, {"max_rounds": 100}, (7, 21, 15 + 6)),
            (3, {"when_empty": "reshuffle"}, (1, 3, 15 + 6)),
        ],
    )
    def test_the_smallest_pack_is_accepted_and_one_card_less_is_not(self, players, rules, least):
        assert game(players, least, **rules).phase == "response"
        for short in range(3):
            sizes = tuple(size - (kind == short) for kind, size in enumerate(least))
            message = setup_error(game, players, sizes, **rules)
            assert all(f" {needed} " in message for needed in least)

    def test_the_smallest_pack_lasts_through_the_longest_contest(self):
        result = won_by(game(3, (7, 21, 21)), 1, 2, 0, 1, 2, 0, 1).result
        assert (result.ending, result.scores, result.rounds) == ("won", (2, 3, 2), 7)
