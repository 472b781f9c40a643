"""Which rows of a sheet are a student's."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from regcourse.collect.sheets.moodle import MoodleSheet
from regcourse.collect.sheets.sheet import Row, Sheet, cell
from regcourse.ids import fold, words
from regcourse.standing.model import Standing


def rows_for(sheet: Sheet, graded: list[Standing]) -> dict[str, list[Row]]:
    """By student id: one row, or a Moodle group's. A match that is not sure gives none."""
    index: dict[Hashable, dict[int, Row]] = defaultdict(dict)
    for row in sheet.students:
        for key in _row_keys(sheet, row):
            index[key][id(row)] = row
    matches = {}
    for standing in graded:
        if isinstance(sheet, MoodleSheet) and standing.receipt.lms == sheet.lms:
            matches[standing.student] = sheet.rows_of(standing.receipt)
        else:
            found = next((index[key] for key in _student_keys(sheet, standing) if key in index), {})
            matches[standing.student] = list(found.values()) if len(found) == 1 else []
    claims = Counter(id(row) for rows in matches.values() for row in rows)
    return {
        student: rows
        for student, rows in matches.items()
        if rows and all(claims[id(row)] == 1 for row in rows)
    }


def _row_keys(sheet: Sheet, row: Row) -> Iterator[Hashable]:
    yield "id", fold(sheet.lms_id(row))
    yield "id without zeros", sheet.lms_id(row).lstrip("0")  # Excel saves 007 as 7
    yield "words", *sorted(words(sheet.name(row)))
    yield "name", fold(sheet.name(row))
    if sheet.lms != "Moodle":
        yield "login", fold(sheet.lms_id(row))
    for title in sheet.logins:
        if login := fold(cell(row, sheet.find(title))).lstrip("#"):
            yield "login", login
            yield "short", login.partition("@")[0].lstrip("0")


def _student_keys(sheet: Sheet, standing: Standing) -> list[Hashable]:
    """The surest first."""
    receipt = standing.receipt
    name = fold(receipt.name or standing.student)
    by_name: list[Hashable] = [("name", name), ("words", *sorted(words(name)))]
    if receipt.lms == "Brightspace":  # its download and its sheet share nothing but the names
        return by_name
    if receipt.lms == sheet.lms:
        return [("id", fold(receipt.lms_id)), ("id without zeros", receipt.lms_id.lstrip("0"))]
    login = fold(standing.student) if receipt.lms else name
    return [("login", login), ("short", login.lstrip("0")), *(by_name if words(name) else [])]
