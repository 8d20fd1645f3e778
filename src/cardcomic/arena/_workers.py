"""Where games are played: here, in a process apart, on several cores, or on a Dask cluster."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, TypeVar

from cardcomic.core import CardcomicError, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require

T = TypeVar("T")

_MOST: Final = 1024
_CONNECT_SECONDS: Final = 10
_POLL_SECONDS: Final = 0.1
_EXIT_SECONDS: Final = 5


def check(workers: object) -> None:
    require("joblib", "arena")
    if isinstance(workers, str) and "://" in workers:
        require("distributed", "dask")
    elif workers not in (None, "all") and not (type(workers) is int and 1 <= workers <= _MOST):
        raise SetupError(
            f"workers is a number from 1 to {_MOST}, 'all', or a Dask scheduler's address such as "
            f"tcp://127.0.0.1:8786, not {quoted(workers)}."
        )


def is_one(workers: int | str | None) -> bool:
    """Whether `spread` would play every game in the calling process, one after another."""
    if isinstance(workers, str) and workers != "all":
        return False
    joblib = require("joblib", "arena")
    return bool(joblib.effective_n_jobs(-1 if workers == "all" else workers) == 1)


def spread(
    job: Callable[..., T], calls: Iterable[tuple[Any, ...]], workers: int | str | None
) -> Generator[T, None, None]:
    """The job's result for each call, as they come in. Closing it cancels the rest."""
    joblib = require("joblib", "arena")
    with ExitStack() as stack:
        if isinstance(workers, str) and workers != "all":
            client = stack.enter_context(_client(workers))
            stack.enter_context(joblib.parallel_config(backend="dask", client=client))
        jobs = -1 if isinstance(workers, str) else workers
        pool = joblib.Parallel(n_jobs=jobs, return_as="generator_unordered")
        results = pool(joblib.delayed(job)(*call) for call in calls)
        try:
            # `yield from` would close the results outside the filter below.
            for result in results:  # noqa: UP028
                yield result
        finally:
            with warnings.catch_warnings():
                # joblib takes cancelled games for a mistake.
                warnings.simplefilter("ignore", UserWarning)
                results.close()


def _client(address: str) -> Any:
    distributed = require("distributed", "dask")
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(f"No Dask scheduler answers at {quoted(address)}: {error}") from error


def apart(job: Callable[[], Iterable[T]]) -> Generator[T, None, None]:
    """What the job yields or raises in a process of its own. Closing it kills that process."""
    # joblib has no pool of one. Unlike Python's own, its processes do not rerun the main script.
    context = require("joblib.externals.loky.backend", "arena").get_context("loky")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_send_all, args=(job, sender))
    with receiver:
        with sender:
            process.start()
        try:
            while (message := _receive(receiver, process)) is not None:
                if isinstance(message, BaseException):
                    raise message
                yield message
            process.join(_EXIT_SECONDS)
        finally:
            if process.is_alive():
                with suppress(OSError):
                    os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
                process.join()


def _send_all(job: Callable[[], Iterable[object]], sender: Any) -> None:
    """Sends each result, and then `None` or the error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    with suppress(OSError):
        # A new process starts without its input, which `breakpoint()` in a bot needs.
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
    try:
        for result in job():
            sender.send(result)
    except (Exception, KeyboardInterrupt) as error:
        sender.send(error)
    else:
        sender.send(None)


def _receive(receiver: Any, process: Any) -> Any:
    with suppress(EOFError, BrokenPipeError):
        # The process's own children may keep the pipe open after its end.
        while process.is_alive() or receiver.poll():
            if receiver.poll(_POLL_SECONDS):
                return receiver.recv()
    process.join(_EXIT_SECONDS)
    raise _Ended(f"The bots' process ended early, with exit code {process.exitcode}.")


class _Ended(Exception):
    pass


@contextmanager
def naming_the_dead() -> Iterator[str]:
    """A folder for `noted`. If a process ends early, the error quotes the notes left there."""
    died = require("joblib.externals.loky.process_executor", "arena").TerminatedWorkerError
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            yield folder
        except (_Ended, died) as error:
            message = str(error) if isinstance(error, _Ended) else "A worker's process ended early."
            notes = sorted([path.read_text("utf-8") for path in Path(folder).iterdir()])
            if under_way := "; ".join(filter(None, notes)):
                message += f" Under way: {under_way}."
            raise CardcomicError(message) from error


def noted(folder: str | None, note: str, job: Callable[..., T], *arguments: Any) -> T:
    """The job's result. While it runs, the note lies in the folder, to outlast a crash."""
    if folder is None:
        return job(*arguments)
    path = Path(folder, f"{os.getpid()}-{threading.get_ident()}")
    with suppress(OSError):  # A worker on another machine has no such folder.
        path.write_text(note, "utf-8")
    try:
        return job(*arguments)
    finally:
        with suppress(OSError):
            path.unlink()


class Terminated(KeyboardInterrupt):
    """SIGTERM, raised as Ctrl-C is."""


@contextmanager
def raising_on_sigterm() -> Iterator[None]:
    """Turns the first SIGTERM into `Terminated`, unless the program has a handler of its own."""

    def terminate(number: int, frame: object) -> None:
        # `timeout` sends two, and the second must not cut the cleaning up short.
        signal.signal(signal.SIGTERM, lambda number, frame: None)
        raise Terminated

    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
