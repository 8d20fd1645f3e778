"""What `on_failure` makes of a bot that fails, and how a mean says that it left games out."""

import csv
import io
import json

import pytest

import cardcomic
from cardcomic import arena, couple, koop
from cardcomic.bots import GreedyBuilder, RandomBot
from tests.arena.rivals import UNLUCKY_SEED, Flaky, Mute, Passive

pytest.importorskip("joblib")
pytest.importorskip("tqdm")


def rows(report):
    return list(csv.DictReader(io.StringIO(report.to_csv())))


def test_a_mean_that_leaves_games_out_is_marked_everywhere(tmp_path):
    report = arena.run("koop", [RandomBot, Flaky], deals=8, folder=tmp_path)
    whole, partial = report.mean("RandomBot"), report.mean("Flaky")
    assert (whole.left_out, partial.left_out) == (0, len(report.failures))
    assert partial.left_out == report.difference("Flaky", "RandomBot").left_out > 0
    assert (str(whole)[-1] == "*", str(partial)[-1] == "*") == (False, True)

    lines = str(report).splitlines()
    assert [line.count("*") for line in lines if line.startswith("RandomBot ")] == [0, 0]
    marked = [line.count("*") for line in lines if line.startswith("Flaky ")]
    assert marked == [2, len(report.parts) - 1]
    assert any(line.startswith("* ") for line in lines)

    data = json.loads(report.to_json())
    assert data["means"]["Flaky"]["gap"]["left_out"] == partial.left_out
    assert data["differences"][0]["left_out"] == partial.left_out
    assert "left_out" not in data["means"]["RandomBot"]["score"]
    pytest.importorskip("matplotlib")
    texts = [text.get_text() for text in report.plot().axes[0].texts]
    assert texts[:2] == [str(whole), str(partial)]


@pytest.mark.parametrize(("game", "players"), [("koop", 2), ("couple", 2), ("couple", 3)])
def test_default_plays_the_default_action_for_each_failed_move(game, players, tmp_path):
    report = arena.run(
        game, [Passive, Mute], deals=2, players=players, on_failure="default", folder=tmp_path
    )
    passive, mute = [[g for g in report.records if g.entrant == name] for name in report.entrants]
    assert [g.parts for g in mute] == [g.parts for g in passive]
    assert {g.failed_moves for g in passive} == {0}
    assert min(g.failed_moves for g in mute) > 1
    assert (report.mean("Mute").deals, report.mean("Mute").left_out) == (2, 0)
    assert [(f.seed, f.seat) for f in report.failures] == [(g.seed, g.seat) for g in mute]
    assert f" {sum(g.failed_moves for g in mute)} " in str(report)
    assert len(rows(report)) == len(report.records)


def test_after_a_failed_move_the_bot_plays_on(tmp_path):
    class Once(GreedyBuilder):
        def choose(self, view):
            if view.phase == "arrange" and view.round == 2:
                raise ConnectionError
            return super().choose(view)

    report = arena.run("koop", [Once], deals=1, on_failure="default", save=True, folder=tmp_path)
    (game,), (failure,), (row,) = report.records, report.failures, rows(report)
    whole, cut = [cardcomic.loads(each.replay.read_bytes()) for each in (game, failure)]
    assert (game.failed_moves, game.parts["score"]) == (1, whole.state.result.meatballs)
    assert whole.actions[cut.action_count] == cut.state.view(failure.culprit).default_action()
    assert any(isinstance(move, koop.Place) for move in whole.actions[cut.action_count :])
    assert (row["ending"], row["failed_moves"]) == (game.ending, "1")
    assert row["error"] == failure.error


@pytest.mark.parametrize(("policy", "counted"), [("drop", 0), ("default", 1), ("forfeit", 1)])
def test_a_bot_that_cannot_be_made_for_a_game_has_failed(policy, counted, tmp_path):
    once = iter([RandomBot(0)])
    report = arena.run("koop", [lambda: next(once)], deals=1, on_failure=policy, folder=tmp_path)
    assert (len(report.records), len(report.failures)) == (counted, 1)


def test_a_forfeit_scores_nothing_and_counts(tmp_path):
    class Quitter(GreedyBuilder):
        def choose(self, view):
            return super().choose(view) if view.round < 3 else None

    class Tired(RandomBot):
        def choose(self, view):
            return None if view.best_streak else super().choose(view)

    for game, bot in ("koop", Quitter), ("couple", Tired):
        report = arena.run(game, {"x": bot}, deals=3, on_failure="forfeit", folder=tmp_path)
        assert {(g.ending, g.parts["score"]) for g in report.records} == {("forfeit", 0)}
        assert (report.mean("x").deals, len(report.failures), len(rows(report))) == (3, 3, 3)


def test_a_competitors_forfeit_is_shared_by_the_others(tmp_path):
    def score(entrant, opponent):
        options = {"players": 5, "deals": 1, "on_failure": "forfeit", "folder": tmp_path}
        return arena.run("couple", {"x": entrant}, opponent=opponent, **options).mean("x").mean

    assert (score(Mute, RandomBot), score(RandomBot, Mute)) == (0, 0.25)


def test_any_kind_of_exception_is_the_bots_failure(tmp_path):
    class Cancelled:
        def choose(self, view):
            raise GeneratorExit

    rules = couple.Rules(max_rounds=1)
    report = arena.run("couple", [Cancelled], deals=1, rules=rules, folder=tmp_path)
    assert (report.stopped, len(report.failures)) == (None, 1)


def test_the_csv_keeps_its_first_columns(tmp_path):
    report = arena.run("koop", [Flaky], deals=1, seed=UNLUCKY_SEED, folder=tmp_path)
    assert report.to_csv().startswith(
        "entrant,seed,seat,ending,score,from_pages,from_needs,from_baggage,ceiling,gap,standing,"
        "both_needs,cpu_seconds,culprit,bot,error,replay,"
    )
