"""Turns the view of a student's own value back into something that a reference can use."""

from typing import Any

import numpy as np

from regcourse.checks.compare import NAMES
from regcourse.checks.values import Wrong, as_array, for_check, numbers, show, table
from regcourse.checks.views import kind_of, walk, without_labels

# A reference runs in the grader's own process, so a student may not set it a long task.
MOST_GROWTH = 100


def own_value(name: str, view: Any, typical: Any, typical_view: Any) -> Any:
    """The value, of the same type as the typical one. Raises Wrong if it is nothing like it."""
    kind, label = kind_of(typical_view), f"Your `{name}`"
    if kind == "list":  # the wrong container is charged to that variable, and not again here
        view = view["values"] if kind_of(view) == "dict" else without_labels(view)
    if kind_of(view) != kind:
        raise Wrong(f"{label} should be {NAMES[kind]}, but is {show(view)}.")
    size, typical_size = (sum(1 for _ in walk(item)) for item in (view, typical_view))
    if size > MOST_GROWTH * typical_size:
        raise Wrong(f"{label} is far larger than expected.")
    if _is_empty(view) and not _is_empty(typical_view):
        raise Wrong(f"{label} is empty.")
    if kind == "model" and view["error"]:
        raise Wrong(f"{label} is {show(view)}.")
    value = for_check(view)
    if kind in ("series", "table"):
        return table(value, list(typical.columns) if kind == "table" else None, label)
    if kind == "number":
        numbers(float(value), (), label)
        return int(value) if isinstance(typical_view, int) and value == int(value) else value
    if isinstance(typical, np.ndarray) and typical.dtype.kind in "iuf":
        array = as_array(value)
        if array is None or array.ndim != typical.ndim:
            raise Wrong(f"{label} should be a {typical.ndim}-D array of numbers.")
        return array
    return np.array(value) if isinstance(typical, np.ndarray) or kind == "model" else value


def _is_empty(view: Any) -> bool:
    if isinstance(view, dict):
        return any(view.get(field) == [] for field in ("index", "keys", "items"))
    return view in ([], "")
