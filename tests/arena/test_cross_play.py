import json

import pytest

from cardcomic import CardcomicError, SetupError
from cardcomic.bots import GreedyBuilder, RandomBot
from tests.arena.rivals import First, Mute, Passive, run_here

pytest.importorskip("joblib")
pytest.importorskip("tqdm")

BOTS = {"greedy": GreedyBuilder, "random": RandomBot, "$first$": First}


@pytest.fixture(scope="module")
def report():
    return run_here("koop", BOTS, deals=3, cross_play=True)


def test_each_cell_is_the_mean_of_that_team(report):
    assert (report.cross_play, len(report.records)) == (tuple(BOTS), 3 * 3 * 3)
    for one, row in report.matrix(part="gap").items():
        assert list(row) == list(BOTS)
        for other, mean in row.items():
            team = BOTS[one] if one == other else (BOTS[one], BOTS[other])
            assert mean == run_here("koop", {"x": team}, deals=3).mean("x", part="gap")
    assert report.matrix()["random"]["greedy"] == report.mean("greedy+random")


def test_competitors_meet_a_table_of_each_other():
    matrix = run_here("couple", [RandomBot, First], players=3, deals=4, cross_play=True).matrix()
    for one, other in (RandomBot, First), (First, RandomBot), (First, First):
        alone = run_here("couple", {"x": one}, players=3, deals=4, opponent=other)
        assert matrix[one.__name__][other.__name__] == alone.mean("x")


def test_the_matrix_is_printed_saved_and_drawn(report):
    rows = [list(row.values()) for row in report.matrix().values()]
    for line, row in zip(str(report).splitlines()[3:6], rows, strict=True):
        assert line.split()[1:] == " ".join(map(str, row)).split()
    saved = json.loads(report.to_json())["cross_play"]
    means = [[mean.mean for mean in row] for row in rows]
    assert [[cell["mean"] for cell in row.values()] for row in saved.values()] == means
    pytest.importorskip("matplotlib")
    (axes,) = report.plot().axes
    assert axes.images[0].get_array().tolist() == means
    assert [label.get_text() for label in axes.get_yticklabels()] == list(BOTS)


@pytest.mark.parametrize("entrants", [[Mute], [Mute, RandomBot]])
def test_cells_without_a_game_are_blank(entrants, tmp_path):
    pytest.importorskip("matplotlib")
    report = run_here(
        "koop", entrants, deals=1, cross_play=True, on_failure="drop", folder=tmp_path
    )
    assert report.plot(tmp_path / "matrix.png").axes[0].texts[0].get_text() == "-"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"entrants": ["RandomBot+TasteBot"]}, "team"),
        ({"entrants": {"a": First, "b": First, "a+b": First}}, r"a\+b"),
        ({"entrants": [First], "players": 3, "opponent": First}, "opponent"),
    ],
)
def test_what_cannot_be_paired_is_refused(options, message):
    with pytest.raises(SetupError, match=message):
        run_here("couple", cross_play=True, **options)


@pytest.mark.parametrize(("game", "players"), [("koop", 2), ("couple", 2), ("couple", 3)])
def test_failing_earns_what_the_default_action_does_in_every_cell(game, players, tmp_path):
    options = {"players": players, "deals": 2, "cross_play": True, "folder": tmp_path}
    honest, failing = [
        run_here(game, {"x": bot, "y": RandomBot}, **options) for bot in (Passive, Mute)
    ]
    assert failing.matrix() == honest.matrix()
    assert str(failing).count("\n! ") == len(failing.entrants) - 1


def test_another_run_has_no_matrix():
    with pytest.raises(CardcomicError, match="cross_play"):
        run_here("koop", [First], deals=1).matrix()
