"""Calls an answer on one case and reports what happened. Nothing here is a verdict."""

import ast
import dis
import linecache
import traceback
from contextlib import ExitStack
from copy import deepcopy
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from .outcome import Raised, Returned, raised, undefined
from .scratch_rule import libraries_called
from .values import plain, same


@lru_cache(maxsize=1024)
def _compiled(code: str) -> CodeType:
    """The case's code, with its last line stored as `_result`."""
    *steps, last = ast.parse(code).body
    steps += ast.parse(f"_result = {ast.unparse(last)}").body
    return compile(ast.Module(steps, []), "<case>", "exec")


def _unchanged(now: Any, before: Any) -> bool:
    if isinstance(before, np.ndarray):
        return bool(np.shape(now) == before.shape and np.asarray(now).tobytes() == before.tobytes())
    if isinstance(before, list | tuple):
        alike = type(now) is type(before) and len(now) == len(before)
        return alike and all(map(_unchanged, now, before))
    return now is before or same(plain(now), plain(before))


def _own_line(error: BaseException, namespace: dict[str, Any]) -> str:
    line = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
    return line[:200]


def attempt(
    namespace: dict[str, Any], name: str, code: str, inputs: dict[str, Any], from_scratch: bool
) -> Returned | Raised:
    """Run a case's code on copies of its inputs, with `name` taken from the namespace."""
    if name not in namespace:
        return undefined(name)
    given = deepcopy(inputs)
    scope = {"np": np, name: namespace[name], **given}
    with ExitStack() as stack:
        libraries = stack.enter_context(libraries_called(namespace)) if from_scratch else []
        try:
            exec(_compiled(code), scope)
            value = plain(scope["_result"])
        except (Exception, SystemExit) as error:
            return raised(error, _own_line(error, namespace), "".join(libraries[:1]))
    changed = next((key for key in inputs if not _unchanged(given[key], inputs[key])), "")
    return Returned(value, changed, "".join(libraries[:1]))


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
