"""Views and inputs as short text."""

import sys
from collections import Counter
from itertools import repeat
from typing import Any

import numpy as np

from .plot_views import marks_of
from .views import kind_of, plain

MOST_COLUMNS = 12


def shape_text(shape: tuple[int | None, ...]) -> str:
    return f"shape {shape}".replace("None", "any") if shape else "a single number"


def count(number: int, thing: str) -> str:
    return f"{number} {thing}" + ("" if number == 1 else "es" if thing.endswith("x") else "s")


def show(value: Any, digits: int = 4, room: int = 160) -> str:
    """A view as short text."""
    kind = kind_of(value)
    if isinstance(value, float):
        return repr(float(value) if value.is_integer() else float(f"{value:.{digits}g}"))
    if room <= 0 and kind not in ("number", "text", "none"):
        return "..."
    if kind == "tick":
        return show(value["at"] if value["label"] is None else value["label"], digits, room - 20)
    if kind == "period":
        return repr(value["first"][:40])
    if kind == "list":
        return f"[{_joined(value, None, digits, room)}]"
    if kind == "dict":
        return f"{{{_joined(value['values'], value['keys'], digits, room)}}}"
    if kind == "set":
        return f"{{{_joined(value['items'], None, digits, room)}}}" if value["items"] else "set()"
    if kind in ("date", "duration"):
        return str(value["text"][:40])
    if kind == "series":
        return f"Series({{{_joined(value['values'], value['index'], digits, room)}}})"
    if kind == "table":
        columns = [list(cells) for cells in zip(*value["rows"], strict=True)]
        each = min(room - 20, max(room // (len(columns) or 1), 30))
        pairs = zip(value["columns"][:MOST_COLUMNS], columns or repeat([]), strict=False)
        data = ", ".join(f"{show(n, digits, each)}: {show(c, digits, each)}" for n, c in pairs)
        data += ", ..." * (len(value["columns"]) > MOST_COLUMNS)
        numbered = value["index"] == list(range(len(value["rows"])))
        index = "" if numbered else f", index={show(value['index'], digits, room // 2)}"
        return f"DataFrame({{{data}}}{index})"
    if kind == "model":
        does = value["error"][:300] or f"predicts {show(value['predictions'], digits, room // 2)}"
        return f"a {value['name'][:60]} that {does}"
    if kind == "plot":
        panels = [panel for panel in value["panels"] if kind_of(panel) == "panel"]
        drawn = Counter(mark.shape for panel in panels for mark in marks_of(panel))
        listed = ", ".join(count(number, shape) for shape, number in drawn.items())
        return f"a plot of {listed}" if listed else "an empty plot"
    if isinstance(value, dict):
        return f"<{str(value.get('name', 'unknown'))[:60]} object>"
    text = repr(value)
    return text if len(text) <= 160 else f"{text[:157]}..."


def _joined(values: list[Any], keys: list[Any] | None, digits: int, room: int) -> str:
    pieces: list[str] = []
    for position, item in enumerate(values):
        if room <= 0:
            pieces.append(f"... {len(values)} in all")
            break
        inner = max(room - 20, min(room - 1, 20))
        key = f"{show(keys[position], digits, inner)}: " if keys else ""
        pieces.append(key + show(item, digits, inner))
        room -= len(pieces[-1]) + 2
    return ", ".join(pieces)


def typed(value: Any) -> str:
    """An input as a student would type it. Only a long one is cut short."""
    text = _source(value)
    room = 1500 if type(value).__name__ == "DataFrame" else 400
    return text if len(text) <= room else show(plain(value))


def _source(value: Any) -> str:
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "mM":
            return f"np.array({value.astype(str).tolist()}, '{value.dtype}')"
        return f"np.array({_source(value.tolist())})"
    if isinstance(value, np.number | np.bool_ | np.str_):
        return _source(value.item())
    if isinstance(value, float):
        return show(value, 6).replace("nan", "np.nan").replace("inf", "np.inf")
    if isinstance(value, list):
        return f"[{', '.join(map(_source, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_source, value))}{',' * (len(value) == 1)})"
    if isinstance(value, set) and value:
        return f"{{{', '.join(sorted(map(_source, value)))}}}"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_source(k)}: {_source(v)}' for k, v in value.items())}}}"
    if type(value).__module__.startswith("pandas"):
        return _pandas_source(value, sys.modules["pandas"])
    return getattr(value, "__name__", None) or repr(value)


def _pandas_source(value: Any, pandas: Any) -> str:
    def cells(column: Any) -> str:
        if column.dtype.kind == "M":
            texts = [None if text != text else text for text in column.astype(str)]
            return f"pd.to_datetime({texts})"
        return _source(column.tolist())

    if value is pandas.NA:
        return "pd.NA"
    if not isinstance(value, pandas.Series | pandas.DataFrame):
        return f"pd.{value!r}"
    numbered = value.index.equals(pandas.RangeIndex(len(value)))
    index = "" if numbered else f", index={cells(value.index)}"
    if value.ndim == 1:
        name = "" if value.name is None else f", name={_source(value.name)}"
        return f"pd.Series({cells(value)}{index}{name})"
    columns = ", ".join(f"{_source(name)}: {cells(column)}" for name, column in value.items())
    return f"pd.DataFrame({{{columns}}}{index})"
