import csv
import io
import json
import os
import sys
from xml.etree import ElementTree

import pytest

from cardcomic import SetupError, arena
from cardcomic.bots import GreedyBuilder, RandomBot
from tests.arena.rivals import UNLUCKY_SEED, Flaky

pytest.importorskip("joblib")
pytest.importorskip("tqdm")

ODD = '=1+1 $\\nope$ <b>,"\x1b[2J'


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    entrants = {"random": RandomBot, ODD: GreedyBuilder, "007": Flaky}
    return arena.run("koop", entrants, deals=8, folder=tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def thin(tmp_path_factory):
    """One entrant with one deal, and one with none."""
    folder = tmp_path_factory.mktemp("games")
    return arena.run("koop", [Flaky, RandomBot], deals=1, seed=UNLUCKY_SEED, folder=folder)


def test_the_table_has_means_leads_and_parts(report):
    text = str(report)
    assert f"{report.mean(ODD)}" in text
    assert f"{report.difference(ODD, 'random'):+.2f}" in text
    assert f"{report.mean(ODD, part='standing').mean:.1%}" in text
    assert "\x1b" not in text


def test_json_has_every_estimate_and_game(report):
    data = json.loads(report.to_json())
    gap, lead = report.mean(ODD, part="gap"), report.difference(ODD, "random")
    assert data["means"][ODD]["gap"] == {
        "mean": gap.mean,
        "low": gap.low,
        "high": gap.high,
        "deals": 8,
    }
    assert data["differences"][0] == {
        "entrant": ODD,
        "other": "random",
        "mean": lead.mean,
        "low": lead.low,
        "high": lead.high,
        "deals": 8,
    }
    assert [game["parts"] for game in data["records"]] == [game.parts for game in report.records]
    assert data["failures"][0]["replay"] == report.failures[0].replay.as_posix()


def test_csv_has_a_row_a_game_and_text_stays_text(report):
    rows = list(csv.DictReader(io.StringIO(report.to_csv())))
    assert len(rows) == 24
    assert {row["entrant"] for row in rows} == {
        "random",
        "'007",
        "'" + ODD.replace("\x1b", "\\x1b"),
    }
    scores = [game.parts["score"] for game in report.records]
    assert min(scores) < 0
    assert [float(row["score"]) for row in rows if row["score"]] == scores
    assert (rows[-1]["ending"], rows[-1]["error"]) == ("failed", report.failures[-1].error)


def test_missing_estimates_are_null_and_dashes(thin):
    means = json.loads(thin.to_json())["means"]
    assert means["Flaky"]["score"] == {"mean": None, "low": None, "high": None, "deals": 0}
    assert means["RandomBot"]["score"]["high"] is None
    assert "nan" not in str(thin).split()


def test_the_plot_draws_each_estimate(report, thin, tmp_path):
    pytest.importorskip("matplotlib")
    means, leads = report.plot(tmp_path / "plot.svg").axes
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")
    drawn = [bar.lines[2][0].get_segments()[0][:, 0].tolist() for bar in means.containers]
    assert drawn == [[mean.low, mean.high] for mean in map(report.mean, report.entrants)]
    assert leads.containers[0].lines[0].get_xdata()[0] == report.difference(ODD, "random").mean
    assert len(thin.plot(tmp_path / "thin.png").axes[0].containers) == 1
    with pytest.raises(SetupError, match=r"\.png, \.svg, \.pdf"):
        report.plot(tmp_path / "plot.doc")


def test_a_plot_that_cannot_be_written_leaves_the_old_one(report, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left")

    pytest.importorskip("matplotlib")
    path = tmp_path / "plot.png"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"plot\.png"):
        report.plot(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_plot_names_its_extra(report, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match=r"cardcomic\[arena\]"):
        report.plot()


def test_the_plot_counts_failures_and_explains_a_blank_row(thin):
    pytest.importorskip("matplotlib")
    means, leads = thin.plot().axes
    labels = [label.get_text() for label in means.get_yticklabels()]
    assert labels == ["Flaky\n(1 of 1 games failed)", "RandomBot"]
    assert "no deal was finished" in [text.get_text() for text in means.texts]
    assert [text.get_text() for text in leads.texts] == ["no deal that both finished"]


def test_deals_that_all_agree_have_no_interval_anywhere():
    report = arena.run("koop", {"one": RandomBot, "twin": RandomBot}, deals=3)
    assert "+0.00 ± ?" in str(report)
    assert "± ? has no interval" in str(report)
    assert json.loads(report.to_json())["differences"][0]["high"] is None
    pytest.importorskip("matplotlib")
    assert not report.plot().axes[1].containers[0].has_xerr
