"""The one call by which a launched process gives up its rights."""

import os
import pkgutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from regcourse.isolation import sandbox
from regcourse.isolation.backend import Backend
from regcourse.isolation.process import SEARCH_PATHS

if sys.platform == "linux":
    import resource

MEMORY_IN_USE = Path("/proc/self/statm")
FIRST_TO_BE_KILLED = Path("/proc/self/oom_score_adj")


class Ticket(NamedTuple):
    """All that a process needs in order to confine itself."""

    folder: Path
    backend: Backend
    memory_mb: float


def enter(ticket: Ticket) -> None:
    """From here on, only `ticket.folder` and the descriptors that are open are this process's."""
    folder = str(ticket.folder)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    os.chdir(folder)
    _remember_search_path()
    sys.path.insert(0, folder)
    tempfile.tempdir = folder
    for name in SEARCH_PATHS:
        os.environ.pop(name, None)
    os.environ.update(HOME=folder, TMPDIR=folder)
    if sys.platform == "linux":
        _limit_resources(ticket.memory_mb)
    ticket.backend.confine(ticket.folder)


def _remember_search_path() -> None:
    """Python lists a folder to import from it. On PYTHONPATH, that will no longer be allowed."""
    for entry in sys.path:
        if finder := pkgutil.get_importer(entry):
            finder.find_spec("__no_such_module__")


def _limit_resources(memory_mb: float) -> None:
    in_use = int(MEMORY_IN_USE.read_bytes().split()[0]) * resource.getpagesize()
    for kind, most in (
        (resource.RLIMIT_AS, in_use + int(memory_mb * 2**20)),
        (resource.RLIMIT_FSIZE, sandbox.FILE_MB * 2**20),
        (resource.RLIMIT_NOFILE, sandbox.OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        hard = resource.getrlimit(kind)[1]
        allowed = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (allowed, allowed))
    # If the machine runs out of memory first, this process goes, and not the grader.
    with suppress(OSError):
        FIRST_TO_BE_KILLED.write_bytes(b"1000")
