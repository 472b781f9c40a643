"""Writes examples as Python source that is the same on every version of Python and its libraries.

The source needs `np`, `Case`, `Rules` and `Returned`, and each check under its own name.
"""

import datetime
import math
import sys
from collections.abc import Iterable
from types import FunctionType
from typing import Any

import numpy as np

from regcourse.checks.case import Case, Rules
from regcourse.checks.outcome import Returned
from regcourse.errors import CourseError

PANDAS = "__import__('pandas')"


def source(value: Any) -> str:
    if isinstance(value, np.ndarray | np.datetime64 | np.timedelta64):
        return _array(value)
    if isinstance(value, np.generic):
        return source(value.item())
    if isinstance(value, float):
        return repr(_steady(value)) if math.isfinite(value) else f"float('{value}')"
    if value is None or isinstance(value, int | str | range):
        return repr(value)
    if isinstance(value, Case | Rules):
        defaults = value._field_defaults
        fields = [(name, source(item)) for name, item in value._asdict().items()]
        given = [
            f"{n}={text}" for n, text in fields if n not in defaults or text != source(defaults[n])
        ]
        return f"{type(value).__name__}({', '.join(given)})"
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{source(key)}: {source(item)}" for key, item in value.items()) + "}"
        )
    if isinstance(value, list):
        return f"[{_each(value)}]"
    if isinstance(value, tuple):
        return f"({_each(value)},)" if value else "()"
    if isinstance(value, set | frozenset):
        return f"{type(value).__name__}([{', '.join(sorted(map(source, value)))}])"
    if isinstance(value, Returned):
        return f"Returned({source(value.value)})"
    if isinstance(value, FunctionType):
        return value.__name__
    if type(value).__module__.startswith("pandas") and (text := _pandas(value)):
        return text
    if isinstance(value, datetime.timedelta):
        return (
            f"__import__('datetime').timedelta({value.days}, {value.seconds}, {value.microseconds})"
        )
    if isinstance(value, datetime.date | datetime.time):
        return f"__import__('datetime').{type(value).__name__}.fromisoformat({value.isoformat()!r})"
    raise CourseError(
        f"An example uses {value!r}, which cannot be written into a notebook. Make it a hidden "
        "case, or build the value in the case's code."
    )


def _steady(number: float) -> float:
    """Without the last digits, which differ between machines."""
    return float(f"{round(number, 11):.13g}") + 0.0


def _each(values: Iterable[Any]) -> str:
    return ", ".join(map(source, values))


def _array(array: Any) -> str:
    kind = array.dtype.kind
    items = array.astype({"M": str, "m": "int64"}[kind]) if kind in "mM" else array
    text = f"np.array({source(items.tolist())}, '{array.dtype}')"
    if not isinstance(array, np.ndarray):
        return f"{text}[()]"
    return text if array.size else f"{text}.reshape({array.shape})"


def _pandas(value: Any) -> str:
    pd = sys.modules["pandas"]
    if value is pd.NA or value is pd.NaT:
        return f"{PANDAS}.{'NA' if value is pd.NA else 'NaT'}"
    if isinstance(value, pd.Timestamp):
        return f"{PANDAS}.Timestamp({value.isoformat()!r}, tz={value.tz and str(value.tz)!r})"
    if isinstance(value, pd.Timedelta):
        return f"{PANDAS}.Timedelta({value.value})"
    if isinstance(value, pd.Period):
        return f"{PANDAS}.Period({str(value)!r}, {value.freqstr!r})"
    if isinstance(value, pd.Interval):
        return f"{PANDAS}.Interval({_each([value.left, value.right, value.closed])})"
    if isinstance(value, pd.MultiIndex):
        levels = [value.get_level_values(level) for level in range(value.nlevels)]
        return f"{PANDAS}.MultiIndex.from_arrays({source(levels)})"
    if isinstance(value, pd.RangeIndex):
        ends = _each([value.start, value.stop, value.step])
        return f"{PANDAS}.RangeIndex({ends}, name={source(value.name)})"
    if isinstance(value, pd.Index):
        return f"{PANDAS}.Index({_cells(value, pd)}, name={source(value.name)})"
    if isinstance(value, pd.Series):
        labels = f"index={source(value.index)}, name={source(value.name)}"
        return f"{PANDAS}.Series({_cells(value, pd)}, {labels})"
    if isinstance(value, pd.DataFrame):
        columns = (f"{PANDAS}.Series({_cells(column, pd)})" for _, column in value.items())
        table = f"{PANDAS}.concat([{', '.join(columns)}], axis=1)"
        return f"{table}.set_axis({source(value.columns)}, axis=1).set_axis({source(value.index)})"
    return ""


def _cells(column: Any, pd: Any) -> str:
    """The data and the dtype. Each version of pandas picks its own for strings and dates."""
    dtype, cells = column.dtype, source(column.tolist())
    if isinstance(dtype, pd.CategoricalDtype):
        return (
            f"{PANDAS}.Categorical({cells}, {source(dtype.categories.tolist())}, {dtype.ordered})"
        )
    return f"{cells}, dtype='{dtype}'" if dtype.kind in "biuf" else cells
