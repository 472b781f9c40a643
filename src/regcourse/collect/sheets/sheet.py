"""What every grade sheet has, and what each LMS's class must tell."""

import csv
import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal

from regcourse.errors import CourseError

BOM = "\ufeff"
NUMBER = re.compile(r"\d+([.,]\d+)?")

Row = list[str]


def cell(row: Row, column: int | None) -> str:
    """Without the padding, or the marks that keep a cell as text."""
    text = " ".join(row[column].split()) if column is not None and column < len(row) else ""
    return re.sub(r'^="(.*)"$|^\'(.*)', r"\1\2", text) if text[:1] in "='" else text


@dataclass(frozen=True)
class Style:
    delimiter: str
    ending: str
    bom: bool
    utf8: bool  # if not, the sheet's own bytes pass through

    def encode(self, rows: list[Row], quote_all: bool = False) -> bytes:
        lines = [BOM * self.bom]
        quoting: Literal[0, 1] = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
        for row in rows:
            line = io.StringIO()  # the writer quotes a line break only if its own ending has it
            csv.writer(line, delimiter=self.delimiter, quoting=quoting).writerow(row)
            lines.append(line.getvalue().removesuffix("\r\n") + self.ending)
        return "".join(lines).encode(errors="replace" if self.utf8 else "surrogateescape")


class Sheet:
    lms: ClassVar[str]
    logins: ClassVar[tuple[str, ...]]  # the titles of columns that a student's id may equal
    upload: ClassVar[str]  # where the filled copy goes
    blank_erases: ClassVar[bool] = False  # whether an empty cell takes a grade away

    def __init__(self, path: Path, header: Row, body: list[Row], style: Style) -> None:
        self.path = path
        self.titles = [cell(header, n) for n in range(len(header))]
        self.header = [title.strip() for title in header]
        self.body = body
        self.style = style

    def is_recognised(self) -> bool:
        raise NotImplementedError

    def lms_id(self, row: Row) -> str:
        """Empty for a row that is no student's."""
        raise NotImplementedError

    def name(self, row: Row) -> str:
        names = (cell(row, self.find(title)) for title in ("First Name", "Last Name"))
        return " ".join(filter(None, names))

    def grade_columns(self) -> dict[int, str]:
        """The columns that can take a grade, with their titles as the instructor typed them."""
        raise NotImplementedError

    def maximum_text(self, column: int) -> str:
        raise NotImplementedError

    def to_upload(self, columns: Collection[int], filled: list[Row]) -> bytes:
        """The sheet as the LMS takes it, given the columns and the rows that we filled."""
        raise NotImplementedError

    def comment_column(self) -> int | None:
        """It takes HTML."""
        return None

    def write_comment(self, row: Row, html: str) -> None:
        if (column := self.comment_column()) is not None:
            put(row, column, html)

    def is_locked(self, row: Row) -> bool:
        return False

    @cached_property
    def students(self) -> list[Row]:
        return [row for row in self.body if self.lms_id(row)]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {_plain(title): n for n, title in reversed(list(enumerate(self.titles)))}

    def find(self, title: str) -> int | None:
        return self._places.get(_plain(title))

    def maximum(self, column: int) -> float | None:
        """The points that the LMS gives for a column."""
        text = self.maximum_text(column)
        if text and not re.fullmatch(r"\d+([.,](\d\d?|\d{4,}|\d+[eE]\+?0?\d))?", text):
            raise CourseError(
                f"{self.path} gives {text!r} as the most points for {self.titles[column]!r}. "
                "Write it as a plain number, such as 1000 or 12.5."
            )
        return float(text.replace(",", ".")) if text else None

    def decimal_mark(self) -> str:
        cells = (cell(row, n) for row in self.body for n in range(len(row)))
        marks = (match[1] for text in cells if (match := re.fullmatch(r"\d+([.,])\d\d?", text)))
        return next(marks, "," if self.style.delimiter == ";" else ".")

    def without_old_grades(
        self, kept: list[int], grades: Collection[int], filled: list[Row]
    ) -> list[Row]:
        """Only these columns, and no row whose grade we left: the LMS may hold a newer one."""
        ours = set(map(id, filled))
        rows = [r for r in self.students if id(r) in ours or not any(cell(r, n) for n in grades)]
        return [[row[n] if n < len(row) else "" for n in kept] for row in [self.header, *rows]]


def put(row: Row, column: int, text: str) -> None:
    row += [""] * (column + 1 - len(row))
    row[column] = text


def _plain(title: str) -> str:
    return re.sub(r"[\s_-]", "", title.lower())
