"""The files that a student handed in, for work that the machine could not read."""

from contextlib import suppress
from dataclasses import dataclass

from regcourse.collect.archive import Budget, expand, walk
from regcourse.collect.receipt import BOOKKEEPING
from regcourse.errors import Refusal
from regcourse.marking.classroom import Classroom

_SIGNATURES = {b"%PDF": "application/pdf", b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}
_PREVIEWED = 100_000


@dataclass(frozen=True)
class File:
    data: bytes

    @property
    def media_type(self) -> str:
        """Only kinds that a browser shows without running them as a page are named."""
        known = (kind for start, kind in _SIGNATURES.items() if self.data.startswith(start))
        return next(known, "application/octet-stream")

    @property
    def text(self) -> str:
        """Its start, if it is text."""
        start = self.data[:_PREVIEWED]
        return "" if b"\0" in start else start.decode(errors="replace")


def files_of(room: Classroom, student: str) -> dict[str, File]:
    """With what zips hold. A zip that cannot be opened is given as it is."""
    folder, budget = room.course.submitted / student / room.assignment.name, Budget()
    found: dict[str, bytes] = {}
    with suppress(Refusal, OSError):  # past a limit: what was read so far is still worth seeing
        for path, entry in walk(folder, budget):
            if entry.is_file(follow_symlinks=False) and path not in BOOKKEEPING:
                budget.spend(size=entry.stat().st_size, files=1)
                data = (folder / path).read_bytes()
                try:
                    found |= dict(expand(path, data, budget))
                except Refusal:
                    found[path] = data
    return {name: File(data) for name, data in sorted(found.items())}
