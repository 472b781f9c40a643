"""Who handed a submission in, and when. It is kept beside their files."""

import json
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from regcourse.collect.times import on_the_clock, parse_timestamp
from regcourse.files import write_whole
from regcourse.ids import readable
from regcourse.reasons.collecting import (
    DamagedReceipt,
    ReceiptReason,
    StoredProblem,
    UnreadableTime,
)

RECEIPT_FILE = ".receipt.json"
TIMESTAMP_FILE = "timestamp.txt"
BOOKKEEPING = {RECEIPT_FILE, TIMESTAMP_FILE, "submission_secret.txt"}

Lms = Literal["", "Canvas", "Moodle", "Blackboard", "Brightspace"]
Time = Annotated[datetime, msgspec.Meta(tz=True)]


class Receipt(msgspec.Struct, frozen=True, omit_defaults=True):
    # Who
    name: str = ""
    lms: Lms = ""  # empty for plain files
    lms_id: str = ""  # the user's id or username; for Moodle, this assignment's participant id
    # For feedback: Canvas's attachment id, Brightspace's two numbers, or the underscore that ends
    # a folder's name before Moodle 4.1.
    reply_to: str = ""
    reply_name: str = ""  # of that attachment, under which Canvas shows the feedback
    guessed: bool = False  # the student id is a folder's name, or one such as "homework"
    # When
    submitted_at: Time | None = None
    wall_clock: bool = False  # the times are a clock's readings, and their zone means nothing
    zone_name: str = ""  # that clock's abbreviation, such as CST, if it gave one
    extended_to: Time | None = None  # a due date of the student's own in Moodle
    late_flag: bool = False
    # What
    files: tuple[str, ...] = ()
    fingerprint: str = ""  # of the attempt as it was in the download
    doubts: tuple[ReceiptReason, ...] = ()
    refusal: str = ""  # why the download held nothing to grade
    # Which of two attempts is the later
    order: int | float = 0  # larger for a later attempt, 0 where the download does not say
    dated: float = 0  # of its newest file; in an LMS's zip, the zip's
    downloaded: float = 0  # when the zip was saved; 0 for anything else
    download: str = ""  # the zip or folder that it came in
    origin: str = ""  # the same, but only if no LMS named the files

    def received(self, zone: tzinfo) -> datetime | None:
        """The moment of handing in. `zone` is the course's."""
        if self.submitted_at and self.wall_clock:
            return on_the_clock(self.submitted_at, zone, self.zone_name)
        return self.submitted_at

    def extended(self, zone: tzinfo) -> datetime | None:
        return self.extended_to and on_the_clock(self.extended_to, zone)

    @property
    def first_and_last(self) -> tuple[str, str]:
        """The name, split for nbgrader's list of students."""
        last, comma, first = (self.name or self.lms_id).partition(", ")
        if not comma:
            first, _, last = last.rpartition(" ")
        return first, last


def write_receipt(folder: Path, receipt: Receipt) -> None:
    fields = {"format": 2} | msgspec.to_builtins(receipt)
    write_whole(folder / RECEIPT_FILE, json.dumps(fields, indent=1))


def read_receipt(folder: Path) -> Receipt:
    try:
        text = _read(folder / RECEIPT_FILE)
        receipt = Receipt() if text is None else _decode(text)
        stamp = None if receipt.lms else _read(folder / TIMESTAMP_FILE)
    except (OSError, ValueError, TypeError, KeyError, RecursionError, msgspec.ValidationError):
        return Receipt(doubts=(DamagedReceipt(),))
    return receipt if stamp is None else with_timestamp(receipt, stamp)


def _read(path: Path) -> str | None:
    if not path.is_file() or path.is_symlink():
        return None
    with path.open("rb") as file:
        return file.read().decode("utf-8-sig", errors="replace")


def _decode(text: str) -> Receipt:
    fields = json.loads(text)
    receipt = msgspec.convert(fields, Receipt)
    if "format" in fields:
        return receipt
    doubts = (StoredProblem(str(fields["problem"])),) if fields["problem"] else ()
    names = {key: readable(getattr(receipt, key)) for key in ("name", "lms_id", "origin")}
    return replace(receipt, doubts=doubts, **names)


def with_timestamp(receipt: Receipt, text: str) -> Receipt:
    """Adds the time in nbgrader's timestamp.txt."""
    try:
        time, zone_name = parse_timestamp(text)
    except ValueError:
        doubt = UnreadableTime(text.strip()[:60], TIMESTAMP_FILE)
        return replace(receipt, submitted_at=None, doubts=(doubt,))
    return replace(
        receipt, submitted_at=time, wall_clock=bool(zone_name), zone_name=zone_name, doubts=()
    )
