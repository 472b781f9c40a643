"""Puts a source notebook through nbgrader's own preprocessors."""

import json
import logging
from contextlib import chdir
from copy import deepcopy

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import IncludeHeaderFooter, SaveCells
from traitlets.utils.importstring import import_item

from regcourse.assignment.asked import read_test_cells
from regcourse.assignment.cells import Notebook
from regcourse.assignment.metadata import cell_faults
from regcourse.assignment.model import Template
from regcourse.course import Course
from regcourse.errors import CourseError

# nbgrader logs a traceback before each error that it raises.
_QUIET = logging.Logger(__name__, logging.CRITICAL)


def _read(file: str, data: bytes) -> nbformat.NotebookNode:
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    except Exception as error:  # nbformat raises many kinds
        raise CourseError(
            f"{file} cannot be read as a notebook. Move it out of the folder if it is not part of "
            "the assignment. Otherwise restore it, or finish a merge that left marks in it."
        ) from error
    return notebook


def make_template(course: Course, assignment: str, name: str, data: bytes, prefix: str) -> Template:
    file = f"{course.source.name}/{assignment}/{name}.ipynb"
    notebook = _read(file, data)
    try:
        solved, master, released = _three_forms(course, assignment, deepcopy(notebook))
        tests = read_test_cells(assignment, master["cells"], prefix)
        return Template(name, solved, master, released, tests, prefix)
    except Exception as error:  # nbgrader's preprocessors raise many kinds, and name no cell
        faults = cell_faults(notebook.cells, course.config, file)
        faults = faults or [str(error).strip().partition("\n")[0] or repr(error)]
        raise CourseError("\n".join(f"{file} cannot be used: {f}" for f in faults)) from error


def _three_forms(
    course: Course, name: str, notebook: nbformat.NotebookNode
) -> tuple[Notebook, Notebook, Notebook]:
    places = CourseDirectory(root=str(course.root))
    steps = GenerateAssignment(coursedir=places, config=deepcopy(course.config)).preprocessors
    resources = {"metadata": {"path": str(course.source / name)}, "nbgrader": {"assignment": name}}
    solved: Notebook = notebook
    master: Notebook = notebook
    with chdir(course.root):
        for step in (import_item(step) if isinstance(step, str) else step for step in steps):
            if step is SaveCells:  # the point at which nbgrader takes its own master copy
                master = json.loads(json.dumps(notebook))
                continue
            notebook, resources = step(config=course.config, log=_QUIET)(notebook, resources)
            if step is IncludeHeaderFooter:
                solved = json.loads(json.dumps(notebook))
    return solved, master, json.loads(json.dumps(notebook))
