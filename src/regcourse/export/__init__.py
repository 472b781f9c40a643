"""Grades as a plain CSV, or filled into the sheet that Canvas or Moodle gave the instructor."""

from pathlib import Path

from regcourse.course import SETTINGS_FILE
from regcourse.errors import CourseError
from regcourse.export.fill import fill
from regcourse.export.sheet import read_sheet
from regcourse.export.table import grade_table
from regcourse.files import write_whole
from regcourse.standing.model import Standing


def export(
    standings: dict[str, list[Standing]],
    output: Path,
    sheet: Path | None = None,
    column: str | None = None,
    partial: bool = False,
) -> list[str]:
    """Writes the grades of these assignments to `output`. Returns notes for the instructor."""
    standings = {assignment: graded for assignment, graded in standings.items() if graded}
    if not standings:
        raise CourseError("Nothing is graded yet. Run `regcourse grade` first.")
    if sheet is None and column is not None:
        raise CourseError("--column names a column of the LMS's sheet. Give that with --sheet.")
    if sheet is None:
        content, notes = grade_table(standings)
    elif output.resolve() == sheet.resolve():
        raise CourseError(f"The output would replace {sheet}. Give another name with --output.")
    else:
        table = read_sheet(sheet)
        notes = fill(table, standings, column, partial)
        content = table.to_bytes()
    try:
        if output.is_dir():
            raise CourseError(f"{output} is a folder. Give a file's name with --output.")
        write_whole(output, content)
    except OSError as error:
        raise CourseError(
            f"Cannot write {output}: {error.strerror}. Close it if a spreadsheet has it open."
        ) from error
    for assignment, graded in standings.items():
        if unchecked := sum(standing.lateness.unchecked for standing in graded):
            notes.append(
                f"{assignment}: no late penalty could be worked out for {unchecked} student(s) "
                f"whose work has no time. List any late ones in {SETTINGS_FILE}, under "
                f"[assignments.{assignment}.days_late]."
            )
    return notes
