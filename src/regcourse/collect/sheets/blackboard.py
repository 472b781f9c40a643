"""Blackboard's Grade Center download, in the Original view."""

import re
from collections.abc import Collection
from dataclasses import replace

from regcourse.collect.sheets.sheet import Row, Sheet, cell, put

# Exam 1 [Total Pts: 100 Score] |1720428
COLUMN = re.compile(r"(?P<title>.*?)\s*(\[(?P<points>[^\[\]]*)\])?\s*\|\s*\d+")
USERNAME = re.compile(
    r"(?i)user ?name|benutzername|gebruikersnaam|nom.*(utilisateur|usu.rio|utente)"
)
ABOUT_ONE_COLUMN = ("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format")


class BlackboardSheet(Sheet):
    lms = "Blackboard"
    logins = ("Username", "Student ID")
    upload = "In Blackboard's Grade Center, upload it under Work Offline > Upload."

    def is_recognised(self) -> bool:
        return self._username is not None and any(map(COLUMN.fullmatch, self.titles))

    @property
    def _username(self) -> int | None:
        return next((n for n, title in enumerate(self.titles) if USERNAME.fullmatch(title)), None)

    def lms_id(self, row: Row) -> str:
        return cell(row, self._username)

    def grade_columns(self) -> dict[int, str]:
        matches = {n: COLUMN.fullmatch(title) for n, title in enumerate(self.titles)}
        # Totals, which Blackboard calculates, are "up to" some number of points.
        return {
            n: m["title"] for n, m in matches.items() if m and "up to" not in (m["points"] or "")
        }

    def maximum_text(self, column: int) -> str:
        title = COLUMN.fullmatch(self.titles[column])
        number = title and re.search(r"\d[\d.,]*", title["points"] or "")
        return number[0] if number else ""

    def decimal_mark(self) -> str:
        return "." if self.style.delimiter == ";" else super().decimal_mark()

    def comment_column(self) -> int | None:
        return self.find("Feedback to Learner") if len(self.grade_columns()) == 1 else None

    def write_comment(self, row: Row, html: str) -> None:
        if self.find("Feedback Format") is None and "Feedback Format" not in self.header:
            self.header.append("Feedback Format")
        column = self.find("Feedback Format")
        put(row, len(self.header) - 1 if column is None else column, "HTML")
        super().write_comment(row, html)

    def to_upload(self, columns: Collection[int], filled: list[Row]) -> bytes:
        others = {n for n, title in enumerate(self.titles) if COLUMN.fullmatch(title)}
        if self.comment_column() is None:
            others |= {n for n in map(self.find, ABOUT_ONE_COLUMN) if n is not None}
        kept = [n for n, title in enumerate(self.header) if title and n not in others - {*columns}]
        rows = self.without_old_grades(kept, columns, filled)
        return replace(self.style, delimiter=",").encode(rows, quote_all=True)
