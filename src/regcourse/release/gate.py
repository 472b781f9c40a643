"""Everything that stops a release: it would leak, or it would not work for students."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from regcourse.assignment.cells import is_answer, place
from regcourse.assignment.left_behind import is_left_behind
from regcourse.assignment.metadata import delimiters
from regcourse.assignment.model import Assignment, Template
from regcourse.course import Course
from regcourse.release.bundle import lecture_files
from regcourse.release.leaks import find_leaks, marker_in
from regcourse.release.needs import unmet_needs
from regcourse.release.readings import readings
from regcourse.release.regions import faulty_regions
from regcourse.release.strays import stray_files
from regcourse.release.unmarked import unmarked_answers, untyped_code_answers
from regcourse.release.wiring import wiring_faults
from regcourse.worker import suites_of


def _answers_last_released(course: Course, assignment: Assignment, template: Template) -> set[str]:
    with suppress(OSError, ValueError, KeyError):
        file = course.release / assignment.name / f"{template.name}.ipynb"
        return {cell["id"] for cell in json.loads(file.read_bytes())["cells"] if is_answer(cell)}
    return set()


def _cell_faults(course: Course, assignment: Assignment, template: Template) -> Iterator[str]:
    suites = suites_of(assignment)
    tested = {t.question: suites[t.question].binds for t in template.tests.values() if t.parts}
    binds = {name for names in tested.values() for name in names}
    were_answers = _answers_last_released(course, assignment, template)
    solved, released = template.solved["cells"], template.released["cells"]
    faults = [
        *untyped_code_answers(solved, binds),
        *unmarked_answers(released, were_answers),
        *faulty_regions(solved, delimiters(course.config), tested),
        *wiring_faults(assignment.name, template, suites),
        *unmet_needs(released, course.source / assignment.name, assignment.support),
    ]
    for index, fault in sorted(faults):
        yield f"{template.name}.ipynb: {place(solved, index)} {fault}"


def assignment_faults(
    course: Course, assignment: Assignment, files: Mapping[str, bytes]
) -> list[str]:
    """`files` are what would be released. Each fault names a file or a cell, and the remedy."""
    faults = [*stray_files(assignment), *find_leaks(assignment, suites_of(assignment), files)]
    for template in assignment.templates:
        faults += _cell_faults(course, assignment, template)
    return [f"{course.source.name}/{assignment.name}/{fault}" for fault in faults]


def lecture_faults(course: Course) -> Iterator[str]:
    """Lectures may work through what an exercise asks, but a source notebook is no lecture."""
    for name, data in lecture_files(course).items():
        marker = next(filter(None, map(marker_in, readings(data))), "")
        if marker or (b'"solution": true' in data and b"YOUR " not in data):
            yield f"{name} holds an assignment's solutions, and lectures are handed out. Move it."
        elif is_left_behind(PurePosixPath(name).stem):
            yield (
                f"{name} looks like a copy or a scratch notebook, and would be handed out. "
                "Move it, or rename it if it is a lecture."
            )
