"""Finding the names that an LMS made, in the paths of a download."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from regcourse.collect.download import Attempt, Entry
from regcourse.collect.receipt import Receipt
from regcourse.reasons.collecting import UnreadableTime

WRAPPERS = 8  # how many folders may lie around a download


@dataclass(frozen=True)
class Found:
    """An entry whose path holds a name that an LMS made."""

    entry: Entry
    folder: str  # what comes before that name
    fields: dict[str, str]
    file: str  # the student's own name for it

    def attempt(self, receipt: Receipt) -> Attempt:
        label = "_".join(filter(None, [receipt.name, receipt.lms_id]))
        return Attempt(label, receipt, [(self.file, self.entry)])


def find(pattern: re.Pattern[str], entries: list[Entry]) -> Iterator[Found]:
    for entry in entries:
        parts = entry.path.split("/", WRAPPERS + 1)
        for depth, part in enumerate(parts[: WRAPPERS + 1]):
            if len(part) < 500 and (match := pattern.fullmatch(part)):
                file = "/".join([match["file"] or "", *parts[depth + 1 :]]).lstrip("/")
                yield Found(entry, "/".join(parts[:depth]), match.groupdict(""), file)
                break


def timed(receipt: Receipt, time: datetime | None, text: str) -> Receipt:
    """With the time that was read from `text`, a part of the file's name."""
    if time is None:
        return replace(receipt, doubts=(UnreadableTime(text, "its file name"),))
    return replace(receipt, submitted_at=time, wall_clock=True, order=time.timestamp())
