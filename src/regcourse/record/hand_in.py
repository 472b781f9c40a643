"""The parts of a finding that can change with no regrade: the receipt, and nbgrader's timestamp."""

import re
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from msgspec.structs import replace

from regcourse.collect.receipt import BOOKKEEPING, TIMESTAMP_FILE, read_receipt
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.record.findings import Finding


def with_hand_in(course: Course, name: str, zone: tzinfo | None, finding: Finding) -> Finding:
    """Takes up what submitted/ now says. The receipt stays that of the attempt that was graded."""
    folder = course.submitted / finding.result.student / name
    receipt, timestamp = read_receipt(folder), finding.timestamp
    if receipt.lms and (time := receipt.received(zone or UTC)):
        # The formgrader calls work graded only if this file agrees with the gradebook.
        timestamp = time.astimezone(UTC).replace(tzinfo=None, microsecond=0)
        if timestamp != finding.timestamp or not (folder / TIMESTAMP_FILE).exists():
            write_whole(folder / TIMESTAMP_FILE, f"{timestamp} UTC")
    elif receipt != finding.receipt or not timestamp:
        timestamp = _as_nbgrader_reads(folder / TIMESTAMP_FILE)
    is_graded_attempt = finding.files == finding.latest
    return replace(
        finding, receipt=receipt if is_graded_attempt else finding.receipt, timestamp=timestamp
    )


def _as_nbgrader_reads(path: Path) -> datetime | None:
    if path.is_symlink() or not path.is_file():
        return None
    try:
        text = path.read_text().strip()
        if re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d{6})? UTC", text):
            return datetime.fromisoformat(text.removesuffix(" UTC"))
        from nbgrader.utils import parse_utc  # slow to import, so only for other forms

        time: datetime = parse_utc(text)
    except (ValueError, OverflowError):
        return None
    return time


def copy_bookkeeping(course: Course, name: str, student: str) -> None:
    """nbgrader's exchange needs these files beside the graded notebook."""
    for file in BOOKKEEPING:
        source, copy = (
            top / student / name / file for top in (course.submitted, course.autograded)
        )
        if source.is_file() and not source.is_symlink():
            write_whole(copy, source.read_bytes())
        else:
            copy.unlink(missing_ok=True)
