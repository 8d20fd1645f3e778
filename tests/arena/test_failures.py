import tempfile
from functools import partial

import pytest

import cardcomic
from cardcomic import CardcomicError, _files, arena, koop
from cardcomic.bots import RandomBot
from tests.arena.rivals import UNLUCKY_SEED, Flaky, Mute, run_here, unlucky

pytest.importorskip("joblib")
pytest.importorskip("tqdm")

UNLUCKY = [seed for seed in range(7) if unlucky(koop.new_game(2, seed=seed).view(None))]


@pytest.mark.parametrize(
    ("how", "error"),
    [
        ("raise", "KeyError: 'lost"),
        ("exit", "SystemExit: 3"),
        ("unprintable", "An error of <class"),
        ("unprintable move", "SystemExit"),
        ("none", "Illegal move None"),
        ("stop", "Illegal move Stop(player=0): It is not one of view.legal_actions()."),
        ("early", "Illegal move Ready(player=0): "),
    ],
)
def test_a_failure_has_its_seed_and_replay_and_other_games_are_kept(how, error, tmp_path):
    entrants = {"sound": RandomBot, "flaky": partial(Flaky, how=how)}
    report = run_here("koop", entrants, deals=7, on_failure="drop", folder=tmp_path)
    assert [failure.seed for failure in report.failures] == UNLUCKY
    assert report.mean("sound").deals == 7
    assert report.difference("flaky", "sound") == arena.Estimate(0, float("inf"), 7 - len(UNLUCKY))
    failure = report.failures[0]
    assert failure.error.startswith(error)
    assert ("rivals.py" in failure.traceback) == (how in ("raise", "exit", "unprintable move"))
    assert "_game.py" not in failure.traceback
    match = cardcomic.loads(failure.replay.read_text(encoding="utf-8"))
    assert match.initial == koop.new_game(2, seed=failure.seed)
    assert (match.state.view(0).round, match.state.phase) == (2, "pages")
    assert f"seed {failure.seed}" in str(report)
    assert str(failure.replay) in str(report)


def test_the_culprit_in_a_team_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    report = run_here("koop", [(RandomBot, Flaky)], deals=1, seed=UNLUCKY_SEED)
    assert [(failure.seat, failure.culprit) for failure in report.failures] == [(0, 1), (1, 0)]
    assert [failure.bot for failure in report.failures] == ["Flaky", "Flaky"]
    assert {failure.replay for failure in report.failures} == set(tmp_path.glob("*/*.json"))


def test_a_bot_may_not_move_for_its_partner(tmp_path):
    class Meddler:
        def choose(self, view):
            return (
                koop.Ready(1)
                if view.to_move == (0, 1) and view.phase == "satisfaction"
                else (view.legal_actions()[0])
            )

    (failure,) = run_here("koop", [Meddler], deals=1, folder=tmp_path).failures
    assert failure.error.startswith("Illegal move Ready(player=1): It is not one of")


def test_a_deal_counts_only_once_every_seat_has_played_it(tmp_path):
    class SecondSeatOnly(RandomBot):
        def choose(self, view):
            return super().choose(view) if view.seat else None

    report = run_here(
        "koop", {"x": (SecondSeatOnly, RandomBot)}, deals=2, on_failure="drop", folder=tmp_path
    )
    assert (len(report.records), report.mean("x").deals) == (2, 0)


def test_ctrl_c_keeps_the_games_played():
    report = run_here("koop", {"sound": RandomBot, "x": partial(Flaky, how="interrupt")}, deals=12)
    assert report.stopped == "interrupted"
    assert report.mean("x").deals == UNLUCKY[0] > 0
    assert report.mean("sound").deals == UNLUCKY[0] + 1
    assert "stopped partway through seeds 0 to 11" in str(report).splitlines()[0]
    assert f"Stopped after {2 * UNLUCKY[0] + 1} of 24 games: interrupted" in str(report)


def test_a_full_disk_keeps_the_games_played(tmp_path, monkeypatch):
    def full(*_, **options):
        raise OSError("No space left")

    monkeypatch.setattr(_files, "write", full)
    report = run_here("koop", [RandomBot], deals=9, save=[2], folder=tmp_path)
    assert (report.stopped, len(report.records)) == ("OSError: No space left", 3)


def test_a_bot_that_cannot_be_sent_to_workers_is_an_error():
    unsendable = (seed for seed in range(9))
    with pytest.raises(CardcomicError, match="pickle"):
        run_here("koop", [lambda: RandomBot(next(unsendable))], workers=2)


def test_a_bot_in_a_written_team_is_named_with_its_options(tmp_path):
    bot = "tests.arena.rivals:Flaky(how='none')"
    report = run_here("koop", [f"RandomBot+{bot}"], deals=1, seed=UNLUCKY_SEED, folder=tmp_path)
    assert f"seed {UNLUCKY_SEED}, {bot} in seat 1: Illegal move" in str(report)
    assert f"{report.failures[0].replay} --seat 1" in str(report)
    assert f",1,{bot},Illegal move" in report.to_csv()


def test_an_opponent_that_fails_takes_the_blame(tmp_path):
    report = run_here("couple", [RandomBot], players=3, opponent=Mute, deals=1, folder=tmp_path)
    assert [failure.bot for failure in report.failures] == ["Mute"] * 3
    assert str(report).count("the opponent Mute in seat") == 3
