"""Opens the gradebook through nbgrader, which makes the file and its own tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader import api
from sqlalchemy.exc import DatabaseError

from regcourse.course import Course
from regcourse.record.access import has_record
from regcourse.record.database import WAIT_SECONDS, connected, unusable


@contextmanager
def open_gradebook(course: Course) -> Iterator[api.Gradebook]:
    address = f"{course.db_url}?timeout={WAIT_SECONDS}"
    try:
        with course.lock:
            is_new = not has_record(course)
            with api.Gradebook(address, course.course_id) as gradebook:
                if is_new:
                    _finish_making(course)
                yield gradebook
    except DatabaseError as error:
        raise unusable(course, error.orig) from error


def _finish_making(course: Course) -> None:
    """nbgrader leaves its version out for good if it was once killed while making the file."""
    if not has_record(course):
        with connected(course) as db:
            db.execute("BEGIN")
            db.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
            db.execute("INSERT INTO alembic_version VALUES (?)", [api.get_alembic_version()])
            db.execute("COMMIT")
        has_record(course)
