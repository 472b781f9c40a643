"""Connections to gradebook.db, and the forms in which values are kept there."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import msgspec

from regcourse.course import Course
from regcourse.errors import CourseError

Database = sqlite3.Connection
WAIT_SECONDS = 30
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def unusable(course: Course, cause: object) -> CourseError:
    return CourseError(
        f"{course.gradebook.name} cannot be used: {cause}. If another program has it open, close "
        "that. If an older nbgrader made it, back it up and run `nbgrader db upgrade`. If it is "
        f"damaged, copy the newest file in {course.backups} over it."
    )


@contextmanager
def connected(course: Course) -> Iterator[Database]:
    """It never makes the file. A transaction that is left open is rolled back."""
    address = f"{course.gradebook.as_uri()}?mode=rw"
    try:
        db = sqlite3.connect(address, uri=True, timeout=WAIT_SECONDS, isolation_level=None)
        with closing(db):
            yield db
    except sqlite3.DatabaseError as error:
        raise unusable(course, error) from error


def has_table(db: Database, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def storable(text: str) -> str:
    """Students' text may hold lone surrogates, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def to_json(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        return storable(json.dumps(msgspec.to_builtins(value), ensure_ascii=False))


def short_hash(value: object) -> str:
    return hashlib.sha256(to_json(value).encode()).hexdigest()[:16]


def time_column(time: datetime | None) -> str | None:
    """As nbgrader keeps a time: in UTC, with no zone."""
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}" if time else None


def span_column(span: timedelta | None) -> str | None:
    """As nbgrader keeps an extension: as a time that long after 1970 began."""
    return None if span is None else time_column(EPOCH + span)


def column_time(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def column_span(text: str) -> timedelta:
    return column_time(text) - EPOCH
