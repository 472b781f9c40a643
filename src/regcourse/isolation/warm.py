"""The grader's handle on a warm process: one that has done its imports, and forks for each run."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from typing import IO

from regcourse.errors import CourseError
from regcourse.isolation.process import kill_group

ENDED = (
    "The process that runs notebooks has ended; any cause is printed above. "
    "Finished work is saved, so run the command again."
)


class Order(StrEnum):
    LEARN = "learn"  # warm up on the topics that follow
    RUN = "run"
    PROBE = "probe"
    COPY = "copy"  # the fork becomes a second warm process


class Warm:
    def __init__(self, control: socket.socket, topics: frozenset[str] = frozenset()) -> None:
        self.control, self.topics = control, topics
        self.used = False
        self._ended: list[int] = []
        self._lock = threading.Lock()

    def learn(self, topics: frozenset[str]) -> None:
        """Does not wait. Orders are obeyed in turn, so the next fork has learnt them."""
        if new := topics - self.topics:
            self.topics |= new
            with suppress(OSError):  # the next fork reports it
                self.control.send(" ".join([Order.LEARN, *sorted(new)]).encode())

    def copy(self) -> "Warm":
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._fork(Order.COPY, theirs)
        return Warm(ours, self.topics)

    @contextmanager
    def forked(self, order: Order) -> Iterator[tuple[int, IO[bytes], IO[bytes]]]:
        """A new process's id, and the streams to and from it. It is killed at the end."""
        ours, theirs = socket.socketpair()
        with ours, ours.makefile("wb") as requests, ours.makefile("rb") as replies:
            with theirs:
                pid = self._fork(order, theirs)
            try:
                yield pid, requests, replies
            finally:
                kill_group(pid)
                self._ended.append(pid)
        if not self.is_alive():  # then it was not the student's code that ended the run
            raise CourseError(ENDED)

    def is_alive(self) -> bool:
        try:
            return bool(self.control.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
        except BlockingIOError:
            return True
        except OSError:
            return False

    def _fork(self, order: Order, channel: socket.socket) -> int:
        with self._lock:
            ended = [str(self._ended.pop()) for _ in range(len(self._ended))]
            message = " ".join([order, *ended]).encode()
            try:
                socket.send_fds(self.control, [message], [channel.fileno()])
                pid = int(self.control.recv(32))
            except (OSError, ValueError) as error:
                raise CourseError(ENDED) from error
        self.used = True
        return pid
