"""Every adapter plays on from a given state."""

import pickle
import re
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random

import pytest

pytest.importorskip("pettingzoo")
pytest.importorskip("pyspiel")

import pyspiel

import cardcomic
import cardcomic.adapters.openspiel
from cardcomic import SetupError, couple, koop
from cardcomic.adapters import gymnasium, pettingzoo
from cardcomic.adapters.encoding import CoupleEncoding
from cardcomic.bots import GreedyBuilder
from tests.couple import tables

REDRAWS = couple.Rules(redraw="always", next_judge="winner")
EIGHT_OF_NINE = couple.new_game(8, seed=1).apply(couple.Leave(3)).apply(couple.Join("Ida"))
# By name: the state, and the OpenSpiel game that it is one of.
STARTS = {
    **{
        f"partners, {phase}": (couple.position(2, seed=1, phase=phase, streak=3), "couple")
        for phase in ("response", "submit", "pick", "redraw")
    },
    "a late round": (
        couple.position(3, seed=1, round=900, scores=[2, 2, 0]),
        "couple(players=3)",
    ),
    "competitors redraw": (
        couple.position(4, seed=1, phase="redraw", rules=REDRAWS),
        "couple(players=4,redraw=always,next_judge=winner)",
    ),
    "one is away": (couple.new_game(4, seed=1).apply(couple.Away(0)), "couple(players=4)"),
    "one has joined": (couple.new_game(3, seed=1).apply(couple.Join("Di")), "couple(players=4)"),
    "eight of nine seats": (EIGHT_OF_NINE, "couple(players=8,vacated=1)"),
    "a rematch": (couple.rematch(couple.position(2, seed=1, phase="over"), seed=1), "couple"),
    **{
        f"koop, {phase}": (koop.position(seed=1, phase=phase), "koop")
        for phase in koop.Phase
        if phase != "over"
    },
    "koop, late": (koop.position(seed=1, round=3, step=3, meatballs=9), "koop"),
    "koop, rich": (
        koop.position(seed=1, round=2, dials={"touch": 90}, meatballs=90),
        "koop",
    ),
    "koop, poor": (koop.position(seed=1, round=2, meatballs=-2), "koop"),
}


def uncapped(view):
    """What a seat sees, but for the round cap."""
    return view if view.game == "koop" else (view.phase, view.scores, view.hand, view.shown)


@pytest.mark.parametrize("name", STARTS)
def test_pettingzoo(name):
    start, dice = STARTS[name][0], Random(0)
    table = pettingzoo.env(start.game, start=start, reward="dense")
    for _ in range(2):
        table.reset()
        assert uncapped(table.view("player_1")) == uncapped(start.view(1))
        for agent in table.agent_iter():
            observation, _, terminated, _, _ = table.last()
            assert table.observation_space(agent).contains(observation)
            table.step(None if terminated else dice.choice(observation["action_mask"].nonzero()[0]))
        assert cardcomic.loads(cardcomic.dumps(table.match)).state.is_over


@pytest.mark.parametrize("name", STARTS)
def test_gymnasium(name):
    start, dice = STARTS[name][0], Random(0)
    table = gymnasium.env(start.game, start=start, seat=1, partner="RandomBot")
    observation, _ = table.reset(seed=0)
    assert uncapped(table.match.initial.view(1)) == uncapped(start.view(1))
    terminated = False
    while not terminated:
        assert observation in table.observation_space
        legal = table.action_masks().nonzero()[0].tolist()
        observation, reward, terminated, _, info = table.step(dice.choice(legal or [0]))
    assert (reward, info["illegal_actions"]) == (table.match.state.result.payoffs[1], 0)


@pytest.mark.parametrize("name", STARTS)
def test_openspiel(name):
    (start, game), dice = STARTS[name], Random(0)
    game = pyspiel.load_game(f"cardcomic_{game}")
    state = game.new_initial_state(start)
    assert uncapped(state.view(1)) == uncapped(start.view(1))
    assert str(game.new_initial_state(cardcomic.dumps(start))) == str(state)
    twin = state.resample_from_infostate(1, dice.random)
    assert twin.information_state_string(1) == state.information_state_string(1)
    state = pickle.loads(pickle.dumps(state))
    while not state.is_terminal():
        state = state.child(dice.choice(state.legal_actions()))
    assert state.returns() == list(state.view(0).result.payoffs)


@pytest.mark.parametrize("players", [8, 9])
def test_a_newcomer_in_a_ninth_seat_is_an_agent(players):
    table = gymnasium.env("couple", players, start=EIGHT_OF_NINE, seat=8)
    _, info = table.reset(seed=0)
    assert info["action_mask"].any() and table.view().names[table.seat] == "Ida"
    assert table.encoding.action_count == CoupleEncoding(8).action_count


@pytest.mark.parametrize("going", [couple.Leave, couple.Away])
def test_the_agent_cannot_take_a_seat_that_never_moves(going):
    start = couple.new_game(4, seed=1).apply(going(0))
    with pytest.raises(SetupError, match="seat"):
        gymnasium.env("couple", start=start)
    table = gymnasium.env("couple", 4)
    table.reset(seed=0)
    before = table.match
    with pytest.raises(SetupError, match="seat"):
        table.reset(options={"start": start})
    assert table.match == before and table.action_masks().any()


def test_a_start_with_other_seats_is_told_how_to_fit():
    with pytest.raises(SetupError, match=r"env\(start="):
        pettingzoo.env("couple", 8).reset(options={"start": EIGHT_OF_NINE})
    with pytest.raises(SetupError, match="vacated"):
        pyspiel.load_game("cardcomic_couple(players=8)").new_initial_state(EIGHT_OF_NINE)


def test_a_pack_need_not_suffice_for_seats_that_were_left():
    pack = tables.pack(7, 21, 26)
    with pytest.raises(SetupError):
        couple.new_game(4, pack=pack)
    start = couple.new_game(3, seed=1, pack=pack).apply(couple.Join("Di")).apply(couple.Leave(1))
    assert len(pettingzoo.env("couple", start=start).possible_agents) == 4


def test_openspiel_deals_no_table_with_a_vacated_seat():
    with pytest.raises(SetupError, match="vacated"):
        pyspiel.load_game("cardcomic_couple(players=3,vacated=1)").new_initial_state().child(0)


def test_an_information_state_holds_what_its_seat_sees_of_the_start_and_no_more():
    game = pyspiel.load_game("cardcomic_couple(players=3)")
    start = couple.position(3, seed=1, scores=[1, 0, 2])
    one, other = map(game.new_initial_state, [start, start.view(0).sample(1)])
    same = [one.information_state_string(n) == other.information_state_string(n) for n in range(3)]
    assert same == [True, False, False]


def test_a_hint_has_the_row_of_its_round_and_step():
    state = koop.position(seed=1, round=2, step=3, phase="hint")
    table = pettingzoo.env("koop", start=state)
    table.reset()
    table.step(table.encoding.actions["count"][0])
    hints = table.observe("player_0")["observation"][table.encoding.fields["hints"]]
    assert [axis.tolist() for axis in hints.any(axis=2).nonzero()] == [[1], [2]]


def test_a_positions_meatballs_are_observed_and_dense_rewards_include_them():
    table = pettingzoo.env("koop", start=STARTS["koop, late"][0], reward="dense")
    table.reset()
    assert table.observe("player_0")["observation"][table.encoding.fields["from_pages"]] == 9
    paid = 0
    while not table.terminations["player_0"]:
        view = table.view(table.agent_selection)
        table.step(table.encoding.encode(view, view.default_action()))
        paid += table.rewards["player_0"]
    bonus = paid - table.infos["player_0"]["meatballs"]
    assert 0 <= bonus <= 6 * 0.25  # Six cards are still to come.


@pytest.mark.parametrize("adapter", [pettingzoo, gymnasium])
def test_one_episode_can_start_from_a_state(adapter):
    table = adapter.env("couple")
    table.reset(seed=0, options={"start": couple.position(2, seed=1, streak=4)})
    assert table.match.initial.view(0).best_streak == 4
    assert table.match.initial.rules.max_rounds == 20
    table.reset(seed=0)
    assert table.match.initial.view(0).best_streak == 0
    for start, message in [
        (couple.position(3), "seats"),
        (couple.position(2, rules=couple.Rules(max_rounds=3)), "rules"),
        (couple.position(2, round=21), "cap"),
        (couple.position(2, phase="over"), "over"),
        (koop.new_game(2), r"couple\.State"),
    ]:
        with pytest.raises(SetupError, match=message):
            table.reset(options={"start": start})


def test_the_round_cap_counts_from_the_start():
    table = pettingzoo.env("couple", start=couple.position(2, round=31))
    table.reset()
    assert table.view(None).rules.max_rounds == 50


@pytest.mark.parametrize(
    "contrary",
    [{"players": 4}, {"rules": couple.Rules(points_to_win=9)}, {"pack": couple.Pack()}],
)
def test_a_start_brings_its_own_settings(contrary):
    with pytest.raises(SetupError, match="state to start from"):
        pettingzoo.env("couple", start=couple.position(3), **contrary)


@pytest.mark.parametrize(
    "start",
    [
        koop.position(seed=1, round=3, phase="satisfaction", meatballs=10),
        couple.position(2, seed=1, streak=3),
    ],
    ids=["koop", "couple"],
)
def test_dense_rewards_pay_the_score_of_the_start(start):
    table = gymnasium.env(start.game, start=start, reward="dense")
    table.reset(seed=0)
    paid, terminated = 0, False
    while not terminated:
        view = table.view()
        _, reward, terminated, _, _ = table.step(table.encoding.encode(view, view.default_action()))
        paid += reward
    match = table.match
    states = accumulate(match.actions, lambda state, move: state.apply(move), initial=match.initial)
    scores = [getattr(state.view(0), "scores", [0])[0] for state in states]
    right_guesses = sum(new > old for old, new in pairwise(scores))
    assert paid == match.state.result.payoffs[0] + right_guesses / 4


@pytest.mark.parametrize("adapter", [pettingzoo, gymnasium])
def test_a_state_under_another_options_name_is_warned_of(adapter):
    with pytest.warns(UserWarning, match="strat.*start") as caught:
        adapter.env("koop").reset(options={"strat": koop.position(seed=1), "level": 1})
    assert [warning.filename for warning in caught] == [__file__]


def test_the_manuals_puzzle_can_be_won():
    manual = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text(encoding="utf-8")
    state = eval(re.search(r"puzzle = (.*)", manual)[1])
    while not state.is_over:
        state = state.apply(GreedyBuilder(0).choose(state.view(state.to_move[0])))
    assert state.result.builds == (True,)
