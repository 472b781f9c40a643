"""`regcourse export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from regcourse.cli.arguments import chosen_names
from regcourse.course import Course
from regcourse.terminal import one_line, out, show_notes


def export(
    assignments: Annotated[list[str] | None, Argument(help="By default, all graded ones.")] = None,
    sheet: Annotated[
        Path | None,
        Option(help="Fill in a copy of this Canvas, Moodle, Blackboard or Brightspace sheet."),
    ] = None,
    column: Annotated[str | None, Option(help="The title of the sheet's column to fill.")] = None,
    partial: Annotated[
        bool, Option("--partial", help="In a sheet, also give scores that lack written points.")
    ] = False,
    output: Annotated[
        Path | None, Option(help="By default, grades.csv, or <sheet>-filled.csv.")
    ] = None,
) -> None:
    """Write the grades as CSV, or fill in the LMS's own sheet."""
    from regcourse.commands import graded_assignments
    from regcourse.record.missing import missing_notes
    from regcourse.returning.grades import export_grades

    course = Course(Path.cwd())
    show_notes(missing_notes(course))
    names = chosen_names(course, assignments) if assignments else graded_assignments(course)
    output = output or Path(f"{sheet.stem}-filled.csv" if sheet else "grades.csv")
    *notes, written = export_grades(course, names, output, sheet, column, partial)
    show_notes(notes)
    out.print(one_line(written))
