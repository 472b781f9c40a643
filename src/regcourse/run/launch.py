"""Starts a process for a student: a fork of the warm one on Linux, a new Python elsewhere."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from regcourse.errors import CourseError

# Python needs these to find its libraries and caches. No other variable is handed on.
INHERITED = "PYTHONPATH LD_LIBRARY_PATH HOME XDG_CACHE_HOME MPLCONFIGDIR SYSTEMROOT USERPROFILE"
ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
    "MPLBACKEND": "module://regcourse.run.inside.figures",
    "NBGRADER_EXECUTION": "autograde",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


class Child(NamedTuple):
    pid: int
    folder: Path
    requests: IO[bytes]
    replies: IO[bytes]
    kill: Callable[[], None]


def _start(module: str, home: Path, **streams: Any) -> "subprocess.Popen[bytes]":
    inherited = {name: os.environ[name] for name in INHERITED.split() if name in os.environ}
    if "PYTHONPATH" in inherited:
        paths = inherited["PYTHONPATH"].split(os.pathsep)
        inherited["PYTHONPATH"] = os.pathsep.join(str(Path(path).absolute()) for path in paths)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"regcourse.run.inside.{module}"],
        env=inherited | ENVIRONMENT | {"IPYTHONDIR": str(home)},
        cwd=home,
        start_new_session=True,
        **streams,
    )


def _kill_group(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    with suppress(OSError, AttributeError):
        os.killpg(pid, signal.SIGKILL)


def _remove(folder: Path) -> None:
    try:
        shutil.rmtree(folder, ignore_errors=True)
    except RecursionError:
        subprocess.run(["rm", "-rf", "--", folder], check=False)


class _Zygote:
    def __init__(self) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="regcourse-")).resolve()
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = _start("zygote", self.home, stdin=theirs, stdout=subprocess.DEVNULL)
        self.ended: list[int] = []
        self.used = False
        atexit.register(self.close)

    def fork(self, channel: socket.socket) -> int:
        ended = [self.ended.pop() for _ in range(len(self.ended))]
        try:
            message = " ".join(["", *map(str, ended), ""]).encode()
            socket.send_fds(self.control, [message], [channel.fileno()])
            pid = int(self.control.recv(32))
        except (OSError, ValueError) as error:
            raise CourseError(
                "The process that runs notebooks has ended; any cause is printed above. "
                "Finished work is saved, so run the command again."
            ) from error
        self.used = True
        return pid

    def close(self) -> None:
        self.control.close()
        if not self.used:  # it may still be importing
            self.process.kill()
        self.process.wait()
        _remove(self.home)


_lock = threading.Lock()
_zygotes: list[_Zygote] = []


def can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")


def prepare() -> None:
    """Start warming up now, while the caller has its own imports to wait for."""
    with _lock:
        if can_fork() and (not _zygotes or _zygotes[-1].process.poll() is not None):
            _zygotes.append(_Zygote())


@contextmanager
def _forked() -> Iterator[Child]:
    prepare()
    zygote = _zygotes[-1]
    ours, theirs = socket.socketpair()
    with ours, ours.makefile("wb") as requests, ours.makefile("rb") as replies:
        with _lock, theirs:
            pid = zygote.fork(theirs)
        folder = Path(tempfile.mkdtemp(dir=zygote.home))
        try:
            yield Child(pid, folder, requests, replies, lambda: _kill_group(pid))
        finally:
            _kill_group(pid)
            zygote.ended.append(pid)
            _remove(folder)
    if zygote.process.poll() is not None:  # then it was not the student's code that ended the run
        raise CourseError("The process that runs notebooks was killed. Run the command again.")


@contextmanager
def _spawned() -> Iterator[Child]:
    home = Path(tempfile.mkdtemp(prefix="regcourse-")).resolve()
    (home / "work").mkdir()
    try:
        with _start("serve", home, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            pid = process.pid
            try:
                yield Child(
                    pid, home / "work", process.stdin, process.stdout, lambda: _kill_group(pid)
                )
            finally:
                _kill_group(pid)
    finally:
        _remove(home)


@contextmanager
def launch() -> Iterator[Child]:
    with _forked() if can_fork() else _spawned() as child:
        yield child
