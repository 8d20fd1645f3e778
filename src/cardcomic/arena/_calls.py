"""Calling a bot that may be slow, asynchronous, or hang.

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
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from inspect import isawaitable
from math import inf
from queue import Empty, SimpleQueue
from time import perf_counter, thread_time
from traceback import StackSummary, extract_stack
from typing import Any, Final

from attrs import define, field

# How long after its deadline a call may take to end by itself, as a cancelled coroutine does.
_GRACE_SECONDS: Final = 0.1
# Windows does not notice Ctrl-C during a wait, so waits are short.
_WAIT_SECONDS: Final = 0.1
_of_this_thread: Final = threading.local()


class Caller:
    """Makes the calls of one game's bots.

    Attributes:
        cpu_seconds: What they used on the second thread.
    """

    def __init__(self, move_seconds: float | None) -> None:
        self._move_seconds = move_seconds
        self.cpu_seconds = 0.0

    def deadline(self) -> float:
        """When a move that starts now must be made."""
        return perf_counter() + (self._move_seconds or inf)

    def call(self, task: Callable[[], Any], deadline: float = inf) -> Any:
        """What the task returns, awaited if need be. Past the deadline, a `TimeoutError`."""
        if self._move_seconds is None:
            value = task()
            return self._aside(lambda: value, deadline) if isawaitable(value) else value
        return self._aside(task, deadline)

    def _aside(self, task: Callable[[], Any], deadline: float) -> Any:
        thread = getattr(_of_this_thread, "second", None)
        if thread is None or not thread.usable:
            thread = _of_this_thread.second = _SecondThread()
        call = _Call(task, deadline)
        thread.make(call)
        self.cpu_seconds += call.cpu_seconds
        if call.late:
            error = TimeoutError(f"no answer within {self._move_seconds:g} seconds")
            if call.stuck_at:
                error.add_note(f"It had come this far:\n{call.stuck_at}")
            raise error
        if call.error is not None:
            raise call.error
        return call.value


def bots_own(stack: StackSummary) -> StackSummary:
    """The frames after the arena's last one."""
    folder = os.path.dirname(__file__)
    ours = [at for at, frame in enumerate(stack, 1) if os.path.dirname(frame.filename) == folder]
    return StackSummary.from_list(stack[max(ours, default=0) :])


@define
class _Call:
    task: Callable[[], Any]
    deadline: float
    value: Any = None
    error: BaseException | None = None
    late: bool = True
    stuck_at: str = ""
    cpu_seconds: float = 0.0
    ended: SimpleQueue[None] = field(factory=SimpleQueue)


class _SecondThread:
    def __init__(self) -> None:
        self._calls: SimpleQueue[_Call | None] = SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._calls,), daemon=True)
        self._thread.start()
        self._dismiss = weakref.finalize(self, self._calls.put, None)
        self._dismiss.atexit = False

    @property
    def usable(self) -> bool:
        return self._dismiss.alive and self._thread.is_alive()

    def make(self, call: _Call) -> None:
        """Waits for the call to end. If it does not, or on Ctrl-C, the thread is given up."""
        self._calls.put(call)
        ended = False
        try:
            while not ended and (left := call.deadline + _GRACE_SECONDS - perf_counter()) > 0:
                with suppress(Empty):
                    call.ended.get(timeout=min(left, _WAIT_SECONDS))
                    ended = True
        finally:
            if not ended and call.ended.empty():
                call.stuck_at = self._give_up()

    def _give_up(self) -> str:
        """Raises `SystemExit` in the thread, so that an endless loop does not slow later games.

        Returns:
            Where the thread was.
        """
        from ctypes import c_ulong, py_object, pythonapi

        thread_id = self._thread.ident or 0
        frame = sys._current_frames().get(thread_id)
        where = "".join(bots_own(extract_stack(frame)).format()).rstrip() if frame else ""
        pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread_id), py_object(SystemExit))
        self._dismiss()
        return where


class _DaemonThreads(ThreadPoolExecutor):
    """For `asyncio.to_thread`. Calls that hang would fill the usual pool, and hold up the exit."""

    def submit(self, task: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(task(*args, **options))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return future


def _serve(calls: SimpleQueue[_Call | None]) -> None:
    with suppress(SystemExit), asyncio.Runner() as runner:
        runner.get_loop().set_default_executor(_DaemonThreads())
        while call := calls.get():
            started = thread_time()
            try:
                # Outside the loop, so that a plain `choose` may call `asyncio.run` itself.
                call.value = call.task()
                if isawaitable(call.value):
                    call.value = runner.run(_awaited(call.value, call.deadline))
            except BaseException as error:
                call.error = error
            call.late = perf_counter() >= call.deadline
            call.cpu_seconds = thread_time() - started
            call.ended.put(None)


async def _awaited(answer: Awaitable[Any], deadline: float) -> Any:
    async with asyncio.timeout(None if deadline == inf else deadline - perf_counter()):
        return await answer
