"""Who handed a submission in, and when. It is kept beside their files."""

import json
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from regcourse.files import write_whole

RECEIPT_FILE = ".receipt.json"
TIMESTAMP_FILE = "timestamp.txt"
BOOKKEEPING = {RECEIPT_FILE, TIMESTAMP_FILE, "submission_secret.txt"}


@dataclass(frozen=True)
class Receipt:
    submitted_at: datetime | None = None
    wall_clock: bool = False  # no zone came with the time, so deadlines read it in the course's
    late_flag: bool = False
    name: str = ""
    lms: str = ""  # "Canvas", "Moodle", "Blackboard", "Brightspace", or empty for plain files
    lms_id: str = ""  # the user's id or username; for Moodle, this assignment's participant id
    problem: str = ""  # a reason for review
    refusal: str = ""  # why the download held nothing to grade
    order: float = 0  # larger for a later attempt, 0 where the download does not say
    # These two differ between downloads of the same work. Grading hashes the repr, so not in it.
    dated: float = field(default=0, repr=False)  # of its newest file; in an LMS's zip, the zip's
    origin: str = field(default="", repr=False)  # the folder or zip that plain files came from
    fingerprint: str = ""  # of the attempt as it was in the download
    files: tuple[str, ...] = ()


def write_receipt(folder: Path, receipt: Receipt) -> None:
    write_whole(folder / RECEIPT_FILE, json.dumps(asdict(receipt), default=str, indent=1))


def read_receipt(folder: Path) -> Receipt:
    receipt = Receipt()
    try:
        if (text := _read(folder / RECEIPT_FILE)) is not None:
            receipt = _from_fields(json.loads(text))
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return Receipt(problem=f"Its {RECEIPT_FILE} is damaged. Grade from the download again.")
    try:
        if not receipt.lms and (text := _read(folder / TIMESTAMP_FILE)) is not None:
            receipt = with_timestamp(receipt, text)
    except (OSError, ValueError, OverflowError):
        problem = f"Its {TIMESTAMP_FILE} holds no time such as 2027-02-05 21:30:00 UTC."
        return replace(receipt, problem=problem)
    return receipt


def _read(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open(encoding="utf-8-sig") as file:
        return file.read(2**22)


def _from_fields(fields: dict[str, Any]) -> Receipt:
    time = fields["submitted_at"] and datetime.fromisoformat(fields["submitted_at"])
    receipt = Receipt(**{**fields, "submitted_at": time, "files": tuple(fields["files"])})
    texts = (receipt.name, receipt.lms, receipt.lms_id, receipt.problem, receipt.refusal)
    if (time and not time.tzinfo) or not all(isinstance(t, str) for t in texts + receipt.files):
        raise ValueError("not written by write_receipt")
    order, dated = float(receipt.order), float(receipt.dated)
    return replace(receipt, submitted_at=time or None, order=order, dated=dated)


def with_timestamp(receipt: Receipt, text: str) -> Receipt:
    """Adds a time as nbgrader writes it: `2027-02-05 21:30:00.123456 UTC`. No zone means UTC."""
    from dateutil import parser

    def zone(name: str | None, offset: int | None) -> int | None:
        return offset if name else offset or 0

    time = parser.parse(text[:100], default=datetime.min, tzinfos=zone)
    if not 1970 < time.year < 9000:
        raise ValueError("no year")
    # An abbreviation such as CST means several zones, so it is taken to be the course's.
    aware = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return replace(receipt, submitted_at=aware, wall_clock=not time.tzinfo)
