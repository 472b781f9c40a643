"""Notices when a from-scratch answer hands its work to a library."""

import ast
import linecache
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

LIBRARIES = {"sklearn": "scikit-learn", "scipy": "SciPy"}


def any_library_loaded() -> bool:
    return any(name in sys.modules for name in LIBRARIES)


def _only_reports(node: ast.AST) -> bool:
    """Whether a statement can do nothing with a value but print it or stop."""
    if isinstance(node, ast.If):
        return all(map(_only_reports, node.body + node.orelse))
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        called = ast.unparse(node.value.func)
        return called == "print" or "assert" in called
    return isinstance(node, ast.Assert | ast.Raise)


def _spans(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)


@lru_cache
def _is_cross_check(code: CodeType, line: int) -> bool:
    """Whether what this line computes only ever reaches an assert or a print."""
    try:
        cell = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return False
    functions = [n for n in ast.walk(cell) if isinstance(n, ast.FunctionDef) and _spans(n, line)]
    nodes = list(ast.walk(functions[-1])) if functions else []
    escapes = ast.NamedExpr | ast.Global | ast.Nonlocal
    if code.co_name == "<lambda>" or any(isinstance(node, escapes) for node in nodes):
        return False
    reporting = {id(part) for node in nodes if _only_reports(node) for part in ast.walk(node)}
    here = [node for node in nodes if isinstance(node, ast.stmt) and _spans(node, line)]
    if not here or id(here[-1]) in reporting:
        return bool(here)
    if not (isinstance(here[-1], ast.Assign) and isinstance(here[-1].targets[0], ast.Name)):
        return False
    name = here[-1].targets[0].id
    reads = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    return all(id(node) in reporting for node in reads if node.id == name)


def _does_the_work(frame: FrameType | None, namespace: dict[str, Any]) -> bool:
    while frame is not None:
        if frame.f_code.co_name == "__getattr__" or "importlib" in frame.f_code.co_filename:
            return False
        if frame.f_globals is namespace:
            return not _is_cross_check(frame.f_code, frame.f_lineno)
        frame = frame.f_back
    return True


def _names_compiled_tree(code: CodeType, namespace: dict[str, Any]) -> bool:
    """SciPy's cKDTree runs no Python, so no call of it can be seen."""
    classes = [namespace[name] for name in code.co_names if type(namespace.get(name)) is type]
    return "cKDTree" in [*code.co_names, *(found.__name__ for found in classes)]


@contextmanager
def libraries_called(namespace: dict[str, Any]) -> Iterator[list[str]]:
    """Collect the library that does work inside the block, under whatever name it was imported."""
    called: list[str] = []
    seen: set[int] = set()

    def on_call(frame: FrameType, event: str, arg: Any) -> None:
        if id(frame.f_code) in seen:
            return
        if frame.f_globals is namespace and _names_compiled_tree(frame.f_code, namespace):
            called.append("SciPy")
        package = frame.f_globals.get("__package__") or ""
        library = LIBRARIES.get(package.partition(".")[0])
        if not library:
            seen.add(id(frame.f_code))
        elif not called and _does_the_work(frame, namespace):
            called.append(library)

    earlier = sys.gettrace()
    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield called
    finally:
        sys.settrace(earlier)
        threading.settrace(earlier)
