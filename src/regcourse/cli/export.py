"""`regcourse export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from regcourse.cli.arguments import chosen_names
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.terminal import out, show_notes


def export(
    assignments: Annotated[list[str] | None, Argument(help="By default, all graded ones.")] = None,
    sheet: Annotated[
        Path | None, Option(help="Fill in a copy of this Canvas or Moodle grade sheet.")
    ] = None,
    column: Annotated[str | None, Option(help="The title of the Canvas column to fill.")] = None,
    partial: Annotated[
        bool, Option("--partial", help="In a sheet, also give scores that lack written points.")
    ] = False,
    output: Annotated[
        Path | None, Option(help="By default, grades.csv, or <sheet>-filled.csv.")
    ] = None,
) -> None:
    """Write the grades as CSV, or fill in the LMS's own sheet."""
    from regcourse.commands import graded_assignments, recorded
    from regcourse.export import export as write_grades

    course = Course(Path.cwd())
    standings = {}
    for name in chosen_names(course, assignments) if assignments else graded_assignments(course):
        _, standings[name], notes = recorded(course, name)
        show_notes(notes)
    if not standings:
        raise CourseError("Nothing has been graded yet. Run `regcourse grade ASSIGNMENT` first.")
    output = output or Path(f"{sheet.stem}-filled.csv" if sheet else "grades.csv")
    show_notes(write_grades(standings, output, sheet, column, partial))
    out.print(f"Wrote {output}")
