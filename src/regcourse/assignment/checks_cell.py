"""The cell that defines `check` and `summary`, in each form that it is met in."""

import re

from regcourse.assignment.cells import CHECKS_CELL, Cell, grade_id, is_code

_AUTHORS_LINE = r"(?:import regcourse[;\s]+)?check, *summary *= *regcourse\.self_checks\([^()\n]*\)"
_PACKED = (
    r"(?:# @title Self-checks[^\n]{0,99}\n)?def _self_checks\(packed\):(?:\s*\n[ \t]+[^\n]*){0,9}+"
    r"""\s*(?:check, summary = _self_checks\(\s*["'][A-Za-z0-9_+/=~]*["']?\s*\)?)?"""
)
# Version 0.1 wrote this into source/ as well as release/.
_UNPACKED = r"(?:# @title Self-checks[^\n]{0,99}\n)?_CHECKER = r'''(?s:.*?)(?:_checks\.summary|\Z)"
_SELF_CHECKS = re.compile("|".join([_AUTHORS_LINE, _PACKED, _UNPACKED]))


def is_outdated(source: str) -> bool:
    """Whether a cell still holds the self-checks that version 0.1 wrote."""
    return "_CHECKER = r'''" in source


def authors_line(assignment: str) -> str:
    """What the cell holds in source/."""
    return f'import regcourse; check, summary = regcourse.self_checks("{assignment}")'


def without_self_checks(source: str) -> str:
    """What else a cell holds."""
    if "_checks" not in source and "_CHECKER" not in source:  # far quicker than the search
        return source
    return _SELF_CHECKS.sub("", source)


def holds_self_checks(source: str) -> bool:
    return bool(_SELF_CHECKS.search(source))


def is_checks_cell(cell: Cell) -> bool:
    """Whether `build` fills this cell of a source notebook, and grading leaves it out.

    An ordinary nbgrader assignment may have a cell of the same id, with code of its own.
    """
    if not is_code(cell) or grade_id(cell) != CHECKS_CELL:
        return False
    rest = without_self_checks("".join(cell["source"]))
    return all(line.strip()[:1] in ("", "#") for line in rest.splitlines())
