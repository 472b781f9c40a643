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
        jobs = jobs or cores() + 1  # one more fills the gaps while another is being judged
        threads = ThreadPoolExecutor(jobs)
        try:
            yield threads, jobs
        finally:
            threads.shutdown(cancel_futures=True)
        return
    try:
        from regcourse.pool.cluster import open_cluster
    except ImportError as error:
        raise CourseError("--scheduler needs Dask: pip install distributed.") from error
    with open_cluster(scheduler) as (workers, width):
        yield workers, jobs or width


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
