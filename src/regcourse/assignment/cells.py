"""What a cell is for, according to its nbgrader metadata."""

import re
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

CHECKS_CELL = "checks"
_DEFINITION = re.compile(
    r"^(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*(?:lambda\b|[^\W\d][\w.]*[ \t]*$))", re.M
)


def _marked(cell: Cell, flag: str) -> bool:
    return bool(cell["metadata"].get("nbgrader", {}).get(flag))


def grade_id(cell: Cell) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def points(cell: Cell) -> float:
    return float(cell["metadata"]["nbgrader"]["points"])


def is_code(cell: Cell) -> bool:
    return bool(cell["cell_type"] == "code")


def is_answer(cell: Cell) -> bool:
    return _marked(cell, "solution")


def is_task(cell: Cell) -> bool:
    return _marked(cell, "task")


def is_test(cell: Cell) -> bool:
    return _marked(cell, "grade") and not is_answer(cell) and is_code(cell)


def is_graded(cell: Cell) -> bool:
    return _marked(cell, "grade") or is_task(cell)


def is_manual(cell: Cell) -> bool:
    return is_graded(cell) and not is_test(cell)


def is_locked(cell: Cell) -> bool:
    return not is_answer(cell) and (is_graded(cell) or _marked(cell, "locked"))


def defined_names(source: str) -> set[str]:
    """The functions and classes at the top level. It reads code that does not parse, too."""
    return {by_def or by_assignment for by_def, by_assignment in _DEFINITION.findall(source)}


def squeezed(source: str) -> str:
    """Equal for texts that differ only in white space."""
    return " ".join(source.split())


def landmarks(cells: list[Cell]) -> set[str]:
    """What a notebook is known by, whatever its name is."""
    found = set()
    for cell in cells:
        source = "".join(cell["source"])
        if grade_id(cell) != CHECKS_CELL and (
            "def" in source or "class" in source or is_code(cell)
        ):
            found |= {f"def {name}" for name in defined_names(source)}
        found |= {f"id {grade_id(cell)}", f"text {squeezed(source[:400])[:200]}"}
    return found - {"id ", "text "}


def place(notebook: list[Cell], index: int) -> str:
    """A cell as its author can find it: JupyterLab's status bar counts cells from 1."""
    cell = notebook[index]
    opening = squeezed("".join(cell["source"]))[:40]
    known_by = f"id {grade_id(cell)}" if grade_id(cell) else f'starts "{opening}"'
    return f"cell {index + 1} ({known_by})"
