"""What `on_failure` makes of a bot that fails, and how a mean says that it left games out."""

import csv
import io
import json

import pytest

import cardcomic
from cardcomic import couple, koop
from cardcomic.bots import GreedyBuilder, RandomBot
from tests.arena.rivals import Flaky, Mute, Passive, run_here

pytest.importorskip("joblib")
pytest.importorskip("tqdm")


def rows(report):
    return list(csv.DictReader(io.StringIO(report.to_csv())))


def test_a_mean_that_leaves_games_out_is_marked_everywhere(tmp_path):
    report = run_here("koop", [RandomBot, Flaky], deals=8, on_failure="drop", folder=tmp_path)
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
    report = run_here(game, [Passive, Mute], deals=2, players=players, folder=tmp_path)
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

    report = run_here("koop", [Once], deals=1, on_failure="default", save=True, folder=tmp_path)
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
    report = run_here("koop", [lambda: next(once)], deals=1, on_failure=policy, folder=tmp_path)
    assert (len(report.records), len(report.failures)) == (counted, 1)


def test_a_forfeit_scores_nothing_and_counts(tmp_path):
    class Quitter(GreedyBuilder):
        def choose(self, view):
            return super().choose(view) if view.round < 3 else None

    class Tired(RandomBot):
        def choose(self, view):
            return None if view.best_streak else super().choose(view)

    for game, bot in ("koop", Quitter), ("couple", Tired):
        report = run_here(game, {"x": bot}, deals=3, on_failure="forfeit", folder=tmp_path)
        assert {(g.ending, g.parts["score"]) for g in report.records} == {("forfeit", 0)}
        assert (report.mean("x").deals, len(report.failures), len(rows(report))) == (3, 3, 3)


def test_a_competitors_forfeit_is_shared_by_the_others(tmp_path):
    def score(entrant, opponent):
        options = {"players": 5, "deals": 1, "on_failure": "forfeit", "folder": tmp_path}
        return run_here("couple", {"x": entrant}, opponent=opponent, **options).mean("x").mean

    assert (score(Mute, RandomBot), score(RandomBot, Mute)) == (0, 0.25)


def test_any_kind_of_exception_is_the_bots_failure(tmp_path):
    class Cancelled:
        def choose(self, view):
            raise GeneratorExit

    rules = couple.Rules(max_rounds=1)
    report = run_here("couple", [Cancelled], deals=1, rules=rules, folder=tmp_path)
    assert (report.stopped, len(report.failures)) == (None, 1)


def test_raising_after_a_fallen_build_does_not_hide_the_deal(tmp_path):
    class Sulky(GreedyBuilder):
        def choose(self, view):
            assert all(verdict.stands for verdict in view.verdicts)
            return super().choose(view)

    report = run_here("koop", [GreedyBuilder, Sulky], deals=10, folder=tmp_path)
    lead = report.difference("Sulky", "GreedyBuilder")
    assert report.failures and lead.deals == 10 and lead.mean < 0


def test_the_csv_has_the_figures_together_and_then_the_failure():
    header = run_here("couple", [RandomBot], deals=1).to_csv().splitlines()[0]
    assert header == (
        "entrant,seed,seat,ending,score,guessed,rounds,cpu_seconds,wall_seconds,"
        "failed_moves,culprit,bot,error,replay"
    )
