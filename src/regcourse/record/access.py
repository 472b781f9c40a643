"""The ways into the record. Each first checks that it is the right one, in today's format."""

from collections.abc import Iterator
from contextlib import contextmanager

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.record.backups import require_marks_present
from regcourse.record.database import Database, connected, has_table
from regcourse.record.upgrade import FORMAT, upgrade
from regcourse.settings.nbgrader_lines import complete_nbgrader_config


def has_record(course: Course) -> bool:
    """False until nbgrader's tables exist. A gradebook that has only those is upgraded."""
    started, stored = False, None
    if course.gradebook.exists():
        with connected(course) as db:
            # nbgrader makes this table last.
            started = has_table(db, "alembic_version")
            if has_table(db, "regcourse_record"):
                stored = db.execute("SELECT format, id FROM regcourse_record").fetchone()
    if stored and stored[0] > FORMAT:
        raise CourseError(f"A newer regcourse wrote {course.gradebook.name}. Upgrade regcourse.")
    require_marks_present(course, stored[1] if stored else "")
    if not stored:
        complete_nbgrader_config(course)
        if started:
            upgrade(course)
    return started or bool(stored)


@contextmanager
def reading(course: Course) -> Iterator[Database]:
    """One consistent view. Writers wait for it, so fetch here and compute afterwards."""
    _require_record(course)
    with connected(course) as db:
        db.execute("BEGIN")
        yield db


@contextmanager
def writing(course: Course) -> Iterator[Database]:
    """One transaction: all of it happens, or none of it."""
    _require_record(course)
    with connected(course) as db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("INSERT INTO regcourse_writing VALUES (1)")
        before = db.total_changes
        yield db
        if db.total_changes > before:  # otherwise the file is left untouched
            db.execute("DELETE FROM regcourse_writing")
            db.execute("COMMIT")


def _require_record(course: Course) -> None:
    if not has_record(course):
        raise CourseError(f"There is no {course.gradebook.name}. Run `regcourse grade` first.")
