"""Reads what a test cell's lines ask for. It does not import nbgrader."""

import re

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.assignment.model import TestCell

_TEXT = r"""\s*["']([^"']*)["']\s*"""
_HIDDEN_TEST = re.compile(
    r"^(?:import regcourse; *)?regcourse\.hidden_test"
    rf"\({_TEXT},{_TEXT}(?:,(?:\s*part\s*=)?{_TEXT})?\)[ \t]*(?:#.*)?$",
    re.M,
)
_NOT_A_TEST = re.compile(r"^(import regcourse|check\([^()]*\))?[ \t]*(#.*)?$\n?", re.M)


def read_test_cells(assignment: str, notebook: list[Cell], prefix: str) -> dict[str, TestCell]:
    """By their ids. Raises ValueError for a hidden test that grading could not read."""
    tests, answer = {}, ""
    for cell in notebook:
        name, source = cells.grade_id(cell), "".join(cell["source"])
        if cells.is_answer(cell) and not cells.is_manual(cell):
            answer = name
        if not cells.is_test(cell):
            continue
        calls = _HIDDEN_TEST.findall(source)
        if len(calls) != len(re.findall(r"(?m)^[^#\n]*hidden_test\(", source)) or any(
            call[:2] != (assignment, calls[0][1]) for call in calls
        ):
            raise ValueError(
                f"in the cell {name}, a hidden test must be an unindented line, on one question: "
                f'import regcourse; regcourse.hidden_test("{assignment}", "{answer or "NAME"}")'
            )
        if calls:
            rest = _HIDDEN_TEST.sub("", source)
            question, source = calls[0][1], _NOT_A_TEST.sub("", rest)
        else:
            question = prefix + (answer or name)
        parts = tuple(call[2] for call in calls)
        tests[name] = TestCell(name, cells.points(cell), question, parts, source)
    return tests
