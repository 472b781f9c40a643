"""What the checks in grader_tests/ work with."""

import datetime
import marshal
from collections.abc import Sequence
from typing import Any

import numpy as np

from .compare import as_array, same
from .display import shape_text, show
from .views import MAX_DEPTH, MAX_ITEMS, is_only_lists, kind_of, plain, without_labels

__all__ = [
    "MAX_DEPTH",
    "MAX_ITEMS",
    "Wrong",
    "as_array",
    "for_check",
    "items",
    "numbers",
    "plain",
    "same",
    "shape_text",
    "show",
    "table",
]
UNSHARED = 2  # the last format of marshal that does not look for shared parts, which is slow


class Wrong(Exception):
    """Raised by a check. `problem` is a sentence; `hint` is set only for a known mistake."""

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem)
        self.problem, self.hint = problem, hint


class _Labelled(list[Any]):
    """A Series or a DataFrame: an array to most checks, and itself again to `table`."""

    def __init__(self, view: dict[str, Any]) -> None:
        super().__init__(for_check(without_labels(view)))
        self.view = view


def for_check(view: Any) -> Any:
    """A view as a check gets it: dicts, sets and dates are Python's own, and a model predicts."""
    kind = kind_of(view)
    if kind == "list":
        if is_only_lists(view):  # a quick copy, since a check may change what it is given
            return marshal.loads(marshal.dumps(view, UNSHARED))
        return [for_check(item) for item in view]
    if kind in ("series", "table"):
        return _Labelled(view)
    if kind == "dict":
        return dict(zip(map(_label, view["keys"]), for_check(view["values"]), strict=True))
    if kind == "set":
        return set(map(_label, view["items"]))
    if kind == "model" and not view["error"]:
        return for_check(view["predictions"])
    if kind == "date":
        try:
            return datetime.datetime.fromisoformat(view["text"])
        except ValueError:  # a time of day
            return view["text"]
    return view if kind in ("number", "text", "none") else show(view)


def _label(view: Any) -> Any:
    if isinstance(view, list):
        return tuple(map(_label, view))
    return for_check(view) if kind_of(view) in ("number", "text", "none", "date") else show(view)


def _shown(value: Any) -> str:
    try:
        return show(value.view if isinstance(value, _Labelled) else plain(value))
    except OverflowError:
        return "far larger than expected"


def numbers(value: Any, shape: tuple[int | None, ...], name: str = "The result") -> Any:
    """For checks: `value` as a finite array of this shape (None is any length), or Wrong."""
    array = as_array(value)
    if array is None:
        raise Wrong(f"{name} should be numbers with {shape_text(shape)}, but is {_shown(value)}.")
    fits = all(want in (None, got) for want, got in zip(shape, array.shape, strict=False))
    if array.ndim != len(shape) or not fits:
        raise Wrong(f"{name}: expected {shape_text(shape)}, got {shape_text(array.shape)}.")
    if not np.isfinite(array).all():
        raise Wrong(f"{name} holds NaN or infinity.")
    return array


def items(value: Any, count: int, name: str = "The result") -> list[Any]:
    """For checks: `value` as a list of exactly `count` things, or Wrong."""
    if not isinstance(value, list):
        raise Wrong(f"{name} should hold {count} things, but is {_shown(value)}.")
    if len(value) != count:
        raise Wrong(f"{name} should hold {count} things, but holds {len(value)}.")
    return value


def table(value: Any, columns: Sequence[Any] | None = None, name: str = "The result") -> Any:
    """For checks: `value` as a DataFrame with these columns (a Series for None), or Wrong."""
    import pandas as pd

    kind, wanted = ("series", "Series") if columns is None else ("table", "DataFrame")
    if not isinstance(value, _Labelled) or value.view["kind"] != kind:
        raise Wrong(f"{name} should be a {wanted}, but is {_shown(value)}.")
    view = value.view
    index = pd.Index([*map(_label, view["index"])])
    if index.nlevels == len(view["levels"]):
        index.names = [*map(_label, view["levels"])]
    if columns is None:
        return pd.Series(for_check(view["values"]), index, name=_label(view["name"]))
    names = [*map(_label, view["columns"])]
    for column in columns:
        if names.count(column) != 1:
            raise Wrong(f"{name} should have one column {column!r}, but has {show(names)}.")
    return pd.DataFrame(for_check(view["rows"]), index, pd.Index(names))
