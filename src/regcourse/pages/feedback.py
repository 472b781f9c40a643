"""One page for each student."""

import json
from collections.abc import Iterator
from typing import Any

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment, Template
from regcourse.collect.receipt import BOOKKEEPING, RECEIPT_FILE
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.pages.render import render
from regcourse.sanitize import inert_images, inert_outputs
from regcourse.standing.model import Standing


def _outputs(cell: cells.Cell) -> Iterator[dict[str, Any]]:
    # Cleaned again, since plain nbgrader may have written this notebook.
    for output in cell.get("outputs", ()):
        if output["output_type"] == "error":
            yield {"error": "\n".join(output["traceback"])}
        else:
            data = {
                k: "".join(v) for k, v in output.get("data", {}).items() if not isinstance(v, dict)
            }
            text = {"name": output.get("name"), "text": "".join(output.get("text", ""))}
            yield from inert_outputs([{"data": data} if data else text])
    for bundle in cell.get("attachments", {}).values():
        yield {"data": inert_images(bundle) | {"text/plain": "An attached picture"}}


def _blocks(
    notebook: cells.Notebook, template: Template, standing: Standing
) -> Iterator[dict[str, Any]]:
    released = {cells.grade_id(cell): cell for cell in template.released["cells"]}
    judged_by_us = bool(standing.result.questions)
    for cell in notebook["cells"]:
        name = cells.grade_id(cell)
        if cells.is_test(cell):
            # Only the verdict: neither a test's source nor a traceback through it.
            if judged_by_us and cell["outputs"]:
                yield {"test": name, "failure": next(_outputs(cell)).get("error", "")}
        elif name not in (cells.CHECKS_CELL, "summary") or not cells.is_locked(cell):
            source = released.get(name, {"source": ""}) if cells.is_locked(cell) else cell
            yield {
                "is_code": cells.is_code(cell),
                "source": "".join(source["source"]),
                "outputs": list(_outputs(cell)),
                "answer": name if cells.is_answer(cell) or cells.is_task(cell) else "",
                "comment": standing.comments.get((template.name, name), ""),
            }


def write_feedback(course: Course, assignment: Assignment, standing: Standing) -> None:
    place = f"{standing.student}/{assignment.name}"
    graded, notebooks = course.autograded / place, {}
    for template in assignment.templates if standing.score is not None else ():
        if (path := graded / f"{template.name}.ipynb").exists():
            notebooks[template.name] = list(
                _blocks(json.loads(path.read_bytes()), template, standing)
            )
    page = render(
        "feedback.html", assignment=assignment.name, standing=standing, notebooks=notebooks
    )
    # `nbgrader release_feedback` looks for a page under each notebook's name, and for these files.
    for name in {assignment.name, *notebooks}:
        write_whole(course.feedback / place / f"{name}.html", page)
    for name in BOOKKEEPING - {RECEIPT_FILE}:
        if (graded / name).exists():
            write_whole(course.feedback / place / name, (graded / name).read_bytes())
