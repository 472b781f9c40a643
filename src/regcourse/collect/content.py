"""Which assignment some work is for, by what its notebooks hold and whatever they are called."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from regcourse.assignment.cells import landmarks
from regcourse.collect.archive import Budget, expand
from regcourse.collect.download import Attempt
from regcourse.collect.folder import read_submission
from regcourse.collect.names import may_be_notebook
from regcourse.course import Course
from regcourse.errors import CourseError, Refusal

MAX_BYTES = 20 * 2**20  # larger files are left for grading to judge
SAMPLE = 25


class Contents:
    """Tells one assignment's work from that of the course's others."""

    def __init__(self, course: Course, assignment: str) -> None:
        self._course = course
        self._assignment = assignment

    @cached_property
    def _landmarks(self) -> dict[str, set[str]]:
        known: dict[str, set[str]] = {}
        for path in self._course.source.glob("[!.]*/*.ipynb"):
            known.setdefault(path.parent.name, set()).update(_landmarks_in(path.read_bytes()))
        return known

    def _assignment_of(self, files: Iterable[bytes]) -> str:
        """This assignment if any file is for it, else another that one is for, else nothing."""
        best = ""
        for theirs in map(_landmarks_in, files):
            shared = {name: len(theirs & known) for name, known in self._landmarks.items()}
            if most := max(shared.values(), default=0):
                if shared.get(self._assignment) == most:
                    return self._assignment
                best = max(shared, key=shared.__getitem__)
        return best

    def of_attempt(self, attempt: Attempt) -> str:
        budget, files = Budget(), []
        for name, entry in attempt.files[:50]:
            if entry.read and may_be_notebook(name) and entry.size <= MAX_BYTES:
                with suppress(Refusal):
                    budget.spend(size=entry.size)
                    files += [data for _, data in expand(name, b"".join(entry.read()), budget)]
        return self._assignment_of(files)

    def puts_right(self, attempt: Attempt, folder: Path) -> bool:
        """Whether the attempt is for this assignment, and what was collected is for another."""
        try:
            collected = self._assignment_of(read_submission(folder).values())
        except Refusal:
            return False
        ours = self._assignment
        return collected not in ("", ours) and self.of_attempt(attempt) == ours

    def check_download(self, attempts: list[Attempt]) -> None:
        """Stops at another assignment's download. One student's slip is for grading to refuse."""
        sample = attempts[:: 1 + len(attempts) // SAMPLE]
        votes = Counter(map(self.of_attempt, sample))
        for other, number in votes.most_common(1):
            most = number == len(sample) > 1 or number > max(2, len(sample) / 2)
            if most and other not in ("", self._assignment):
                raise CourseError(
                    f"This looks like the download for {other}, not {self._assignment}: {number} "
                    f"of the {len(sample)} submissions looked at hold that notebook. Nothing was "
                    "collected."
                )


def _landmarks_in(data: bytes) -> set[str]:
    try:
        return landmarks(json.loads(data)["cells"]) if len(data) <= MAX_BYTES else set()
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return set()
