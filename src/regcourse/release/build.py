"""`regcourse build`."""

from collections.abc import Sequence
from pathlib import Path

from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.record.cell_rows import sync_cells
from regcourse.record.gradebook import open_gradebook
from regcourse.release.bundle import write_bundle
from regcourse.release.files import write_release
from regcourse.worker import suites_of


def build_course(course: Course, names: Sequence[str]) -> Path:

    with open_gradebook(course) as gradebook:
        for name in names:  # first all that can be refused
            assignment = load_assignment(course, name)
            suites_of(assignment)
            sync_cells(gradebook, assignment)
        assignments = [write_release(course, name) for name in names]
        for assignment in assignments:
            sync_cells(gradebook, assignment)
    return write_bundle(course, assignments)
