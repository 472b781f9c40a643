"""Copies of the gradebook, made whenever people's decisions have changed."""

import os
import shlex
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.record.database import Database, connected, has_table

KEEP_LATEST = 3
KEEP_DAYS = 3  # the last copy of each of so many days


def _copies(course: Course) -> list[Path]:
    """Oldest first. A name is `day_time_record_latest decision.db`."""
    return sorted(course.backups.glob("*_*_*_*.db"))


def copy_database(db: Database, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, "copy")
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
        partial.replace(path)


def back_up(course: Course) -> None:
    """Does nothing if the newest copy already holds every decision."""
    if not course.gradebook.exists():
        return
    with connected(course) as db:
        if not has_table(db, "regcourse_record"):
            return
        query = "SELECT id, (SELECT max(id) FROM regcourse_decision) FROM regcourse_record"
        record, latest = db.execute(query).fetchone()
        ending, copies = f"_{record}_{latest}.db", _copies(course)
        if latest is None or (copies and copies[-1].name.endswith(ending)):
            return
        copy_database(db, course.backups / f"{datetime.now(UTC):%Y-%m-%d_%H%M%S.%f}{ending}")
    copies = _copies(course)
    last_of_day = {copy.name.split("_")[0]: copy for copy in copies}
    keep = {*copies[-KEEP_LATEST:], *list(last_of_day.values())[-KEEP_DAYS:]}
    for copy in set(copies) - keep:
        copy.unlink(missing_ok=True)


def require_marks_present(course: Course, record: str) -> None:
    """Stops if the gradebook is not the one in which people's marks were last seen."""
    copies = _copies(course)
    if not copies or copies[-1].name.split("_")[2] == record:
        return
    with closing(sqlite3.connect(copies[-1])) as db:
        counts = db.execute(
            "SELECT assignment, count(DISTINCT student || '/' || kind || subject) "
            "FROM regcourse_decision WHERE kind NOT IN ('undo', 'edit') GROUP BY assignment"
        ).fetchall()
    if not counts:
        return
    held = ", ".join(f"{count} in {assignment}" for assignment, count in counts)
    saved = datetime.fromtimestamp(copies[-1].stat().st_mtime)
    backup, gradebook, folder = (
        shlex.quote(os.path.relpath(path, course.root))
        for path in (copies[-1], course.gradebook, course.backups)
    )
    raise CourseError(
        f"{gradebook} is missing or has been replaced, and with it the marks, comments and other "
        f"decisions that people had entered ({held}). A backup of {saved:%Y-%m-%d %H:%M} has "
        f"them. To restore it, close the formgrader and run:\n  cp {backup} {gradebook}\n"
        f"To go on without them, move {folder} out of the course."
    )
