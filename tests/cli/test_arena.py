import errno
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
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


BOTS = """
import asyncio, os, pathlib, re, time
from cardcomic.bots import RandomBot

class Tiring(RandomBot):
    '''Plays one game, and then hangs.'''

    games = 0

    def choose(self, view):
        Tiring.games += view.turn == view.seat == 0
        if Tiring.games > 1:
            pathlib.Path(f"{os.getpid()}.pid").touch()
            self.hang()
        return super().choose(view)

    def hang(self):
        time.sleep(1000)

class Native(Tiring):
    def hang(self):
        re.match("(a*)*b", "a" * 99)

class Threaded(Tiring):
    async def choose(self, view):
        return await asyncio.to_thread(super().choose, view)

def ask(prompt):
    return "No idea."

class Typed:
    def choose(self, view):
        return view.legal_actions()[int(input())]
"""


def started(line, **options):
    Path("mine.py").write_text(BOTS)
    return subprocess.Popen(
        [sys.executable, "-m", "cardcomic", "arena", *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        **options,
    )


def wait_for(pattern, process):
    while not any(Path().glob(pattern)) and process.poll() is None:
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("entrant", "workers", "name", "whole_group"),
    [
        ("RandomBot", 1, "SIGTERM", False),
        ("mine:Tiring", 1, "SIGINT", True),
        ("mine:Tiring", 1, "SIGHUP", True),
        ("mine:Tiring", 2, "SIGTERM", True),
    ],
)
@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_a_signal_keeps_the_games_played_and_leaves_no_worker(entrant, workers, name, whole_group):
    psutil = pytest.importorskip("psutil")
    number = getattr(signal, name)
    with started(
        f"koop {entrant} --deals 1000000 --save 0 --json a.json --workers {workers}",
        start_new_session=True,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        wait_for("arena-games/*.json", process)
        if ":" in entrant:
            wait_for("*.pid", process)
        (os.killpg if whole_group else os.kill)(process.pid, number)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (128 + number, b"")
    saved = json.loads(Path("a.json").read_text(encoding="utf-8"))
    assert saved["records"] and saved["stopped"].encode() in out
    assert not any(psutil.pid_exists(int(path.stem)) for path in Path().glob("*.pid"))


def test_a_worker_dies_with_a_command_that_is_killed():
    psutil = pytest.importorskip("psutil")
    with started(f"koop mine:{'Native' if sys.platform == 'linux' else 'Tiring'}") as process:
        wait_for("*.pid", process)
        (worker,) = [psutil.Process(int(path.stem)) for path in Path().glob("*.pid")]
        process.kill()
        try:
            # Its output ends only once every process that shares it has.
            process.communicate(timeout=30)
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
    assert process.returncode


def test_the_command_ends_although_a_bot_still_hangs():
    Path("mine.py").write_text(BOTS)
    assert run("koop mine:Threaded --deals 2 --move-seconds 0.5 --on-failure forfeit --csv a") == 1
    assert "TimeoutError" in Path("a").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="relies on a new process's inheriting its input")
def test_a_bot_can_read_the_commands_input_and_a_model_is_entered_by_its_function():
    line = "couple mine:Typed TextBot(ask=mine:ask) --deals 1 --rule max_rounds=1"
    with started(line, stdin=subprocess.PIPE) as process:
        out, err = process.communicate(b"0\n" * 3)
    assert process.returncode == 0 and b"fallbacks" in out, out + err


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_standard_output_is_added_to(capfd):
    os.write(1, b"earlier\n")
    assert run("koop RandomBot --deals 1 --csv /dev/stdout --force") == 0
    out = capfd.readouterr().out
    assert out.startswith("earlier\nentrant,seed,") and "Meatballs" in out


def test_cross_play_and_the_bot_seed_reach_the_arena(capsys):
    assert run("koop RandomBot GreedyBuilder --deals 2 --cross-play --bot-seed 4") == 0
    report = arena.run("koop", ["RandomBot", "GreedyBuilder"], deals=2, cross_play=True, bot_seed=4)
    assert capsys.readouterr().out.splitlines()[:6] == str(report).splitlines()[:6]


def full_disk(descriptor):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_destroys_nothing_and_each_error_names_its_file(capsys, monkeypatch):
    pytest.importorskip("matplotlib")
    for name in "a.json", "a.svg":
        Path(name).write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    files = "--json a.json --csv new.csv --plot a.svg --force --save 1 --folder kept"
    assert run(f"koop RandomBot --deals 2 {files}") == 1
    out, err = capsys.readouterr()
    assert [line.split(": ")[1] for line in err.splitlines()] == ["a.json", "new.csv", "a.svg"]
    assert "Meatballs" in out and "RandomBot-seed1-seat0.json" in out
    left = {path.name: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert left == {"a.json": b"old", "a.svg": b"old"}


def test_a_file_that_appears_during_the_run_is_kept_and_the_others_are_written(capsys):
    Path("rival.py").write_text(
        "from cardcomic.bots import RandomBot\nBot = RandomBot\nopen('a.json', 'w').close()\n"
    )
    assert run("koop rival:Bot --deals 1 --json a.json --csv a.csv") == 1
    assert "a.json" in capsys.readouterr().err
    assert (Path("a.json").read_bytes(), Path("a.csv").exists()) == (b"", True)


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
