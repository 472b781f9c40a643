"""Canvas's gradebook and Moodle's grading worksheet, as downloaded or as Excel saves them."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from regcourse.errors import CourseError

BOM = "\ufeff"
NUMBER = re.compile(r"\d+([.,]\d+)?")
PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 123", in the instructor's language
CANVAS_ASSIGNMENT = re.compile(r"(?s)(.*?)\s*\(\d+\)")  # its title and id

Row = list[str]


def cell(row: Row, column: int) -> str:
    """Without the padding, or the marks that keep a cell as text."""
    text = " ".join(row[column].split()) if column < len(row) else ""
    return re.sub(r'^="(.*)"$|^\'(.*)', r"\1\2", text)


@dataclass
class Sheet:
    path: Path
    rows: list[Row]  # all of them, exactly as they were read
    delimiter: str
    text: str

    def __post_init__(self) -> None:
        # A title or an empty row may come before the header.
        start = next((n for n, row in enumerate(self.rows) if _width(row) >= 3), len(self.rows))
        header, *below = self.rows[start:] or [[]]
        self.titles = [cell(header, n) for n in range(len(header))]
        self.body = [row for row in below if _width(row)]
        self.lms, self.id_column = "", 0
        like_canvas = "Section" in self.titles or any(map(CANVAS_ASSIGNMENT.fullmatch, self.titles))
        if like_canvas and (canvas_id := self.find("ID")) is not None:
            self.lms, self.id_column = "Canvas", canvas_id
        elif (moodle_id := self.find("Identifier")) is not None:
            self.lms, self.id_column = "Moodle", moodle_id
        elif self.find("assignment") is None and self.moodle_maximum() is not None:
            self.lms = "Moodle"
        self.students = [row for row in self.body if self.lms_id(row)]

    def find(self, title: str) -> int | None:
        return next((n for n, t in enumerate(self.titles) if t.lower() == title.lower()), None)

    def lms_id(self, row: Row) -> str:
        text = cell(row, self.id_column)
        if self.lms != "Canvas":
            return match[1] if (match := PARTICIPANT.fullmatch(text)) else ""
        return re.sub(r"[.,]0+$", "", text) if re.search(r"\d", text) else ""

    def name(self, row: Row) -> str:
        if self.lms == "Canvas":
            return ", ".join(filter(None, (cell(row, n) for n in range(self.id_column))))
        return cell(row, self.find("Full name") or self.id_column + 1)

    def moodle_maximum(self) -> int | None:
        """In any language: one number all the way down, after the grades and before a yes or no."""
        if (column := self.find("Maximum Grade")) is not None:
            return column
        rows = [row for row in self.body if PARTICIPANT.fullmatch(cell(row, self.id_column))]
        for column in reversed(range(2, len(self.titles) - 1)):
            if len({cell(row, column) for row in rows}) == 1 and all(
                NUMBER.fullmatch(cell(row, column - 1) or "0")
                and NUMBER.fullmatch(cell(row, column))
                and re.fullmatch(r"\D+", cell(row, column + 1))
                for row in rows
            ):
                return column
        return None

    def maximum(self, column: int) -> float | None:
        """The points that the LMS gives for a column."""
        if self.lms == "Canvas":
            others = (row for row in self.body if not self.lms_id(row))
            cells = [
                cell(r, column) for r in others if re.search(r"(?i)points\s+poss", " ".join(r))
            ]
        elif self.find("Scale") is not None:
            raise CourseError(f"{self.path} grades on a scale. Set the grade type to Point.")
        else:
            place = self.moodle_maximum()
            cells = [cell(row, place) for row in self.students if place is not None]
        text = next(filter(None, cells), "")
        if text and not re.fullmatch(r"\d+([.,](\d\d?|\d{4,}))?", text):
            raise CourseError(
                f"{self.path} gives {text!r} as the most points for {self.titles[column]!r}. "
                "Write it as a plain number, such as 1000 or 12.5."
            )
        return float(text.replace(",", ".")) if text else None

    def decimal_mark(self) -> str:
        cells = (cell(row, n) for row in self.body for n in range(len(row)))
        marks = (match[1] for text in cells if (match := re.fullmatch(r"\d+([.,])\d\d?", text)))
        return next(marks, "," if self.delimiter == ";" else ".")

    def to_bytes(self) -> bytes:
        buffer = io.StringIO()
        ending = "\r\n" if "\r" in self.text.partition("\n")[0] else "\n"
        for row in self.rows:
            line = io.StringIO()  # the writer quotes a line break only if its own ending has it
            csv.writer(line, delimiter=self.delimiter).writerow(row)
            buffer.write(line.getvalue().removesuffix("\r\n") + ending)
        text = BOM * self.text.startswith(BOM) + buffer.getvalue()
        return text.encode(errors="surrogateescape")


def _width(row: Row) -> int:
    return sum(bool(text.strip()) for text in row)


def read_sheet(path: Path) -> Sheet:
    try:
        # Bytes that are not UTF-8 pass through unchanged: ids and grades are ASCII.
        text = path.read_bytes().decode(errors="surrogateescape")
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}.") from error
    fault = "is not a Canvas gradebook or a Moodle grading worksheet saved as CSV UTF-8"
    for delimiter in ",;\t":
        lines = io.StringIO(text.removeprefix(BOM), newline="")
        rows: list[Row] = []
        try:
            rows.extend(csv.reader(lines, delimiter=delimiter, strict=True))
        except csv.Error as error:
            if Sheet(path, rows, delimiter, text).lms:
                fault = f"is damaged in row {len(rows) + 1} ({error})"
        else:
            if (sheet := Sheet(path, rows, delimiter, text)).lms:
                return sheet
    raise CourseError(f"{path} {fault}. Download it again, or leave out --sheet for a plain CSV.")
