"""Reads students' graded notebooks."""

import json

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.assignment.model import Assignment
from regcourse.course import Course

Notebooks = dict[str, list[Cell]]  # by name


def graded_notebooks(course: Course, assignment: Assignment, student: str) -> Notebooks:
    """Those that are there: refused work has none."""
    found = {}
    for template in assignment.templates:
        path = course.autograded / student / assignment.name / f"{template.name}.ipynb"
        try:
            stored = json.loads(path.read_bytes())["cells"]
        except (OSError, ValueError):
            continue
        found[template.name] = [
            cell | {"source": "".join(cell["source"])} for cell in stored if not _is_ours(cell)
        ]
    return found


def _is_ours(cell: Cell) -> bool:
    return cells.grade_id(cell) in (cells.CHECKS_CELL, "summary") and cells.is_locked(cell)


def is_added(cell: Cell) -> bool:
    """The student added it to the notebook that they were given."""
    return str(cell.get("id", "")).startswith("added-")


def position(notebook: list[Cell], grade_id: str) -> int | None:
    return next((i for i, cell in enumerate(notebook) if cells.grade_id(cell) == grade_id), None)


def code_for(notebook: list[Cell], test: str) -> list[Cell]:
    """The answer above a test cell, and the cells that the student added around it."""
    found: list[Cell] = []
    has_answer = False
    for cell in reversed(notebook[: position(notebook, test) or 0]):
        if is_added(cell):
            found.append(cell)
        elif has_answer:
            break
        elif cells.is_answer(cell):
            found.append(cell)
            has_answer = True
    return found[::-1]
