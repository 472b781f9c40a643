"""The graded notebook: an ordinary one, which nbgrader's formgrader and feedback can read."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from regcourse.assignment.cells import Cell, grade_id, is_code, is_test
from regcourse.checks.outcome import Stopped
from regcourse.findings.result import QuestionResult, TestResult
from regcourse.recover.rebuild import Rebuilt
from regcourse.run.replies import CellRan, Reply
from regcourse.sanitize import inert_images, inert_markdown, inert_outputs


def _error(name: str, lines: list[str]) -> dict[str, Any]:
    return {"output_type": "error", "ename": name, "evalue": lines[-1], "traceback": lines}


def _test_outputs(test: TestResult) -> list[dict[str, Any]]:
    if failure := test.failure:
        return [_error("Failed", f"{failure.message}\n{failure.hint}".strip().splitlines())]
    text = "Not run: this test fails the model solution.\n" if test.held else "✓ Passed.\n"
    return [{"output_type": "stream", "name": "stdout", "text": text}]


def _outputs(reply: Reply | None) -> list[dict[str, Any]]:
    if isinstance(reply, Stopped):
        return [_error("Stopped", [f"This cell {reply.why}."])]
    if not isinstance(reply, CellRan):
        return []
    outputs = inert_outputs(reply.outputs)
    if reply.raised:
        outputs.append(_error("Error", [*reply.lines, str(reply.raised)]))
    return outputs


def graded_notebook(
    rebuilt: Rebuilt, replies: Mapping[int, Reply], questions: Iterable[QuestionResult]
) -> bytes:
    tests = {name: test for question in questions for name, test in question.tests.items()}
    cells: list[Cell] = []
    for index, piece in enumerate(rebuilt.pieces):
        cell: Cell = {"id": f"added-{index}"} | piece.cell
        attachments = cell.pop("attachments", {})
        if is_code(cell):
            cell["execution_count"] = None
            cell["outputs"] = (
                _test_outputs(tests[grade_id(cell)])
                if is_test(cell)
                else _outputs(replies.get(index))
            )
        elif piece.typed:
            attachments = {name: inert_images(bundle) for name, bundle in attachments.items()}
            attachments = {name: images for name, images in attachments.items() if images}
            cell["source"] = inert_markdown(cell["source"], attachments)
        if attachments and not is_code(cell):
            cell["attachments"] = attachments
        cells.append(cell)
    metadata = rebuilt.template.master["metadata"]
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False).encode(errors="replace")
