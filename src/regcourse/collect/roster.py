"""One lasting id for each student, and never one id for two."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator

from regcourse.collect.blackboard import account_in
from regcourse.collect.names import may_be_notebook, some_of, student_id
from regcourse.collect.receipt import Receipt, read_receipt
from regcourse.collect.store import Copy
from regcourse.course import Course
from regcourse.ids import fold, words

Key = tuple[str, str]  # the LMS, and what it knows the student by


class Roster:
    """The students in submitted/, known by their receipts."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.notes: list[str] = []
        self.collected: dict[str, Receipt] = {}  # of this assignment, by student id
        self._ids: dict[Key, str] = {}
        self._claimed: set[tuple[str, str]] = set()  # (LMS, student id)
        self._spelling: dict[str, str] = {}  # some disks take Ann and ann for one folder
        self._participants: dict[str, list[str]] = defaultdict(list)  # by Moodle's number
        # Version 0.1.0 took each file of a translated Blackboard download for a student.
        self._split: dict[str, list[tuple[bool, str, str]]] = defaultdict(list)
        self._leftovers: list[str] = []
        assignments = course.assignments()
        for folder in sorted(course.submitted.glob("*/")):
            self._spelling[fold(folder.name)] = folder.name
            for name in assignments:
                if (folder / name).is_dir():
                    self._add(folder.name, read_receipt(folder / name), name == assignment)

    def _add(self, student: str, receipt: Receipt, is_this_assignment: bool) -> None:
        account = account_in(student) if receipt.lms in ("", "Blackboard") else None
        if account and is_this_assignment:
            has_notebook = any(map(may_be_notebook, receipt.files))
            self._split[account[0]].append((has_notebook, account[1], student))
        # An id that is one attempt's file name is not carried to other assignments.
        if (receipt.lms_id or receipt.name) and (is_this_assignment or not account):
            self._claim(_key(receipt), student)
        if is_this_assignment:
            self.collected[student] = receipt
            if receipt.lms == "Moodle":
                self._participants[receipt.lms_id].append(student)

    def identify(self, copies: list[Copy]) -> Iterator[tuple[str, Copy]]:
        def turn(copy: Copy) -> tuple[bool, bool, str]:
            # A name that needs no change goes first, so that it keeps its id.
            label = copy.attempt.label
            return not copy.receipt.lms, student_id(label) != label, label

        for copy in sorted(copies, key=turn):
            key = _key(copy.receipt)
            if former := self._joined(copy):
                self._ids[key] = former
            if key not in self._ids:
                wanted = student_id(copy.attempt.label)
                known = self._renamed(copy.receipt) or self._misread_group(copy.receipt)
                self._claim(key, known or self._free_id(key, wanted))
            yield self._ids[key], copy
        if self._leftovers:
            self.notes.append(
                "Version 0.1.0 took these for students, but they are other attempts or files of "
                f"those in this download: {some_of(self._leftovers, len(self._leftovers))}. No "
                "sheet is filled from them. To drop one, with its marks, move its folder out of "
                "submitted/ and run `nbgrader db student remove ID --force`."
            )

    def _joined(self, copy: Copy) -> str | None:
        """Of the students that one was split into, the latest attempt's, which has their marks."""
        if copy.receipt.lms != "Blackboard":
            return None
        names = (name for _, entry in copy.attempt.files for name in entry.path.split("/"))
        head, _ = next(filter(None, map(account_in, names)), ("", ""))
        students = [student for *_, student in sorted(self._split.pop(head, []))]
        # Once one of them has a receipt from Blackboard, it stays the student.
        students.sort(key=lambda student: bool(self.collected[student].lms))
        self._leftovers += students[:-1]
        return students[-1] if students else None

    def _renamed(self, new: Receipt) -> str | None:
        """Who had this Moodle number in this assignment, if the name or the work is theirs too."""
        for student in self._participants[new.lms_id] if new.lms == "Moodle" else ():
            old = self.collected[student]
            if old.fingerprint == new.fingerprint or set(words(old.name)) & set(words(new.name)):
                return student
        return None

    def _misread_group(self, new: Receipt) -> str | None:
        """Version 0.1.0 took Canvas's `team_1_4501_...` for user 1. Its marks are under team_1."""
        old = self.collected.get(new.name)
        if old and old.lms == new.lms == "Canvas" and str(old.order) == new.lms_id:
            return new.name
        return None

    def _free_id(self, key: Key, wanted: str) -> str:
        holder = self._spelling.get(fold(wanted), wanted)
        if holder == wanted and (key[0], wanted) not in self._claimed:
            return wanted
        student = f"{wanted}~{hashlib.sha256(ascii(key).encode()).hexdigest()[:6]}"
        self.notes.append(f"{key[1]!r} is graded as {student}, to keep it apart from {holder}.")
        return student

    def _claim(self, key: Key, student: str) -> None:
        self._ids.setdefault(key, student)
        self._claimed.add((key[0], student))
        self._spelling[fold(student)] = student


def _key(receipt: Receipt) -> Key:
    if receipt.lms == "Moodle":  # its numbers belong to one assignment
        return receipt.lms, f"{receipt.name}_{receipt.lms_id}"
    return receipt.lms, receipt.lms_id or receipt.name
