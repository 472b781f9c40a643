"""What student code may use, and what it must never read."""

from dataclasses import dataclass

from regcourse.course import Course
from regcourse.settings.limits import Limits
from regcourse.settings.read import read_settings

FILE_MB = 32
FOLDER_MB = 256
FOLDER_ENTRIES = 10_000
FOLDER_DEPTH = 20
OPEN_FILES = 128
THREADS = 64


@dataclass(frozen=True)
class Sandbox:
    limits: Limits
    confined: bool
    secrets: tuple[str, ...]  # stay unreadable even inside a library folder or on PYTHONPATH


def course_sandbox(course: Course, confined: bool) -> Sandbox:
    folders = [course.root, course.source, course.submitted, course.autograded, course.feedback]
    folders += [course.root / "grader_tests", course.state]
    secrets = tuple(str(path.resolve()) for path in folders)
    return Sandbox(read_settings(course).limits, confined, secrets)
