"""Gives each run a process, a folder and a back end that has passed its probe."""

import atexit
import os
import pickle
import socket
import subprocess
import sys
import tempfile
import textwrap
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from regcourse.errors import CourseError
from regcourse.isolation.backend import Backend
from regcourse.isolation.enter import Ticket
from regcourse.isolation.process import kill_group, remove, start_python
from regcourse.isolation.sandbox import Sandbox
from regcourse.isolation.warm import Order, Warm

NO_CONFINEMENT = """\
Student code cannot be confined here, so nothing was graded.
{}
You can also:
  - grade on Linux 5.13 or later with Landlock and libseccomp (a virtual machine or WSL 2 will do);
  - send the work to Linux machines with `regcourse grade --scheduler ADDRESS`;
  - grade on Gradescope, with the zip that `regcourse gradescope` writes;
  - use `regcourse grade --unconfined`, which lets student code do all that you can do."""
PROBE_MEMORY_MB = 256


class Child(NamedTuple):
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    ticket: Ticket  # to send to it, for `enter`

    @property
    def folder(self) -> Path:
        return self.ticket.folder

    def kill(self) -> None:
        kill_group(self.pid)


@contextmanager
def _new_folder(parent: Path | None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="" if parent else "regcourse-", dir=parent))
    try:
        yield folder if parent else folder.resolve()
    finally:
        remove(folder)


class Spawner:
    """Starts a new Python for each run. It works anywhere, and cannot confine."""

    def __init__(self, module: str, variables: Mapping[str, str]) -> None:
        self.module, self.variables = module, variables

    @contextmanager
    def launch(self, sandbox: Sandbox, topics: frozenset[str]) -> Iterator[Child]:
        if sandbox.confined:
            raise CourseError(NO_CONFINEMENT.format("  This is not Linux."))
        arguments = ["-m", self.module, "--once", *sorted(topics)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with (
            _new_folder(None) as home,
            _new_folder(home) as folder,
            start_python(arguments, self.variables, home, **pipes) as process,
        ):
            assert process.stdin and process.stdout
            ticket = Ticket(folder, Backend(), sandbox.limits.memory_mb)
            try:
                yield Child(process.pid, process.stdin, process.stdout, ticket)
            finally:
                kill_group(process.pid)


class Forker:
    """Forks each run from a warm process, on Linux.

    A fork costs more the more is loaded. So the usual process learns only the topics that are
    expected, and a copy of it learns whatever else a run turns out to need.
    """

    def __init__(self, module: str, variables: Mapping[str, str]) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="regcourse-")).resolve()
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = start_python(
                ["-m", module], variables, self.home, stdin=theirs, stdout=subprocess.DEVNULL
            )
        self.usual = Warm(ours)
        self.unusual: Warm | None = None
        self._proved: dict[tuple[str, ...], Backend] = {}
        self._lock = threading.Lock()
        atexit.register(self.close)

    def expect(self, topics: frozenset[str]) -> None:
        with self._lock:
            self.usual.learn(topics)

    @contextmanager
    def launch(self, sandbox: Sandbox, topics: frozenset[str]) -> Iterator[Child]:
        with self._lock:
            warm = self._warm_for(topics)
            backend = self._backend_for(sandbox.secrets) if sandbox.confined else Backend()
        with (
            backend.for_one_run() as backend,
            _new_folder(self.home) as folder,
            warm.forked(Order.RUN) as (pid, requests, replies),
        ):
            yield Child(pid, requests, replies, Ticket(folder, backend, sandbox.limits.memory_mb))

    def close(self) -> None:
        for warm in filter(None, (self.unusual, self.usual)):
            warm.control.close()
        if not self.usual.used:  # it may still be importing
            self.process.kill()
        self.process.wait()
        remove(self.home)

    def _warm_for(self, topics: frozenset[str]) -> Warm:
        if not self.usual.topics:  # nothing was expected, so the first run sets the pattern
            self.usual.learn(topics)
        if topics <= self.usual.topics:
            return self.usual
        if not self.unusual or not self.unusual.is_alive():
            self.unusual = self.usual.copy()
        self.unusual.learn(topics)
        return self.unusual

    def _backend_for(self, secrets: tuple[str, ...]) -> Backend:
        if secrets in self._proved:
            return self._proved[secrets]
        problems = []
        for name in ["Landlock", "A separate user"] if os.geteuid() == 0 else ["Landlock"]:
            found = self._probe(name, secrets)
            if isinstance(found, Backend):
                self._proved[secrets] = found
                return found
            problems.append(textwrap.indent(f"{name}: {found}", "  "))
        raise CourseError(NO_CONFINEMENT.format("\n".join(problems)))

    def _probe(self, name: str, secrets: tuple[str, ...]) -> Backend | str:
        """The back end if it works here, or else why it does not."""
        with _new_folder(self.home) as folder, self.usual.forked(Order.PROBE) as (_, ask, answers):

            def exchange(request: object) -> Backend | str:
                pickle.dump(request, ask)
                ask.flush()
                try:
                    answer: Backend | str = pickle.load(answers)  # it runs no student's code
                except EOFError:
                    return "the probe crashed."
                return answer

            backend = exchange((name, folder, secrets))
            if isinstance(backend, str):
                return backend
            with backend.for_one_run() as once:
                return exchange(Ticket(folder, once, PROBE_MEMORY_MB)) or backend


def can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")
