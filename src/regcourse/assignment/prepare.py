"""Loads an assignment. Only if its source has changed does that import nbgrader, which is slow."""

import json
from contextlib import suppress

from regcourse.assignment import cells
from regcourse.assignment.inputs import Inputs, read_inputs
from regcourse.assignment.left_behind import is_left_behind
from regcourse.assignment.model import Assignment, Template
from regcourse.assignment.template_cache import cached_templates, keep_templates
from regcourse.course import Course


def load_assignment(course: Course, name: str, inputs: Inputs | None = None) -> Assignment:
    inputs = inputs or read_inputs(course, name)
    notebooks = _without_strays(course, name, inputs.notebooks)
    if templates := cached_templates(course, name, inputs.digest, list(notebooks)):
        return _assignment(course, name, inputs, templates)
    assignment = prepare_assignment(course, name, inputs)
    keep_templates(course, assignment)
    return assignment


def prepare_assignment(course: Course, name: str, inputs: Inputs) -> Assignment:
    """Afresh, and without writing anything."""
    from regcourse.assignment.preprocess import make_template

    notebooks = _without_strays(course, name, inputs.notebooks)
    templates = [
        make_template(course, name, notebook, data, f"{notebook}/" if len(notebooks) > 1 else "")
        for notebook, data in notebooks.items()
    ]
    return _assignment(course, name, inputs, templates)


def _assignment(course: Course, name: str, inputs: Inputs, templates: list[Template]) -> Assignment:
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
