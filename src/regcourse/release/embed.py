"""The modules that make up a notebook's self-checks. None holds a reference or a hidden case."""

from collections.abc import Mapping, Sequence
from typing import Any

from regcourse.assignment.cells import Cell
from regcourse.questions import literal
from regcourse.questions.known import KnownMistakes
from regcourse.questions.suite import Suite
from regcourse.release.definitions import Definitions
from regcourse.release.outline import entries_of, given_cells
from regcourse.release.packing import checker_modules
from regcourse.settings.limits import Limits

_QUESTION = """\
from __future__ import annotations

import numpy as np

from .case import Case, Rules
from .outcome import Returned
from .selfcheck_sheet import Examples

{definitions}

EXAMPLES = Examples({cases}, lambda: {known}, {binds!r})
"""
_NOTEBOOK = """\
{imports}
from .selfcheck_sheet import Entry, Sheet

SHEET = Sheet({entries!r}, {{{examples}}}, {given}, {seconds})
"""


def visible_mistakes(suite: Suite) -> list[Any]:
    """The known mistakes that the examples show: hints and results, never code."""
    if suite.is_variables:  # their results would give the right values away
        return []
    return KnownMistakes(suite.question, suite.references, suite.examples).released()


def _question_module(suite: Suite, secrets: Sequence[object]) -> str:
    definitions = Definitions(suite.name, secrets)
    for case in suite.examples:
        if case.check:
            definitions.add(getattr(case.check, "__name__", "check"), case.check)
    return _QUESTION.format(
        definitions=definitions.source(),
        cases=literal.source(suite.examples),
        known=literal.source(visible_mistakes(suite)),
        binds=suite.binds,
    )


def self_check_modules(
    assignment: str, cells: list[Cell], suites: Mapping[str, Suite], limits: Limits
) -> dict[str, str]:
    """Source by module name: all of checks/, a module for each question, and `this_notebook`."""
    entries = entries_of(assignment, cells)
    asked = [entry.name for entry in entries if entry.name in suites and not entry.by_hand]
    named = {f"question_{number}": name for number, name in enumerate(asked, 1)}
    secrets = [secret for suite in suites.values() for secret in suite.secrets]
    questions = {module: _question_module(suites[name], secrets) for module, name in named.items()}
    this_notebook = _NOTEBOOK.format(
        imports="\n".join(f"from . import {module}" for module in named),
        entries=entries,
        examples=", ".join(f"{name!r}: {module}.EXAMPLES" for module, name in named.items()),
        given=given_cells(cells),
        seconds=f"{limits.call_seconds:g}, {limits.cell_seconds:g}",
    )
    return checker_modules() | questions | {"this_notebook": this_notebook}
