"""Starts a process that runs notebooks: a fork of a warm one on Linux, a new Python elsewhere."""

import threading
from collections.abc import Iterable
from contextlib import AbstractContextManager

from regcourse.isolation.launcher import Child, Forker, Spawner, can_fork
from regcourse.isolation.process import ONE_THREAD
from regcourse.isolation.sandbox import Sandbox
from regcourse.run.topics import topics_in

__all__ = ["Child", "launch", "prepare"]
MODULE = "regcourse.run.inside.zygote"
VARIABLES = {
    **ONE_THREAD,
    # Big buffers come from the heap, in huge pages, and not from thousands of page faults.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=8388608"
    ":glibc.malloc.trim_threshold=16777216",
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",  # or joblib would try to start a program to count the cores
    "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
    "MPLBACKEND": "module://regcourse.run.inside.figures",
    "NBGRADER_EXECUTION": "autograde",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}

_lock = threading.Lock()
_forkers: list[Forker] = []


def _forker() -> Forker:
    with _lock:
        if not _forkers or _forkers[-1].process.poll() is not None:
            _forkers.append(Forker(MODULE, VARIABLES))
        return _forkers[-1]


def prepare(code: Iterable[str] = ()) -> None:
    """Start warming up for code like this, while the caller has its own imports to wait for."""
    if can_fork():
        forker, texts = _forker(), list(code)
        if texts:
            forker.expect(topics_in(texts))


def launch(sandbox: Sandbox, code: Iterable[str]) -> AbstractContextManager[Child]:
    """A process that has loaded the libraries which `code` names, and has not seen `code`."""
    launcher = _forker() if can_fork() else Spawner(MODULE, VARIABLES)
    return launcher.launch(sandbox, topics_in(code))
