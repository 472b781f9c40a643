"""Runs in a launched process before any work does: sets up a back end, and tries it out."""

import _socket
import importlib.util
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from regcourse.isolation import libraries
from regcourse.isolation.backend import Backend
from regcourse.isolation.enter import Ticket, enter
from regcourse.isolation.landlock import Landlock
from regcourse.isolation.separate_user import SeparateUser

LIBRARIES = ("json", "_socket", "regcourse", "numpy", "matplotlib", "pandas", "sklearn")


def probe(requests: BinaryIO, replies: BinaryIO) -> None:
    """Sends the back end, takes a ticket for it, then sends "" or, at either turn, a problem."""

    def send(value: Backend | str) -> None:
        pickle.dump(value, replies)
        replies.flush()

    name, folder, named_secrets = pickle.load(requests)
    secrets = [*map(Path, named_secrets), *libraries.packaged_courses(), folder.parent]
    try:
        grants = libraries.grants(secrets)
        send(Landlock.granting(grants) if name == "Landlock" else SeparateUser.beside(folder))
        send(_try_out(pickle.load(requests), secrets, [grant.path for grant in grants]))
    except Exception as error:
        send(str(error) or repr(error))


def _try_out(ticket: Ticket, secrets: list[Path], granted: list[Path]) -> str:
    # The launcher's own folder has to be passed through, so a file in it stands for it.
    canary = ticket.folder.with_name("secret")
    canary.touch(0o600)
    parts = {part for secret in secrets[:-1] for part in _without(secret, granted)}
    outermost = [part for part in parts if parts.isdisjoint(part.parents)]
    samples = {part: _first_file(part) for part in [*outermost, *parts & set(secrets), canary]}
    needed = _library_files(granted)

    enter(ticket)

    exposed = {
        part
        for part, sample in samples.items()
        if (sample and _can_read(sample)) or ticket.backend.exposes(part)
    }
    readable = sorted(part for part in exposed if exposed.isdisjoint(part.parents))
    unreadable = [path for path in needed if not _can_read(path)]
    if not _works((ticket.folder / "written").touch):
        unreadable.append(ticket.folder)
    if _works(_socket.socket) or _works(lambda: os.kill(os.getppid(), 0)):
        return "system calls are not filtered."
    found = [f"student code could read {path}." for path in readable[:1]]
    found += [f"student code could not use {path}." for path in unreadable[:1]]
    return (
        f"{' Also, '.join(found)}\n{ticket.backend.advice(readable, unreadable)}" if found else ""
    )


def _without(secret: Path, granted: list[Path]) -> Iterator[Path]:
    """A secret folder, or if an environment lies inside it, the parts that are not that."""
    inside = [path for path in granted if path.is_relative_to(secret)]
    if not inside:
        yield secret
    elif secret not in inside and not (secret / "pyvenv.cfg").exists():
        for child in secret.iterdir():
            if not child.is_symlink() and child != Path(sys.prefix).resolve():
                yield from _without(child, inside)


def _first_file(path: Path) -> Path | None:
    if not path.is_dir():
        return path if path.is_file() else None
    files = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
    return next((file for file in files if file.is_file() and not file.is_symlink()), None)


def _library_files(granted: list[Path]) -> list[Path]:
    specs = filter(None, map(importlib.util.find_spec, LIBRARIES))
    ours = [Path(spec.origin) for spec in specs if spec.origin and spec.has_location]
    on_the_path = [path if path.suffix == ".py" else path / "__init__.py" for path in granted]
    return ours + [file for file in on_the_path if file.is_file()]


def _can_read(file: Path) -> bool:
    return _works(lambda: file.open("rb").close())


def _works(attempt: Callable[[], object]) -> bool:
    with suppress(OSError):
        attempt()
        return True
    return False
