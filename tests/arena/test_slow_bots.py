"""Time limits, coroutines, `observe` and `stats`."""

import asyncio
import json
import sqlite3
import threading
import time
from functools import partial
from math import inf, nan

import pytest

import cardcomic
from cardcomic import couple
from cardcomic.bots import RandomBot
from tests.arena.rivals import run_here

pytest.importorskip("joblib")
pytest.importorskip("tqdm")

ONE_ROUND = {"game": "couple", "rules": couple.Rules(max_rounds=1), "deals": 1}
# Far more than any move here needs, even on a busy machine.
AMPLE = 60


class Awaiting(RandomBot):
    async def choose(self, view):
        await asyncio.sleep(0)
        return super().choose(view)


class OwnLoop(RandomBot):
    def choose(self, view):
        return asyncio.run(asyncio.sleep(0, super().choose(view)))


def games(bot, **options):
    return run_here("koop", {"x": bot}, deals=2, **options).records


@pytest.mark.parametrize("move_seconds", [None, AMPLE])
@pytest.mark.parametrize("bot", [RandomBot, Awaiting, OwnLoop])
def test_neither_a_limit_nor_a_coroutine_changes_a_game(bot, move_seconds):
    assert games(bot, move_seconds=move_seconds) == games(RandomBot)


def test_coroutines_work_where_a_loop_is_running():
    async def notebook():
        return games(Awaiting)

    assert asyncio.run(notebook()) == games(RandomBot)


def test_all_games_share_one_open_event_loop():
    class Client(RandomBot):
        async def choose(self, view):
            loops.add(asyncio.get_running_loop())
            return super().choose(view)

    loops = set()
    games(Client)
    (loop,) = loops
    assert not loop.is_closed()


def test_a_timed_bot_is_made_on_the_thread_that_calls_it():
    class Stored(RandomBot):
        def __init__(self, seed):
            super().__init__(seed)
            self.database = sqlite3.connect(":memory:")

        def choose(self, view):
            self.database.execute("select 1")
            return super().choose(view)

    assert games(Stored, move_seconds=AMPLE) == games(RandomBot)


class Hanging(RandomBot):
    """Hangs on the game's first move, and sets `ended` once it has been stopped or released."""

    def __init__(self, seed, how, released, ended):
        super().__init__(seed)
        self.how, self.released, self.ended = how, released, ended

    def choose(self, view):
        return getattr(self, self.how)() if view.turn == 0 else super().choose(view)

    def waits(self):
        self.released.wait()

    def spins(self):
        try:
            while not self.released.is_set():
                pass
        finally:
            self.ended.set()

    async def awaits(self):
        try:
            await asyncio.Event().wait()
        finally:
            self.ended.set()

    async def blocks_the_loop(self):
        self.released.wait()


@pytest.mark.parametrize("how", ["waits", "spins", "awaits", "blocks_the_loop"])
def test_a_bot_that_hangs_loses_that_move_only(how, tmp_path):
    released, ended = threading.Event(), threading.Event()
    entrants = {"x": partial(Hanging, how=how, released=released, ended=ended), "y": Awaiting}
    try:
        report = run_here(entrants=entrants, move_seconds=0.3, folder=tmp_path, **ONE_ROUND)
        assert how not in ("spins", "awaits") or ended.wait(AMPLE)
    finally:
        released.set()
    assert [game.failed_moves for game in report.records] == [1, 0]
    (failure,) = report.failures
    assert failure.error.startswith("TimeoutError")
    assert how == "awaits" or f"in {how}" in failure.traceback


def test_a_late_answer_does_not_count_and_observing_uses_the_same_time(tmp_path):
    class Slow(RandomBot):
        def observe(self, events):
            time.sleep(0.03)

        def choose(self, view):
            time.sleep(0.03)
            return super().choose(view)

    report = run_here(entrants=[Slow], move_seconds=0.05, folder=tmp_path, **ONE_ROUND)
    assert cardcomic.loads(report.failures[0].replay.read_bytes()).action_count == 0


@pytest.mark.parametrize("move_seconds", [None, AMPLE])
def test_wall_time_counts_waiting_and_cpu_time_counts_work(move_seconds):
    class Busy(RandomBot):
        def choose(self, view):
            until = time.thread_time() + 0.02
            while time.thread_time() < until:
                pass
            time.sleep(0.04)
            return super().choose(view)

    report = run_here(entrants=[Busy], move_seconds=move_seconds, **ONE_ROUND)
    (game,) = report.records
    assert 0.05 < game.cpu_seconds < game.wall_seconds - 0.05
    assert report.mean("Busy", part="wall_seconds").mean == game.wall_seconds


@pytest.mark.parametrize(("game", "players"), [("koop", 2), ("couple", 4)])
def test_a_bot_observes_its_own_seats_events_once_each_and_before_it_moves(game, players, tmp_path):
    class Watcher(RandomBot):
        def __init__(self, seed):
            super().__init__(seed)
            self.seen, self.seen_by_move = (), []
            made.append(self)

        async def observe(self, events):
            assert events
            self.seen += events

        def choose(self, view):
            self.seen_by_move.append(self.seen)
            return super().choose(view)

    made = []
    options = {"players": players, "opponent": Watcher if players > 2 else None}
    report = run_here(game, [Watcher], deals=1, save=True, folder=tmp_path, **options)
    match = cardcomic.loads(report.records[-1].replay.read_bytes())
    for seat, bot in enumerate(made[-players:]):
        assert bot.seen == match.events(seat)
        moments = [past for past in match.replay() if past.state.to_move[:1] == (seat,)]
        assert bot.seen_by_move == [past.events(seat) for past in moments]


class Counting(RandomBot):
    moves = 0

    def choose(self, view):
        self.moves += 1
        return super().choose(view)

    def stats(self):
        return {"moves": self.moves, "score": 0.5}


def test_stats_are_summed_over_the_entrants_own_seats():
    report = run_here(entrants=[Counting, RandomBot], **ONE_ROUND | {"deals": 2})
    assert report.records[0].stats == {"moves": 3, "score": 1}
    assert (report.stats("Counting"), report.stats("RandomBot")) == ({"moves": 6, "score": 2}, {})
    assert json.loads(report.to_json())["stats"]["Counting"] == {"moves": 6, "score": 2}
    header, first, *_ = report.to_csv().splitlines()
    assert header.endswith(",stats.moves,stats.score") and first.endswith(",3,1.0")
    assert str(report).splitlines()[-1].split() == ["Counting", "6", "2"]

    rivals = run_here(entrants=[Counting], players=3, opponent=Counting, **ONE_ROUND)
    assert [game.stats["moves"] for game in rivals.records] == [2, 1, 1]


@pytest.mark.parametrize(
    "counts", [None, {"a": "many"}, {1: 1}, *({"a": n} for n in (nan, -inf, 1e308, 10**400))]
)
def test_bad_stats_are_a_failure_but_the_finished_game_counts(counts, tmp_path):
    class Muddled(RandomBot):
        def stats(self):
            return counts

    report = run_here(entrants=[Muddled], folder=tmp_path, **ONE_ROUND)
    assert report.mean("Muddled").deals == 1
    assert "stats()" in report.failures[0].error
    assert report.failures[0].error in str(report)
    assert json.loads(report.to_json())["stats"] == {"Muddled": {}} and report.to_csv()


def test_numpy_numbers_in_stats_can_be_saved():
    np = pytest.importorskip("numpy")

    class Numeric(RandomBot):
        def stats(self):
            return {"calls": np.uint8(200), "cost": np.float32(0.25)}

    stats = json.loads(run_here(entrants=[Numeric], **ONE_ROUND).to_json())["stats"]
    assert stats == {"Numeric": {"calls": 400, "cost": 0.5}}
