"""Feedback as a notebook, for Canvas: a summary, and then the student's work as it ran."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.assignment.model import Assignment, Template
from regcourse.pages.summary import Line, lateness_of, lines_of
from regcourse.points import points
from regcourse.sanitize import inert_images, inert_markdown, inert_outputs
from regcourse.standing.model import Standing

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LONGEST_MESSAGE = 1500


def feedback_notebook(assignment: Assignment, standing: Standing, graded: Path) -> bytes:
    """`graded` is the student's folder in autograded/. It holds hidden tests, which stay there."""
    lines = {line.question: line for line in lines_of(standing)}
    made = [_markdown(_summary(assignment.name, standing, list(lines.values())))]
    has_run = not standing.refusal and not standing.by_hand
    for template in assignment.templates if has_run else ():
        if (path := graded / f"{template.name}.ipynb").exists():
            made.append(_markdown(f"---\n\n## {path.name}, as it ran during grading"))
            made += _work(json.loads(path.read_bytes())["cells"], template, lines)
    notebook = {
        "cells": [cell | {"id": f"feedback-{number}"} for number, cell in enumerate(made)],
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode(errors="replace")


def _markdown(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _summary(name: str, standing: Standing, lines: list[Line]) -> str:
    title = f"# Feedback on {name}"
    if standing.score is None:
        return f"{title}\n\n**Not graded.**\n\n{_verbatim(standing.student_reason)}"
    table = ["| Question | Points | |", "|---|--:|---|"]
    table += [f"| `{line.question}` | {line.score} | {line.remark} |" for line in lines]
    parts = [title, f"**{points(standing.score)} of {points(standing.max_score)}**"]
    parts += [lateness_of(standing), "\n".join(table)]
    for line in lines:
        if line.has_details:
            parts += [f"### `{line.question}`: {line.score}", *_details(line)]
    return "\n\n".join(filter(None, parts))


def _details(line: Line) -> Iterator[str]:
    yield from map(inert_markdown, dict.fromkeys(failure.hint for failure in line.failures))
    for failure in line.failures:
        text = f"{failure.call} {failure.problem}\n\n{failure.inputs}".strip()
        yield _verbatim(text if len(text) <= LONGEST_MESSAGE else text[:LONGEST_MESSAGE] + "...")
    yield "\n".join(f"- {inert_markdown(item)}" for item in line.rubric)
    yield from map(_as_typed, line.comments)


def _as_typed(comment: str) -> str:
    if re.search(r"[<>*_\\\[\]#&|~$]", comment):  # Markdown would change it
        return _verbatim(comment)
    return "  \n".join(f"> {line}" for line in comment.splitlines())


def _verbatim(text: str) -> str:
    """Its words may be the student's own, so the fence is longer than any that they hold."""
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}text\n{text}\n{fence}"


def _work(graded: list[Cell], template: Template, lines: dict[str, Line]) -> Iterator[Cell]:
    released = {cells.grade_id(cell): cell for cell in template.released["cells"]}
    questions = {
        cells.grade_id(cell): template.question_of(cell)
        for cell in filter(cells.is_graded, template.cells)
    }
    last_cells = {question: name for name, question in questions.items()}
    for cell in graded:
        name = cells.grade_id(cell)
        is_machinery = cells.is_test(cell) or name in (cells.CHECKS_CELL, "summary")
        if not cells.is_locked(cell):
            yield _shown(cell, cell)
        elif name in released and not is_machinery:
            yield _shown(released[name], cell)  # the graded copy may hold a mark scheme
        if name in last_cells.values() and (line := lines.get(questions[name])):
            above = "The reasons are at the top." if line.has_details else ""
            yield _markdown(f"> **`{line.question}`: {line.score}.** {line.remark} {above}".strip())


def _shown(text_from: Cell, outputs_from: Cell) -> Cell:
    cell = {"cell_type": text_from["cell_type"], "metadata": {}, "source": text_from["source"]}
    if cells.is_code(cell):
        outputs = [_output(output) for output in outputs_from.get("outputs", ())]
        return cell | {"execution_count": None, "outputs": inert_outputs(outputs)}
    # Only those that the text shows: an unanswered cell may still carry the model answer's.
    if "attachment:" in "".join(cell["source"]) and (pictures := text_from.get("attachments")):
        cell["attachments"] = {name: inert_images(bundle) for name, bundle in pictures.items()}
    return cell


def _output(output: dict[str, Any]) -> dict[str, Any]:
    """In the form that `inert_outputs` takes. Plain nbgrader may have written it."""
    if output["output_type"] == "error":
        return {"name": "stderr", "text": "\n".join(output["traceback"])}
    if "data" in output:
        return {"data": {k: "".join(v) for k, v in output["data"].items() if "json" not in k}}
    return {"name": output.get("name"), "text": "".join(output.get("text", ""))}
