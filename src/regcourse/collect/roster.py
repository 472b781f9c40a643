"""One lasting id for each student, and never one id for two."""

import hashlib
from collections.abc import Iterator

from regcourse.collect.download import Attempt
from regcourse.collect.names import student_id
from regcourse.collect.receipt import Receipt, read_receipt
from regcourse.course import Course
from regcourse.ids import fold


class Roster:
    """The students in submitted/, known by their receipts."""

    def __init__(self, course: Course) -> None:
        self.notes: list[str] = []
        self._ids: dict[tuple[str, str], str] = {}
        self._claimed: set[tuple[str, str]] = set()  # (LMS, student id)
        self._spelling: dict[str, str] = {}  # some disks take Ann and ann for one folder
        assignments = course.assignments()
        for folder in sorted(course.submitted.glob("*/")):
            self._spelling[fold(folder.name)] = folder.name
            for name in assignments:
                if (folder / name).is_dir() and (key := _key(read_receipt(folder / name)))[1]:
                    self._claim(key, folder.name)

    def identify(self, attempts: list[Attempt]) -> Iterator[tuple[str, Attempt]]:
        def turn(attempt: Attempt) -> tuple[bool, bool, str]:
            # A name that needs no change goes first, so that it keeps its id.
            changed = student_id(attempt.label) != attempt.label
            return not attempt.receipt.lms, changed, attempt.label

        for attempt in sorted(attempts, key=turn):
            key = _key(attempt.receipt)
            if key not in self._ids:
                self._claim(key, self._free_id(key, student_id(attempt.label)))
            yield self._ids[key], attempt

    def _free_id(self, key: tuple[str, str], wanted: str) -> str:
        holder = self._spelling.get(fold(wanted), wanted)
        if holder == wanted and (key[0], wanted) not in self._claimed:
            return wanted
        student = f"{wanted}~{hashlib.sha256(ascii(key).encode()).hexdigest()[:6]}"
        self.notes.append(f"{key[1]!r} is graded as {student}, to keep it apart from {holder}.")
        return student

    def _claim(self, key: tuple[str, str], student: str) -> None:
        self._ids.setdefault(key, student)
        self._claimed.add((key[0], student))
        self._spelling[fold(student)] = student


def _key(receipt: Receipt) -> tuple[str, str]:
    return receipt.lms, receipt.lms_id or receipt.name
