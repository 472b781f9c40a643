"""Which column of a sheet is an assignment's, and which row a student's."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from regcourse.collect.names import some_of
from regcourse.errors import CourseError
from regcourse.export.sheet import CANVAS_ASSIGNMENT, NUMBER, Row, Sheet, cell
from regcourse.ids import fold
from regcourse.standing.model import Standing

IDENTITIES = ["SIS User ID", "SIS Login ID", "Integration ID"]
IDENTITIES += ["Email address", "Username", "ID number"]


def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", fold(text))


def grade_columns(sheet: Sheet) -> dict[int, str]:
    """The columns that can take a grade, with their titles as the instructor typed them."""
    if sheet.lms == "Moodle":
        column, maximum = sheet.find("Grade"), sheet.moodle_maximum()
        if column is None and maximum:
            column = maximum - 1
        return {} if column is None else {column: sheet.titles[column]}
    matches = {n: CANVAS_ASSIGNMENT.fullmatch(title) for n, title in enumerate(sheet.titles)}
    return {
        column: match[1]
        for column, match in matches.items()
        if match and not re.search(r"(Current|Final|Override) (Score|Points|Grade)$", match[1])
    }


def named_column(sheet: Sheet, title: str) -> int:
    wanted = fold(" ".join(title.split()))
    found = [n for n, text in enumerate(sheet.titles) if fold(text) == wanted]
    found = found or [n for n, text in grade_columns(sheet).items() if fold(text) == wanted]
    identities = [sheet.id_column, *map(sheet.find, [*IDENTITIES, "Student", "Full name"])]
    if len(found) != 1 or found[0] in identities:
        raise no_column(sheet, repr(title))
    return found[0]


def no_column(sheet: Sheet, subject: str) -> CourseError:
    titles = some_of([sheet.titles[column] for column in grade_columns(sheet)], 100)
    return CourseError(
        f"{sheet.path} has no single grade column for {subject}. Name one assignment, and give "
        f"its column with --column. The sheet has: {titles or 'none'}."
    )


def column_for(sheet: Sheet, assignment: str, alone: bool) -> int | None:
    """`ps1_metrics` is also `PS 1: Regression metrics`, or just `PS1`."""
    name = _words(assignment)
    titles = {column: _words(title) for column, title in grade_columns(sheet).items()}
    for found in (
        [n for n, title in titles.items() if title == name],
        [n for n, title in titles.items() if set(name) <= set(title)],
        [n for n, title in titles.items() if len(title) > 1 and title == name[: len(title)]],
    ):
        if found:
            return found[0] if len(found) == 1 else None
    if alone and len(titles) == 1:
        [column] = titles
        if sheet.lms == "Moodle" or not any(NUMBER.match(cell(r, column)) for r in sheet.students):
            return column
    return None


def rows_for(sheet: Sheet, graded: list[Standing]) -> dict[str, Row]:
    """By student id. Whoever fits two rows, or shares a row with someone else, gets none."""
    index: dict[Hashable, dict[int, Row]] = defaultdict(dict)
    columns = [column for column in map(sheet.find, IDENTITIES) if column is not None]
    for row in sheet.students:
        for key in _row_keys(sheet, row, columns):
            index[key][id(row)] = row
    rows = {}
    for standing in graded:
        found = next((index[key] for key in _student_keys(sheet, standing) if key in index), {})
        if len(found) == 1:
            [row] = found.values()
            if not _is_group(sheet, standing, row):
                rows[standing.student] = row
    claims = Counter(map(id, rows.values()))
    return {student: row for student, row in rows.items() if claims[id(row)] == 1}


def _row_keys(sheet: Sheet, row: Row, columns: list[int]) -> Iterator[Hashable]:
    yield "id", sheet.lms_id(row)
    yield "words", *sorted(_words(sheet.name(row)))
    yield "text", fold(sheet.name(row))
    if sheet.lms == "Canvas":
        yield "text", sheet.lms_id(row)
    for text in filter(None, (fold(cell(row, column)) for column in columns)):
        yield "text", text
        yield "short", text.partition("@")[0].lstrip("0")  # Excel saves 007 as 7


def _student_keys(sheet: Sheet, standing: Standing) -> list[Hashable]:
    """The surest first."""
    receipt = standing.receipt
    if receipt.lms == sheet.lms:
        return [("id", receipt.lms_id)]
    text = fold(receipt.name or standing.student)
    login = fold(standing.student) if receipt.lms else text
    keys: list[Hashable] = [("text", login), ("short", login.lstrip("0")), ("text", text)]
    return keys + [("words", *sorted(_words(text)))] * bool(_words(text))


def _is_group(sheet: Sheet, standing: Standing, row: Row) -> bool:
    """Moodle names a group's folder by the group's id, which may also be some participant's."""
    if not standing.receipt.lms == sheet.lms == "Moodle":
        return False
    name, known = (
        set(re.findall("[a-z]+", fold(text)))  # accents may not have survived Excel
        for text in (standing.receipt.name, f"{cell(row, sheet.id_column)} {sheet.name(row)}")
    )
    return bool(name) and name.isdisjoint(known)
