"""Puts source notebooks through nbgrader's own preprocessors."""

import json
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
from regcourse.assignment.model import Assignment, Template
from regcourse.course import Course
from regcourse.errors import CourseError


def load_assignment(course: Course, name: str, inputs: Inputs | None = None) -> Assignment:
    inputs = inputs or read_inputs(course, name)
    templates = []
    for notebook, data in inputs.notebooks.items():
        prefix = f"{notebook}/" if len(inputs.notebooks) > 1 else ""
        try:
            solved, master, released = _three_forms(course, name, data)
            tests = read_test_cells(name, master["cells"], prefix)
        except Exception as error:  # nbgrader's preprocessors raise many kinds
            raise CourseError(
                f"{course.source.name}/{name}/{notebook}.ipynb cannot be used: "
                f"{str(error).splitlines()[0] if str(error) else repr(error)}"
            ) from error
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


def _landmarks(course: Course) -> dict[str, set[str]]:
    found = {}
    for path in [*course.source.glob("*/*.ipynb"), *course.lectures.glob("*.ipynb")]:
        with suppress(ValueError, KeyError):  # another assignment's fault is not this one's
            notebook = json.loads(path.read_bytes())
            found[f"{path.parent.name}/{path.stem}"] = cells.landmarks(notebook["cells"])
    return found


def _three_forms(course: Course, name: str, data: bytes) -> tuple[Notebook, Notebook, Notebook]:
    places = CourseDirectory(root=str(course.root))
    steps = GenerateAssignment(coursedir=places, config=deepcopy(course.config)).preprocessors
    resources = {"metadata": {"path": str(course.source / name)}, "nbgrader": {"assignment": name}}
    notebook = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    solved = master = notebook
    with chdir(course.root):
        for step in (import_item(step) if isinstance(step, str) else step for step in steps):
            if step is SaveCells:  # the point at which nbgrader takes its own master copy
                master = json.loads(json.dumps(notebook))
                continue
            notebook, resources = step(config=course.config)(notebook, resources)
            if step is IncludeHeaderFooter:
                solved = json.loads(json.dumps(notebook))
    return solved, master, json.loads(json.dumps(notebook))
