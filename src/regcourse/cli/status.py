"""`regcourse status`."""

from pathlib import Path

from regcourse.cli.arguments import Assignments, chosen_names
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.terminal import one_line, out, show_notes


def status(assignments: Assignments = None) -> None:
    """Show what is left to do for each assignment, and the command that does it."""
    from regcourse.record.missing import missing_notes
    from regcourse.status import progress_of

    course = Course(Path.cwd())
    notes = missing_notes(course)  # it stops, once, if the whole gradebook is lost
    for name in chosen_names(course, assignments):
        try:
            progress = progress_of(course, name)
        except CourseError as error:  # the other assignments can still be shown
            out.print(one_line(f"{name}: {error}"), style="red")
            continue
        if not progress.students:
            out.print(f"{name}: nothing handed in", style="bold")
            out.print(f"  Next: regcourse grade {name} ZIP_OR_FOLDER")
            continue
        done = "" if progress.tasks else ", nothing left to do"
        out.print(f"{name}: {progress.students:,} handed in{done}", style="bold")
        for task in progress.tasks:
            out.print(f"  {task.what}")
        if progress.tasks:
            out.print(one_line(f"  Next: {progress.tasks[0].command}"))
    show_notes(notes)
