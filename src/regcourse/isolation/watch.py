"""Watches one student's process from outside, and kills it when it passes a limit."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from regcourse.isolation import sandbox
from regcourse.isolation.launcher import Child

TICK = 0.05
# However busy the machine is, this share of the clock counts.
LEAST_SHARE = 0.1


class Watch:
    def __init__(self, child: Child, given_bytes: int, lender_pid: int | None = None) -> None:
        """`lender_pid` is a process that this one waits for, and so for its turn on a core too."""
        self.pids = [child.pid, lender_pid] if lender_pid else [child.pid]
        self.child, self.process = child, Path(f"/proc/{child.pid}")
        self.room = sandbox.FOLDER_MB * 2**20 + given_bytes
        self.timeout = self.excess = ""
        self.seconds = 0.0  # on the clock, less the wait for a free core
        self._allowed, self._deadline = 0.0, float("inf")
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "Watch":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def allow(self, seconds: float) -> None:
        self._allowed, self._deadline = seconds, self.seconds + seconds

    def _watch(self) -> None:
        clock, queued = time.monotonic(), 0.0
        while not self._done.wait(TICK):
            # Capped, since the grader too may have been paused.
            passed = min(time.monotonic() - clock, 10 * TICK)
            waited = self._seconds_queued(queued) - queued
            counted = max(passed - waited, passed * LEAST_SHARE)
            clock, queued = time.monotonic(), queued + passed - counted
            self.seconds += counted
            if self.seconds > self._deadline:
                self.timeout = (
                    f"was stopped after {self._allowed:g} s, as a loop that never ends would be"
                )
            self.excess = self.measure()
            if self.timeout or self.excess:
                self.child.kill()
                return

    def _seconds_queued(self, unknown: float) -> float:
        try:
            figures = [Path(f"/proc/{pid}/schedstat").read_text().split() for pid in self.pids]
            return sum(int(figure[1]) for figure in figures) / 1e9
        except (OSError, IndexError):
            return unknown

    def measure(self) -> str:
        """The limit on threads or files that the process has passed, if any."""
        sizes = {}
        with suppress(OSError):
            if (self.process / "task").stat().st_nlink - 2 > sandbox.THREADS:
                return f"started more than {sandbox.THREADS} threads"
            with os.scandir(self.process / "fd") as files:
                for status in (file.stat() for file in files):
                    if not status.st_nlink:  # deleted files take room while they are open
                        sizes[status.st_ino] = status.st_size
        for count, (entry, depth) in enumerate(self._files(), start=1):
            if count > sandbox.FOLDER_ENTRIES or depth > sandbox.FOLDER_DEPTH:
                return "made too many files or folders"
            with suppress(OSError):
                sizes[entry.inode()] = entry.stat(follow_symlinks=False).st_size
        if sum(sizes.values()) > self.room:
            return f"wrote more than {sandbox.FOLDER_MB} MB of files"
        return ""

    def _files(self) -> Iterator[tuple[os.DirEntry[str], int]]:
        """All that the process has written, each with its depth."""
        yield from _below(str(self.child.folder), 0)
        for entry in self.child.ticket.backend.files_elsewhere():
            yield entry, 0
            yield from _below(entry.path, 1)


def _below(folder: str, depth: int) -> Iterator[tuple[os.DirEntry[str], int]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            yield entry, depth
            if entry.is_dir(follow_symlinks=False):
                yield from _below(entry.path, depth + 1)
