"""Where submissions are graded: threads here, each minding one process, or Dask's workers."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from regcourse.errors import CourseError

T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def open_pool(jobs: int | None, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks it can do at once."""
    if scheduler is None:
        threads = ThreadPoolExecutor(jobs or cores())
        try:
            yield threads, jobs or cores()
        finally:
            threads.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=10, set_as_default=False)
    except ImportError as error:
        raise CourseError("--scheduler needs Dask: pip install 'regcourse[dask]'.") from error
    except (OSError, ValueError) as error:
        raise CourseError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise CourseError(f"No workers. Start some with `dask worker {scheduler}`.") from error
        yield client.get_executor(pure=False), jobs or sum(client.nthreads().values())


def as_finished(futures: Iterable[Future[T]], most_waiting: int) -> Iterator[T]:
    """Draws from `futures` only as results come in, so memory does not grow with the class."""
    waiting: set[Future[T]] = set()
    source = iter(futures)
    while True:
        while len(waiting) < most_waiting and (future := next(source, None)):
            waiting.add(future)
        if not waiting:
            return
        done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in done)
