"""Which column of a sheet is an assignment's."""

import re

from regcourse.collect.names import some_of
from regcourse.collect.sheets.sheet import Sheet
from regcourse.errors import CourseError
from regcourse.ids import fold, words

NOT_GRADES = ("ID", "Identifier", "Student", "Full name", "First Name", "Last Name", "Section")


def _terms(title: str) -> list[str]:
    """Its words, each with the number that follows it: `PS 01: Metrics` has ps1 and metrics."""
    return re.sub(r" 0*(?=\d)", "", " ".join(words(title))).split()


def column_for(sheet: Sheet, assignment: str) -> int | None:
    """`ps1_metrics` is also `PS 1: Regression metrics`, or `PS1`, if no other title fits."""
    columns = sheet.grade_columns()
    if sheet.lms == "Moodle":  # a worksheet has just the one
        return next(iter(columns), None)
    name = _terms(assignment)
    titles = {column: _terms(title) for column, title in columns.items()}

    def fits(title: list[str]) -> bool:
        is_start = title == name[: len(title)] and len(words(" ".join(title))) > 1
        return is_start or set(name) <= set(title)

    found = [column for column, title in titles.items() if title == name]
    found = found or [column for column, title in titles.items() if fits(title)]
    return found[0] if len(found) == 1 else None


def named_column(sheet: Sheet, title: str) -> int:
    wanted = fold(" ".join(title.split()))
    found = [n for n, text in enumerate(sheet.titles) if fold(text) == wanted]
    found = found or [n for n, text in sheet.grade_columns().items() if fold(text) == wanted]
    if len(found) != 1 or found[0] in map(sheet.find, [*sheet.logins, *NOT_GRADES]):
        raise no_column(sheet, repr(title))
    return found[0]


def no_column(sheet: Sheet, subject: str) -> CourseError:
    titles = some_of([sheet.titles[column] for column in sheet.grade_columns()], 100)
    return CourseError(
        f"{sheet.path} has no single grade column for {subject}. Name one assignment, and give "
        f"its column with --column. The sheet has: {titles or 'none'}."
    )
