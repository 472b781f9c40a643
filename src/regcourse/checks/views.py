"""A value's view: plain data that keeps what matters about it, and can be sent as JSON.

Numbers, strings and None are their own views, and any sequence is a list. Everything else is a
dict with a "kind" and that kind's fields.
"""

import datetime
import gc
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from copy import deepcopy
from itertools import islice
from numbers import Integral, Number
from typing import Any

import numpy as np

from .plot_views import axes_in, plot_view

MAX_ITEMS = 200_000
MAX_DEPTH = 8
LETTERS_PER_ITEM = 5
LISTS_AND_ATOMS = {list, float, int, bool, str, type(None)}

FIELDS: dict[str, dict[str, Any]] = {
    "dict": {"keys": list, "values": list},
    "set": {"items": list},
    "date": {"text": str},
    "duration": {"text": str},
    "series": {"index": list, "levels": list, "values": list, "name": object},
    "table": {"index": list, "levels": list, "columns": list, "rows": list},
    "model": {"name": str, "predictions": object, "error": str},
    "plot": {"panels": list},
    "panel": {"labels": list, "legend": list, "marks": list},
    "tick": {"label": object, "at": float},  # a place on an axis of categories
    "period": {"first": str, "last": str},  # a place on an axis of months or the like
    "other": {"name": str},  # a value with no view, which equals nothing
}


def plain(result: Any, predicts: Any = None) -> Any:
    """The view of a result. A fitted model is seen through its predictions for `predicts`."""
    if type(result) is float or result is None:
        return result
    return _Viewer(predicts).view(result, 0)


class _Viewer:
    def __init__(self, predicts: Any) -> None:
        self.predicts, self.room = predicts, MAX_ITEMS

    def spend(self, items: int, depth: int) -> None:
        self.room -= items
        if self.room < 0 or depth > MAX_DEPTH:
            raise OverflowError("the result is far larger than expected")

    def each(self, values: Iterable[Any], depth: int) -> list[Any]:
        return [self.view(value, depth + 1) for value in values]

    def view(self, value: Any, depth: int) -> Any:
        self.spend(1, depth)
        if value is None or type(value) in (float, bool):
            return value
        if isinstance(value, np.ndarray | np.generic):
            return self.array(np.asarray(value), depth)
        if isinstance(value, str):
            self.spend(len(value) // LETTERS_PER_ITEM, depth)
            return str.__str__(value)
        if isinstance(value, Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, Number) and not isinstance(value, complex):
            return float(value)  # type: ignore[arg-type]
        if isinstance(value, list | tuple | range):
            return self.each(value, depth)
        return self.compound(value, depth)

    def array(self, array: Any, depth: int) -> Any:
        if array.dtype.kind in "biuf":
            self.spend(array.size, depth)
            return (array.astype(float) if array.dtype.kind == "f" else array).tolist()
        if array.dtype.kind in "mM":  # in finer units, tolist() would give integers
            array = array.astype(f"{array.dtype.kind}8[us]")
        return self.each(array, depth) if array.ndim else self.view(array.item(), depth + 1)

    def compound(self, value: Any, depth: int) -> Any:
        if pandas := sys.modules.get("pandas"):
            if value is pandas.NA or value is pandas.NaT:
                return np.nan
            if isinstance(value, pandas.Series | pandas.DataFrame):
                return self.labelled(value, depth)
            if isinstance(value, pandas.Period):
                value = value.start_time
            if isinstance(value, pandas.Interval):  # (0.0, 3.0] is (0, 3]
                return re.sub(r"(?<=\d)\.0\b", "", str(value))
        if isinstance(value, datetime.date | datetime.time):
            return {"kind": "date", "text": _date_text(value)}
        if isinstance(value, datetime.timedelta):
            return {"kind": "duration", "text": datetime.timedelta.__str__(value)}
        if isinstance(value, Mapping):
            keys, values = self.each(value, depth), self.each(value.values(), depth)
            return {"kind": "dict", "keys": keys, "values": values}
        if isinstance(value, Set):
            return {"kind": "set", "items": sorted(self.each(value, depth), key=repr)}
        if isinstance(value, type):
            return {"kind": "other", "name": "type"}
        if axes := axes_in(value):
            return plot_view(axes)
        if hasattr(value, "fit"):
            return self.model(value, depth)
        if hasattr(value, "toarray"):  # a sparse matrix
            return self.view(value.toarray(), depth)
        if hasattr(value, "__array__"):
            return self.array(np.asarray(value), depth)
        if isinstance(value, Iterable):
            return self.each(value, depth)
        return {"kind": "other", "name": type(value).__name__}

    def labelled(self, value: Any, depth: int) -> dict[str, Any]:
        def cells(column: Any) -> list[Any]:
            # None, NaN, NaT and NA all mean that a cell is missing.
            return [None if cell != cell else cell for cell in self.each(column, depth)]

        labels = {"index": cells(value.index), "levels": self.each(value.index.names, depth)}
        if value.ndim == 1:
            name = self.view(value.name, depth)
            return {"kind": "series", **labels, "values": cells(value), "name": name}
        columns = [cells(column) for _, column in value.items()]
        rows = [[column[row] for column in columns] for row in range(len(value))]
        return {"kind": "table", **labels, "columns": cells(value.columns), "rows": rows}

    def model(self, model: Any, depth: int) -> dict[str, Any]:
        name = type(model).__name__
        if self.predicts is None:
            return {"kind": "other", "name": name}
        view = {"kind": "model", "name": name, "predictions": None, "error": ""}
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                predict = model.predict if hasattr(model, "predict") else model.transform
                found = predict(deepcopy(self.predicts))
        except Exception as error:
            unfitted = type(error).__name__ == "NotFittedError"
            why = "is not fitted" if unfitted else f"cannot predict: {error}"
            return view | {"error": why[:300]}
        found = np.asarray(found.toarray() if hasattr(found, "toarray") else found)
        found = found[:, 0] if found.shape[1:] == (1,) else found
        return view | {"predictions": self.view(found, depth + 1)}


def _date_text(value: datetime.date | datetime.time) -> str:
    """A day is the same as its midnight, and an instant is the same in every time zone."""
    if not isinstance(value, datetime.datetime):
        return value.isoformat()
    if value.tzinfo:
        value = value.astimezone(datetime.timezone.utc)  # noqa: UP017 (Python 3.10 has no UTC)
    return value.isoformat(" ").removesuffix(" 00:00:00")


def kind_of(view: Any) -> str:
    """One of "number", "text", "none", "list" or a key of FIELDS. A malformed view is "other".

    Views come from a student's process, so nothing reads a field before asking this.
    """
    if isinstance(view, int | float):
        return "number" if isinstance(view, float) or abs(view) < 2**64 else "other"
    if isinstance(view, list):
        return "list"
    if isinstance(view, str):
        return "text"
    if view is None:
        return "none"
    kind = view.get("kind") if isinstance(view, dict) else None
    if not isinstance(kind, str) or kind not in FIELDS:
        return "other"
    typed = all(name in view and isinstance(view[name], of) for name, of in FIELDS[kind].items())
    return kind if typed and _lengths_agree(kind, view) else "other"


def _lengths_agree(kind: str, view: dict[str, Any]) -> bool:
    if kind == "table":
        width, rows = len(view["columns"]), view["rows"]
        even = all(isinstance(row, list) and len(row) == width for row in rows)
        return even and len(rows) == len(view["index"])
    if kind in ("dict", "series"):
        return len(view["values"]) == len(view["keys" if kind == "dict" else "index"])
    return True


def without_labels(view: Any) -> Any:
    """A Series or a DataFrame as the array that it holds. Any other view is left as it is."""
    kind = kind_of(view)
    if kind == "series":
        return [np.nan if cell is None else cell for cell in view["values"]]
    if kind == "table":
        return [[np.nan if cell is None else cell for cell in row] for row in view["rows"]]
    return view


def walk(view: Any) -> Iterator[Any]:
    """The view, and every view inside it."""
    waiting = [view]
    while waiting:
        item = waiting.pop()
        yield item
        if isinstance(item, list | dict):
            waiting += item.values() if isinstance(item, dict) else item


def _kinds_by_level(view: Any) -> Iterator[set[type]]:
    level = [view]
    while kinds := set(map(type, level)):
        yield kinds
        if kinds.isdisjoint((list, dict)):
            return
        level = gc.get_referents(*level)  # all that the lists and dicts hold, in one quick call


def too_deep(view: Any) -> bool:
    """Whether it is nested more deeply than any view that `plain` makes."""
    return any(True for _ in islice(_kinds_by_level(view), 4 * MAX_DEPTH + 1, None))


def is_only_lists(view: Any) -> bool:
    """Whether it holds nothing but lists, numbers, strings and None."""
    return all(kinds <= LISTS_AND_ATOMS for kinds in _kinds_by_level(view))
