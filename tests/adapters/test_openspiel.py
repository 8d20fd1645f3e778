import base64
import copy
import json
import pickle
import re
import subprocess
import sys
from random import Random

import pytest
from attrs import asdict, fields

pytest.importorskip("pyspiel")

import numpy as np
import pyspiel
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

import cardcomic.adapters.openspiel  # noqa: F401
from cardcomic import CardcomicError, IllegalAction, PackError, SetupError, couple, koop
from tests.adapters.drivers import good_move, viewers
from tests.couple import tables
from tests.koop import playouts

KOOP, PARTNERS, FOUR, VOTES = GAMES = [
    "cardcomic_koop",
    "cardcomic_couple(max_rounds=4)",
    "cardcomic_couple(players=4,points_to_win=2)",
    "cardcomic_couple(players=3,points_to_win=2,judging=vote,hand_size=3)",
]
HOUSE_RULES = [
    "cardcomic_couple(players=8,first_player=7,max_rounds=2)",
    "cardcomic_couple(high_score=0,when_empty=reshuffle)",
    "cardcomic_couple(players=3,redraw=always,next_judge=winner)",
    "cardcomic_couple(copies=distinct,max_rounds=2,hand_size=8)",
    "cardcomic_koop(placement=free,connections=exact,bags_per_round=3)",
    "cardcomic_koop(keys_outside=true,below_zero=forbid,first_piece=any)",
]


def dealt(game, seed=1):
    state = (pyspiel.load_game(game) if isinstance(game, str) else game).new_initial_state()
    for byte in seed.to_bytes(8):
        state.apply_action(byte)
    return state


def along(state, seed=0):
    """A clone of each state of a game played on from here."""
    dice, encoding = Random(seed), state.get_game().encoding
    yield state.clone()
    while not state.is_terminal():
        move = good_move(state._match.state, dice)
        state = state.child(encoding.encode(state.view(move.player), move))
        yield state.clone()


def seats(state):
    return range(state.num_players())


@pytest.mark.parametrize("name", GAMES + HOUSE_RULES)
def test_random_sim_test_with_serialization(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("game", ["couple", "koop"])
def test_a_pack_from_a_file(game, tmp_path, monkeypatch):
    pack = tables.pack(3, 9, 12) if game == "couple" else playouts.random_pack(Random(3))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my pack.json").write_text(json.dumps(pack.to_data()))
    loaded = pyspiel.load_game(f"cardcomic_{game}", {"pack": "my pack.json"})
    assert dealt(loaded).view(0).pack == pack
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_the_python_ismcts_bot_plays_to_the_end(name):
    state, dice = list(along(dealt(name)))[-12], np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(random_state=dice)
    bot = ismcts.ISMCTSBot(state.get_game(), evaluator, 2.0, 3, random_state=dice)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.returns() == list(state.view(0).result.payoffs)


def test_a_playthrough_can_be_generated_and_replayed():
    name = "cardcomic_couple(players=3,points_to_win=1)"
    text = generate_playthrough.playthrough(name, None, seed=1)
    assert "IsTerminal() = True" in text and "PrivateObservationString(1)" in text
    actions = [int(line.split()[1]) for line in text.splitlines() if line.startswith("action: ")]
    assert generate_playthrough.playthrough(name, actions) == text


def test_a_playthrough_can_be_generated_for_koop():
    opening = list(along(dealt(KOOP)))[1].history()
    assert "PrivateObservationString(1)" in generate_playthrough.playthrough(KOOP, opening)


def test_a_private_observer_has_only_what_the_spectator_lacks():
    state = dealt(FOUR)
    kind = pyspiel.IIGObservationType(perfect_recall=False, public_info=False)
    observer = observation.make_observation(state.get_game(), kind)
    hand = " ".join(repr(card.id) for card in state.view(1).hand)
    assert observer.string_from(state, 1) == f"player=1 hand=[{hand}]\n"


def test_a_shipped_pack_by_its_name():
    state = dealt("cardcomic_koop(pack=starter:hints)")
    assert state.view(0).pack == koop.Pack.shipped("hints")


def test_the_rl_environment_plays_to_the_end():
    table = rl_environment.Environment(KOOP)
    table.seed(0)
    step = table.reset()
    while not step.last():
        seat = step.observations["current_player"]
        assert len(step.observations["info_state"][seat]) == table.game.encoding.observation_size
        step = table.step([step.observations["legal_actions"][seat][0]])
    assert step.rewards == list(table.get_state.view(0).result.payoffs)


def test_what_the_games_declare():
    utility = pyspiel.GameType.Utility
    declared = [
        (game.get_type().utility, game.utility_sum(), game.min_utility(), game.max_utility())
        for game in map(pyspiel.load_game, [KOOP, "cardcomic_couple", FOUR])
    ]
    assert declared == [
        (utility.IDENTICAL, None, -6, 30),
        (utility.IDENTICAL, None, 0, 20),
        (utility.CONSTANT_SUM, 1, 0, 1),
    ]


def test_the_chance_nodes_spell_the_librarys_seed():
    seed = 0x0123456789ABCDEF
    assert dealt(KOOP, seed).view(0) == koop.new_game(2, seed=seed).view(0)
    rules = couple.Rules(points_to_win=2)
    assert dealt(FOUR, seed).view(2) == couple.new_game(4, seed=seed, rules=rules).view(2)


@pytest.mark.parametrize("name", GAMES)
def test_actions_and_tensors_are_the_encodings(name):
    encoding = pyspiel.load_game(name).encoding
    for state in list(along(dealt(name)))[::3]:
        for seat in seats(state):
            view, moving = state.view(seat), seat == state.current_player()
            assert state.observation_tensor(seat) == encoding.observe(view).tolist()
            assert state.legal_actions(seat) == (moving * encoding.mask(view)).nonzero()[0].tolist()


@pytest.mark.parametrize("name", GAMES)
def test_information_states_have_perfect_recall(name):
    history = list(along(dealt(name)))
    # Asked at the end alone, or all along the way, the answer is the same.
    at_once = [history[-1].clone().information_state_string(seat) for seat in seats(history[0])]
    state = history[0].clone()
    for action in history[-1].history()[8:]:
        mover, before = (
            state.current_player(),
            list(map(state.information_state_string, seats(state))),
        )
        options = state.legal_actions()[:6]
        assert len({state.child(a).information_state_string(mover) for a in options}) == len(
            options
        )
        state.apply_action(action)
        for seat, earlier in enumerate(before):
            assert state.information_state_string(seat).startswith(earlier)
            assert state.information_state_string(seat) != earlier
    assert list(map(state.information_state_string, seats(state))) == at_once


def test_an_information_state_read_by_hand():
    state = dealt(KOOP).child(1).child(0)
    own = koop.new_game(2, seed=1).view(0)
    first, second = [repr(need.id) for need in own.choices]
    assert state.information_state_string(0).splitlines()[:8] == [
        "player 0",
        f"HardshipRevealed({own.hardship.id!r})",
        f"SupplyChanged({own.keys} 3)",
        f"NeedsDealt(0 [{first} {second}])",
        "NeedsDealt(1 [])",
        f"NeedKept(0 {second})",
        "NeedKept(1 None)",
        "RoundStarted(1)",
    ]


def told(state, seat):
    strings = state.information_state_string(seat), state.observation_string(seat)
    return *strings, state.observation_tensor(seat), state.legal_actions(seat)


@pytest.mark.parametrize("name", GAMES)
def test_a_secret_choice_shows_to_nobody_else(name):
    checked = set()
    for state in along(dealt(name, 4)):
        view = state.view(None)
        secret = view.phase in ("needs", "pages", "compromise", "submit", "pick", "redraw")
        if secret and len(view.to_move) > 1:
            # Of redraws, these two discard one card each.
            options = state.legal_actions()[view.phase == "redraw" :][:2]
            if len(options) < 2:  # Of three players' two cards, one is the voter's own.
                continue
            one, other = map(state.child, options)
            for seat in seats(state):
                assert (told(one, seat) == told(other, seat)) == (seat != state.current_player())
            checked.add(view.phase)
    expected = {
        KOOP: {"needs", "pages", "compromise"},
        PARTNERS: {"redraw"},
        FOUR: {"submit"},
        VOTES: {"submit", "pick"},
    }
    assert checked == expected[name]


@pytest.mark.parametrize("name", GAMES)
def test_resampling_keeps_what_the_seat_knows_and_plays_on(name):
    for n, state in enumerate(list(along(dealt(name)))[::4]):
        seat = n % state.num_players()
        twin = state.resample_from_infostate(seat, Random(n).random)
        assert told(twin, seat) == told(state, seat)
        assert twin.current_player() == state.current_player()
        if n % 4 == 0:
            *_, end = along(twin)
            for each in seats(end):
                known = twin.information_state_string(each)
                assert end.information_state_string(each).startswith(known)
                again = end.resample_from_infostate(each, Random(0).random)
                assert told(again, each) == told(end, each)


def test_resampling_draws_the_unknown_afresh():
    state, sampler = dealt(FOUR), pyspiel.UniformProbabilitySampler(7, 0.0, 1.0)
    twins = [state.resample_from_infostate(0, sampler) for _ in range(5)]
    assert len({each.view(1).hand for each in [state, *twins]}) == 6
    assert len({each.information_state_string(1) for each in [state, *twins]}) == 6


def everything(state):
    """All that can be read off a state, down to the bytes of its saved form."""
    saved = pickle.loads(base64.b64decode(state.serialize().partition("__dict__=")[2]))
    match = saved.pop("_match")
    views = list(map(state.view, viewers(match.state)))
    strings = [told(state, seat) for seat in seats(state)]
    return saved, match, state.history(), str(state), views, strings


@pytest.mark.parametrize("name", GAMES)
def test_a_resampled_state_holds_nothing_of_the_true_deal(name):
    """Two deals that seat 0 cannot tell apart, resampled alike, give the very same state."""
    compared = 0
    for state in list(along(dealt(name)))[:-1:5]:
        other = state.resample_from_infostate(0, Random(1).random)
        assert other._match.state != state._match.state
        for each in state, other:
            everything(each)  # so that whatever is cached, is
        twins = [each.resample_from_infostate(0, Random(2).random) for each in (state, other)]
        assert everything(twins[0]) == everything(twins[1])
        assert twins[0].history() == []
        compared += 1
    assert compared > 2


def test_before_the_deal():
    state = pyspiel.load_game(KOOP).new_initial_state().child(200).child(3)
    twin = state.resample_from_infostate(0, Random(0).random)
    assert told(twin, 0) == told(state, 0)
    assert (len(twin.history()), twin.is_chance_node()) == (2, True)
    assert twin.history() != state.history()
    with pytest.raises(CardcomicError, match="Nothing is dealt"):
        state.view(0)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("name", [KOOP, FOUR])
def test_games_and_states_can_be_copied(name, duplicate):
    state = dealt(duplicate(pyspiel.load_game(name))).child(1)
    for original in state, state.resample_from_infostate(1, Random(0).random):
        action = original.legal_actions()[0]
        twin = duplicate(original)
        assert everything(twin.child(action))[1:] == everything(original.child(action))[1:]


def test_a_public_observer_is_the_spectator():
    state = dealt(KOOP).child(0)
    game, nobody = state.get_game(), pyspiel.PrivateInfoType.NONE
    kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=nobody)
    observer = observation.make_observation(game, kind)
    observer.set_from(state, 0)
    assert observer.tensor.tolist() == game.encoding.observe(state.view(None)).tolist()
    assert observer.dict["to_move"].tolist() == [0, 1]
    kind = pyspiel.IIGObservationType(perfect_recall=True, private_info=nobody)
    assert "NeedKept(0 None)" in observation.make_observation(game, kind).string_from(state, 0)
    with pytest.raises(CardcomicError, match="what is public"):
        game.make_py_observer(pyspiel.IIGObservationType(perfect_recall=True, public_info=False))


def test_an_illegal_action_changes_nothing():
    opening, state = pyspiel.load_game(KOOP).new_initial_state(), dealt(KOOP)
    *_, end = along(state)
    for where, action, message in [
        (opening, 256, "from 0 to 255"),
        (state, 14, r"Action 14 \(end\) is outside player 0's mask"),
        (state, 366, "from 0 to 365"),
        (end, 0, "over"),
    ]:
        before = str(where), where.history()
        with pytest.raises(IllegalAction, match=message):
            where.apply_action(action)
        assert (str(where), where.history()) == before


@pytest.mark.parametrize(
    ("parameters", "error", "message"),
    [
        ({"players": 9}, SetupError, "2 to 8"),
        ({"vacated": 1}, SetupError, "vacated"),
        ({"players": 3, "vacated": -1}, SetupError, "vacated"),
        ({"players": 3, "write_ins": 1}, SetupError, "write_ins"),
        ({"hand_size": 9}, SetupError, "hand_size"),
        ({"max_rounds": 0}, SetupError, "max_rounds"),
        ({"when_empty": "panic"}, SetupError, "when_empty"),
        ({"pack": "cards (1).csv"}, SetupError, "Rename the file"),
        ({"pack": "no-such-pack.csv"}, PackError, "no-such-pack.csv"),
    ],
)
def test_a_bad_parameter(parameters, error, message):
    with pytest.raises(error, match=message):
        pyspiel.load_game("cardcomic_couple", parameters)


def test_another_process_opens_a_pickled_game_and_exits_cleanly():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).encoding.action_count)"
    saved = pickle.dumps(pyspiel.load_game(KOOP))
    done = subprocess.run([sys.executable, "-c", code], input=saved, capture_output=True)
    assert (done.returncode, done.stdout.split()) == (0, [b"366"]), done.stderr


@pytest.mark.parametrize("game", [couple, koop])
def test_every_house_rule_is_a_parameter_with_the_librarys_default(game):
    loaded = pyspiel.load_game(game.__name__.replace(".", "_"))
    rules = {name: -1 if value is None else value for name, value in asdict(game.Rules()).items()}
    assert rules.items() <= loaded.get_parameters().items()


def test_a_house_rule_reaches_the_game():
    assert dealt("cardcomic_koop(first_piece=any)").view(0).rules == koop.Rules(first_piece="any")
    assert dealt("cardcomic_couple(copies=distinct)").view(0).rules.copies == "distinct"


@pytest.mark.parametrize("name", [KOOP, FOUR])
def test_an_observation_string_has_every_field_of_the_view(name):
    state = dealt(name)
    public = {field.name for field in fields(type(state.view(0))) if field.name[0] != "_"}
    assert public <= set(re.findall(r"(\w+)=", state.observation_string(0)))
