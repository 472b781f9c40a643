"""The LMSs' grade sheets, as downloaded or as a spreadsheet saves them again."""

import codecs
import csv
import io
import re
from pathlib import Path

from regcourse.collect.sheets.blackboard import BlackboardSheet
from regcourse.collect.sheets.brightspace import BrightspaceSheet
from regcourse.collect.sheets.canvas import CanvasSheet
from regcourse.collect.sheets.moodle import MoodleSheet
from regcourse.collect.sheets.sheet import BOM, Row, Sheet, Style
from regcourse.errors import CourseError

KINDS: list[type[Sheet]] = [BrightspaceSheet, BlackboardSheet, CanvasSheet, MoodleSheet]
MAX_MEGABYTES = 50
TITLE_ROWS = 10  # how many may come before the header


def read_sheet(path: Path) -> Sheet:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_MEGABYTES * 2**20:
        raise CourseError(f"{path} is larger than {MAX_MEGABYTES} MB, so it is no grade sheet.")
    return parse_sheet(path, data)


def parse_sheet(path: Path, data: bytes) -> Sheet:
    if data.startswith(codecs.BOM_UTF16_LE):  # Blackboard's .xls
        text = BOM + data.decode("utf-16", errors="replace")
    else:  # bytes that are not UTF-8 pass through: ids and grades are ASCII
        text = data.decode(errors="surrogateescape")
    csv.field_size_limit(MAX_MEGABYTES * 2**20)  # Moodle's online text may hold pictures
    fault = "is not a grade sheet of Canvas, Moodle, Blackboard or Brightspace saved as CSV UTF-8"
    ending = "\r\n" if "\r" in text.partition("\n")[0] else "\n"
    utf8 = not re.search("[\udc80-\udcff]", text)
    for delimiter in ",;\t":
        style = Style(delimiter, ending, text.startswith(BOM), utf8)
        lines = io.StringIO(text.removeprefix(BOM), newline="")
        rows: list[Row] = []
        try:
            rows.extend(csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True))
        except csv.Error as error:
            if _recognised(path, rows, style):
                fault = f"is damaged in row {len(rows) + 1} ({error})"
        else:
            if sheet := _recognised(path, rows, style):
                return sheet
    raise CourseError(f"{path} {fault}. Download it again, or leave out --sheet for a plain CSV.")


def _recognised(path: Path, rows: list[Row], style: Style) -> Sheet | None:
    rows = [row for row in rows if "".join(row).strip()]
    # A spreadsheet can leave empty columns before the table.
    margin = min((next(n for n, t in enumerate(row) if t.strip()) for row in rows), default=0)
    rows = [row[margin:] for row in rows]
    for start, header in enumerate(rows[: TITLE_ROWS + 1]):
        if sum(bool(title.strip()) for title in header) >= 2:
            for kind in KINDS:
                if (sheet := kind(path, header, rows[start + 1 :], style)).is_recognised():
                    return sheet
    return None
