"""Tells an untouched stub from an answer that is under way, in the student's own kernel."""

import ast
import inspect
import textwrap
from types import FunctionType
from typing import Any


def _has_own_code(function: FunctionType) -> bool:
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        return False
    if not isinstance(definition, ast.FunctionDef):
        return True
    statements = definition.body[ast.get_docstring(definition) is not None :]
    return not all(isinstance(statement, ast.Raise) for statement in statements)


def is_touched(answer: Any) -> bool:
    """Whether a function, or any method of a class, holds more than a docstring and `raise`."""
    members = vars(answer).values() if isinstance(answer, type) else [answer]
    return any(isinstance(member, FunctionType) and _has_own_code(member) for member in members)
