"""Dask's workers, once they are known to run what this machine runs."""

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from distributed import Client
from distributed.versions import VersionMismatchWarning

from regcourse.errors import CourseError
from regcourse.pool.versions import (
    ADVICE,
    call_if_same,
    feature_release,
    require_same,
    versions_here,
)

T = TypeVar("T")


class SameVersions(Executor):
    def __init__(self, workers: Executor) -> None:
        self.workers = workers

    def submit(self, task: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self.workers.submit(call_if_same, versions_here(), task, *args, **kwargs)


@contextmanager
def open_cluster(scheduler: str) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks it can do at once."""
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    except Exception as error:  # another version's greeting can fail in any way
        raise CourseError(f"Dask at {scheduler} is not understood ({error!r}). {ADVICE}") from error
    with client:
        _check_dask(client)  # the scheduler's first, since waiting already relies on it
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise CourseError(f"No workers. Start some with `dask worker {scheduler}`.") from error
        _check_dask(client)
        _check_regcourse(client)
        yield SameVersions(client.get_executor(pure=False)), sum(client.nthreads().values())


def _check_dask(client: Client) -> None:
    def needed(report: dict[str, Any]) -> dict[str, str]:
        found = report["packages"]
        dask = {name: found.get(name) for name in ("dask", "distributed")}
        return {"python": feature_release(found["python"]), **dask}

    reports: Any = client.get_versions()
    ours = needed(reports["client"])
    require_same(ours, needed(reports["scheduler"]), "the scheduler")
    for address, report in reports["workers"].items():
        require_same(ours, needed(report), f"the worker at {address}")


def _check_regcourse(client: Client) -> None:
    def ask() -> dict[str, str]:
        # Defined in here, so that Dask sends its code: the other end may have no regcourse.
        try:
            from regcourse.pool import versions

            return versions.versions_here()
        except ImportError:
            return {"regcourse": "missing or older"}

    ours = versions_here()
    # The scheduler runs no work, but it unpacks each task.
    require_same({"regcourse": ours["regcourse"]}, client.run_on_scheduler(ask), "the scheduler")
    for address, theirs in client.run(ask).items():
        compared = {name: ours[name] for name in ours if name in theirs}
        require_same(compared, theirs, f"the worker at {address}")
