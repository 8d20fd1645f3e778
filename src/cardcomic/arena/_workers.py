"""Where games are played: here, in processes of their own, or on any other backend of joblib."""

import ctypes
import os
import pickle
import re
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from multiprocessing import current_process
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from attrs import define

from cardcomic._numbers import whole
from cardcomic.arena._calls import error_line
from cardcomic.arena._entrants import cannot_enter, try_out
from cardcomic.arena._figures import GameKey
from cardcomic.arena._game import Contest, Game, Outcomes
from cardcomic.core import CardcomicError, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require

_MOST: Final = 1024
_CONNECT_SECONDS: Final = 10
_POLL_SECONDS: Final = 0.2
_EXIT_SECONDS: Final = 5
_ENDINGS: Final = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_THREAD_LIMITS: Final = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_PR_SET_PDEATHSIG: Final = 1


def checked(workers: Any) -> Any:
    require("joblib", "arena")
    workers = whole(workers)
    if isinstance(workers, str) and "://" in workers:
        require("distributed", "dask")
    elif workers not in (None, "all") and not (type(workers) is int and 1 <= workers <= _MOST):
        raise SetupError(
            f"workers is a number from 1 to {_MOST}, 'all', or a Dask scheduler's address such as "
            f"tcp://127.0.0.1:8786, not {quoted(workers)}."
        )
    return workers


def results(
    contest: Contest, workers: int | str | None, isolate: bool | None
) -> Generator[Outcomes, None, None]:
    """Each game's outcomes, as they come in. Closing it cancels the rest."""
    joblib = require("joblib", "arena")
    if isinstance(workers, str) and workers != "all":
        with _client(workers) as client, joblib.parallel_config(backend="dask", client=client):
            yield from _on_joblib(contest, -1)
        return
    count = joblib.effective_n_jobs(-1 if workers == "all" else workers)
    if count > 1:
        is_loky = isinstance(joblib.parallel.get_active_backend()[0], joblib.parallel.LokyBackend)
        yield from _in_processes(contest, count) if is_loky else _on_joblib(contest, count)
        return
    is_built_in = all(bot.is_built_in for who in contest.entrants for bot in who.team)
    # A daemon may have no children, and a module that a worker imports may start a run itself.
    is_worker = bool(_given) or current_process().daemon
    if isolate or (isolate is None and not is_built_in and not is_worker):
        try:
            yield from _in_processes(contest, 1)
            return
        except _Unsendable:
            if isolate:
                raise
    yield from _on_joblib(contest, 1)


def _on_joblib(contest: Contest, count: int) -> Iterator[Outcomes]:
    joblib = require("joblib", "arena")
    for who in contest.entrants:
        try_out(who)
    pool = joblib.Parallel(n_jobs=count, return_as="generator_unordered")
    games = pool(joblib.delayed(_play)(contest, game) for game in contest.games())
    try:
        # `yield from` would close the games outside the filter below.
        for outcomes in games:  # noqa: UP028
            yield outcomes
    finally:
        # joblib takes cancelled games for a mistake.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            games.close()


def _play(contest: Contest, game: GameKey) -> Outcomes:
    return Game(contest, game).play()


def _client(address: str) -> Any:
    distributed = require("distributed", "dask")
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(f"No Dask scheduler answers at {quoted(address)}: {error}") from error


class _Unsendable(SetupError):
    pass


@contextmanager
def _sending() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise _Unsendable(f"An entrant cannot be sent to a worker. {error_line(error)}") from error


def _in_processes(contest: Contest, count: int) -> Iterator[Outcomes]:
    with _sending():
        sent = bytes(require("joblib.externals.loky.backend.reduction", "arena").dumps(contest))
    # Numerical libraries would each take every core.
    share = str(max(1, require("joblib", "arena").cpu_count() // count))
    env = {name: os.environ.get(name, share) for name in _THREAD_LIMITS if count > 1}
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        workers = [_Worker(sent, Path(folder, str(n)), env) for n in range(count)]
        for worker in workers:
            stack.callback(worker.kill)
        for place, who in enumerate(contest.entrants):
            try:
                workers[0].submit(_try_out, place).result()
            except BrokenExecutor as error:
                raise cannot_enter(who.name, _death(error)) from None
        yield from _shared_out(contest, workers)
        for worker in workers:
            worker.close()


def _shared_out(contest: Contest, workers: list["_Worker"]) -> Iterator[Outcomes]:
    """Each worker gets the next game when it is free, and the same again if it has died."""
    games = contest.games()
    playing: dict[Future[Outcomes], tuple[_Worker, GameKey, list[str]]] = {}

    def start(worker: _Worker, game: GameKey | None, deaths: list[str]) -> None:
        if game:
            playing[worker.submit(_play_noted, game, deaths)] = worker, game, deaths

    for worker in workers:
        start(worker, next(games, None), [])
    while playing:
        # Windows does not notice Ctrl-C during a wait, so waits are short.
        for future in wait(playing, _POLL_SECONDS, FIRST_COMPLETED).done:
            worker, game, deaths = playing.pop(future)
            if not isinstance(error := future.exception(), BrokenExecutor):
                start(worker, next(games, None), [])
                yield future.result()
            elif len(deaths) < contest.plan.players:
                start(worker, game, [*deaths, _death(error)])
            else:
                raise CardcomicError(f"A worker keeps dying on seed {game[1]}. {_death(error)}.")


def _death(error: BrokenExecutor) -> str:
    code = re.search(r"exit codes of the workers are \{(.+?)\}", str(error))
    return f"Its process ended: {code[1]}" if code else "Its process ended"


class _Worker:
    """A pool of one process. A death breaks a whole pool, and so costs no other game."""

    def __init__(self, sent: bytes, journal: Path, env: dict[str, str]) -> None:
        loky = require("joblib.externals.loky", "arena")
        self._new_pool = partial(
            loky.ProcessPoolExecutor,
            max_workers=1,
            initializer=_settle_in,
            initargs=(sent, journal, os.getpid()),
            env=env,
        )
        self._pool: Any = None

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Any:
        """The task's future. It starts a process if there is none, or that has died."""
        if self._pool:
            with suppress(BrokenExecutor):
                return self._pool.submit(task, *arguments)
        self.kill()
        # The pool starts loky's helper processes, and its first task the worker.
        with _signals_held():
            self._pool = self._new_pool()
        with _signals_held():
            return self._pool.submit(task, *arguments)

    def close(self) -> None:
        if self._pool:
            with suppress(BrokenExecutor):
                self._pool.submit(_exit_soon)
            self._pool.shutdown()

    def kill(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


# What follows runs in a worker's process.
_given: Final[dict[str, Any]] = {}


def _settle_in(sent: bytes, journal: Path, parent: int) -> None:
    _given.update(sent=sent, journal=journal.open("a+b"))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT, *_ENDINGS])
    if sys.platform == "linux":
        # Unlike the thread below, this works while native code holds Python's global lock.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    with suppress(OSError):
        # A new process starts without its input, which `breakpoint()` in a bot needs.
        sys.stdin = open(0, closefd=False)  # noqa: SIM115


def _die_with(parent: int) -> None:
    psutil = require("psutil", "arena")
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL_SECONDS)
    os._exit(1)


def _exit_soon() -> None:
    """A bot's files get time to close, but a thread that it left does not hold up the run."""
    timer = threading.Timer(_EXIT_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


@cache
def _contest() -> Any:
    with _sending():
        return pickle.loads(_given["sent"])


def _try_out(entrant: int) -> None:
    try_out(_contest().entrants[entrant])


def _play_noted(key: GameKey, deaths: list[str]) -> Outcomes:
    game = Game(_contest(), key, _given["journal"])
    if deaths:
        game.resume(deaths[-1])
    outcomes = game.play()
    _given["journal"].truncate(0)
    return outcomes


@contextmanager
def _signals_held() -> Iterator[None]:
    """A process started meanwhile is deaf to what a terminal sends to all of its processes."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *_ENDINGS])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP, raised as Ctrl-C is."""


@define
class _Handler:
    received: int | None = None
    is_armed: bool = True

    def __call__(self, number: int, frame: object) -> None:
        # Only once: `timeout` sends two, and the second must not cut the cleaning up short.
        if self.is_armed:
            self.received, self.is_armed = number, False
            raise Terminated


@contextmanager
def stopping_on_signals() -> Iterator[_Handler]:
    """Turns SIGTERM and SIGHUP into `Terminated`, unless the program handles or ignores them."""
    handler = _Handler()
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in _ENDINGS:
                if signal.getsignal(number) == signal.SIG_DFL:
                    stack.callback(signal.signal, number, signal.signal(number, handler))
        yield handler
