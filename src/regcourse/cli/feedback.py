"""`regcourse feedback`."""

from pathlib import Path

from regcourse.cli.arguments import Assignment, shown
from regcourse.course import Course
from regcourse.terminal import out, progress, show_notes


def feedback(assignment: Assignment) -> None:
    """Write a page for each student in feedback/."""
    from regcourse.commands import recorded
    from regcourse.pages.feedback import write_feedback

    course = Course(Path.cwd())
    found, standings, notes = recorded(course, course.assignment(assignment))
    for standing in progress(standings, len(standings)):
        write_feedback(course, found, standing)
    show_notes(notes)
    folder = shown(course, course.feedback)
    out.print(f"Wrote {folder}/<student>/{found.name}/{found.name}.html, {len(standings)} in all")
