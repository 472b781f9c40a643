"""A Moodle assignment's grading worksheet. Its titles are in the downloader's language."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from regcourse.collect.receipt import Receipt
from regcourse.collect.sheets.sheet import NUMBER, Row, Sheet, cell
from regcourse.errors import CourseError
from regcourse.ids import fold, words

PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 123"
STATUS = re.compile(
    r"(?i)stat|estad|estat|tila$|sta[nv]$|durum|стат|ステータス|状态|狀態|상태|الحالة"
)
GROUP = re.compile(r"(?i)(gr(ou|u|oe)pp?[aeo]?|группа|グループ)$")
COMMENTS = re.compile(r"(?i)feedback|[ck]omm?ent|retroal|opmerk|отзыв|コメント")
TIME_OR_NONE = re.compile(r"-?|.*\d\d.*\d[:.]\d\d.*")


class MoodleSheet(Sheet):
    lms = "Moodle"
    logins = ("Email address", "Username", "ID number")
    upload = (
        'In the Moodle assignment, choose "Upload grading worksheet", before any feedback zip. '
        "Moodle silently skips each row whose grade or feedback has changed since this worksheet "
        "was downloaded. So for a second upload, fill in a fresh worksheet, or tick "
        '"Allow updating records that have been modified more recently in Moodle than in the '
        'spreadsheet".'
    )

    def is_recognised(self) -> bool:
        if self.find("Identifier") is not None:
            return True
        is_our_own_csv = self.find("assignment") is not None
        return (
            not is_our_own_csv and not PARTICIPANT.fullmatch(self.titles[0]) and bool(self._maximum)
        )

    @property
    def _id_column(self) -> int:
        return self.find("Identifier") or 0

    @property
    def _name_column(self) -> int:
        column = self.find("Full name")
        return self._id_column + 1 if column is None else column

    def lms_id(self, row: Row) -> str:
        return match[1] if (match := PARTICIPANT.fullmatch(cell(row, self._id_column))) else ""

    def name(self, row: Row) -> str:
        return cell(row, self._name_column)

    @cached_property
    def _maximum(self) -> int | None:
        """In any language: one number all the way down, after the grades and before a yes or no."""
        if (column := self.find("Maximum Grade")) is not None:
            return column
        for column in reversed(range(2, len(self.titles) - 1)):
            if len({cell(row, column) for row in self.students}) == 1 and all(
                NUMBER.fullmatch(cell(row, column - 1) or "0")
                and NUMBER.fullmatch(cell(row, column))
                and re.fullmatch(r"\D+", cell(row, column + 1))
                for row in self.students
            ):
                return column
        return None

    def grade_columns(self) -> dict[int, str]:
        column = self.find("Grade")
        if column is None and self._maximum:
            column = self._maximum - 1
        return {} if column is None else {column: self.titles[column]}

    def maximum_text(self, column: int) -> str:
        if self.find("Scale") is not None:
            raise CourseError(f"{self.path} grades on a scale. Set the grade type to Point.")
        return next(filter(None, (cell(row, self._maximum) for row in self.students)), "")

    def is_locked(self, row: Row) -> bool:
        return cell(row, self.find("Grade can be changed")).lower() == "no"

    def _titled(self, title: re.Pattern[str]) -> int | None:
        return next((n for n, text in enumerate(self.titles) if title.match(text)), None)

    @cached_property
    def status_column(self) -> int | None:
        return self._titled(STATUS)

    @cached_property
    def _time_columns(self) -> list[int]:
        """The submission's last change, then the grade's: both are titled `... (...)`."""
        return [
            column
            for column in range(self._maximum or len(self.titles), len(self.titles))
            if self.titles[column].endswith((")", "）"))
            and all(TIME_OR_NONE.fullmatch(cell(row, column)[:200]) for row in self.students)
        ]

    @cached_property
    def time_column(self) -> int | None:
        column = self.find("Last modified (submission)")
        return self._time_columns[0] if column is None and self._time_columns[1:] else column

    def comment_column(self) -> int | None:
        column = self.find("Feedback comments")
        if column is None and self._time_columns:
            after = range(self._time_columns[-1] + 1, len(self.titles))
            return next((n for n in after if COMMENTS.search(self.titles[n])), None)
        return column

    @cached_property
    def _rows_by(self) -> dict[tuple[str, str], list[Row]]:
        found, group = defaultdict(list), self._titled(GROUP)
        for row in self.students:
            found["id", self.lms_id(row)].append(row)
            found["group", " ".join(words(cell(row, group)))].append(row)
        return dict(found)

    def rows_of(self, receipt: Receipt) -> list[Row]:
        """A participant's row, or those of a group's members, for work downloaded from Moodle."""
        name = " ".join(words(receipt.name))
        if name and (members := self._rows_by.get(("group", name))):
            return members
        rows = self._rows_by.get(("id", receipt.lms_id), [])
        return rows if len(rows) == 1 and self._may_be(receipt.name, rows[0]) else []

    def _may_be(self, name: str, row: Row) -> bool:
        """The number alone may be a group's, or another assignment's."""
        known = f"{cell(row, self._id_column)} {self.name(row)}"
        if re.search("[?\udc80-\udcff]", known):  # its accents did not survive Excel
            name, known = (re.sub("[^a-z]", " ", fold(text)) for text in (name, known))
        return not words(name) or any(w in words(known) for w in words(name) if not w.isdigit())

    def to_upload(self, columns: Collection[int], filled: list[Row]) -> bytes:
        """Whole: it is one assignment's, and Moodle skips the rows that are out of date."""
        width = len(self.header)
        rows = [(row + [""] * width)[:width] for row in self.students]
        return self.style.encode([self.header, *rows])
