"""Gathers the source of the functions that check a visible example, and of all that they use."""

import ast
import inspect
import sys
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType, ModuleType
from typing import Any

from regcourse.course import TESTS_FOLDER
from regcourse.errors import CourseError
from regcourse.questions import literal

CHECKS = "regcourse.checks"
STUDENTS_HAVE = {"numpy", "pandas", "scipy", "sklearn", "matplotlib", *sys.stdlib_module_names}


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _globals_used(function: FunctionType, source: str) -> list[str]:
    """In its body, defaults and decorators. Annotations are never evaluated in the release."""
    [definition] = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    arguments = definition.args
    header = [*definition.decorator_list, *arguments.defaults, *filter(None, arguments.kw_defaults)]

    def names(nodes: Sequence[ast.AST]) -> set[str]:
        return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)}

    used = names(header) | names(definition.body) & set(_names_in(function.__code__))
    return sorted(used & function.__globals__.keys())


class Definitions:
    """`secrets` may not be released."""

    def __init__(self, question: str, secrets: Sequence[object]) -> None:
        self.question, self.secrets = question, secrets
        self._values: dict[str, Any] = {}
        self._sources: list[str] = []

    def source(self) -> str:
        return "\n\n".join(self._sources)

    def add(self, name: str, value: Any) -> None:
        if name not in self._values:
            self._values[name] = value
            self._sources.append(self._defining(name, value))
        elif self._values[name] is not value:
            raise self._refusal(f"uses two different things called `{name}`. Rename one.")

    def _refusal(self, problem: str) -> CourseError:
        return CourseError(
            f"{TESTS_FOLDER}: the check of a visible example of {self.question} {problem}"
        )

    def _defining(self, name: str, value: Any) -> str:
        is_module = isinstance(value, ModuleType)
        if any(value is secret for secret in self.secrets):
            raise self._refusal(
                f"uses `{name}`, which would give an answer away, since such checks are released. "
                "Leave out `check=`, or move the case among the hidden ones."
            )
        if not is_module and not callable(value):
            return f"{name} = {literal.source(value)}"
        origin = value.__name__ if is_module else getattr(value, "__module__", None) or ""
        if isinstance(value, FunctionType) and origin.startswith(TESTS_FOLDER):
            return self._function(name, value)
        if is_module and origin.startswith(f"{CHECKS}."):
            return f"from . import {origin.removeprefix(f'{CHECKS}.')} as {name}"
        if origin.startswith(f"{CHECKS}."):
            return f"from {origin.removeprefix(CHECKS)} import {value.__name__} as {name}"
        if origin.partition(".")[0] not in STUDENTS_HAVE or not hasattr(value, "__name__"):
            raise self._refusal(
                f"uses `{name}`, which students do not have. Such checks are released, so they may "
                "use only the course's libraries, constants and other top-level functions."
            )
        if is_module:
            return f"import {origin} as {name}"
        return f"from {origin} import {value.__name__} as {name}"

    def _function(self, name: str, function: FunctionType) -> str:
        if not function.__qualname__.isidentifier():
            raise self._refusal(f"is released, so `{name}` must be a top-level `def`.")
        if function.__name__ != name:  # imported under another name
            self.add(function.__name__, function)
            return f"{name} = {function.__name__}"
        source = inspect.getsource(function)
        for other in _globals_used(function, source):
            self.add(other, function.__globals__[other])
        return source.strip()
