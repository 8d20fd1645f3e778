import os
import signal
import sys
import threading
from functools import partial

import pytest

import cardcomic
from cardcomic import SetupError, arena, koop
from cardcomic.arena import _workers
from cardcomic.bots import GreedyBuilder, RandomBot

joblib = pytest.importorskip("joblib")
pytest.importorskip("tqdm")

LOCAL_BOTS = """
import os, pathlib
from cardcomic.bots import RandomBot

class Local(RandomBot):
    def choose(self, view):
        if view.turn == 0:
            pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
        if view.round == 3 and view.need.id[-1] in "135":
            raise RuntimeError("tired")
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
    report = arena.run(
        "koop", entrants, deals=4, pack=pack, workers=workers, folder="games", isolate=False
    )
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
        processes=False,
        protocol="tcp",
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path / "dask"),
    ) as cluster:
        address = cluster.scheduler_address
        assert measured(local, address) == measured(local, 1)
        assert cluster.workers[0].state.executed_count
    monkeypatch.setattr(_workers, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(SetupError, match="No Dask scheduler answers"):
        measured(local, address)


def test_by_default_a_users_bots_play_alike_in_another_process(local, tmp_path):
    entrants = [f"{local}:Local", lambda seed: GreedyBuilder(seed)]
    apart = arena.run("koop", entrants, deals=4, folder="games")
    assert processes(tmp_path) and local not in sys.modules
    assert apart == arena.run("koop", entrants, deals=4, folder="games", isolate=False)


def test_a_bot_that_cannot_be_pickled_plays_here_unless_that_is_ruled_out():
    lock = threading.Lock()
    entrants = [lambda seed: lock and RandomBot(seed)]
    assert arena.run("koop", entrants, deals=1).records
    with pytest.raises(SetupError, match="pickle"):
        arena.run("koop", entrants, deals=1, isolate=True)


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
            arena.run("koop", [watching], deals=1, isolate=False)
            assert signal.getsignal(signal.SIGTERM) == handler
            assert (during[-1] == handler) == (handler is own)
    finally:
        signal.signal(signal.SIGTERM, before)


def test_a_bot_that_ends_its_process_fails_its_own_game_and_keeps_its_start(tmp_path):
    class Dying(GreedyBuilder):
        def __init__(self, seed, end):
            super().__init__(seed)
            self.end = end

        def choose(self, view):
            if view.round == 3 and view.seat == 1 and view.hardship == fatal:
                return self.end(view)
            return super().choose(view)

    fatal = koop.new_game(2, seed=1).view(None).hardship
    entrants = {
        "sound": GreedyBuilder,
        "passive": partial(Dying, end=lambda view: view.default_action()),
        "dying": partial(Dying, end=lambda view: os._exit(7)),
    }
    report = arena.run("koop", entrants, deals=3, save=[1], folder=tmp_path)
    (failure,) = report.failures
    assert (failure.entrant, failure.seed, failure.culprit) == ("dying", 1, 1)
    assert (report.stopped, len(report.records)) == (None, 9)
    assert os.name != "posix" or "7" in failure.error
    passive, dying, cut = [
        cardcomic.loads(game.replay.read_bytes())
        for game in (report.records[4], report.records[7], failure)
    ]
    assert cut.state.view(1).round == 3
    assert passive.actions[: cut.action_count + 1] == dying.actions[: cut.action_count + 1]
    later = dying.decisions(1)[len(cut.decisions(1)) :]
    assert all(move == view.default_action() for view, move in later)
    assert report.records[7].failed_moves == len(later) > 0


def test_a_death_after_the_last_move_leaves_the_game_as_played(tmp_path):
    class Parting(RandomBot):
        def choose(self, view):
            self.seat = view.seat
            return super().choose(view)

        def stats(self):
            return os.kill(os.getpid(), signal.SIGTERM) if self.seat else {}

    options = {"deals": 1, "on_failure": "drop", "folder": tmp_path}
    report = arena.run("koop", {"sound": RandomBot, "dying": Parting}, **options)
    assert [failure.bot for failure in report.failures] == ["Parting"]
    assert report.mean("dying") == report.mean("sound")


def test_a_bot_that_ends_its_process_as_it_is_made_cannot_enter():
    with pytest.raises(SetupError, match="'dying'"):
        arena.run("koop", {"sound": RandomBot, "dying": lambda: os._exit(0)})
