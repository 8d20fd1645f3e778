import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import cardcomic
from cardcomic import arena, couple
from cardcomic.cli import main

pytest.importorskip("joblib")
pytest.importorskip("tqdm")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def run(line):
    return main(["arena", *line.split()])


def test_it_prints_and_writes_what_the_function_measures(capsys):
    assert run("koop RandomBot GreedyBuilder --deals 4 --seed 9 --json a.json --csv a.csv") == 0
    report = arena.run("koop", ["RandomBot", "GreedyBuilder"], deals=4, seed=9)
    out, err = capsys.readouterr()
    assert out.splitlines()[:6] == str(report).splitlines()[:6]
    assert not err
    records = json.loads(Path("a.json").read_text(encoding="utf-8"))["records"]
    assert [game["parts"] for game in records] == [game.parts for game in report.records]
    assert len(Path("a.csv").read_text(encoding="utf-8").splitlines()) == 9
    assert sorted(os.listdir()) == ["a.csv", "a.json"]


def test_a_plot_and_a_progress_bar(capsys):
    pytest.importorskip("matplotlib")
    assert run("couple RandomBot --players 3 --deals 2 --plot a.png --progress") == 0
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "0/6" in capsys.readouterr().err


def test_a_saved_game_has_the_pack_and_rules_and_replays(capsys):
    data = couple.Pack.starter().to_data() | {"id": "mine"}
    Path("mine.json").write_text(json.dumps(data))
    assert run("couple TasteBot --deals 3 --pack mine.json --rule max_rounds=2 --save 1") == 0
    (path,) = Path("arena-games").iterdir()
    assert f"cardcomic replay {path}" in capsys.readouterr().out
    state = cardcomic.loads(path.read_text(encoding="utf-8")).state
    assert (state.pack.id, state.result.rounds) == ("mine", 2)
    assert main(["replay", str(path)]) == 0


def test_save_all():
    assert run("koop RandomBot+GreedyBuilder --deals 2 --save all --folder kept") == 0
    assert len(os.listdir("kept")) == 4


def test_a_failing_bot_in_the_current_folder_is_reported(capsys):
    Path("clumsy.py").write_text("class Bot:\n    def choose(self, view):\n        return 1 / 0\n")
    assert run("koop RandomBot clumsy:Bot --deals 5 --csv a.csv") == 1
    out = capsys.readouterr().out
    assert "seed 0, clumsy:Bot in seat 0: ZeroDivisionError" in out
    assert 'clumsy.py", line 3' in out
    assert "and 2 more" in out
    assert len(os.listdir("arena-games")) == 5
    assert Path("a.csv").read_text(encoding="utf-8").count("RandomBot") == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("Nobody", "not a built-in bot"),
        ("--json no/a.json", "its folder does not exist"),
        ("--csv .", "not a file"),
        ("--csv a --json ./a", "named for two outputs"),
        ("--save first", "Cannot save seed 'first'"),
        ("--workers lots", "workers is a number"),
        ("--rule colour=red", "placement"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, message, capsys):
    assert run(f"koop RandomBot {options} --deals 1000000") == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_writes_the_games_played(workers):
    line = f"arena koop RandomBot --deals 1000000 --save 5 --json a.json --workers {workers}"
    with subprocess.Popen(
        [sys.executable, "-m", "cardcomic", *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(Path().glob("arena-games/*")) and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    assert process.returncode == 130, err
    assert b"interrupted" in out
    assert json.loads(Path("a.json").read_text(encoding="utf-8"))["records"]


@pytest.mark.parametrize("option", ["--json", "--csv", "--plot"])
def test_a_file_is_replaced_only_by_force(option, capsys):
    if option == "--plot":
        pytest.importorskip("matplotlib")
    Path("a.svg").write_bytes(b"mine")
    assert run(f"koop RandomBot --deals 1 --save all {option} a.svg") == 1
    assert "a.svg: exists already. Add --force" in capsys.readouterr().err
    assert (os.listdir(), Path("a.svg").read_bytes()) == (["a.svg"], b"mine")
    assert run(f"koop RandomBot --deals 1 {option} a.svg --force") == 0
    assert b"RandomBot" in Path("a.svg").read_bytes()
