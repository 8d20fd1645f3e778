import copy
import json
import pickle
import warnings
from random import Random

import pytest
from hypothesis import given, settings

pytest.importorskip("pettingzoo")

import numpy as np
from pettingzoo import utils
from pettingzoo.test import api_test, seed_test
from pettingzoo.test.state_test import test_state_space as check_state_space

import cardcomic
from cardcomic import CardcomicError, IllegalAction, SetupError, couple, koop, render
from cardcomic.adapters.pettingzoo import env
from cardcomic.hexgrid import Tile
from tests.adapters.drivers import dice, good_move
from tests.adapters.twins import TWINS
from tests.couple import strategies as couple_strategies, tables
from tests.koop import scenes, strategies as koop_strategies

TABLES = {
    "koop": {"game": "koop"},
    "koop, dense": {"game": "koop", "reward": "dense", "rules": koop.Rules(keys_outside=True)},
    "koop, free": {"game": "koop", "rules": koop.Rules(placement="free", bags_per_round=0)},
    "partners": {"game": "couple", "players": 2},
    "three, dense": {"game": "couple", "players": 3, "reward": "dense"},
    "redraws": {"game": "couple", "players": 3, "rules": couple.Rules(redraw="always")},
    "votes": {"game": "couple", "players": 4, "rules": couple.Rules(judging="vote", hand_size=3)},
    "eight": {"game": "couple", "players": 8, "rules": couple.Rules(first_player=5)},
}


@pytest.mark.parametrize("table", TABLES)
def test_pettingzoos_own_suites(table):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # Before 1.28, these greet every masked environment but PettingZoo's own.
        warnings.filterwarnings("ignore", "Observation space for each agent probably should be")
        warnings.filterwarnings("ignore", "Observation is not a NumPy array")
        api_test(env(**TABLES[table]), num_cycles=80)
        seed_test(lambda: env(**TABLES[table]), num_cycles=20)


def seated(state, **options):
    """An environment in the middle of this very game."""
    game = "koop" if isinstance(state, koop.State) else "couple"
    table = env(game, start=state, **options)
    table.reset()
    return table


def take(table, action):
    """Make the selected agent's move, given as an action or a token."""
    view = table.view(table.agent_selection)
    table.step(table.encoding.encode(view, view.parse(action) if type(action) is str else action))
    return table.rewards


def finish(table, choose):
    """Play to the end. By agent: the sum of its rewards, and its last `last()`."""
    totals, endings = dict.fromkeys(table.possible_agents, 0.0), {}
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, info = table.last()
        assert table.observation_space(agent).contains(observation)
        totals[agent] += reward
        if terminated or truncated:
            assert not observation["action_mask"].any()
            assert table.state_space.contains(table.state())
            endings[agent] = terminated, truncated, info
            table.step(None)
        else:
            assert info == {}
            take(table, choose(table.match.state))
    return list(totals.values()), endings


def check_ending(table, totals, endings):
    result = table.view(None).result
    assert list(endings) == table.possible_agents
    for terminated, truncated, info in endings.values():
        assert (terminated, truncated) == (True, False)
        assert info == {part: getattr(result, part) for part in info}
        assert json.loads(json.dumps(info))["ending"] == result.ending
    assert totals == list(result.payoffs)


def first(state):
    return state.legal_actions()[0]


def first_or_end(state):
    return state.legal_actions()[-1 if state.phase == "build" else 0]


def right_guess(state):
    if state.phase == "pick":
        return couple.Pick(state.to_move[0], state.view(1 - state.to_move[0]).played.id)
    return first(state)


ENDINGS = [
    ("won", tables.game(5), first),
    ("max_rounds", tables.game(3, max_rounds=2), first),
    ("max_rounds", tables.game(2, max_rounds=3), right_guess),
    ("high_score", tables.game(2, high_score=1), right_guess),
    ("out_of_cards", tables.game(2, (2, 60, 70)), right_guess),
    ("out_of_cards", tables.game(2, (9, 60, 12)), right_guess),
    ("heart_to_heart", scenes.inspected(scenes.game(), *scenes.ROW), first),
    ("argument", scenes.inspected(scenes.game(), *scenes.ROW_WITH_TWO_KEYS), first),
    ("argument", scenes.game(pages={0: {"effects": [scenes.dial(scenes.TIME, -1)]}}), first),
]


@pytest.mark.parametrize(("ending", "state", "choose"), ENDINGS)
def test_every_ending_reaches_every_agent(ending, state, choose):
    table = seated(state)
    check_ending(table, *finish(table, choose))
    assert table.view(None).result.ending == ending
    assert table.agents == []


def test_the_endings_are_all_that_moves_can_bring_about():
    by_table_actions = {"stopped", "abandoned"}
    assert {ending for ending, _, _ in ENDINGS} == {*couple.Ending, *koop.Ending} - by_table_actions


@settings(max_examples=settings().max_examples // 4)
@given(koop_strategies.games() | couple_strategies.games(write_ins=False), dice)
def test_any_game_ends_for_every_agent(state, dice):
    # A dealt episode's observations are not clipped, so this also tests the bounds.
    table = env(state.game, len(state.names), pack=state.pack, rules=state.rules)
    table.reset(seed=dice.randrange(1000))
    check_ending(table, *finish(table, lambda state: good_move(state, dice)))


@pytest.mark.parametrize("hand_size", range(3, 9))
def test_an_index_plays_the_move_that_it_decodes_to(hand_size):
    rules = couple.Rules(hand_size=hand_size, judging="vote", redraw="always", max_rounds=3)
    for table in env("couple", 2, rules=rules), env("couple", 3, rules=rules):
        dice, meant = Random(hand_size), []
        table.reset(seed=hand_size)
        while not table.terminations["player_0"]:
            index = dice.choice(table.last()[0]["action_mask"].nonzero()[0])
            meant.append(table.encoding.decode(table.view(table.agent_selection), index))
            table.step(index)
        assert list(table.match.actions) == meant
        assert table.view(None).rounds == 3


def test_the_parts_of_the_score():
    table = seated(scenes.inspected(scenes.game(), *scenes.ROW))
    take(table, "bag time")
    assert finish(table, first_or_end)[1]["player_1"][2] == {
        **{"ending": "heart_to_heart", "rating": "Fragile", "meatballs": 5},
        **{"from_pages": 2, "from_needs": 4, "from_baggage": -1},
        **{"builds": (True, False, False), "needs_met": (True, True)},
    }
    assert finish(seated(tables.game(2, high_score=1)), right_guess)[1]["player_0"][2] == {
        **{"ending": "high_score", "rating": "Getting Flirty", "winners": ()},
        **{"scores": (2, 2), "best_streak": 2, "rounds": 2},
    }


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [({}, 20), ({"when_empty": "reshuffle", "high_score": 30}, 50), ({"max_rounds": 25}, 25)],
)
def test_a_round_cap_is_a_termination(rules, rounds):
    table = env("couple", rules=couple.Rules(**rules))
    table.reset(seed=0)
    terminated, truncated, info = finish(table, first)[1]["player_0"]
    assert (terminated, truncated, info["rounds"]) == (True, False, rounds)


def test_the_state_is_every_agents_observation_even_after_some_have_left():
    table = env("couple", 3)
    check_state_space(table)
    table.reset(seed=0)
    for _ in table.agent_iter():
        seen = [table.observe(agent)["observation"] for agent in table.possible_agents]
        assert table.state().tolist() == np.concatenate(seen).tolist()
        table.step(None if table.last()[2] else table.last()[0]["action_mask"].argmax())


def test_the_match_is_the_episodes_game():
    table = env("koop")
    for seed in 1, 2:
        table.reset(seed=seed)
        finish(table, first)
        match = cardcomic.loads(cardcomic.dumps(table.match))
        assert match.initial == koop.new_game(2, seed=seed)
        assert match.state.view(0) == table.view("player_0")


@pytest.mark.parametrize(
    "wrap",
    [
        utils.OrderEnforcingWrapper,
        utils.AssertOutOfBoundsWrapper,
        lambda table: utils.TerminateIllegalWrapper(table, -1),
        lambda table: utils.wrappers.MultiEpisodeEnv(table, 2),
    ],
)
def test_the_wrappers_that_the_manual_names(wrap):
    table = wrap(env("couple", 3))
    table.reset(seed=0)
    for _ in table.agent_iter():
        observation, _, terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else observation["action_mask"].argmax())
    assert table.match.state.is_over


def test_turn_based_aec_to_parallel_plays_to_the_end():
    table = utils.turn_based_aec_to_parallel(env("couple", 3))
    seen, _ = table.reset(seed=0)
    while table.agents:
        seen, *_ = table.step({agent: seen[agent]["action_mask"].argmax() for agent in seen})
    assert table.unwrapped.match.state.is_over


def handed(table, agent):
    observation = table.observe(agent)
    arrays = [observation[key].tobytes() for key in ("observation", "action_mask")]
    return arrays, table.rewards[agent], table.infos[agent], table.agent_selection, table.render()


@pytest.mark.parametrize("secret", [name for name in TWINS if "free" not in name])
def test_an_agent_is_handed_no_secret(secret):
    *twins, insiders = TWINS[secret]
    one, other = [seated(state, render_mode="ansi") for state in twins]
    for seat, agent in enumerate(one.agents):
        assert (handed(one, agent) == handed(other, agent)) == (seat not in insiders)


def test_only_the_selected_agent_has_a_mask_when_several_are_awaited():
    table = env("koop")
    table.reset(seed=0)
    assert [table.observe(agent)["action_mask"].sum() for agent in table.agents] == [2, 0]
    table.step(np.int64(0))
    assert [table.observe(agent)["action_mask"].sum() for agent in table.agents] == [0, 2]


@pytest.mark.parametrize("game", ["koop", "couple"])
def test_the_arrays_handed_out_are_the_callers_own(game):
    table, kept = env(game), []
    for seed in range(2):
        table.reset(seed=seed)
        for agent in table.agent_iter(40):
            view, scribbled = table.view(agent), table.observe(agent)
            scribbled["observation"][:], scribbled["action_mask"][:] = 9, 9
            kept.append((view, table.observe(agent)))
            take(table, view.default_action())
    for view, seen in kept:
        assert (seen["observation"] == table.encoding.observe(view)).all()
        assert (seen["action_mask"] == table.encoding.mask(view)).all()


class TestDenseReward:
    def test_sound_cards_then_pages_then_needs(self):
        table = seated(scenes.until(scenes.game(), "build"), reward="dense")
        paid = [take(table, move)["player_1"] for move in scenes.ROW_WITH_A_KEY]
        assert paid == [0.25, 0.25, 0]
        for _ in range(3):
            assert take(table, "end") == take(table, "point 0") == {"player_0": 0, "player_1": 0}
        assert take(table, "end")["player_0"] == 2
        assert take(table, "bag touch")["player_0"] == -1
        assert take(table, "compromise gifts")["player_0"] == 0

    def test_an_argument_takes_back_all_but_the_bonus(self):
        table = seated(scenes.until(scenes.game(), "build"), reward="dense")
        moves = iter(scenes.ROW_WITH_TWO_KEYS)
        totals, _ = finish(table, lambda state: next(moves, None) or first_or_end(state))
        assert (table.view(None).result.ending, totals) == ("argument", [0.25, 0.25])

    def test_a_card_that_dooms_the_furniture_earns_nothing(self):
        fronts = [Tile("+.....", 1), Tile("......", 0), Tile("+.....", 1)]
        state = scenes.until(
            scenes.game(fronts=fronts, placement="free", first_piece="any"), "build"
        )
        for moves, paid in [
            (["place 0 0,0 1"], [0]),  # its peg points out of the shape
            (["place 1 0,0 0", "place 0 0,1 2"], [0.25, -0.25]),  # outside, and it clashes
            (["place 0 0,0 0", "place 1 1,0 0"], [0.25, -0.25]),  # a clash spoils both
            (["key 0,0", "place 1 0,1 0"], [0, 0]),  # outside
        ]:
            table = seated(state, reward="dense")
            assert [take(table, move)["player_0"] for move in moves] == paid

    def test_points_and_streaks(self):
        table = seated(tables.game(2, high_score=2), reward="dense")
        assert finish(table, right_guess)[0] == [3.75, 3.75]
        table = seated(tables.game(4), reward="dense")
        totals, _ = finish(table, first)
        result = table.view(None).result
        assert totals == [w + n / 4 for w, n in zip(result.payoffs, result.scores, strict=True)]

    @pytest.mark.parametrize("seed", range(3))
    def test_it_sums_to_the_score_and_a_bonus_for_each_card_that_stood(self, seed):
        table, dice = env("koop", reward="dense"), Random(seed)
        table.reset(seed=seed)
        totals, _ = finish(table, lambda state: good_move(state, dice))
        view = table.view(None)
        stood = sum(len(verdict.backs) for verdict in view.verdicts)
        placed = sum(not tile.is_key for each in view.verdicts for tile in each.build.values())
        assert 0 < stood / 4 <= totals[0] - view.result.meatballs <= placed / 4


class TestSeeds:
    def deals(self, table, seed, count=4):
        found = []
        for each in seed, *[None] * count:
            table.reset(seed=each)
            found.append(table.view("player_0"))
        return found

    @pytest.mark.parametrize("seed", [0, 7, np.int64(7), "word"])
    def test_a_seed_deals_the_librarys_game_and_fixes_those_after_it(self, seed):
        table = env("couple", 3)
        deals = self.deals(table, seed)
        plain = seed if isinstance(seed, str) else int(seed)
        assert deals[0] == couple.new_game(3, seed=plain).view(0)
        assert len(set(deals)) == len(deals)
        assert self.deals(table, seed) == self.deals(env("couple", 3), plain) == deals

    def test_neighbouring_seeds_and_no_seed_share_no_game(self):
        deals = [deal for seed in (0, 1, "1") for deal in self.deals(env("couple", 3), seed)]
        deals += self.deals(env("couple", 3), None) + self.deals(env("couple", 3), None)
        assert len(set(deals)) == len(deals)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_by_itself(duplicate):
    table = env("koop")
    table.reset(seed=3)
    table.observe("player_0")
    table.step(1)
    twin = duplicate(table)
    assert (twin.state() == table.state()).all()
    assert finish(twin, first) == finish(table, first)


def test_rendering_shows_the_spectators_view(capsys):
    view = koop.new_game(2, seed=1).view(None)
    for mode, picture in ("ansi", render.text(view)), ("svg", render.svg(view)), ("human", None):
        table = env("koop", render_mode=mode)
        table.reset(seed=1)
        assert table.render() == picture
    table.step(0)
    drawn = [render.text(view), render.text(view), render.text(table.view(None))]
    assert capsys.readouterr().out == "\n".join([*drawn, ""])
    with pytest.warns(UserWarning, match="render_mode"):
        assert env("koop").render() is None


class TestRefusals:
    @pytest.mark.parametrize(
        ("action", "code", "message"),
        [
            (
                60,
                "not_at_origin",
                r"Action 60 \(place 0 -3,1 0\) is outside player 0's mask. The f",
            ),
            (0, "card_not_offered", r"Action 0 \(need 0\) is outside .* no card in slot 0"),
            (np.int32(25), "wrong_phase", r"Action 25 \(ready\) is outside"),
            (366, "not_an_action", "from 0 to 365, not 366"),
            (-1, "not_an_action", "from 0 to 365, not -1"),
            (None, "wrong_type", "whole number, not None"),
            (14.0, "wrong_type", "whole number, not 14.0"),
            (koop.Ready(0), "wrong_type", r"koop.Ready.*encoding.encode"),
        ],
    )
    def test_an_action_outside_the_mask_changes_nothing(self, action, code, message):
        table = seated(scenes.until(koop.new_game(2, seed=0), "build"), reward="dense")
        table._cumulative_rewards["player_0"] = 0.5
        before = table.match, table.agent_selection, table.last(observe=False)
        with pytest.raises(IllegalAction, match=message) as caught:
            table.step(action)
        assert caught.value.code == code
        assert (table.match, table.agent_selection, table.last(observe=False)) == before

    def test_before_the_first_game_and_after_the_last_agent(self):
        table = env("koop")
        for call in table.last, table.agent_iter, lambda: table.step(0):
            with pytest.raises(CardcomicError, match=r"call reset\(\) first"):
                call()
        table.reset(seed=0)
        finish(table, first)
        with pytest.raises(CardcomicError, match="every agent has left"):
            table.step(None)

    def test_an_unknown_agent(self):
        table = env("koop")
        for call in table.observe, table.view, table.action_space, table.observation_space:
            with pytest.raises(CardcomicError, match="no agent 'player_2'"):
                call("player_2")

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ({"game": "chess"}, "'couple' or 'koop'"),
            ({"game": "koop", "players": 3}, "takes 2 players"),
            ({"game": "couple", "players": 9}, "2 to 8"),
            ({"game": "koop", "rules": couple.Rules()}, "koop.Rules"),
            ({"game": "couple", "pack": koop.Pack.starter()}, "couple.Pack"),
            ({"game": "couple", "players": 3, "rules": couple.Rules(write_ins=1)}, "write_ins"),
            ({"game": "couple", "start": tables.game(3, write_ins=2)}, "write_ins"),
            ({"game": "koop", "reward": "sparse"}, "'score' or 'dense'"),
            ({"game": "koop", "render_mode": "movie"}, "'ansi', 'human', 'svg'"),
        ],
    )
    def test_a_bad_argument(self, arguments, message):
        with pytest.raises(SetupError, match=message):
            env(**arguments)


def test_a_numpy_integer_counts_the_players():
    table = env("couple", np.int64(3))
    table.reset(seed=1)
    assert len(table.agents) == 3
    assert type(table.encoding)(np.int64(3)).action_count == table.encoding.action_count
