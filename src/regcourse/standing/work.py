"""What has been handed in, and whether it has been graded as it now is."""

import hashlib
import os

from msgspec import Struct

from regcourse.assignment.inputs import Inputs, read_inputs
from regcourse.collect.folder import folder_digest, folder_stamp
from regcourse.course import Course
from regcourse.record.database import storable
from regcourse.settings.read import read_settings
from regcourse.standing.summary import summaries


class Work(Struct):
    """One student's folder in submitted/."""

    stamp: str  # a hash of its files' sizes and times
    files: str  # and of their contents
    digest: str  # a hash of everything that decides the result


def submitters(course: Course, name: str) -> list[str]:
    students = os.listdir(course.submitted) if course.submitted.is_dir() else []  # noqa: PTH208
    return sorted(
        student
        for student in students
        if student == storable(student)
        and not student.startswith(".")
        and os.path.isdir(f"{course.submitted}/{student}/{name}")  # noqa: PTH112
    )


def _shared_digest(course: Course, inputs: Inputs) -> str:
    return f"{inputs.digest} {read_settings(course).limits}"


def _digest(shared: str, files: str) -> str:
    return hashlib.sha256(f"{shared} {files}".encode()).hexdigest()


def handed_in(course: Course, name: str, inputs: Inputs) -> dict[str, Work]:
    shared, work = _shared_digest(course, inputs), {}
    for student in submitters(course, name):
        folder = course.submitted / student / name
        stamp, files = folder_stamp(folder), folder_digest(folder)
        work[student] = Work(stamp, files, _digest(shared, files))
    return work


def ungraded(course: Course, name: str) -> list[str]:
    """Whose work is new, or has changed, or has other tests now. It reads only changed files."""
    students = submitters(course, name)
    known = {summary.student: summary for summary in summaries(course, name)} if students else {}
    shared = _shared_digest(course, read_inputs(course, name)) if known else ""

    def is_graded(student: str) -> bool:
        summary, folder = known.get(student), course.submitted / student / name
        if not summary or summary.digest != _digest(shared, summary.latest):
            return False
        return folder_stamp(folder) == summary.stamp or folder_digest(folder) == summary.latest

    return [student for student in students if not is_graded(student)]
