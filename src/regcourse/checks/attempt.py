"""Calls an answer on one case and reports what happened. Nothing here is a verdict."""

import ast
import dis
import linecache
import traceback
from collections import ChainMap
from contextlib import nullcontext
from copy import deepcopy
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from .case import Request
from .outcome import Raised, Returned, raised, undefined
from .plot_views import axes_in, figures_drawn, plot_view
from .scratch_rule import any_library_loaded, libraries_called
from .views import plain


@lru_cache(maxsize=1024)
def _compiled(code: str) -> CodeType:
    """The case's code, with its last line stored as `_result`."""
    *steps, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        raise SyntaxError("the last line of a case must be an expression")
    target = ast.copy_location(ast.Name("_result", ast.Store()), last)
    steps.append(ast.copy_location(ast.Assign([target], last.value), last))
    return compile(ast.Module(steps, []), "<case>", "exec")


def _unchanged(now: Any, before: Any) -> bool:
    if isinstance(before, np.ndarray):
        return bool(np.shape(now) == before.shape and np.asarray(now).tobytes() == before.tobytes())
    if isinstance(before, list | tuple):
        alike = type(now) is type(before) and len(now) == len(before)
        return alike and all(map(_unchanged, now, before))
    # As text, since NaN is not equal to itself.
    return now is before or _as_text(now) == _as_text(before)


def _as_text(value: Any) -> str:
    try:
        return repr(plain(value))
    except Exception:  # it has grown past all bounds
        return ""


def _own_line(error: BaseException, namespace: dict[str, Any]) -> str:
    line = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
    return line[:200]


def attempt(namespace: dict[str, Any], request: Request) -> Returned | Raised:
    """Run a case's code on copies of its inputs, or read the variables that it is about."""
    if request.reads:
        return _read(namespace, request)
    if request.name not in namespace:
        return undefined(request.name)
    # Watching slows every line, and a library that is not loaded can do no work.
    watched = request.from_scratch and any_library_loaded()
    outcome = _call(namespace, request, watched)
    if request.from_scratch and not watched and any_library_loaded():
        return _call(namespace, request, watched=True)
    return outcome


def _call(namespace: dict[str, Any], request: Request, watched: bool) -> Returned | Raised:
    inputs = request.inputs
    given = {key: _copy(value) for key, value in inputs.items()}
    scope = {"np": np, request.name: namespace[request.name], **given}
    watching: Any = libraries_called(namespace) if watched else nullcontext([])
    with watching as libraries:
        try:
            value = _drawing(request, scope) if request.draws else _result(request, scope)
        except (Exception, SystemExit) as error:
            return raised(error, _own_line(error, namespace), "".join(libraries[:1]))
    changed = next((key for key in inputs if not _unchanged(given[key], inputs[key])), "")
    return Returned(value, changed, "".join(libraries[:1]))


def _copy(value: Any) -> Any:
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return value.copy("K")
    return value if type(value) in (int, float, str) else deepcopy(value)


def _result(request: Request, scope: dict[str, Any]) -> Any:
    exec(_compiled(request.code), scope)
    return plain(scope["_result"], request.predicts)


def _drawing(request: Request, scope: dict[str, Any]) -> Any:
    with figures_drawn() as figures:
        exec(_compiled(request.code), scope)
        result = scope["_result"]
        if type(result).__name__ == "Plot" and not figures:  # seaborn's, drawn only when shown
            result.plot()
        return plot_view([axes for figure in figures for axes in figure.axes])


def _read(namespace: dict[str, Any], request: Request) -> Returned | Raised:
    kept = f"_before_{request.name}"
    try:
        if request.keeps:
            namespace[kept] = {n: deepcopy(namespace[n]) for n in request.reads if n in namespace}
            return Returned(None)
        values = ChainMap(namespace.get(kept, {}), namespace)
        for name in request.reads:
            if name not in values:
                return undefined(name)
            if values[name] is ...:
                return Raised("NotImplementedError")
        return Returned([variable_view(values[name], request.predicts) for name in request.reads])
    except (Exception, SystemExit) as error:
        return raised(error, _own_line(error, namespace))


def variable_view(value: Any, predicts: Any = None) -> Any:
    """`plt.subplots` and `plt.plot` give several things at once, which are still one plot."""
    several = isinstance(value, list | tuple) or getattr(value, "dtype", None) == np.dtype(object)
    parts = [axes_in(part) for part in getattr(value, "flat", value)] if several else []
    if parts and all(parts):
        return plot_view([*dict.fromkeys(axes for part in parts for axes in part)])
    return plain(value, predicts)


def globals_used(namespace: dict[str, Any], name: str) -> dict[str, list[str]]:
    """The notebook's functions that an answer calls, and the notebook's arrays that it reads."""
    seen, waiting = {name}, [namespace.get(name)]
    while waiting:
        item = waiting.pop()
        if isinstance(item, type):
            waiting += [member for member in vars(item).values() if type(member) is FunctionType]
        elif isinstance(item, FunctionType) and item.__globals__ is namespace:
            waiting.append(item.__code__)
        elif isinstance(item, CodeType):
            waiting += item.co_consts
            if (set(item.co_names) & namespace.keys()) - seen - {"np"}:
                loads = {op.argval for op in dis.Bytecode(item) if op.opname == "LOAD_GLOBAL"}
                waiting += [namespace.get(other) for other in loads - seen]
                seen |= loads
    used = sorted(seen - {name})
    return {
        "calls": [other for other in used if callable(namespace.get(other))],
        "arrays": [other for other in used if isinstance(namespace.get(other), np.ndarray)],
    }
