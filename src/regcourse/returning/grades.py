"""`regcourse export`."""

from pathlib import Path

from regcourse.collect.sheets import read_sheet
from regcourse.collect.sheets.moodle import MoodleSheet
from regcourse.collect.worksheet import apply_worksheet, worksheet_rows
from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.export import export
from regcourse.export.fill import needs_one_assignment
from regcourse.returning.sent import Sent, remember
from regcourse.standing.refresh import refresh_receipts


def export_grades(
    course: Course,
    names: list[str],
    output: Path,
    sheet_path: Path | None = None,
    column: str | None = None,
    partial: bool = False,
) -> list[str]:
    """Writes the grades of these assignments. Returns notes for the instructor."""
    sheet = read_sheet(sheet_path) if sheet_path else None
    notes = []
    if isinstance(sheet, MoodleSheet):
        # Its times decide the penalties, so they are taken in before any grade is read.
        fitting = [name for name in names if worksheet_rows(course, name, sheet)]
        if len(fitting) > 1:
            raise needs_one_assignment(fitting[0])
        for name in fitting:
            with course.lock:
                notes += apply_worksheet(course, name, sheet)
                refresh_receipts(course, name)
        names = fitting or names
    standings = {}
    for name in names:
        _, standings[name], said = recorded(course, name)
        notes += said
    exported = export(standings, output, sheet, column, partial)
    options = ["--sheet", str(sheet_path)] if sheet_path else []
    options += ["--column", column] if column else []
    for name in exported.assignments:
        fingerprints = {standing.student: standing.fingerprint for standing in standings[name]}
        remember(course, name, "export", Sent(fingerprints, options=options))
    written = (
        "Wrote " + " and ".join(map(str, exported.files)) + (f". {sheet.upload}" if sheet else "")
    )
    return [*notes, *exported.notes, written]
