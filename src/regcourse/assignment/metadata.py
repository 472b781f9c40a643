"""Finds what nbgrader would refuse in a source notebook, and says where it is and what to do."""

import re
from collections.abc import Iterator

from nbgrader.nbgraderformat import SCHEMA_VERSION, MetadataValidator, ValidationError
from nbgrader.utils import is_grade, is_locked, is_solution, is_task
from traitlets.config import Config

from regcourse.assignment.cells import Cell, grade_id, is_code, place

PANEL = "in JupyterLab's Create Assignment panel"
# Each kind of hidden region: nbgrader's preprocessor, the stem of its two options, and their text.
_REGIONS = [
    ("ClearSolutions", "solution", "SOLUTION"),
    ("ClearHiddenTests", "test", "HIDDEN TESTS"),
    ("ClearMarkScheme", "mark_scheme", "MARK SCHEME"),
]
_BELONGS_IN = {
    "solution": (is_solution, "Autograded answer or Manually graded answer"),
    "test": (is_grade, "Autograded tests"),
    "mark_scheme": (is_task, "Manually graded task"),
}


def delimiters(config: Config) -> dict[str, tuple[str, str]]:
    """The words that begin and end each kind of hidden region in this course."""
    return {
        kind: (
            config[step].get(f"begin_{kind}_delimeter", f"BEGIN {words}"),
            config[step].get(f"end_{kind}_delimeter", f"END {words}"),
        )
        for step, kind, words in _REGIONS
    }


def _region_faults(cell: Cell, config: Config) -> Iterator[str]:
    for step, kind, _ in _REGIONS:
        begin, end = delimiters(config)[kind]
        marks = "".join(
            "(" if begin in line else ")" if end in line else ""
            for line in cell["source"].split("\n")
        )
        belongs, cell_type = _BELONGS_IN[kind]
        if "((" in marks or marks.endswith("("):
            yield f"has a {begin} line with no {end} line after it. Add that line."
        elif "(" in marks and not belongs(cell) and config[step].get("enforce_metadata", True):
            yield f"has a {begin} region, but not the type for one. Make it {cell_type} {PANEL}."
        if (
            kind == "mark_scheme"
            and config[step].get("check_attachment_leakage", True)
            and any(
                "](attachment:" in region.partition(end)[0]
                for region in cell["source"].split(begin)[1:]
            )
        ):
            yield "has a picture attached to its mark scheme, which students would get. Remove it."


def _metadata_faults(cell: Cell, validator: MetadataValidator) -> Iterator[str]:
    try:
        validator.validate_cell(cell)
    except ValidationError as error:
        problem = re.sub(r"(?s): .*", "", error.message)[:200]
        if "grade_id" in [*error.path, *problem.split()]:
            yield f"needs an id made of letters, digits, _ and -. Set one {PANEL}."
        elif "points" in [*error.path, *problem.split()]:
            yield f"needs its points, a number that is 0 or more. Set them {PANEL}."
        else:
            kind = "code" if is_code(cell) else "text"
            yield f"has a type that does not suit a {kind} cell ({problem}). Set it again {PANEL}."


def _has_type(cell: Cell) -> bool:
    return bool(is_grade(cell) or is_solution(cell) or is_locked(cell))


def cell_faults(notebook: list[Cell], config: Config, file: str) -> list[str]:
    """Each is a sentence about a cell, then its remedy. `file` is the notebook's path."""
    for index, cell in enumerate(notebook):
        version = cell["metadata"].get("nbgrader", {"schema_version": SCHEMA_VERSION})
        if version.get("schema_version", 0) != SCHEMA_VERSION:
            older = version.get("schema_version", 0) < SCHEMA_VERSION
            return [
                f"{place(notebook, index)} was made by an older nbgrader. "
                f'Run `nbgrader update "{file}"`, which converts the whole notebook.'
                if older
                else f"{place(notebook, index)} was made by a newer nbgrader. Upgrade regcourse."
            ]
    validator, faults, first_with = MetadataValidator(), [], dict[str, int]()
    for index, cell in enumerate(notebook):
        found = [*_metadata_faults(cell, validator)] or [*_region_faults(cell, config)]
        if not found and _has_type(cell) and first_with.setdefault(grade_id(cell), index) != index:
            found.append(
                f"has the same id as cell {first_with[grade_id(cell)] + 1}. Delete it if it is a "
                f"copy, or give it an id of its own {PANEL}."
            )
        faults += [f"{place(notebook, index)} {fault}" for fault in found]
    return faults
