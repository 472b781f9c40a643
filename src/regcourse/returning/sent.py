"""What was last written for each student, so that we can tell what has changed since."""

from pathlib import Path
from typing import Literal

import msgspec

from regcourse.course import Course
from regcourse.files import write_whole

Kind = Literal["pages", "zip", "export"]


class Sent(msgspec.Struct):
    fingerprints: dict[str, str] = {}  # of each student's standing at the time
    owed: set[str] = set()  # of a zip: those who can get one, now or once they are finished
    options: list[str] = []  # of the command, to suggest it again


def _path(course: Course, assignment: str, kind: Kind) -> Path:
    return course.state / "returned" / f"{assignment}.{kind}.json"


def last_sent(course: Course, assignment: str, kind: Kind) -> Sent:
    try:
        return msgspec.json.decode(_path(course, assignment, kind).read_bytes(), type=Sent)
    except (FileNotFoundError, msgspec.DecodeError):
        return Sent()  # so everything counts as changed


def remember(course: Course, assignment: str, kind: Kind, sent: Sent) -> None:
    write_whole(_path(course, assignment, kind), msgspec.json.encode(sent))
