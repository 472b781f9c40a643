"""One confined process that is running a program, seen from outside."""

import errno
import os
import pickle
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from regcourse.checks.outcome import Stopped
from regcourse.errors import CourseError
from regcourse.isolation.sandbox import FILE_MB, Sandbox
from regcourse.isolation.watch import Watch
from regcourse.run import limits
from regcourse.run.launch import Child, launch
from regcourse.run.replies import EXPECTED, Ready, Reply, error_of, read_ready, read_reply
from regcourse.run.steps import Link, Loan, RunCell, Step

# A student's file may have a name that this disk refuses. Any other error is the grader's.
BAD_NAME = {
    errno.ENAMETOOLONG,
    errno.EINVAL,
    errno.EILSEQ,
    errno.EEXIST,
    errno.ENOTDIR,
    errno.EISDIR,
}
LEAST_FREE_BYTES = FILE_MB * 2**20


class Process:
    def __init__(self, child: Child, watch: Watch, sandbox: Sandbox, lockstep: bool) -> None:
        self.child, self.watch, self.sandbox, self.lockstep = child, watch, sandbox, lockstep
        self.excess = ""  # the limit on files or threads that it has passed

    @property
    def seconds(self) -> float:
        return self.watch.seconds

    def reply_to(self, step: Step, seconds: float, room: int) -> tuple[Reply, int]:
        """The step's reply and its size, or else why the process was stopped."""
        self.watch.allow(seconds)
        most_bytes = min(room, limits.REPLY_MB * 2**20)
        reply, size = read_reply(self.child.replies, EXPECTED[type(step)], most_bytes)
        if self.lockstep or reply is None:
            self.excess = self.watch.excess or (self.watch.measure() if self.lockstep else "")
        if self.excess:
            return Stopped(self.excess), size
        if reply is None:
            ended = "gave too much output" if size else "ended or crashed Python"
            return Stopped(self.watch.timeout or ended), size
        if error := error_of(reply):
            if error.error.endswith("MemoryError"):
                most = self.sandbox.limits.memory_mb
                return Stopped(f"needed more than {most:g} MB of memory"), size
            if error.error == "OSError" and _is_full(self.child.folder):
                raise OSError(errno.ENOSPC, "The disk for temporary files is full")
        if self.lockstep:
            with suppress(OSError):
                os.write(self.child.requests.fileno(), b".")
        return reply, size


@contextmanager
def started(
    steps: Sequence[Step],
    files: Mapping[str, bytes],
    sandbox: Sandbox,
    lockstep: bool = False,
    loan: Loan | None = None,
) -> Iterator[Process]:
    with ExitStack() as stack:
        link = lender = None
        if loan:
            # On Linux the socket needs no file, so the length of TMPDIR does not matter.
            address = f"\0regcourse-{uuid4().hex}" if sys.platform == "linux" else None
            link = Link(address, os.urandom(32), loan.helpers, is_lender=True)
            lender = stack.enter_context(_begun(loan.program, loan.files, sandbox, False, link))
            link = link._replace(address=_wait_for(lender).address, is_lender=False)
        child = stack.enter_context(_begun(steps, files, sandbox, lockstep, link))
        _wait_for(child)
        if lender:
            _wait_for(lender)
        given_bytes = sum(map(len, files.values()))
        with Watch(child, given_bytes, lender.pid if lender else None) as watch:
            yield Process(child, watch, sandbox, lockstep)


@contextmanager
def _begun(
    steps: Sequence[Step],
    files: Mapping[str, bytes],
    sandbox: Sandbox,
    lockstep: bool,
    link: Link | None,
) -> Iterator[Child]:
    code = [step.source for step in steps if isinstance(step, RunCell)]
    code += [data.decode(errors="replace") for name, data in files.items() if name.endswith(".py")]
    with launch(sandbox, code) as child:
        _copy_in(files, child.folder)
        pickle.dump((child.ticket, steps, lockstep, link), child.requests, protocol=5)
        child.requests.flush()
        yield child


def _wait_for(child: Child) -> Ready:
    ready = read_ready(child.replies)
    if ready.problem:
        raise CourseError(f"The process that runs notebooks could not start: {ready.problem}")
    return ready


def _copy_in(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        except OSError as error:
            if error.errno not in BAD_NAME:
                raise


def _is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < LEAST_FREE_BYTES
