"""Writing grades into an LMS's sheet, and saying what was left as it was."""

from collections import defaultdict

from regcourse.collect.archive import printable
from regcourse.collect.names import some_of
from regcourse.errors import CourseError
from regcourse.export.match import column_for, named_column, no_column, rows_for
from regcourse.export.sheet import NUMBER, Row, Sheet, cell
from regcourse.export.table import review_reason
from regcourse.points import points
from regcourse.standing.model import Standing

UNMATCHED = "not filled in, no single row of the sheet has their id and name"


def fill(
    sheet: Sheet, standings: dict[str, list[Standing]], title: str | None, partial: bool
) -> list[str]:
    rows = {name: rows_for(sheet, graded) for name, graded in standings.items()}
    matched = [name for name in standings if rows[name]]
    if not matched:
        raise CourseError(
            f"No graded student of {', '.join(standings)} has a row of their own in {sheet.path}. "
            f"Check that it is this assignment's {sheet.lms} sheet."
        )
    if sheet.lms == "Moodle":  # a worksheet is for one assignment, with ids of its own
        standings = {name: standings[name] for name in matched}
    if len(standings) > 1 and (title is not None or sheet.lms == "Moodle"):
        raise CourseError(
            f"One column takes one assignment. Name it, as in `regcourse export {matched[0]} ...`."
        )
    columns = {
        name: named_column(sheet, title) if title else column_for(sheet, name, len(standings) == 1)
        for name in standings
    }
    found = [column for column in columns.values() if column is not None]
    if not found or len(set(found)) < len(found):
        raise no_column(sheet, ", ".join(standings))
    notes = []
    for name, column in columns.items():
        if column is None:
            notes.append(f"{name}: not filled in. {no_column(sheet, name)}")
        else:
            said = _fill_column(sheet, column, standings[name], rows[name], partial)
            notes += [f"{name}: {note}" for note in said]
    if sheet.lms == "Moodle" and sheet.delimiter != ",":
        notes.append(f"The sheet is separated by {sheet.delimiter!r}. Choose that when uploading.")
    return [printable(note) for note in notes]


def _fill_column(
    sheet: Sheet, column: int, graded: list[Standing], rows: dict[str, Row], partial: bool
) -> list[str]:
    ours, theirs = graded[0].max_score, sheet.maximum(column)
    scale = theirs / ours if ours and theirs else 1
    mark, changeable = sheet.decimal_mark(), sheet.find("Grade can be changed")
    lists: dict[str, list[str]] = defaultdict(list)
    filled = 0
    for standing in graded:
        student, row = standing.student, rows.get(standing.student)
        if row is None:
            lists[UNMATCHED].append(student)
            continue
        before = cell(row, column)
        if before.upper() in ("EX", "N/A"):
            why = "excused or not assigned"
        elif changeable is not None and cell(row, changeable).lower() == "no":
            why = "the grade is locked"
        elif standing.score is None:
            why = "refused"
        elif standing.pending and not partial:
            why = "written answers are still ungraded (--partial fills in the points so far)"
        else:
            grade = points(standing.score * scale)
            row += [""] * (column + 1 - len(row))
            row[column] = grade.replace(".", mark)
            filled += 1
            number = NUMBER.fullmatch(before) and points(float(before.replace(",", ".")))
            if before and number != grade:
                lists["replaced the sheet's grade"].append(f"{student} (was {before})")
            if standing.pending:
                lists["not final, written answers are still ungraded"].append(student)
            if standing.result.status == "review" or review_reason(standing):
                lists["filled in, but marked for review"].append(student)
            continue
        lists[f"not filled in, {why}"].append(student + f" (still {before})" * bool(before))
    used = set(map(id, rows.values()))
    if absent := [sheet.name(row) for row in sheet.students if id(row) not in used]:
        lists["in the sheet, with no work matched"] = absent
    notes = [f"filled in {filled} of {len(graded)} under {sheet.titles[column]!r}."]
    if theirs and ours and points(theirs) != points(ours):
        notes.append(f"scaled from {points(ours)} points to the sheet's {points(theirs)}.")
    elif not theirs:
        notes.append(f"the sheet gives no maximum, so the scores are out of {points(ours)}.")
    # Those who need a hand-entered grade are all named.
    return notes + [
        f"{what}: {some_of(names, len(names) if what == UNMATCHED else 20)}."
        for what, names in lists.items()
    ]
