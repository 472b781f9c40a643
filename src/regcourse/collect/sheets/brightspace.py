"""Brightspace's grade export."""

import re
from collections.abc import Collection
from dataclasses import replace

from regcourse.collect.sheets.sheet import Row, Sheet, cell, put

# Test 1 Points Grade <Numeric MaxPoints:30 Category:Tests>
COLUMN = re.compile(r"(?i)(?P<title>.+?) Points Grade\s*(<(?P<about>.*)>)?")
END = "End-of-Line Indicator"


class BrightspaceSheet(Sheet):
    lms = "Brightspace"
    logins = ("OrgDefinedId", "Username", "Email")
    upload = "In Brightspace, upload it under Grades > Enter Grades > Import."

    def is_recognised(self) -> bool:
        keyed = self.find("OrgDefinedId") is not None or self.find("Username") is not None
        return keyed and (self.find(END) is not None or bool(self.grade_columns()))

    def lms_id(self, row: Row) -> str:
        key = cell(row, self.find("OrgDefinedId")).lstrip("#")
        return key or cell(row, self.find("Username")).lstrip("#")

    def grade_columns(self) -> dict[int, str]:
        matches = {n: COLUMN.fullmatch(title) for n, title in enumerate(self.titles)}
        return {n: match["title"] for n, match in matches.items() if match}

    def maximum_text(self, column: int) -> str:
        number = re.search(r"(?i)Max\s*Points:\s*([\d.,]+)", self.titles[column])
        return number[1] if number else ""

    def decimal_mark(self) -> str:
        return "." if self.style.delimiter == ";" else super().decimal_mark()

    def to_upload(self, columns: Collection[int], filled: list[Row]) -> bytes:
        identity = map(self.find, [*self.logins, "Last Name", "First Name"])
        kept = sorted(n for n in identity if n is not None) + sorted(columns)
        header, *rows = self.without_old_grades(kept, columns, filled)
        for row in rows:
            put(row, len(kept), "#")
        return replace(self.style, delimiter=",").encode([[*header, END], *rows])
