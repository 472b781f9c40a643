"""The modules that make up a notebook's self-checks. None holds a reference or a hidden case."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from regcourse import checks
from regcourse.checks import outcome, values
from regcourse.checks.selfcheck_sheet import Entry
from regcourse.errors import CourseError
from regcourse.questions.suite import Suite
from regcourse.release.definitions import Definitions
from regcourse.settings.limits import Limits

_QUESTION = """\
from __future__ import annotations

import numpy as np

from .outcome import Returned
from .selfcheck_sheet import Examples
from .verdict import Case

{definitions}

EXAMPLES = Examples([{cases}], lambda: {known}, {binds!r}, {from_scratch})
"""
_NOTEBOOK = """\
from . import {modules}
from .selfcheck_sheet import Entry, Sheet

SHEET = Sheet({entries!r}, {{{examples}}}, {limits.call_seconds!r}, {limits.cell_seconds!r})
"""


def _literal(value: Any) -> str:
    """Source text that is the same on every version of Python and NumPy."""
    if isinstance(value, np.ndarray):
        return f"np.array({_literal(value.tolist())}, '{value.dtype}')"
    if isinstance(value, np.generic):
        return _literal(value.item())
    if isinstance(value, float):
        return repr(round(value, 11) + 0.0) if math.isfinite(value) else f"float('{value}')"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))},)" if value else "()"
    if isinstance(value, outcome.Returned):
        return f"Returned({_literal(value.value)})"
    if isinstance(value, FunctionType):
        return value.__name__
    if value is None or isinstance(value, int | str | range):
        return repr(value)
    raise CourseError(f"An example uses {value!r}, which cannot be written into a notebook.")


def visible_mistakes(suite: Suite) -> list[Any]:
    """The known mistakes that the examples show: a hint and results, never code."""
    visible = []
    for hint, outcomes in suite.mistakes_on(suite.examples):
        pairs = zip(suite.examples, outcomes, strict=True)
        shows = any(
            isinstance(o, outcome.Returned) and not values.same(o.value, c.expected)
            for c, o in pairs
        )
        # Error messages differ between versions of Python.
        if shows and not any(isinstance(o, outcome.Raised) for o in outcomes):
            visible.append((hint, outcomes))
    return visible


def _question_module(suite: Suite, secrets: Sequence[object]) -> str:
    definitions = Definitions(suite.name, secrets, _literal)
    for case in suite.examples:
        if case.check:
            definitions.add(case.check.__name__, case.check)
    return _QUESTION.format(
        definitions=definitions.source(),
        cases=", ".join(f"Case{_literal(tuple(case))}" for case in suite.examples),
        known=_literal(visible_mistakes(suite)),
        binds=(suite.name,),
        from_scratch=suite.question.from_scratch,
    )


def self_check_modules(
    entries: list[Entry], suites: Mapping[str, Suite], limits: Limits
) -> dict[str, str]:
    """Source by module name: all of checks/, a module for each question, and `this_notebook`."""
    files = sorted(Path(checks.__file__).parent.glob("*.py"), key=lambda path: path.name)
    modules = {path.stem: path.read_text("utf-8") for path in files}
    secrets = [item for s in suites.values() for item in (s.question.reference, s.question.cases)]
    asked = [entry.name for entry in entries if entry.name in suites and not entry.by_hand]
    named = {f"question_{number}": name for number, name in enumerate(asked, 1)}
    for module, name in named.items():
        modules[module] = _question_module(suites[name], secrets)
    modules["this_notebook"] = _NOTEBOOK.format(
        modules=", ".join(named),
        entries=entries,
        examples=", ".join(f"{name!r}: {module}.EXAMPLES" for module, name in named.items()),
        limits=limits,
    )
    return modules
