"""Canvas's gradebook export."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from regcourse.collect.sheets.sheet import Row, Sheet, cell

ASSIGNMENT = re.compile(r"(?s)(.*?)\s*\(\d+\)")  # its title and id
TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)$")


class CanvasSheet(Sheet):
    lms = "Canvas"
    logins = ("SIS User ID", "SIS Login ID", "Integration ID")
    upload = "In Canvas, upload it under Grades > Import."
    blank_erases = True

    def is_recognised(self) -> bool:
        like_canvas = self.find("Section") is not None or bool(self.grade_columns())
        return like_canvas and self.find("ID") is not None

    def lms_id(self, row: Row) -> str:
        text = cell(row, self.find("ID"))
        return re.sub(r"[.,]0+$", "", text) if re.search(r"\d", text) else ""

    def name(self, row: Row) -> str:
        names = (cell(row, self.find(title)) for title in self._name_titles())
        return ", ".join(filter(None, names))

    def _name_titles(self) -> list[str]:
        return ["Student"] if self.find("LastName") is None else ["LastName", "FirstName"]

    def grade_columns(self) -> dict[int, str]:
        matches = {n: ASSIGNMENT.fullmatch(title) for n, title in enumerate(self.titles)}
        return {n: match[1] for n, match in matches.items() if match and not TOTAL.search(match[1])}

    def maximum_text(self, column: int) -> str:
        """From the row "Points Possible": the one above the students that holds numbers."""
        for row in takewhile(lambda row: not self.lms_id(row), self.body):
            if re.search(r"\d", cell(row, column)):
                return cell(row, column)
        labelled = (row for row in self.body if re.search(r"(?i)points\s+poss", " ".join(row)))
        return next((cell(row, column) for row in labelled if not self.lms_id(row)), "")

    def to_upload(self, columns: Collection[int], filled: list[Row]) -> bytes:
        """Canvas takes each cell that differs from today's grade as a change, even a blank one.

        So the copy holds nothing but what we filled in. The identity columns come in the one
        order that Canvas accepts, in which each optional one needs the one before it.
        """
        present = [title for title in (*self.logins, "Root Account") if self.find(title)]
        if "SIS Login ID" not in present or "SIS User ID" not in present:
            present = [title for title in present if title == "SIS Login ID"]
        identity = [*self._name_titles(), "ID", *present, "Section"]
        grades = sorted(columns)
        maxima = [self.maximum_text(column) for column in grades]
        rows = [identity + [self.header[column] for column in grades]]
        if any(maxima):
            rows.append(["    Points Possible", *[""] * (len(identity) - 1), *maxima])
        for row in filled:
            who = [self.lms_id(row) if t == "ID" else self._raw(row, t) for t in identity]
            rows.append(who + [cell(row, column) for column in grades])
        delimiter = self.style.delimiter.replace("\t", ",")
        return replace(self.style, delimiter=delimiter, utf8=True).encode(rows)

    def _raw(self, row: Row, title: str) -> str:
        column = self.find(title)
        return row[column] if column is not None and column < len(row) else ""
