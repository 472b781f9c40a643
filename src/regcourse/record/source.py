"""Keeps the record in step with an assignment's source."""

from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.record.access import has_record, reading
from regcourse.record.outline import is_stored


def take_up_source(course: Course, assignment: Assignment) -> None:
    """It imports nbgrader, which takes seconds, only if the cells have changed."""
    if has_record(course):
        with reading(course) as db:
            if is_stored(db, assignment):
                return
    from regcourse.record.cell_rows import sync_cells
    from regcourse.record.gradebook import open_gradebook

    with open_gradebook(course) as gradebook:
        sync_cells(gradebook, assignment)
