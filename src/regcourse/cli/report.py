"""`regcourse report`."""

from pathlib import Path

from regcourse.cli.arguments import Assignment, shown
from regcourse.course import Course
from regcourse.terminal import out, show_notes


def report(assignment: Assignment) -> None:
    """Write the class report: what to reteach, and who needs help."""
    from regcourse.commands import recorded
    from regcourse.pages.report import write_report

    course = Course(Path.cwd())
    found, standings, notes = recorded(course, course.assignment(assignment))
    show_notes(notes)
    out.print(f"Wrote {shown(course, write_report(course, found, standings))}")
