"""Setup, and all that `new_game` and `Rules` refuse."""

import pytest

from cardcomic import SetupError, koop
from cardcomic.couple import Pack, Phase, Rules, new_game
from tests.couple.tables import card, cards, game, hand, pack, to_pick, won_by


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
    ("players", "message"),
    [
        (1, "Horrible Couple takes 2 to 8 players, not 1."),
        (9, "Horrible Couple takes 2 to 8 players, not 9."),
        (-3, "Horrible Couple takes 2 to 8 players, not -3."),
        ([], "Horrible Couple takes 2 to 8 players, not 0."),
        (["Ana"], "Horrible Couple takes 2 to 8 players, not 1."),
        (list("abcdefghi"), "Horrible Couple takes 2 to 8 players, not 9."),
        (True, "players is a count or a list of names, not True."),
        (3.0, "players is a count or a list of names, not 3.0."),
        (None, "players is a count or a list of names, not None."),
        ("Ana", "players is a count or a list of names, not 'Ana'."),
        (b"Ana", "players is a count or a list of names, not a value of type bytes."),
        ({"Ana", "Bo"}, "players is a count or a list of names, not a value of type set."),
        (["Ana", "Bo", "Ana"], "Two players are called 'Ana'."),
        (["Ana", ""], "Name 2 of 2: A name is text of 1 to 80 characters, not ''."),
        ([" \t", "Bo"], "Name 1 of 2: A name is text of 1 to 80 characters, not ' \\t'."),
        (["Ana", 7], "Name 2 of 2: A name is text of 1 to 80 characters, not 7."),
        (["Ana", "\ud800"], "Name 2 of 2: A name is text of 1 to 80 characters, not '\\ud800'."),
        (
            ["Ana", "x" * 81],
            f"Name 2 of 2: A name is text of 1 to 80 characters, not '{'x' * 57}...'.",
        ),
    ],
)
def test_bad_players_are_refused(players, message):
    assert setup_error(new_game, players) == message


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": True}, "A seed is a whole number or a string, not True."),
        ({"seed": 1.5}, "A seed is a whole number or a string, not 1.5."),
        ({"seed": b"7"}, "A seed is a whole number or a string, not a value of type bytes."),
        ({"shuffle": 0}, "shuffle is True or False, not 0."),
        ({"pack": "cards.csv"}, "pack is a couple.Pack or None, not 'cards.csv'."),
        ({"rules": {}}, "rules is a couple.Rules or None, not a value of type dict."),
        ({"rules": Rules(first_player=3)}, "first_player is seat 3, but the seats are 0 to 2."),
    ],
)
def test_bad_options_are_refused(options, message):
    assert setup_error(new_game, 3, **options) == message


def test_the_other_games_pack_and_rules_are_refused():
    assert setup_error(new_game, 2, pack=koop.Pack.starter()).startswith("pack is a couple.Pack")
    assert setup_error(new_game, 2, rules=koop.Rules()).startswith("rules is a couple.Rules")


@pytest.mark.parametrize(
    ("rule", "good", "bad", "allowed"),
    [
        ("first_player", [0, 7], [-1, 8, True, None], "a whole number from 0 to 7"),
        (
            "points_to_win",
            [1, 10**6],
            [0, 10**6 + 1, 3.0, "3", None],
            "a whole number from 1 to 1,000,000",
        ),
        ("high_score", [None, 0], [-1, False], "None or a whole number from 0 to 1,000,000"),
        ("max_rounds", [None, 1], [0, "1"], "None or a whole number from 1 to 1,000,000"),
        ("when_empty", ["end", "reshuffle"], ["End", None, 0], "'end' or 'reshuffle'"),
    ],
)
def test_each_house_rule_has_its_range(rule, good, bad, allowed):
    for value in good:
        assert getattr(Rules(**{rule: value}), rule) == value
    for value in bad:
        message = f"The rule {rule} is {allowed}, not {value!r}."
        assert setup_error(Rules, **{rule: value}) == message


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

    def test_the_refusal_gives_the_numbers(self):
        assert setup_error(new_game, 3, pack=pack(6, 30, 40)) == (
            "The pack is too small: 3 players need 7 Questions, 21 Responses and 21 Compromises "
            "under these rules, and it has 6, 30 and 40."
        )

    def test_the_smallest_pack_lasts_through_the_longest_contest(self):
        result = won_by(game(3, (7, 21, 21)), 1, 2, 0, 1, 2, 0, 1).result
        assert (result.ending, result.scores, result.rounds) == ("won", (2, 3, 2), 7)
