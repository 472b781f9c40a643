"""Runs only what a cell defines, so that one bad statement does not take answers with it."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from types import ModuleType
from typing import Any

from regcourse.run.steps import Extent

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, FUNCTIONS):
        return {statement.name}
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _is_constant(statement: ast.stmt, namespace: dict[str, Any]) -> bool:
    """An assignment to plain names that calls none of the notebook's own code."""
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return False
    if isinstance(statement.value, ast.Lambda | ast.Name | ast.Attribute):
        return bool(_bound(statement))
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            return False
        if isinstance(node, ast.Name) and node.id in namespace:
            value = namespace[node.id]
            if isinstance(node.ctx, ast.Store):
                if callable(value):
                    return False
            elif getattr(value, "__module__", "") == "__main__":
                return False
    return True


def run_definitions(
    statements: Iterable[ast.stmt],
    extent: Extent,
    without: Collection[str],
    namespace: dict[str, Any],
    run: Callable[[ast.stmt], object],
) -> None:
    for statement in statements:
        if isinstance(statement, ast.Try | ast.If):
            # Such as an import that is tried, or one that is for Colab only.
            inner = [
                node for node in statement.body if isinstance(node, ast.Import | ast.ImportFrom)
            ]
            run_definitions(inner, extent, without, namespace, run)
        defines = isinstance(statement, (ast.Import, ast.ImportFrom, *FUNCTIONS)) or (
            extent >= Extent.DEFINITIONS and _is_constant(statement, namespace)
        )
        if not defines or _bound(statement) & set(without):
            continue
        before = dict(namespace)
        with suppress(BaseException):
            run(statement)
        # A definition never takes the name of a module, or of a built-in such as `sum`.
        namespace.update({k: v for k, v in before.items() if isinstance(v, ModuleType)})
        for name in (namespace.keys() - before.keys()) & vars(builtins).keys():
            del namespace[name]
