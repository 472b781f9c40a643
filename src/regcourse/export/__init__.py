"""Grades as a plain CSV, or filled into the sheet that the LMS gave the instructor."""

from dataclasses import dataclass
from pathlib import Path

from regcourse.collect.sheets.sheet import Sheet
from regcourse.course import SETTINGS_FILE
from regcourse.errors import CourseError
from regcourse.export.fill import fill
from regcourse.export.table import grade_table
from regcourse.files import write_whole
from regcourse.standing.model import Standing


@dataclass
class Exported:
    assignments: list[str]  # those whose grades the file holds
    notes: list[str]  # for the instructor
    files: list[Path]  # the output, then any that hold the rest of one column


def export(
    standings: dict[str, list[Standing]],
    output: Path,
    sheet: Sheet | None = None,
    column: str | None = None,
    partial: bool = False,
) -> Exported:
    """Writes the grades of these assignments to `output`."""
    standings = {assignment: graded for assignment, graded in standings.items() if graded}
    if not standings:
        raise CourseError("Nothing has been graded yet. Run `regcourse grade ASSIGNMENT` first.")
    if sheet is None and column is not None:
        raise CourseError("--column names a column of the LMS's sheet. Give that with --sheet.")
    rests: dict[str, bytes] = {}
    if sheet is None:
        names, (content, notes) = list(standings), grade_table(standings)
    elif output.resolve() == sheet.path.resolve():
        raise CourseError(f"The output would replace {output}. Give another name with --output.")
    else:
        filled = fill(sheet, standings, column, partial)
        names, notes = filled.assignments, filled.notes
        content, rests = filled.content, filled.rests
    if output.is_dir():
        raise CourseError(f"{output} is a folder. Give a file's name with --output.")
    files = {output: content} | {_rest_of(output, name): rest for name, rest in rests.items()}
    _write(files, outdated=[_rest_of(output, name) for name in names])
    if rests:
        notes.append(
            "Students who have a grade in only some of these columns are in files of their own, "
            "so that the upload changes none of their other grades. Upload every file."
        )
    for name in names:
        if unchecked := sum(standing.lateness.unchecked for standing in standings[name]):
            notes.append(
                f"{name}: no late penalty could be worked out for {unchecked} student(s) "
                f"whose work has no time. List any late ones in {SETTINGS_FILE}, under "
                f"[assignments.{name}.days_late]."
            )
    return Exported(names, notes, list(files))


def _rest_of(output: Path, assignment: str) -> Path:
    return output.with_stem(f"{output.stem}-rest-of-{assignment}")


def _write(files: dict[Path, bytes], outdated: list[Path]) -> None:
    try:
        for path, content in files.items():
            write_whole(path, content)
        for path in set(outdated) - set(files):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise CourseError(
            f"Cannot write {path}: {error.strerror}. Close it if a spreadsheet has it open."
        ) from error
