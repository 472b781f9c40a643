"""The back end for root where Landlock is missing: a user for each run, and seccomp."""

import grp
import itertools
import os
import pwd
import shlex
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from regcourse.errors import CourseError
from regcourse.isolation.backend import Backend
from regcourse.isolation.process import remove
from regcourse.isolation.system_calls import die_with_parent, filter_system_calls

# Distributions give these to nobody, and a container's 65,536 ids include them.
USER_IDS = range(60578, 61184)
# Any user can write here, so what a run leaves in them is counted, and removed afterwards.
SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/run/lock", "/dev/mqueue")
_turns = itertools.count(os.getpid())


@dataclass(frozen=True)
class SeparateUser(Backend):
    shared_folders: tuple[str, ...]
    user: int = -1

    @classmethod
    def beside(cls, folder: Path) -> "SeparateUser":
        """`folder` is a run's, inside its launcher's, inside the temporary folder."""
        shared = {os.path.realpath(path) for path in (*SHARED_FOLDERS, folder.parents[1])}
        return cls(tuple(shared))

    @contextmanager
    def for_one_run(self) -> Iterator[Self]:
        with socket.socket(socket.AF_UNIX) as claim:
            run = self._with_free_user(claim)
            try:
                yield run
            finally:
                for entry in run.files_elsewhere():
                    remove(Path(entry.path))

    def _with_free_user(self, claim: socket.socket) -> Self:
        for _ in USER_IDS:
            run = replace(self, user=USER_IDS[next(_turns) % len(USER_IDS)])
            if not _has_a_name(run.user) and not run.files_elsewhere():
                with suppress(OSError):
                    # Only one socket can have a name, so other graders here pass this id by.
                    claim.bind(f"\0regcourse-user-{run.user}")
                    return run
        raise CourseError(f"No user id from {USER_IDS[0]} to {USER_IDS[-1]} is free for a run.")

    def files_elsewhere(self) -> list[os.DirEntry[str]]:
        found = []
        for folder in self.shared_folders:
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    with suppress(FileNotFoundError):
                        if entry.stat(follow_symlinks=False).st_uid == self.user:
                            found.append(entry)
        return found

    def confine(self, folder: Path) -> None:
        folder.parent.chmod(0o711)  # a way through, but no list of the other runs
        for path in (folder, *folder.rglob("*")):
            os.chown(path, self.user, self.user, follow_symlinks=False)
        os.umask(0o077)
        os.setgroups([])
        os.setresgid(self.user, self.user, self.user)
        os.setresuid(self.user, self.user, self.user)
        die_with_parent()  # a change of user cancels it
        filter_system_calls()

    def exposes(self, folder: Path) -> bool:
        return os.access(folder, os.R_OK) or os.access(folder, os.X_OK)

    def advice(self, readable: list[Path], unreadable: list[Path]) -> str:
        advice = "Without Landlock, each run is a user of its own, and file modes are what stop it."
        if readable:
            advice += f"\nClose the secrets: chmod o-rwx {shlex.join(map(str, readable))}"
        if unreadable:
            advice += (
                "\nKeep Python, its packages and the temporary folder where every user can reach "
                "them: in /opt, say, and not in /root or a closed course."
            )
        return advice


def _has_a_name(number: int) -> bool:
    for look_up in (pwd.getpwuid, grp.getgrgid):
        with suppress(KeyError):
            return bool(look_up(number))
    return False
