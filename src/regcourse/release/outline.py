"""A notebook's questions and their points, as the summary lists them."""

from regcourse.assignment.asked import read_test_cells
from regcourse.assignment.cells import (
    Cell,
    grade_id,
    is_answer,
    is_code,
    is_manual,
    is_test,
    points,
)
from regcourse.assignment.checks_cell import is_checks_cell
from regcourse.checks.selfcheck_sheet import Entry, fingerprint


def entries_of(assignment: str, cells: list[Cell]) -> list[Entry]:
    """`cells` are those of a source notebook, with their hidden tests."""
    tests = read_test_cells(assignment, cells, prefix="")
    totals: dict[tuple[str, bool], float] = {}
    for cell in cells:
        if is_manual(cell):
            totals[grade_id(cell), True] = points(cell)
        elif test := tests.get(grade_id(cell)):
            totals[test.question, False] = totals.get((test.question, False), 0) + test.points
    return [Entry(name, total, by_hand) for (name, by_hand), total in totals.items()]


def given_cells(cells: list[Cell]) -> list[int]:
    """The fingerprints of the code cells that students get ready-made."""
    given = [
        c for c in cells if is_code(c) and not (is_answer(c) or is_test(c) or is_checks_cell(c))
    ]
    return [fingerprint(cell["source"]) for cell in given]
