"""Calling a bot that may be slow or asynchronous, hang or raise anything.

A call with a deadline runs on a second thread, which can be left behind if it never returns.
Coroutines run there too, so they work where an event loop is running already, as in a notebook.
The thread and its loop last from game to game, since a model's client is often tied to one loop.
"""

import asyncio
import os
import sys
import threading
import weakref
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from ctypes import c_ulong, py_object, pythonapi
from functools import partial
from inspect import isawaitable
from math import inf
from queue import SimpleQueue
from time import perf_counter, thread_time
from traceback import StackSummary, TracebackException, extract_stack
from typing import Any, Final

# How long after its deadline a call may take to end by itself, as a cancelled coroutine does.
_GRACE_SECONDS: Final = 0.1
# Windows does not notice Ctrl-C during a wait, so waits are short.
_WAIT_SECONDS: Final = 0.1
_LONGEST_ERROR: Final = 300
_LONGEST_TRACE: Final = 20_000
_of_this_thread: Final = threading.local()


class Caller:
    """Makes the calls of one game's bots, and sums their `cpu_seconds` on the second thread."""

    def __init__(self, move_seconds: float | None) -> None:
        self._move_seconds = move_seconds
        self.cpu_seconds = 0.0

    def deadline(self) -> float:
        """When a move that starts now must be made."""
        return perf_counter() + (self._move_seconds or inf)

    def call(self, task: Callable[[], Any], deadline: float = inf) -> Any:
        """What the task returns, awaited if need be. Past the deadline, a `TimeoutError`."""
        if self._move_seconds:
            return self._aside(task, deadline)
        value = task()
        return self._aside(lambda: value, deadline) if isawaitable(value) else value

    def _aside(self, task: Callable[[], Any], deadline: float) -> Any:
        thread = getattr(_of_this_thread, "second", None)
        if thread is None or not thread.dismiss.alive:
            thread = _of_this_thread.second = _SecondThread()
        ended = thread.submit(partial(self._timed, task, deadline))
        stuck_at = ""
        try:
            while not ended.done() and (left := deadline + _GRACE_SECONDS - perf_counter()) > 0:
                wait([ended], timeout=min(left, _WAIT_SECONDS))
        finally:
            if not ended.done():
                stuck_at = f"It had come this far:\n{thread.give_up()}"
        if perf_counter() < deadline:
            return ended.result()
        error = TimeoutError(f"no answer within {self._move_seconds:g} s")
        error.add_note(stuck_at)
        raise error

    def _timed(self, task: Callable[[], Any], deadline: float, runner: asyncio.Runner) -> Any:
        started = thread_time()
        try:
            # Outside the loop, so that a plain `choose` may call `asyncio.run` itself.
            value = task()
            return runner.run(_awaited(value, deadline)) if isawaitable(value) else value
        finally:
            self.cpu_seconds += thread_time() - started


def error_line(error: BaseException) -> str:
    """A bot's error in a line, even if the error's own code fails."""
    try:
        return f"{type(error).__name__}: {error}"[:_LONGEST_ERROR]
    except BaseException:
        return f"An error of {type.__repr__(type(error))} cannot be printed"


def error_trace(error: BaseException) -> str:
    """Its traceback, from the bot's first frame."""
    try:
        trace = TracebackException.from_exception(error)
        trace.stack = _bots_own(trace.stack)
        return "".join(trace.format())[-_LONGEST_TRACE:]
    except BaseException:
        return ""


def _bots_own(stack: StackSummary) -> StackSummary:
    """The frames after the arena's last one."""
    folder = os.path.dirname(__file__)
    ours = [at for at, frame in enumerate(stack, 1) if os.path.dirname(frame.filename) == folder]
    return StackSummary.from_list(stack[max(ours, default=0) :])


class _SecondThread:
    def __init__(self) -> None:
        self._calls: SimpleQueue[Any] = SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._calls,), daemon=True)
        self._thread.start()
        self.dismiss = weakref.finalize(self, self._calls.put, None)
        self.dismiss.atexit = False

    def submit(self, task: Callable[[asyncio.Runner], Any]) -> Future[Any]:
        self._calls.put((future := Future[Any](), task))
        return future

    def give_up(self) -> str:
        """Raises `SystemExit` in it, to end a busy loop, and says where it was."""
        thread_id = self._thread.ident or 0
        frame = sys._current_frames().get(thread_id)
        where = "".join(_bots_own(extract_stack(frame)).format()).rstrip() if frame else ""
        pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread_id), py_object(SystemExit))
        self.dismiss()
        return where


class _DaemonThreads(ThreadPoolExecutor):
    """For `asyncio.to_thread`. Calls that hang would fill the usual pool, and hold up the exit."""

    def submit(self, task: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        call = partial(task, *args, **options)
        threading.Thread(target=_settle, args=(future, call), daemon=True).start()
        return future


def _serve(calls: SimpleQueue[Any]) -> None:
    with suppress(SystemExit), asyncio.Runner() as runner:
        runner.get_loop().set_default_executor(_DaemonThreads())
        for future, task in iter(calls.get, None):
            _settle(future, partial(task, runner))


def _settle(future: Future[Any], task: Callable[[], Any]) -> None:
    try:
        future.set_result(task())
    except BaseException as error:
        future.set_exception(error)


async def _awaited(answer: Awaitable[Any], deadline: float) -> Any:
    async with asyncio.timeout(None if deadline == inf else deadline - perf_counter()):
        return await answer
