"""Puts source notebooks through nbgrader's own preprocessors."""

import json
import logging
from contextlib import chdir, suppress
from copy import deepcopy

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import IncludeHeaderFooter, SaveCells
from traitlets.utils.importstring import import_item

from regcourse.assignment import cells
from regcourse.assignment.asked import read_test_cells
from regcourse.assignment.cells import Notebook
from regcourse.assignment.inputs import Inputs, read_inputs
from regcourse.assignment.left_behind import is_left_behind
from regcourse.assignment.metadata import cell_faults
from regcourse.assignment.model import Assignment, Template, TestCell
from regcourse.course import Course
from regcourse.errors import CourseError

# nbgrader logs a traceback before each error that it raises.
_QUIET = logging.Logger(__name__, logging.CRITICAL)


def load_assignment(course: Course, name: str, inputs: Inputs | None = None) -> Assignment:
    inputs = inputs or read_inputs(course, name)
    templates = []
    notebooks = _without_strays(course, name, inputs.notebooks)
    for notebook, data in notebooks.items():
        prefix = f"{notebook}/" if len(notebooks) > 1 else ""
        file = f"{course.source.name}/{name}/{notebook}.ipynb"
        solved, master, released, tests = _prepared(course, name, file, data, prefix)
        templates.append(Template(notebook, solved, master, released, tests, prefix))
    editable = course.config.Autograde.get("exclude_overwriting", {}).get(name, [])
    landmarks = _landmarks(course) | {
        f"{name}/{t.name}": cells.landmarks(t.released["cells"])
        | cells.landmarks(t.solved["cells"])
        for t in templates
    }
    return Assignment(
        name, inputs.digest, templates, inputs.support, editable, inputs.test_sources, landmarks
    )


def _without_strays(course: Course, name: str, notebooks: dict[str, bytes]) -> dict[str, bytes]:
    """A copy that was left in source/ after the release is nothing that students were asked."""
    asked = {
        notebook: data
        for notebook, data in notebooks.items()
        if not is_left_behind(notebook) or (course.release / name / f"{notebook}.ipynb").exists()
    }
    return asked or notebooks


def _landmarks(course: Course) -> dict[str, set[str]]:
    found = {}
    for path in [*course.source.glob("*/*.ipynb"), *course.lectures.glob("*.ipynb")]:
        if is_left_behind(path.stem):
            continue
        with suppress(ValueError, KeyError):  # another assignment's fault is not this one's
            notebook = json.loads(path.read_bytes())
            found[f"{path.parent.name}/{path.stem}"] = cells.landmarks(notebook["cells"])
    return found


def _read(file: str, data: bytes) -> nbformat.NotebookNode:
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    except Exception as error:  # nbformat raises many kinds
        raise CourseError(
            f"{file} cannot be read as a notebook. Move it out of the folder if it is not part of "
            "the assignment. Otherwise restore it, or finish a merge that left marks in it."
        ) from error
    return notebook


def _prepared(
    course: Course, name: str, file: str, data: bytes, prefix: str
) -> tuple[Notebook, Notebook, Notebook, dict[str, TestCell]]:
    notebook = _read(file, data)
    try:
        solved, master, released = _three_forms(course, name, deepcopy(notebook))
        return solved, master, released, read_test_cells(name, master["cells"], prefix)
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
