"""What student code may use."""

from dataclasses import dataclass, fields

from regcourse.course import SETTINGS_FILE, Course
from regcourse.errors import CourseError

FILE_MB = 32
FOLDER_MB = 256
FOLDER_ENTRIES = 10_000
FOLDER_DEPTH = 20
OPEN_FILES = 128
THREADS = 64
CELL_TEXT = 20_000  # characters of output kept for each cell
NOTEBOOK_OUTPUT_MB = 10
REPLY_MB = 16
ALL_REPLIES_MB = 48


@dataclass(frozen=True)
class Limits:
    """The limits that course.toml can change."""

    call_seconds: float = 4
    cell_seconds: float = 10
    notebook_seconds: float = 120
    memory_mb: float = 1024


def read_limits(course: Course) -> Limits:
    table = course.settings.get("limits", {})
    names = [field.name for field in fields(Limits)]
    if not isinstance(table, dict) or not all(
        name in names and type(value) in (int, float) and 0 < value < 1e7
        for name, value in table.items()
    ):
        raise CourseError(
            f"{SETTINGS_FILE}: [limits] takes positive numbers for {', '.join(names)}."
        )
    return Limits(**table)


@dataclass(frozen=True)
class Sandbox:
    limits: Limits
    confined: bool
    secrets: tuple[str, ...]  # folders that stay unreadable even inside a library folder


def course_sandbox(course: Course, confined: bool) -> Sandbox:
    folders = (course.root, course.source, course.submitted, course.autograded, course.feedback)
    return Sandbox(read_limits(course), confined, tuple(str(path.resolve()) for path in folders))
