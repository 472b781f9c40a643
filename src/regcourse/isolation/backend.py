"""The interface of a way to confine a process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self


class Backend:
    """As it stands it confines nothing, which is what `--unconfined` asks for."""

    @contextmanager
    def for_one_run(self) -> Iterator[Self]:
        """Outside: hold whatever a run needs for itself, and clear up after it."""
        yield self

    def files_elsewhere(self) -> list[os.DirEntry[str]]:
        """Outside: what the run has written beyond its own folder."""
        return []

    def confine(self, folder: Path) -> None:
        """Inside: give up, for good, all but the libraries and `folder`."""

    def exposes(self, folder: Path) -> bool:
        """Inside: whether a folder could give away files, besides those that the probe tries."""
        return False

    def advice(self, readable: list[Path], unreadable: list[Path]) -> str:
        """What to do about secrets that the probe could read, and libraries that it could not."""
        return ""
