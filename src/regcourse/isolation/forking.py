"""Inside a warm process, which forks on request. A job goes straight to the fork, not via here."""

import os
import shutil
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

from py_landlock import get_abi_version

from regcourse.isolation.memory import settle
from regcourse.isolation.probe import probe
from regcourse.isolation.system_calls import compiled_filter, die_with_parent
from regcourse.isolation.warm import Order

Job = Callable[[BinaryIO, BinaryIO], object]
Learn = Callable[[list[str]], None]


def fork_on_request(job: Job, learn: Learn) -> NoReturn:
    """Obeys the `Warm` at the other end of standard input, until that closes."""
    home = Path.cwd()
    with suppress(Exception):  # the probe tries again, and reports what is missing
        compiled_filter()
        get_abi_version()  # the first call starts a program, to find the C library
    try:
        _obey(socket.socket(fileno=os.dup(0)), job, learn)
    finally:
        shutil.rmtree(home, ignore_errors=True)
        os._exit(0)


def _obey(control: socket.socket, job: Job, learn: Learn) -> None:
    living: set[int] = set()
    try:
        while True:
            message, channels, *_ = socket.recv_fds(control, 2**16, 1)
            if not message:
                return
            order, *words = message.decode().split()
            if order == Order.LEARN:
                learn(words)
                settle()
                continue
            # Reaped only when the grader says so: until then the id cannot go to another process.
            for ended in map(int, words):
                os.waitpid(ended, 0)
                living.remove(ended)
            if (child := os.fork()) == 0:
                control.close()
                _become(Order(order), channels[0], job, learn)
            living.add(child)
            os.close(channels[0])
            control.send(b"%d" % child)
    finally:
        for child in living:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _become(order: Order, channel: int, job: Job, learn: Learn) -> NoReturn:
    try:
        os.setsid()
        die_with_parent()
        if order == Order.COPY:
            _obey(socket.socket(fileno=channel), job, learn)
        else:
            work = probe if order == Order.PROBE else job
            work(os.fdopen(channel, "rb", closefd=False), os.fdopen(channel, "wb", closefd=False))
    finally:
        os._exit(0)
