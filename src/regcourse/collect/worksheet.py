"""What Moodle's zip leaves out and its worksheet tells: times, extensions and drafts."""

import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

from msgspec.structs import replace

from regcourse.collect.download import Entry
from regcourse.collect.names import some_of
from regcourse.collect.receipt import Receipt, read_receipt, write_receipt
from regcourse.collect.sheets import MAX_MEGABYTES, parse_sheet
from regcourse.collect.sheets.moodle import MoodleSheet
from regcourse.collect.sheets.sheet import Row, cell
from regcourse.collect.times import on_the_clock, parse_local_time
from regcourse.course import Course
from regcourse.errors import CourseError, Refusal
from regcourse.reasons.collecting import ChangedSinceDownload, Draft, ReceiptReason, UnreadableTime
from regcourse.settings.clock import course_zone

# Only a draft's status has brackets, as in "Entwurf (nicht abgegeben)".
DRAFT = re.compile(r"(?i)draft|((?! - ).)*[(（]")
CLOCKS_DIFFER = timedelta(minutes=5)


def find_worksheets(entries: list[Entry]) -> dict[str, MoodleSheet]:
    """Those that the instructor has put at the top of the download, by their paths."""
    found = {}
    for entry in entries:
        is_sheet = "/" not in entry.path and entry.path.lower().endswith(".csv")
        is_theirs = "_assignsubmission_" in entry.path
        if is_sheet and not is_theirs and entry.read and entry.size <= MAX_MEGABYTES * 2**20:
            with suppress(CourseError, Refusal):
                sheet = parse_sheet(Path(entry.path), b"".join(entry.read()))
                if isinstance(sheet, MoodleSheet):
                    found[entry.path] = sheet
    # A plain file or a Canvas upload that merely looks like one is a student's.
    from_moodle = any("_assignsubmission_" in e.path or e.path.endswith(".zip") for e in entries)
    return found if from_moodle or len(entries) == 1 else {}


def worksheet_rows(course: Course, assignment: str, sheet: MoodleSheet) -> dict[Path, list[Row]]:
    """The rows of each student whose work came from Moodle, by their folder."""
    found = {}
    for folder in sorted(course.submitted.glob(f"[!.]*/{assignment}/")):
        receipt = read_receipt(folder)
        if receipt.lms == "Moodle" and (rows := sheet.rows_of(receipt)):
            found[folder] = rows
    return found


def apply_worksheet(
    course: Course, assignment: str, sheet: MoodleSheet, must_fit: bool = False
) -> list[str]:
    """Adds what the worksheet says to the receipts. Returns notes for the instructor."""
    matched = worksheet_rows(course, assignment, sheet)
    if must_fit and not matched:
        raise CourseError(
            f"{sheet.path} is a Moodle worksheet, but no work of {assignment} has a row in it. "
            "Grade the zip of submissions first, and check that both are this assignment's."
        )
    zone, usual_due = course_zone(course), _usual_due(sheet)
    drafts, changed = [], False
    for folder, rows in matched.items():
        old = read_receipt(folder)
        new = _with_row(old, sheet, rows[0], zone)
        new = replace(new, extended_to=_extension(sheet, rows, usual_due))
        if new != old:
            write_receipt(folder, new)
            changed = True
        if Draft() in new.doubts:
            drafts.append(folder.parent.name)
    notes = []
    if changed and sheet.time_column is not None:
        notes.append(f"{assignment}: took the times of submission from {sheet.path.name}.")
    if changed and drafts:
        notes.append(f"{assignment}: drafts that were never submitted: {some_of(drafts)}.")
    if matched and sheet.status_column is None:
        notes.append(f"{sheet.path.name} has no Status column, so drafts cannot be told apart.")
    if matched and sheet.time_column is None:
        notes.append(f"{sheet.path.name} has no times under Last modified (submission).")
    return notes


def _with_row(receipt: Receipt, sheet: MoodleSheet, row: Row, zone: tzinfo | None) -> Receipt:
    is_draft = Draft() in receipt.doubts
    if sheet.status_column is not None:
        is_draft = bool(DRAFT.match(cell(row, sheet.status_column)[:200]))
    doubts: list[ReceiptReason] = [Draft()] if is_draft else []
    text = cell(row, sheet.time_column)
    if text.strip("-"):
        time = parse_local_time(text)
        if time is None:
            doubts.append(UnreadableTime(text[:60], "Moodle's worksheet"))
        elif zone and _is_after_download(on_the_clock(time, zone), receipt):
            doubts.append(ChangedSinceDownload(f"{time:%Y-%m-%d %H:%M}"))
        else:
            receipt = replace(receipt, submitted_at=time, wall_clock=True)
    return replace(receipt, doubts=tuple(doubts))


def _is_after_download(changed: datetime, receipt: Receipt) -> bool:
    """Then the time is that of a later attempt, and must not make this one late."""
    downloaded = datetime.fromtimestamp(receipt.downloaded, UTC)
    return bool(receipt.downloaded) and downloaded + CLOCKS_DIFFER < changed <= datetime.now(UTC)


def _usual_due(sheet: MoodleSheet) -> str:
    dates = Counter(cell(row, sheet.find("Due date")) for row in sheet.students)
    return max(dates, key=dates.__getitem__, default="")


def _extension(sheet: MoodleSheet, rows: list[Row], usual_due: str) -> datetime | None:
    """From a status such as `Extension granted until: ...`, or a due date of the student's own."""
    texts = [part for row in rows for part in cell(row, sheet.status_column).split(" - ")[1:]]
    texts += {cell(row, sheet.find("Due date")) for row in rows} - {usual_due}
    return max(filter(None, map(parse_local_time, texts)), default=None)
