"""Writes release/<assignment>/."""

import nbformat

from regcourse.assignment.cells import CHECKS_CELL, Notebook, grade_id
from regcourse.assignment.inputs import read_inputs
from regcourse.assignment.model import Assignment
from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.questions.suite import load_suites
from regcourse.release.embed import self_check_cell


def stale_sources(course: Course, name: str) -> dict[str, bytes]:
    """The source notebooks whose self-checks lag behind grader_tests/, brought up to date."""
    inputs = read_inputs(course, name)
    suites = load_suites(inputs.test_sources, name)
    fresh = {}
    for template in load_assignment(course, name, inputs).templates:
        asked = {test.question for test in template.tests.values() if test.parts}
        text = self_check_cell(suite for suite in suites.values() if suite.name in asked)
        notebook = nbformat.reads(inputs.notebooks[template.name].decode("utf-8-sig"), 4)
        for cell in notebook.cells:
            if asked and grade_id(cell) == CHECKS_CELL and cell.source != text:
                cell.source = text
                cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
                fresh[f"{template.name}.ipynb"] = _saved(notebook)
    return fresh


def _saved(notebook: Notebook) -> bytes:
    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n".encode()


def release_files(assignment: Assignment) -> dict[str, bytes]:
    return assignment.support | {
        f"{t.name}.ipynb": _saved(t.released) for t in assignment.templates
    }


def files_on_disk(course: Course, name: str) -> dict[str, bytes]:
    folder = course.release / name
    paths = [p for p in folder.rglob("*") if p.is_file() and ".ipynb_checkpoints" not in p.parts]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_release(course: Course, name: str) -> Assignment:
    for file, data in stale_sources(course, name).items():
        write_whole(course.source / name / file, data)
    assignment = load_assignment(course, name)
    wanted, present = release_files(assignment), files_on_disk(course, name)
    for file in present.keys() - wanted.keys():
        (course.release / name / file).unlink()
    for file, data in wanted.items() - present.items():
        write_whole(course.release / name / file, data)
    return assignment
