"""Runs the marking page until it is stopped."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic

from filelock import FileLock, Timeout
from tornado.httpserver import HTTPServer

from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.marking.address import Address
from regcourse.marking.classroom import Classroom
from regcourse.marking.routes import application
from regcourse.record.backups import back_up

CATCH_UP_SECONDS = 2
BACKUP_SECONDS = 300
LARGEST_REQUEST = 2**22


def run(
    course: Course,
    name: str,
    port: int | None,
    announce: Callable[[Address], None],
    warn: Callable[[Iterable[str]], None],
) -> None:
    folder = course.state / "marking" / name
    address = Address(folder)
    try:
        # Two servers would hand their markers the same answers.
        only_server = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        warn([f"{name} is being marked already, so no second server was started. Join in:"])
        announce(address)
        return
    with only_server:
        assignment, _, notes = recorded(course, name)
        warn(notes)
        room = Classroom(course, assignment)
        sockets = address.listen(port)
        warn([f"Marking {name}. Each decision is saved as it is made. Stop with Ctrl+C."])
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(room, address.token, sockets, lambda: announce(address)))
        back_up(course)


async def serve(
    room: Classroom, token: str, sockets: list[socket.socket], when_ready: Callable[[], object]
) -> None:
    server = HTTPServer(application(room, token), max_body_size=LARGEST_REQUEST)
    server.add_sockets(sockets)
    when_ready()
    try:
        await asyncio.gather(_keep_up(room), _keep_backups(room.course))
    finally:
        server.stop()
        await server.close_all_connections()


async def _keep_up(room: Classroom) -> None:
    took = 0.0
    while True:
        # While `grade` keeps changing a large class, most of the time is left to the markers.
        await asyncio.sleep(max(CATCH_UP_SECONDS, 4 * took))
        began = monotonic()
        try:
            await room.catch_up()
        except Exception as error:  # a half-edited source or setting must not stop the markers
            room.problem = str(error) or repr(error)
        took = min(monotonic() - began, 10)


async def _keep_backups(course: Course) -> None:
    while True:
        await asyncio.sleep(BACKUP_SECONDS)
        try:
            await asyncio.to_thread(back_up, course)
        except Exception as error:
            logging.warning("The marks could not be backed up: %s", error)
