"""What every game promises alike. Each test runs on both games, and both modes of the first."""

import copy
import os
import pickle
import random
import subprocess
import sys
from enum import StrEnum
from types import MappingProxyType
from typing import get_args

import attrs
import pytest

import cardcomic
from cardcomic import CardcomicError, IllegalAction, Match, SetupError, couple, koop
from tests.conformance.tables import TABLES, UNUSED_PHASES, code_of, table_actions, whole_game
from tests.koop import playouts
from tests.secrecy import differences, outputs, probes, reachable


def in_new_process(code, *, hash_seed="0", stdin=b""):
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, input=stdin, capture_output=True, env=environment)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.mark.parametrize("name", TABLES)
def test_the_games_played_here_go_through_every_phase(name):
    table = TABLES[name]
    seen = {past.state.phase for past in whole_game(table).replay()}
    assert seen == set(table.game.Phase) - UNUSED_PHASES.get(name, set())


@pytest.mark.parametrize("game", [couple, koop])
class TestNames:
    def test_exports(self, game):
        common = (
            "new_game position Rename Rules Pack State View Phase Result Ending Rating Action Event"
        )
        unions = [kind.__name__ for kind in get_args(game.Action) + get_args(game.Event)]
        assert {*common.split(), *unions} <= set(game.__all__) <= set(dir(game))
        assert all(hasattr(game, name) for name in game.__all__)
        assert all(issubclass(kind, StrEnum) for kind in (game.Phase, game.Ending, game.Rating))

    def test_every_action_but_join_starts_with_its_player(self, game):
        for kind in get_args(game.Action):
            assert kind.__match_args__[0] == ("name" if kind is couple.Join else "player")

    def test_options_are_keyword_only(self, game):
        with pytest.raises(TypeError):
            game.new_game(2, 7)
        with pytest.raises(TypeError):
            game.Rules(0)


def test_every_error_is_a_value_error():
    for kind in IllegalAction, SetupError, cardcomic.PackError, cardcomic.FormatError:
        assert issubclass(kind, CardcomicError)
    assert issubclass(CardcomicError, ValueError)
    assert issubclass(cardcomic.ErrorCode, StrEnum)


def test_players_are_names_or_a_count(table):
    names = [f"Nämé {n}" for n in range(table.players)]
    assert table.game.new_game(names).names == tuple(names)
    assert len(set(table.new_game().names)) == table.players
    assert table.new_game().pack is table.game.Pack.starter()


@pytest.mark.parametrize(
    "bad",
    [{"players": 1}, {"players": 9}, {"seed": 0.5}, {"pack": 1}, {"rules": 1}, {"shuffle": 1}],
)
def test_a_bad_setup(table, bad):
    with pytest.raises(SetupError):
        table.game.new_game(**({"players": table.players} | bad))


def test_seeds(table):
    assert table.new_game(5) == table.new_game(5)
    assert table.new_game("five") == table.new_game("five")
    assert len({table.new_game(seed) for seed in (5, -5, "5", 2**200, None, None)}) == 6


def test_a_game_without_a_seed_takes_at_least_128_bits_from_the_system(table, monkeypatch):
    asked = []
    monkeypatch.setattr(os, "urandom", lambda size: asked.append(size) or bytes(size))
    assert table.new_game(None) == table.new_game(None)
    assert min(asked) >= 16


def test_the_random_module_plays_no_part(match):
    before = random.getstate()
    replayed = pickle.loads(pickle.dumps(match))
    replayed.undo().state.view(0).sample()
    assert random.getstate() == before


def test_without_shuffling_the_seed_does_not_change_the_deal(table):
    assert table.new_game(1, shuffle=False).view(0) == table.new_game(2, shuffle=False).view(0)
    assert table.new_game(1).view(0) != table.new_game(2).view(0)


def test_exactly_the_awaited_seats_have_moves(table, states):
    for state in states:
        assert type(state.phase) is table.game.Phase
        movers = tuple([seat for seat in range(table.players) if state.legal_actions(seat)])
        assert state.to_move == movers
        assert (
            state.is_over == (not movers) == (state.result is not None) == (state.phase == "over")
        )
        assert state.legal_actions() == (state.legal_actions(movers[0]) if movers else ())


def test_moves_are_a_tuple_of_the_seats_own_in_a_stable_order(landmarks):
    for state in landmarks:
        for seat in state.to_move:
            moves = state.legal_actions(seat)
            assert type(moves) is tuple
            assert {move.player for move in moves} == {seat}
            assert len(set(moves)) == len(moves)
            assert pickle.loads(pickle.dumps(state)).legal_actions(seat) == moves


def test_apply_accepts_exactly_the_listed_moves_and_why_not_agrees(table, landmarks):
    unlisted = (couple.Join, *map(type, table_actions(landmarks[0], 0)))
    for state in landmarks:
        for seat in range(table.players):
            listed = state.legal_actions(seat)
            assert not any(isinstance(move, unlisted) for move in listed)
            for action in (*listed, *probes(state, seat)):
                if error := state.why_not(action):
                    assert action not in listed
                    assert code_of(state.apply, action) is error.code
                else:
                    assert action in listed or isinstance(action, unlisted)


def test_apply_leaves_its_input_untouched(match):
    for state, action in playouts.steps(match)[:-1:3]:
        before = pickle.loads(pickle.dumps(state))
        after = state.apply(action)
        assert state == before != after == before.apply(action)


def test_a_new_name_changes_nothing_else(table, landmarks):
    for state in landmarks[:-1]:
        match = Match(state).apply(table.game.Rename(1, "Zed"), player=1, turn=state.turn)
        assert (match.state.names[1], match.state.turn) == ("Zed", state.turn)
        assert match.last_events(None) == (table.game.Renamed(1, "Zed", state.names[1]),)
        assert match.state.apply(table.game.Rename(1, state.names[1])) == state


def test_a_position_in_any_phase_saves_samples_draws_and_is_played_out(table, landmarks):
    players = [table.players] * (table.game is couple)
    for phase in {state.phase for state in landmarks}:
        state = table.game.position(*players, phase=phase, seed=1, rules=table.rules)
        assert state.phase == phase
        assert differences(outputs(state.view(0).sample(1), 0), outputs(state, 0)) == []
        match = Match(cardcomic.loads(cardcomic.dumps(state)))
        while match.state.to_move:
            match = match.apply(match.state.view(match.state.to_move[0]).default_action())
        assert match.initial == state
        assert cardcomic.loads(cardcomic.dumps(match)).events(0) == match.events(0)


def test_numpys_integers_are_whole_numbers(table, match):
    numpy = pytest.importorskip("numpy")

    def converted(value):
        fields = attrs.asdict(value, recurse=False).items()
        return attrs.evolve(value, **{key: numpy.int16(n) for key, n in fields if type(n) is int})

    rules = converted(table.new_game().rules)
    again = Match(table.game.new_game(numpy.int64(table.players), seed=1, rules=rules))
    assert cardcomic.dumps(again) == cardcomic.dumps(Match(table.new_game()))
    again = Match(match.initial)
    for action in match.actions:
        seat, turn = numpy.uint8(action.player), numpy.int64(again.state.turn)
        assert action in again.state.legal_actions(seat)
        assert pickle.dumps(again.state.view(seat)) == pickle.dumps(again.state.view(int(seat)))
        again = again.apply(converted(action), player=seat, turn=turn)
    assert cardcomic.dumps(again) == cardcomic.dumps(match)
    assert again.events(numpy.int8(0), numpy.int8(2)) == match.events(0, 2)
    assert code_of(match.initial.view, numpy.True_) == "wrong_type"


def test_anyone_can_stop_at_any_time(table, landmarks):
    for state in landmarks:
        for seat in [] if state.is_over else range(table.players):
            stopped = state.apply(table.game.Stop(seat))
            assert (stopped.is_over, stopped.turn) == (True, state.turn + 1)


def test_the_result(table, match):
    result = match.state.result
    assert (type(result), type(result.ending)) == (table.game.Result, table.game.Ending)
    assert [type(payoff) for payoff in result.payoffs] == [float] * table.players


def test_a_view_agrees_with_its_state(table, states, viewers):
    for state in states:
        for viewer in viewers:
            view = state.view(viewer)
            assert (type(view), view.player) == (table.game.View, viewer)
            for name in "game", "phase", "to_move", "turn", "result", "names", "rules":
                assert getattr(view, name) == getattr(state, name)
            assert table.game.__name__ == f"cardcomic.{view.game}"
            assert view.legal_actions() == state.legal_actions(viewer)
            assert viewer is None or view.seat == viewer


def test_none_is_the_spectator_and_never_skips_a_check(table, match):
    for past, action in zip(match.replay(), match.actions, strict=False):
        assert past.state.legal_actions(None) == past.state.view(None).legal_actions() == ()
        assert code_of(past.apply, action, player=None) == "wrong_player"
        assert code_of(past.apply, action, turn=None) == "stale"
        assert code_of(past.state.apply, attrs.evolve(action, player=None)) == "wrong_type"
    with pytest.raises(CardcomicError, match="spectator has no seat"):
        _ = match.state.view(None).seat


def test_the_spectator_may_only_join():
    match = Match(couple.new_game(3))
    assert match.apply(couple.Join("Di"), player=None).state.names[3] == "Di"
    assert code_of(match.apply, couple.Stop(0), player=None) == "wrong_player"


def test_turn_rises_except_while_other_answers_are_awaited(match):
    assert match.initial.turn == 0
    for state, action in playouts.steps(match)[:-1]:
        others_awaited = len(state.to_move) > 1 and not isinstance(action, koop.TakeBag)
        assert state.apply(action).turn == state.turn + (not others_awaited)


def test_arrivals_and_departures_raise_turn_only_if_the_game_moves_on():
    state = couple.new_game(5, seed=1)
    assert state.apply(couple.Join("Fay")).turn == state.apply(couple.Leave(2)).turn == 0
    assert state.apply(couple.Leave(0)).turn == 1


def test_simultaneous_answers_succeed_in_any_order_with_one_turn(landmarks, table):
    simultaneous = [state for state in landmarks if len(state.to_move) > 1]
    assert simultaneous
    for state in simultaneous:
        answers, ends = [state.legal_actions(seat)[0] for seat in state.to_move], []
        for order in answers, answers[::-1]:
            match = Match(state)
            for answer in order:
                match = match.apply(answer, player=answer.player, turn=state.turn)
                assert code_of(match.apply, answer, turn=state.turn) in ("not_your_turn", "stale")
            ends.append(match.state)
        assert ends[0] == ends[1]


def test_a_match_checks_the_seat_and_the_turn_and_can_be_undone(table, match):
    for past, action in zip(match.replay(), match.actions, strict=False):
        turn, neighbor = past.state.turn, (action.player + 1) % table.players
        assert code_of(past.apply, action, player=neighbor, turn=turn) == "wrong_player"
        assert code_of(past.apply, action, player=action.player, turn=turn - 1) == "stale"
        longer = past.apply(action, player=action.player, turn=turn)
        assert (longer.actions, longer.state) == ((*past.actions, action), past.state.apply(action))
        undone = longer.undo()
        assert attrs.evolve(undone.state, turn=turn) == past.state
        assert undone.actions == past.actions


def test_a_turn_never_comes_back_after_undos_and_saves(table):
    match, dice, turns = Match(table.new_game()), random.Random(1), [0]
    for _ in range(40):
        if match.state.is_over or (match.action_count and dice.random() < 0.4):
            match = match.undo()
            move = match.state.legal_actions()[0]
            assert {code_of(match.apply, move, turn=turn) for turn in turns} == {"stale"}
        else:
            match = match.apply(dice.choice(match.state.legal_actions()))
        assert match.state.turn >= turns[-1]
        turns.append(match.state.turn)
        for copied in cardcomic.loads(cardcomic.dumps(match)), pickle.loads(pickle.dumps(match)):
            assert (copied, copied.state) == (match, match.state)


def test_since_counts_actions(table, match, viewers):
    half = len(match.actions) // 2
    for viewer in viewers:
        events = match.events(viewer)
        assert (
            list(match.replay())[half].events(viewer) + match.events(viewer, since=half) == events
        )
        assert all(isinstance(event, table.game.Event) for event in events)
        assert events[-1] == table.game.GameEnded(match.state.result)


def parts(value):
    """A value and everything inside it, but for the cards of a pack."""
    yield value
    if isinstance(value, tuple | frozenset):
        inside = value if len(value) < 30 else ()
    else:
        fields = attrs.fields(type(value)) if attrs.has(type(value)) else ()
        inside = [getattr(value, field.name) for field in fields]
    for item in inside:
        yield from parts(item)


def test_values_are_frozen_all_the_way_down(values, match):
    one_of_each = {type(part): part for value in values for part in parts(value)}
    for kind, part in (one_of_each | {Match: match}).items():
        if attrs.has(kind):
            for name in [*attrs.fields_dict(kind), "anything"]:
                with pytest.raises(AttributeError):
                    setattr(part, name, None)
                with pytest.raises(AttributeError):
                    delattr(part, name)
        else:
            immutable = tuple | frozenset | MappingProxyType | str | bytes | int | float
            assert part is None or isinstance(part, immutable)


def test_values_hash_compare_copy_and_pickle(values, match):
    for value in (*values, match):
        for twin in pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value):
            assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
        assert value != object()
    assert len(set(values)) == len(values)


def test_values_go_through_json(values, match):
    for value in (*values[:-1], match):
        assert cardcomic.loads(cardcomic.dumps(value)) == value


def test_match_statements(table, match):
    game = table.game
    for action in match.actions:
        kind = type(action)
        match action:
            case kind(player):
                assert player == action.player
            case _:
                pytest.fail(f"{action} did not match its own class")
    match match, match.state.view(0), match.events(0)[-1]:
        case (
            Match(game.State(phase=game.Phase.OVER, to_move=())),
            game.View(player=0, result=game.Result(ending)),
            game.GameEnded(result),
        ):
            assert ending is result.ending
        case _:
            pytest.fail("the end of the game did not match")


def test_a_repr_shows_no_secret(table, landmarks):
    assert repr(table.new_game(1)) == repr(table.new_game("another deal"))
    for state in landmarks:
        twin = state.view(None).sample(1)
        assert (repr(twin), str(twin)) == (repr(state), str(state))
        assert repr(Match(twin)) == repr(Match(state))
        assert len(repr(Match(state))) < 120


def test_a_view_holds_no_state_and_no_generator(table, landmarks, viewers):
    for state in landmarks:
        for viewer in viewers:
            found = list(parts(state.view(viewer)))
            assert not any(isinstance(part, table.game.State | bytes) for part in found)


def test_nothing_shows_how_an_action_was_made(match, viewers):
    ways = [
        lambda state, action: cardcomic.loads(cardcomic.dumps(action)),
        lambda state, action: state.view(action.player).parse(action.token),
        lambda state, action: pickle.loads(pickle.dumps(action)),
        lambda state, action: next(it for it in state.legal_actions(action.player) if it == action),
    ]
    mixed = Match(match.initial)
    for number, (past, action) in enumerate(
        zip(list(match.replay())[1:], match.actions, strict=True)
    ):
        mixed = mixed.apply(ways[number % len(ways)](mixed.state, action))
        for viewer in viewers:
            seen = [(one.state.view(viewer), one.last_events(viewer)) for one in (past, mixed)]
            assert pickle.dumps(seen[0]) == pickle.dumps(seen[1])


def test_a_seat_cannot_tell_a_sample_from_the_real_state(landmarks, table):
    for state in landmarks:
        for viewer in 0, table.players - 1, None:
            twin = state.view(viewer).sample(state.turn)
            assert twin != state
            assert reachable(twin.view(viewer)) == reachable(state.view(viewer))
        assert differences(outputs(twin, None), outputs(state, None)) == []


PLAY_EVERY_GAME = """
import sys
import cardcomic
from cardcomic import couple, koop

saves = []
for game, players in (couple, 5), (couple, 2), (koop, 2):
    match = cardcomic.Match(game.new_game(players, seed="the same"))
    while not match.state.is_over and match.action_count < 70:
        moves = match.state.legal_actions()
        match = match.apply(moves[match.action_count * 7 % len(moves)])
    view = match.undo().state.view(1)
    saves += map(cardcomic.dumps, [match, match.state, view, view.sample(3), *match.events(0)])
written = "\\n".join(saves).encode()
"""


def test_the_same_seed_and_moves_give_the_same_bytes_in_another_process():
    here = {}
    exec(PLAY_EVERY_GAME, here)
    for hash_seed in "1", "2":
        code = PLAY_EVERY_GAME + "sys.stdout.buffer.write(written)"
        assert in_new_process(code, hash_seed=hash_seed) == here["written"]


def test_a_pickle_keeps_no_hash_from_the_process_that_made_it():
    views = [whole_game(table).undo().state.view(0) for table in TABLES.values()]
    states = [whole_game(table).undo().state for table in TABLES.values()]
    hash((*views, *states))
    code = """
import pickle, sys, cardcomic
for value in pickle.load(sys.stdin.buffer):
    print(value in {cardcomic.loads(cardcomic.dumps(value))})
"""
    found = in_new_process(code, hash_seed="3", stdin=pickle.dumps(views + states))
    assert found.split() == [b"True"] * 2 * len(TABLES)


def test_importing_loads_no_extra_no_codec_and_no_cards():
    code = """
import sys
before, opened = set(sys.modules), []
sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event == "open" else None)
import cardcomic
from cardcomic import couple, hexgrid, koop

new = set(sys.modules) - before
ours = {name.split(".")[1] for name in new if name.startswith("cardcomic.")}
print(sorted({name.split(".")[0] for name in new} - set(sys.stdlib_module_names)))
print(sorted(name for name in ours if not name.startswith("_")))
print(sum(path.endswith(".toml") for path in opened))
koop.new_game(2)
print(sum(path.endswith(".toml") for path in opened))
"""
    assert in_new_process(code).decode().splitlines() == [
        "['attr', 'attrs', 'cardcomic']",
        "['core', 'couple', 'hexgrid', 'koop']",
        "0",
        "1",
    ]
