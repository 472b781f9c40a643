"""`regcourse build`: nothing is written until everything has passed the gate."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from regcourse.assignment.inputs import read_inputs
from regcourse.assignment.model import Assignment
from regcourse.assignment.prepare import prepare_assignment
from regcourse.assignment.template_cache import keep_templates
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.files import write_whole
from regcourse.record.cell_rows import sync_cells
from regcourse.record.gradebook import open_gradebook
from regcourse.release.bundle import BUNDLE, bundle_content
from regcourse.release.files import release_files, write_release
from regcourse.release.gate import assignment_faults, lecture_faults
from regcourse.release.handed_out import FILE, last_choice, save_choice
from regcourse.release.strays import stray_notebooks
from regcourse.settings.read import read_settings


class Release(NamedTuple):
    assignment: Assignment
    files: dict[str, bytes]


def checked_release(course: Course, name: str) -> Release:
    """Raises CourseError, with a line for each fault. It writes nothing."""
    inputs = read_inputs(course, name)
    if strays := list(stray_notebooks(inputs.notebooks)):
        raise CourseError("\n".join(f"{course.source.name}/{name}/{stray}" for stray in strays))
    assignment = prepare_assignment(course, name, inputs)
    files = release_files(assignment, read_settings(course).limits)
    if faults := assignment_faults(course, assignment, files):
        raise CourseError("\n".join(faults))
    return Release(assignment, files)


def _checked(course: Course, names: Sequence[str], others: Iterable[str] = ()) -> list[Release]:
    """`others` are faults outside the assignments."""
    releases, faults = [], list(others)
    for name in dict.fromkeys(names):
        try:
            releases.append(checked_release(course, name))
        except CourseError as error:
            faults.append(str(error))
    if faults:
        raise CourseError("\n".join(["Nothing was written.", *dict.fromkeys(faults)]))
    return releases


def _write(course: Course, releases: Sequence[Release]) -> None:
    with open_gradebook(course) as gradebook:  # first, since the gradebook can still refuse
        for release in releases:
            sync_cells(gradebook, release.assignment)
    for release in releases:
        write_release(course, release.assignment.name, release.files)
        keep_templates(course, release.assignment)


def build_release(course: Course, name: str) -> None:
    """Write release/<name>/ alone, as the formgrader's Generate does."""
    _write(course, _checked(course, [name]))


def build_course(course: Course, names: Sequence[str] = ()) -> Path:
    """Build these assignments, and hand out exactly them from now on. Returns the bundle.

    With no names, build every assignment, and hand out those that were chosen last.
    """
    choice = names or last_choice(course)
    releases = _checked(course, names or course.assignments(), lecture_faults(course))
    handed_out = [r for r in releases if choice is None or r.assignment.name in choice]
    bundle = bundle_content(course, {r.assignment.name: r.files for r in handed_out})
    _write(course, releases)
    if names or (choice is not None and not (course.root / FILE).exists()):
        save_choice(course, choice or [])
    write_whole(course.root / BUNDLE, bundle)
    return course.root / BUNDLE
