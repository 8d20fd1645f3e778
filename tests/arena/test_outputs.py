import csv
import io
import json
import os
import sys
from xml.etree import ElementTree

import pytest

from cardcomic import FormatError, SetupError, arena
from cardcomic.bots import GreedyBuilder, RandomBot
from tests.arena.rivals import UNLUCKY_SEED, Flaky, run_here

pytest.importorskip("joblib")
pytest.importorskip("tqdm")

ODD = '=1+1 $\\nope$ <b>,"\x1b[2J'


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    entrants = {"random": RandomBot, ODD: GreedyBuilder, "007": Flaky}
    return run_here(
        "koop", entrants, deals=8, on_failure="drop", folder=tmp_path_factory.mktemp("games")
    )


@pytest.fixture(scope="module")
def thin(tmp_path_factory):
    """One entrant with one deal, and one with none."""
    folder = tmp_path_factory.mktemp("games")
    return run_here(
        "koop", [Flaky, RandomBot], deals=1, seed=UNLUCKY_SEED, on_failure="drop", folder=folder
    )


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


def test_a_report_is_read_back_whole(report, thin):
    rivals = run_here(
        "couple", ["RandomBot", "TasteBot"], players=3, deals=2, cross_play=True, move_seconds=60
    )
    for each in report, thin, rivals:
        for text in each.to_json(), each.to_json().encode("utf-16"), "\ufeff" + each.to_json():
            back = arena.Report.from_json(text)
            assert back == each
        assert (back.to_json(), back.to_csv(), str(back)) == (
            each.to_json(),
            each.to_csv(),
            str(each),
        )


def test_an_error_that_is_no_valid_text_is_written_and_read_back(tmp_path):
    class Garbled:
        def choose(self, view):
            raise OSError("caf\udce9")

    report = run_here("koop", [Garbled], deals=1, folder=tmp_path)
    assert arena.Report.from_json(report.to_json().encode()) == report
    assert b"caf" in report.to_csv().encode() and b"caf" in str(report).encode()


def test_a_report_of_an_earlier_release_is_read_by_its_own_rules():
    report = run_here("couple", ["RandomBot", "RandomBot+TasteBot"], deals=2)
    data = json.loads(report.to_json())
    del data["games_per_deal"], data["on_failure"], data["rules"]["copies"]
    del data["records"][0]["stats"], data["records"][0]["wall_seconds"]
    back = arena.Report.from_json(json.dumps(data))
    assert back.difference(*back.entrants) == report.difference(*report.entrants)
    assert (back.on_failure, back.rules.copies) == ("drop", "distinct")


@pytest.mark.parametrize(
    ("damage", "path"),
    [
        (lambda data: data.clear(), "$.format"),
        (lambda data: data.update(format=7), "$"),
        (lambda data: data.pop("means"), "$"),
        (lambda data: data.update(deals=0), "$.deals"),
        (lambda data: data.update(on_failure="retry"), "$.on_failure"),
        (lambda data: data["games_per_deal"].pop("Flaky"), "$.games_per_deal.Flaky"),
        (lambda data: data["records"][0]["stats"].update(a=1e308), "$.records[0].stats.a"),
        (lambda data: data.update(game="chess"), "$.game"),
        (lambda data: data["rules"].update(placement=3), "$.rules.placement"),
        (lambda data: data["records"].insert(0, None), "$.records[0]"),
        (lambda data: data["records"][0]["parts"].pop("gap"), "$.records[0].parts.gap"),
        (lambda data: data["failures"][0].update(seed="5"), "$.failures[0].seed"),
    ],
)
def test_a_damaged_report_is_refused_with_the_place(thin, damage, path):
    damage(data := json.loads(thin.to_json()))
    with pytest.raises(FormatError) as caught:
        arena.Report.from_json(json.dumps(data))
    assert caught.value.path == path
    with pytest.raises(FormatError):
        arena.Report.from_json(thin.to_csv())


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
    assert "1 of 1" in labels[0] and labels[1] == "RandomBot"
    assert "no deal was finished" in [text.get_text() for text in means.texts]
    assert [text.get_text() for text in leads.texts] == ["no deal that both finished"]


def test_deals_that_all_agree_have_no_interval_anywhere():
    report = run_here("koop", {"one": RandomBot, "twin": RandomBot}, deals=3)
    assert "+0.00 ± ?" in str(report)
    assert "± ? has no interval" in str(report)
    assert json.loads(report.to_json())["differences"][0]["high"] is None
    pytest.importorskip("matplotlib")
    assert not report.plot().axes[1].containers[0].has_xerr
