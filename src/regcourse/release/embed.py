"""Writes the notebook cell that holds an assignment's self-checks, with no reference code."""

import ast
import inspect
import math
import re
import sys
from collections.abc import Iterable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from regcourse.checks import attempt, failure, outcome, scratch_rule, selfcheck, values, verdict
from regcourse.errors import CourseError
from regcourse.questions.suite import Suite

_CELL = """\
# @title Self-checks: run this cell, there is no need to read it
_CHECKER = r'''
{checker}
'''
_EXAMPLES = r'''
{examples}
'''
_checker = {{"__name__": "__main__"}}
exec(_CHECKER, _checker)
_examples = dict(_checker)
exec(_EXAMPLES, _examples)
_checks = _checker["SelfChecks"](globals(), _examples["EXAMPLES"])
check, summary = _checks.check, _checks.summary"""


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


def _add_definition(name: str, value: Any, secret: list[Any], found: dict[str, str]) -> None:
    """Add the source of something that an example's check needs, and of all that it needs."""
    origin = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    if name in found or origin.startswith("regcourse.checks"):
        return
    public = origin.partition(".")[0] in {"numpy", *sys.stdlib_module_names}
    ours = isinstance(value, FunctionType) and origin.startswith("grader_tests")
    if any(value is other for other in secret) or (origin and not public and not ours):
        raise CourseError(
            f"The check of a visible example uses `{name}`. Such checks are released, so they may "
            "use only NumPy, the standard library and their own helpers, never a reference."
        )
    if isinstance(value, ModuleType):
        found[name] = f"import {origin} as {name}"
    elif public:
        found[name] = f"from {origin} import {value.__name__} as {name}"
    elif not ours:
        found[name] = f"{name} = {_literal(value)}"
    elif value.__qualname__ != name:
        raise CourseError(f"`{name}` checks a visible example, so it must be a top-level `def`.")
    else:
        found[name] = ""
        source = inspect.getsource(value)
        tree = ast.parse(source)
        for node in ast.walk(tree):
            # Annotations would need their imports.
            for field in {"annotation", "returns"} & set(node._fields):
                if not isinstance(node, ast.AnnAssign):
                    setattr(node, field, None)
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for other in sorted(names & value.__globals__.keys() - set(value.__code__.co_varnames)):
            _add_definition(other, value.__globals__[other], secret, found)
        del found[name]
        found[name] = source.strip()


def _examples(suite: Suite) -> str:
    lines = [f"EXAMPLES[{suite.name!r}] = Examples(["]
    lines += [f"    Case{_literal(tuple(case))}," for case in suite.examples]
    lines.append("], [")
    for hint, outcomes in suite.mistakes_on(suite.examples):
        pairs = zip(suite.examples, outcomes, strict=True)
        shows = any(
            isinstance(o, outcome.Returned) and not values.same(o.value, c.expected)
            for c, o in pairs
        )
        # Error messages differ between versions of Python.
        if shows and not any(isinstance(o, outcome.Raised) for o in outcomes):
            lines.append(f"    {_literal((hint, outcomes))},")
    return "\n".join([*lines, f"], {suite.question.from_scratch})"])


def self_check_cell(suites: Iterable[Suite]) -> str:
    suites = list(suites)
    modules = (values, failure, outcome, scratch_rule, attempt, verdict, selfcheck)
    checker = re.sub(r"(?m)^from \..*\n", "", "\n\n".join(map(inspect.getsource, modules)))
    secret = [item for suite in suites for item in (suite.question.reference, suite.question.cases)]
    secret = [item for item in secret if item is not None]
    found: dict[str, str] = {}
    for check in (case.check for suite in suites for case in suite.examples if case.check):
        _add_definition(check.__name__, check, secret, found)
    header = "from __future__ import annotations\n\nEXAMPLES = {}"
    examples = "\n\n".join([header, *found.values(), *map(_examples, suites)])
    if "'''" in examples:
        raise CourseError("A visible example or its check holds '''. Use double quotes there.")
    return _CELL.format(checker=checker.strip(), examples=examples)
