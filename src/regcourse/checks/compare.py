"""Compares a view with the expected one, and says where they first differ."""

import math
from functools import partial
from typing import Any

import numpy as np

from .case import STRICT, Rules
from .compare_plots import plot_difference
from .compare_tables import table_difference
from .display import count, shape_text, show
from .matching import pair_up
from .views import kind_of, without_labels

RELATIVE, ABSOLUTE = 1e-6, 1e-9
NAMES = {
    "number": "a number",
    "text": "a string",
    "none": "None",
    "list": "a list or an array",
    "dict": "a dict",
    "set": "a set",
    "date": "a date",
    "duration": "a duration",
    "series": "a Series",
    "table": "a DataFrame",
    "model": "a fitted model",
    "plot": "a plot",
}


def as_array(value: Any) -> Any:
    """The value as a numeric array, or None if it is not one."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array if array.dtype.kind in "iuf" else None


def same(got: Any, expected: Any, rules: Rules = STRICT) -> bool:
    """Equal in kind, shape and labels. Integers are exact, and floats agree to six digits."""
    if isinstance(got, int | float) and isinstance(expected, int | float):
        return _close(got, expected, rules.tolerance)
    if isinstance(got, list) and isinstance(expected, list) and not rules.any_row_order:
        if got == expected:
            return True
        pairs = zip(got, expected, strict=False)
        return len(got) == len(expected) and all(same(g, e, rules) for g, e in pairs)
    if isinstance(expected, str) or expected is None:
        return bool(got == expected)
    return not _detail(got, expected, rules)


def _close(got: float, expected: float, tolerance: float) -> bool:
    if kind_of(got) != kind_of(expected):  # an integer too large for a float
        return False
    if isinstance(got, int) and isinstance(expected, int):
        return abs(got - expected) <= tolerance
    if math.isnan(got) and math.isnan(expected):
        return True
    return math.isclose(got, expected, rel_tol=RELATIVE, abs_tol=ABSOLUTE + tolerance)


def difference(got: Any, expected: Any, rules: Rules = STRICT) -> str:
    """For two views that are not the same: what came, and what is wrong with it."""
    digits = 9 if show(got) == show(expected) else 4
    if kind_of(expected) in ("series", "table", "model", "plot"):
        unusable = kind_of(got) == "model" and got["error"]
        return f"{show(got)}." if unusable else f"{show(got)}.\n{_detail(got, expected, rules)}"
    text = f"{show(got, digits)}; expected {show(expected, digits)}."
    got_array, expected_array = as_array(without_labels(got)), as_array(expected)
    if got_array is not None and expected_array is not None:
        shapes = shape_text(got_array.shape), shape_text(expected_array.shape)
        if shapes[0] != shapes[1]:
            return f"{text} That is {shapes[0]}, not {shapes[1]}."
        if not np.isfinite(got_array).all():
            return f"{text} NaN and inf come from steps like 0/0 or the root of a negative number."
        if "..." not in text:
            return text
    if kind_of(got) == kind_of(expected) and kind_of(got) in ("number", "date", "duration"):
        return text
    if isinstance(got, str) and isinstance(expected, str) and len(expected) < 30:
        return text
    return f"{text} {_detail(got, expected, rules)}"


def _detail(got: Any, expected: Any, rules: Rules) -> str:
    """A sentence on the first difference. It is empty if there is none."""
    kind = kind_of(expected)
    if kind == "list":
        got = without_labels(got)
    if kind not in NAMES:
        return "It cannot be compared."
    if kind_of(got) != kind:
        return f"That is {NAMES.get(kind_of(got), 'something else')}, not {NAMES[kind]}."
    exact, near = same, partial(same, rules=rules._replace(any_order=""))
    if kind in ("series", "table"):
        return table_difference(got, expected, rules, exact, near)
    if kind == "plot":
        return plot_difference(got, expected, near)
    if kind == "model":
        if not got["error"] and near(got["predictions"], expected["predictions"]):
            return ""
        return f"A right model predicts {show(expected['predictions'], room=80)} for those rows."
    if kind == "set":
        return _unordered(got["items"], expected["items"], rules)
    if kind == "dict":
        return _dict_detail(got, expected, rules)
    if kind == "list":
        return _list_detail(got, expected, rules)
    if kind == "text" and got != expected:
        pairs = enumerate(zip(got, expected, strict=False))
        at = next((i for i, (a, b) in pairs if a != b), min(len(got), len(expected)))
        return f"From position {at} it has {got[at : at + 20]!r}, not {expected[at : at + 20]!r}."
    equal = _close(got, expected, rules.tolerance) if kind == "number" else got == expected
    return "" if equal else f"It should be {show(expected, 7)}."


def _at(place: str, got: Any, expected: Any, rules: Rules) -> str:
    if kind_of(expected) in ("number", "text", "none", "date", "duration"):
        return f"{place} is {show(got, 7)}, not {show(expected, 7)}."
    return f"{place}: {_detail(got, expected, rules)}"


def _list_detail(got: list[Any], expected: list[Any], rules: Rules) -> str:
    # In a tuple of tables, it is the tables' rows that may come in any order.
    holds_tables = any(kind_of(item) in ("series", "table") for item in expected)
    if rules.any_row_order and not holds_tables:
        return _unordered(got, expected, rules)
    if len(got) != len(expected):
        return f"It holds {count(len(got), 'item')}, not {len(expected)}."
    for position, (item, wanted) in enumerate(zip(got, expected, strict=True)):
        if not same(item, wanted, rules):
            return _at(f"Item {position}", item, wanted, rules)
    return ""


def _unordered(got: list[Any], expected: list[Any], rules: Rules) -> str:
    pairing = pair_up(got, expected, partial(same, rules=rules._replace(any_order="")))
    if pairing.missing is not None:
        return f"It lacks {show(expected[pairing.missing], 7)}."
    return f"It has an extra {show(got[pairing.extra[0]], 7)}." if pairing.extra else ""


def _dict_detail(got: dict[str, Any], expected: dict[str, Any], rules: Rules) -> str:
    keys = pair_up(got["keys"], expected["keys"], same)
    if keys.missing is not None:
        return f"It has no key {show(expected['keys'][keys.missing])}."
    if keys.extra:
        return f"It has an extra key, {show(got['keys'][keys.extra[0]])}."
    for key, wanted, place in zip(expected["keys"], expected["values"], keys.found, strict=True):
        if not same(got["values"][place], wanted, rules):
            return _at(f"The value for {show(key)}", got["values"][place], wanted, rules)
    return ""
