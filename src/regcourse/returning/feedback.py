"""`regcourse feedback`."""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from typing import Any

from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.returning.sent import last_sent, remember

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def give_feedback(
    course: Course,
    name: str,
    students: str = "*",
    changed_only: bool = False,
    progress: Progress = lambda items, total: items,
) -> list[str]:
    """Writes a page for each student, and the class's zip for the LMS.

    `students` is an id or a glob. It narrows the pages, and leaves the zip as it is.
    Returns notes for the instructor.
    """
    # These are slow to import, and `regcourse status` imports this package.
    from regcourse.pages.feedback import write_feedback
    from regcourse.returning.bundle import write_bundle

    assignment, standings, notes = recorded(course, name)
    chosen = [s for s in standings if s.student == students]
    chosen = chosen or [s for s in standings if fnmatchcase(s.student, students)]
    if not chosen:
        raise CourseError(f"No work of {students!r} has been graded for {name}.")
    sent = last_sent(course, name, "pages")
    for standing in progress(chosen, len(chosen)):
        write_feedback(course, assignment, standing)
        sent.fingerprints[standing.student] = standing.fingerprint
    notes.append(f"Wrote {course.feedback.name}/<student>/{name}/{name}.html, {len(chosen)} in all")
    if len(chosen) == len(standings):
        notes += write_bundle(course, assignment, standings, changed_only)
    remember(course, name, "pages", sent)
    return notes
