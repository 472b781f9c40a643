"""Writing grades into an LMS's sheet, and saying what was left as it was."""

from collections import defaultdict
from dataclasses import dataclass

from regcourse.collect.archive import printable
from regcourse.collect.names import some_of
from regcourse.collect.sheets.sheet import NUMBER, Row, Sheet, cell, put
from regcourse.errors import CourseError
from regcourse.export.columns import column_for, named_column, no_column
from regcourse.export.comment import comment_for
from regcourse.export.rows import rows_for
from regcourse.pages.summary import set_by_hand
from regcourse.points import points, rounded
from regcourse.reasons.collecting import Draft
from regcourse.standing.model import Standing

UNMATCHED = "not filled in, no single row of the sheet has their id and name"
CAPPED = (
    "Moodle skips a grade above the maximum, so these have the maximum. To give the rest, add an "
    "extra-credit item in Moodle's gradebook"
)


@dataclass
class Filled:
    assignments: list[str]  # those that have a column
    content: bytes  # the file to upload
    rests: dict[str, bytes]  # a further file for each assignment whose grades are not all in it
    notes: list[str]


def fill(
    sheet: Sheet, standings: dict[str, list[Standing]], title: str | None, partial: bool
) -> Filled:
    rows = {name: rows_for(sheet, graded) for name, graded in standings.items()}
    matched = [name for name in standings if rows[name]]
    if not matched:
        raise _nobody_matches(sheet, list(standings))
    if sheet.lms == "Moodle":  # a worksheet is for one assignment, with ids of its own
        standings = {name: standings[name] for name in matched}
    if len(standings) > 1 and (title is not None or sheet.lms == "Moodle"):
        raise needs_one_assignment(matched[0])
    columns = {
        name: column
        for name in standings
        if (column := named_column(sheet, title) if title else column_for(sheet, name)) is not None
    }
    if not columns or len(set(columns.values())) < len(columns):
        raise no_column(sheet, ", ".join(standings))
    notes, filled = [], {}
    for name, graded in standings.items():
        if name in columns:
            filler = _Filler(sheet, name, columns[name], partial)
            notes += [f"{name}: {note}" for note in filler.fill(graded, rows[name])]
            filled[name] = filler.filled
        else:
            notes.append(f"{name}: not filled in. {no_column(sheet, name)}")
    if sheet.lms == "Moodle" and (delimiter := sheet.style.delimiter) != ",":
        notes.append(f"The sheet is separated by {delimiter!r}. Choose that when uploading.")
    if not sheet.style.utf8 and sheet.lms != "Canvas":
        notes.append(
            f"{sheet.path} is not in UTF-8, so {sheet.lms} may misread the copy's accents, and "
            'names that have them may not match. Save it as "CSV UTF-8".'
        )
    content, rests = _uploads(sheet, columns, filled)
    return Filled(list(columns), content, rests, [printable(note) for note in notes])


def _uploads(
    sheet: Sheet, columns: dict[str, int], filled: dict[str, set[int]]
) -> tuple[bytes, dict[str, bytes]]:
    """A row that was filled in only some columns would put old grades back in the others.

    So it goes into a file of one column, for each grade that it did get.
    """
    whole, rests = [], defaultdict(list)
    for row in sheet.students:
        ours = [name for name in columns if id(row) in filled[name]]
        left = [cell(row, column) for name, column in columns.items() if name not in ours]
        if any(left) or (left and sheet.blank_erases):
            for name in ours:
                rests[name].append(row)
        else:
            whole.append(row)
    further = {name: sheet.to_upload([columns[name]], rows) for name, rows in rests.items()}
    return sheet.to_upload(columns.values(), whole), further


def needs_one_assignment(example: str) -> CourseError:
    return CourseError(
        f"One column takes one assignment. Name it, as in `regcourse export {example} ...`."
    )


def _nobody_matches(sheet: Sheet, assignments: list[str]) -> CourseError:
    remedy = f"Check that it is this assignment's {sheet.lms} sheet."
    if sheet.lms == "Brightspace" and not any(map(sheet.name, sheet.students)):
        remedy = "Brightspace's work is matched by name: export it with Last Name and First Name."
    return CourseError(
        f"No graded student of {', '.join(assignments)} has a row of their own in {sheet.path}. "
        + remedy
    )


class _Filler:
    """Fills one assignment's column."""

    def __init__(self, sheet: Sheet, assignment: str, column: int, partial: bool) -> None:
        self.sheet = sheet
        self.assignment = assignment
        self.column = column
        self.partial = partial
        self.maximum = sheet.maximum(column)
        self.decimal_mark = sheet.decimal_mark()
        self.comments = sheet.comment_column()
        self.filled: set[int] = set()  # the rows, by their id()
        self.cases: dict[str, list[str]] = defaultdict(list)  # the students that each is about

    def fill(self, graded: list[Standing], rows: dict[str, list[Row]]) -> list[str]:
        for standing in graded:
            if standing.student not in rows:
                score = "refused" if standing.score is None else points(self._scaled(standing))
                self.cases[UNMATCHED].append(f"{standing.student} ({score})")
            for row in rows.get(standing.student, []):
                self._fill_row(standing, row)
        used = {id(row) for own in rows.values() for row in own}
        if absent := [row for row in self.sheet.students if id(row) not in used]:
            names = [self.sheet.name(row) or self.sheet.lms_id(row) for row in absent]
            self.cases["in the sheet, with no work matched"] = names
        done = sum(any(id(row) in self.filled for row in own) for own in rows.values())
        notes = [f"filled in {done} of {len(graded)} under {self.sheet.titles[self.column]!r}."]
        ours = graded[0].max_score
        if not self.maximum:
            notes.append(f"the sheet gives no maximum, so the scores are out of {points(ours)}.")
        elif ours and points(self.maximum) != points(ours):
            notes.append(
                f"scaled from {points(ours)} points to the sheet's {points(self.maximum)}."
            )
        # Those who need a hand-entered grade are all named.
        return notes + [
            f"{case}: {some_of(names, len(names) if case in (UNMATCHED, CAPPED) else 20)}."
            for case, names in self.cases.items()
        ]

    def _scaled(self, standing: Standing) -> float:
        scale = self.maximum / standing.max_score if self.maximum and standing.max_score else 1
        return rounded((standing.score or 0) * scale)

    def _why_not(self, standing: Standing, row: Row) -> str:
        if cell(row, self.column).upper() in ("EX", "N/A", "EXEMPT"):
            return "excused or not assigned"
        if self.sheet.is_locked(row):
            return "the grade is locked"
        if Draft() in standing.reasons:
            return "a draft that was never submitted (accept it in `regcourse mark` to count it)"
        if standing.score is None:
            return "refused"
        if standing.pending and not self.partial:
            return "written answers are still ungraded (--partial fills in the points so far)"
        return ""

    def _fill_row(self, standing: Standing, row: Row) -> None:
        student, before = standing.student, cell(row, self.column)
        if why := self._why_not(standing, row):
            self.cases[f"not filled in, {why}"].append(
                student + f" (still {before})" * bool(before)
            )
            return
        grade = self._scaled(standing)
        if self.sheet.lms == "Moodle" and self.maximum and grade > self.maximum:
            self.cases[CAPPED].append(f"{student} (earned {points(grade)})")
            grade = self.maximum
        put(row, self.column, points(grade).replace(".", self.decimal_mark))
        if self.comments is not None:
            written = "".join(row[self.comments : self.comments + 1])
            comment = comment_for(self.assignment, standing, written, self.sheet.style.utf8)
            self.sheet.write_comment(row, comment)
        self.filled.add(id(row))
        if NUMBER.fullmatch(before) and rounded(float(before.replace(",", "."))) != grade:
            self.cases["replaced the sheet's grade"].append(f"{student} (was {before})")
        if standing.pending:
            self.cases["not final, written answers are still ungraded"].append(student)
        if standing.needs_decision:
            self.cases["filled in, but marked for review"].append(student)
        if questions := set_by_hand(standing):
            self.cases["a person set scores"].append(f"{student} ({', '.join(questions)})")
