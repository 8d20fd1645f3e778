"""Spreading games over cores or a Dask cluster, through joblib."""

import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, Final, TypeVar

from cardcomic.core import SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require

T = TypeVar("T")

_MOST: Final = 1024
_CONNECT_SECONDS: Final = 10


def check(workers: object) -> None:
    require("joblib", "arena")
    if isinstance(workers, str) and "://" in workers:
        require("distributed", "dask")
    elif workers not in (None, "all") and not (type(workers) is int and 1 <= workers <= _MOST):
        raise SetupError(
            f"workers is a number from 1 to {_MOST}, 'all', or a Dask scheduler's address such as "
            f"tcp://127.0.0.1:8786, not {quoted(workers)}."
        )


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
