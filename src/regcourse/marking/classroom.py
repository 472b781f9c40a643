"""The class in memory, kept in step with the record, so that no request reads all of it."""

import asyncio
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.marking.claims import Claims
from regcourse.marking.notebooks import Notebooks, graded_notebooks
from regcourse.marking.questions import WrittenQuestion
from regcourse.marking.snapshot import Snapshot, read_again, read_class
from regcourse.standing.ledger import Ledger
from regcourse.standing.model import Standing

QUIET_SECONDS = 30


def alias_of(assignment: str, student: str) -> str:
    """What the page calls a student, so that markers see no name."""
    return hashlib.sha256(f"{assignment}/{student}".encode()).hexdigest()[:12]


class Classroom:
    """Use it from the server's thread only."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self.course = course
        self.ledger = Ledger(course, assignment.name)
        self.claims = Claims()
        self.problem = ""  # why the class could not be read again
        self._reading = asyncio.Lock()
        self._read_alone: set[str] = set()
        self._last_write: float | None = None
        self._revision = self.ledger.revision()
        self._adopt(read_class(course, self.ledger, assignment))

    def _adopt(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.assignment, self.questions = snapshot.assignment, snapshot.questions
        self.standings, self.groups = snapshot.standings, snapshot.groups
        self._by_alias = {self.alias(student): student for student in self.standings}

    def alias(self, student: str) -> str:
        return alias_of(self.assignment.name, student)

    def label(self, student: str) -> str:
        return f"Student {self.alias(student)[:4].upper()}"

    def student(self, alias: str) -> str:
        if alias not in self._by_alias:
            raise CourseError(f"{self.assignment.name} has no such student.")
        return self._by_alias[alias]

    def question(self, name: str) -> WrittenQuestion:
        if name not in self.questions:
            raise CourseError(f"{self.assignment.name} has no written question called {name!r}.")
        return self.questions[name]

    def notebooks(self, student: str) -> Notebooks:
        return graded_notebooks(self.course, self.assignment, student)

    def fresh(self, student: str) -> Standing:
        """As the record has it at this moment."""
        self.standings[student] = self.ledger.standing(student)
        self._read_alone.add(student)
        return self.standings[student]

    def is_grouped_as_it_is(self, student: str) -> bool:
        """False from a resubmission until the class is next read."""
        return self._snapshot.digests.get(student) == self.standings[student].result.digest

    @contextmanager
    def changing(self, students: Iterable[str]) -> Iterator[Ledger]:
        """For a write that concerns only these students, and so needs no reading of the class."""
        was_current = self.ledger.revision() == self._revision
        try:
            yield self.ledger
        finally:
            if was_current:
                self._revision = self.ledger.revision()
            self._last_write = monotonic()
            for student in students:
                self.fresh(student)

    async def catch_up(self) -> None:
        """Takes in what `grade` and the formgrader have written."""
        async with self._reading:
            revision = self.ledger.revision()
            # Another program's write can hide behind one of ours, so look again at a pause.
            paused = self._last_write is not None and monotonic() - self._last_write > QUIET_SECONDS
            if revision == self._revision and not paused and not self.problem:
                return
            self._revision, self._last_write, self._read_alone = revision, None, set()
            snapshot = await asyncio.to_thread(read_again, self.course, self.ledger, self._snapshot)
            self._adopt(snapshot)
            self.problem = ""
            for student in self._read_alone & self.standings.keys():
                self.fresh(student)
