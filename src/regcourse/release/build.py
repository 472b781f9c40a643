"""`regcourse build`."""

from collections.abc import Sequence
from pathlib import Path

from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.record.cell_rows import sync_cells
from regcourse.record.gradebook import open_gradebook
from regcourse.release.bundle import write_bundle
from regcourse.release.files import release_files, write_release
from regcourse.settings.read import read_settings


def build_course(course: Course, names: Sequence[str]) -> Path:
    limits = read_settings(course).limits
    assignments = [load_assignment(course, name) for name in names]
    releases = {each.name: release_files(each, limits) for each in assignments}
    with open_gradebook(course) as gradebook:
        for assignment in assignments:
            sync_cells(gradebook, assignment)
    for name, files in releases.items():
        write_release(course, name, files)
    return write_bundle(course, releases)
