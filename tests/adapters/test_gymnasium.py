import copy
import json
import pickle
import re
import subprocess
import sys
import warnings
from functools import partial
from pathlib import Path

import pytest

pytest.importorskip("gymnasium")

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

from cardcomic import CardcomicError, IllegalAction, SetupError, couple, koop, render
from cardcomic.adapters.gymnasium import env
from cardcomic.bots import GreedyBuilder, RandomBot
from tests.adapters.twins import TWINS
from tests.couple import tables

TABLES = {
    "koop": {"game": "koop"},
    "koop, dense": {"game": "koop", "seat": 1, "reward": "dense", "partner": "RandomBot"},
    "partners": {"game": "couple", "partner": RandomBot, "render_mode": "ansi"},
    "one bot for all": {"game": "couple", "partner": RandomBot(0)},
    "votes": {"game": "couple", "players": 3, "rules": couple.Rules(judging="vote", hand_size=8)},
    "five": {"game": "couple", "players": 5, "seat": 3, "partner": partial(RandomBot)},
}


class Passive:
    def choose(self, view):
        return view.default_action()


def finish(table, choose):
    """The sum of the rewards, and the last info."""
    total, terminated = 0, False
    while not terminated:
        observation, reward, terminated, truncated, info = table.step(choose(table))
        assert observation in table.observation_space and not truncated
        total += reward
    return total, info


def last_legal(table):
    return table.action_masks().nonzero()[0][-1]


def masked_out(table):
    return (~table.action_masks()).nonzero()[0][0]


def by_default(table):
    return table.encoding.encode(table.view(), table.view().default_action())


@pytest.mark.parametrize("table", TABLES)
def test_gymnasiums_own_checks(table):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env(**TABLES[table]), skip_render_check=table != "partners")


@pytest.mark.parametrize("name", ["koop", "partners", "votes", "five"])
def test_the_agent_makes_its_seats_moves_and_is_paid_its_score(name):
    def choose(table):
        view = table.match.state.view(table.seat)
        legal = table.action_masks().nonzero()[0]
        assert {table.encoding.decode(view, index) for index in legal} == set(view.legal_actions())
        chosen.append(table.encoding.decode(view, legal[-1]))
        return legal[-1]

    table, chosen = env(**TABLES[name]), []
    observation, info = table.reset(seed=3)
    assert observation.tolist() == table.encoding.observe(table.view()).tolist()
    assert table.action_masks()[table.action_space.sample(info["action_mask"])]
    total, info = finish(table, choose)
    result = table.match.state.result
    assert chosen == [move for move in table.match.actions if move.player == table.seat]
    assert total == result.payoffs[table.seat]
    assert not info.pop("action_mask").any()
    assert (json.loads(json.dumps(info))["ending"], info["illegal_actions"]) == (result.ending, 0)
    with pytest.raises(CardcomicError, match=r"reset\(\)"):
        table.step(0)


def test_dense_rewards_include_what_the_partners_moves_earn():
    table = env("couple", 4, seat=2, reward="dense")
    for seed in range(4):
        table.reset(seed=seed)
        total, info = finish(table, last_legal)
        assert total == table.match.state.result.payoffs[2] + info["scores"][2] / 4


@pytest.mark.parametrize("game", ["koop", "couple"])
def test_on_request_an_action_outside_the_mask_is_the_default_action_and_is_counted(game):
    one, other = [env(game, partner=Passive, on_illegal=way) for way in ("default", "end")]
    for _ in range(2):
        one.reset(seed=1), other.reset(seed=1)
        count = finish(one, masked_out)[1]["illegal_actions"]
        assert finish(other, by_default)[1]["illegal_actions"] == 0
        assert one.match == other.match
        assert count == sum(move.player == 0 for move in one.match.actions)


@pytest.mark.parametrize(
    ("game", "players", "reward"), [("koop", 2, -7), ("couple", 2, -1), ("couple", 4, -1)]
)
def test_an_action_outside_the_mask_ends_the_episode_and_says_why(game, players, reward):
    table = env(game, players)
    table.reset(seed=0)
    before, index = table.match, table.encoding.actions["end" if game == "koop" else "pick"].min()
    observation, paid, terminated, truncated, info = table.step(index)
    assert (paid, terminated, truncated) == (reward, True, False)
    assert observation in table.observation_space and table.match == before
    assert not info.pop("action_mask").any() and not table.action_masks().any()
    assert table.encoding.describe(index) in info.pop("reason")
    code = "wrong_phase" if game == "koop" else "card_not_offered"
    assert info == {"illegal_actions": 1, "ending": "illegal_action", "code": code}
    with pytest.raises(CardcomicError, match=r"reset\(\)"):
        table.step(0)
    assert table.reset(seed=0)[1]["illegal_actions"] == 0


@pytest.mark.parametrize("reward", ["score", "dense"])
@pytest.mark.parametrize(("game", "worst", "moves"), [("koop", -6, 24), ("couple", 0, 30)])
def test_an_illegal_action_keeps_nothing_that_was_earned(game, worst, moves, reward):
    table = env(game, reward=reward)
    for seed in range(2):
        table.reset(seed=seed)
        earned = sum(table.step(by_default(table))[1] for _ in range(moves))
        assert (earned > 0) == (reward == "dense")
        last = table.step(masked_out(table))[1]
        assert earned + last == worst - 1


@pytest.mark.parametrize("reward", ["score", "dense"])
def test_an_illegal_action_is_no_way_out_of_a_positions_debts(reward):
    start = koop.position(seed=1, round=3, phase="satisfaction", meatballs=-20)
    table = env("koop", start=start, partner=Passive, reward=reward)
    table.reset(seed=0)
    bag = table.encoding.actions["bag"][0]
    by_the_rules, _ = finish(
        table, lambda table: bag if table.action_masks()[bag] else by_default(table)
    )
    table.reset(seed=0)
    assert finish(table, masked_out)[0] < by_the_rules < -7


@pytest.mark.parametrize("action", [-1, 366, 1.0, None, True])
def test_what_is_outside_the_action_space_changes_nothing(action):
    table = env("koop")
    table.reset(seed=0)
    with pytest.raises(IllegalAction):
        table.step(action)
    assert table.match.action_count == 0
    assert table.step(np.array(1))[4]["illegal_actions"] == 0


def test_a_seed_deals_the_librarys_game_and_fixes_all_that_follows():
    def matches(seed):
        table, found = env("koop", partner=RandomBot), []
        for each in seed, None, None:
            table.reset(seed=each)
            finish(table, last_legal)
            found.append(table.match)
        return found

    assert (seven := matches(7)) == matches(np.int64(7))
    assert seven[0].initial == koop.new_game(2, seed=7)
    assert len({match.initial for match in seven + matches(8) + matches(None)}) == 9


def test_each_partner_is_new_and_sees_only_its_own_seat():
    class Watcher(RandomBot):
        def __init__(self, seed):
            super().__init__(seed)
            self.seats, self.seen = set(), ()
            made.append(self)

        def observe(self, events):
            self.seen += events

        def choose(self, view):
            self.seats.add(view.player)
            return super().choose(view)

    made = []
    table = env("couple", 3, seat=1, partner=Watcher)
    for seed in range(2):
        table.reset(seed=seed)
        finish(table, last_legal)
        seen = [(bot.seats, bot.seen) for bot in made[-2:]]
        assert seen == [({seat}, table.match.events(seat)) for seat in (0, 2)]


@pytest.mark.parametrize(
    "secret", ["a hand", "the deck", "a Need, later", "a waiting stack", "a vote"]
)
def test_the_agent_is_handed_no_secret(secret):
    def handed(state, seat):
        table = env(state.game, start=state, seat=seat, partner=Passive, render_mode="ansi")
        observation, info = table.reset(seed=0)
        return observation.tobytes(), info["action_mask"].tobytes(), table.render()

    state, twin, insiders = TWINS[secret]
    seat = state.to_move[0]
    assert (handed(state, seat) == handed(twin, seat)) == (seat not in insiders)


def test_partners_may_end_a_given_game_before_the_agents_first_move():
    start = tables.to_pick(tables.game(3, points_to_win=1))
    table = env("couple", start=start, seat=1, partner=Passive)
    table.reset(seed=0)
    _, reward, terminated, _, info = table.step(0)
    assert (terminated, info["illegal_actions"]) == (True, 0)
    assert reward == table.match.state.result.payoffs[1]


def test_a_partner_may_not_stop_the_game():
    class Quitter:
        def choose(self, view):
            return koop.Stop(view.seat)

    table = env("koop", partner=Quitter)
    table.reset(seed=0)
    with pytest.raises(CardcomicError, match="Quitter"):
        table.step(0)
    assert not table.match.state.is_over


def test_it_draws_the_agents_view():
    table = env("koop", seat=1, render_mode="svg")
    table.reset(seed=0)
    assert table.render() == render.svg(table.match.state.view(1))


def test_frames_have_one_size_and_show_the_game():
    table = gymnasium.make("cardcomic/Koop-v0", render_mode="rgb_array_list")
    table.reset(seed=0, options={"start": koop.position(seed=1, phase="arrange")})
    table.step(by_default(table.unwrapped))
    frames = table.render()
    assert [(frame.shape, frame.dtype) for frame in frames] == [((840, 840, 3), np.uint8)] * 2
    assert (frames[0] != frames[1]).any()


def test_stable_baselines3_makes_both_games_by_their_ids_and_learns():
    reason = "Stable-Baselines3 and SB3-contrib are not installed"
    baselines = pytest.importorskip("stable_baselines3", reason=reason)
    contrib = pytest.importorskip("sb3_contrib", reason=reason)
    from stable_baselines3.common.env_util import make_vec_env

    briefly = {"n_steps": 8, "batch_size": 8, "n_epochs": 1, "seed": 0, "device": "cpu"}
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        tables = make_vec_env("cardcomic/Koop-v0", n_envs=2, seed=0)
        unmasked = baselines.PPO("MlpPolicy", "cardcomic/Couple-v0", **briefly)
    contrib.MaskablePPO("MlpPolicy", tables, **briefly).learn(16)
    for match in tables.get_attr("match"):
        assert sum(move.player == 0 for move in match.actions) == 8
    assert {episode["r"] for episode in unmasked.learn(8).ep_info_buffer} == {-1}


def test_the_manuals_id_for_trainers_needs_no_import():
    manual = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text(encoding="utf-8")
    name = re.search(r'koop_id = (".*")', manual)[1]
    subprocess.run([sys.executable, "-c", f"import gymnasium; gymnasium.make({name})"], check=True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_by_itself(duplicate):
    table = env("koop", partner=GreedyBuilder)
    table.reset(seed=3)
    twin = duplicate(table)
    assert finish(twin, last_legal)[0] == finish(table, last_legal)[0]
    assert twin.match == table.match


def test_make_vectors_and_the_wrappers_that_the_manual_names():
    wrappers = gymnasium.wrappers
    for wrap in (
        wrappers.RecordEpisodeStatistics,
        wrappers.NormalizeObservation,
        partial(wrappers.FrameStackObservation, stack_size=2),
        partial(wrappers.TimeLimit, max_episode_steps=500),
    ):
        table = wrap(gymnasium.make("cardcomic/Koop-v0", seat=1, partner=Passive))
        table.reset(seed=0)
        finish(table, lambda table: last_legal(table.unwrapped))

    rules = couple.Rules(max_rounds=1)
    many = gymnasium.make_vec("cardcomic/Couple-v0", 2, "sync", rules=rules)
    _, info = many.reset(seed=0)
    for _ in range(2):
        _, _, terminated, _, info = many.step(info["action_mask"].argmax(1))
    assert terminated.all() and info["rounds"].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *[({"seat": seat}, "seat") for seat in (2, -1, True, None)],
        *[({"partner": partner}, "partner") for partner in ("Nobody", "Bot", 7, dict, len)],
        ({"reward": "sparse"}, "reward"),
        ({"on_illegal": "ignore"}, "on_illegal"),
    ],
)
def test_a_bad_argument(arguments, message):
    with pytest.raises(SetupError, match=message):
        env("koop", **arguments)


def test_write_ins_are_refused_by_name():
    with pytest.raises(SetupError, match="write_ins"):
        env("couple", 3, rules=couple.Rules(write_ins=1))


def test_a_step_before_the_first_game():
    with pytest.raises(CardcomicError, match=r"reset\(\)"):
        env("koop").step(0)


@pytest.mark.parametrize("method", ["choose", "observe"])
def test_an_async_partner_is_refused(method):
    async def later(self, given):
        pass

    with pytest.raises(SetupError, match="Waiter is async"):
        env("koop", partner=type("Waiter", (Passive,), {method: later}))
