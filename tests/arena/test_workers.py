import os
import re
import signal
import sys

import pytest

from cardcomic import SetupError, arena, koop
from cardcomic.arena import _workers
from cardcomic.bots import GreedyBuilder

joblib = pytest.importorskip("joblib")
pytest.importorskip("tqdm")

LOCAL_BOTS = """
import os, pathlib, time
from cardcomic import koop
from cardcomic.bots import RandomBot

class Local(RandomBot):
    def choose(self, view):
        if view.turn == 0:
            pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
        if view.round == 3 and view.need.id[-1] in "135":
            raise RuntimeError("tired")
        return super().choose(view)

class Die(RandomBot):
    def choose(self, view):
        if view == koop.new_game(2, seed=41).view(0):
            os._exit(0)
        return super().choose(view)

class Fatal(RandomBot):
    games = 0

    def choose(self, view):
        Fatal.games += view.turn == 0
        if Fatal.games > 10:
            time.sleep(0.2)
            os._exit(1)
        return super().choose(view)
"""


@pytest.fixture
def local(tmp_path, monkeypatch):
    """The name of a module that only the current folder has."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    (tmp_path / f"{tmp_path.name}.py").write_text(LOCAL_BOTS)
    return tmp_path.name


def measured(local, workers):
    entrants = ["RandomBot", (GreedyBuilder, f"{local}:Local")]
    pack = koop.Pack.starter() + koop.Pack(koop.Pack.starter().hexes[:2])
    report = arena.run("koop", entrants, deals=8, pack=pack, workers=workers, folder="games")
    assert report.records and report.failures and not report.stopped
    return report


def processes(folder):
    return {int(path.stem) for path in folder.glob("*.pid")} - {os.getpid()}


def test_cores_and_threads_give_the_results_of_one_worker(local, tmp_path):
    alone = measured(local, 1)
    with joblib.parallel_config(backend="threading", n_jobs=3):
        assert measured(local, None) == alone
    assert not processes(tmp_path)
    assert measured(local, 2) == alone
    assert processes(tmp_path)


def test_a_dask_cluster_gives_the_results_of_one_worker(local, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path / "dask"),
    ) as cluster:
        address = cluster.scheduler_address
        assert measured(local, address) == measured(local, 1)
        assert processes(tmp_path)
    monkeypatch.setattr(_workers, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(SetupError, match="No Dask scheduler answers"):
        measured(local, address)


def test_isolated_bots_play_alike_in_another_process(local, tmp_path):
    entrants = [f"{local}:Local", lambda seed: GreedyBuilder(seed)]
    apart = arena.run("koop", entrants, deals=8, folder="games", isolate=True)
    assert processes(tmp_path) and local not in sys.modules
    assert apart == arena.run("koop", entrants, deals=8, folder="games")
    with pytest.raises(SetupError, match="Nobody"):
        arena.run("koop", [f"{local}:Nobody"], isolate=True)


def test_a_run_leaves_the_handler_of_sigterm_as_it_was():
    def own(number, frame):
        pass

    def watching():
        during.append(signal.getsignal(signal.SIGTERM))
        return GreedyBuilder(0)

    before = signal.getsignal(signal.SIGTERM)
    try:
        for handler in signal.SIG_DFL, own:
            signal.signal(signal.SIGTERM, handler)
            during = []
            arena.run("koop", [watching], deals=1)
            assert signal.getsignal(signal.SIGTERM) == handler
            assert (during[-1] == handler) == (handler is own)
    finally:
        signal.signal(signal.SIGTERM, before)


def test_a_dead_worker_keeps_the_games_played(local):
    report = arena.run("koop", [f"{local}:Fatal"], deals=60, workers=2)
    assert f"{local}:Fatal on seed" in report.stopped
    assert 0 < len(report.records) < 60


@pytest.mark.parametrize("workers", [1, 2])
def test_the_games_under_way_are_named_when_a_process_ends(local, workers):
    entrants = {"sound": "RandomBot", "dying": f"{local}:Die"}
    report = arena.run("koop", entrants, deals=60, workers=workers, isolate=True)
    named = re.findall(r"(\w+) on seed (\d+)", report.stopped)
    assert ("dying", "41") in named and len(named) <= workers
    assert "segmentation" not in report.stopped
