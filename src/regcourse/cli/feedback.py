"""`regcourse feedback`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from regcourse.cli.arguments import Assignment
from regcourse.course import Course
from regcourse.terminal import one_line, out, progress


def feedback(
    assignment: Assignment,
    changed: Annotated[
        bool, Option("--changed", help="Put in the zip only what has changed since the last one.")
    ] = False,
) -> None:
    """Write a page for each student in feedback/, and the zip that the LMS takes."""
    from regcourse.returning import give_feedback

    course = Course(Path.cwd())
    name = course.assignment(assignment)
    for note in give_feedback(course, name, changed_only=changed, progress=progress):
        out.print(one_line(note))
