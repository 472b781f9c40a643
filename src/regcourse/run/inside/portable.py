"""Arguments as plain values. Unlike a pickle, reading one runs nothing that its sender chose."""

import datetime
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
import numpy as np

_AS_THEY_ARE = (type(None), bool, int, float, str, bytes)
_COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}


class Handle(NamedTuple):
    """An object that stays in the other process."""

    number: int


def _flat(value: Any) -> Any:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, np.ndarray | np.generic):
        kind = "array" if isinstance(value, np.ndarray) else "scalar"
        if value.dtype.hasobject:
            return ["objects", value.shape, [_flat(item) for item in value.flat]]
        return [kind, value.dtype.str, value.shape, value.tobytes()]
    if isinstance(handle := getattr(value, "_handle", None), Handle):
        return ["handle", handle.number]
    for name, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            return [name, *map(_flat, value)]
    if isinstance(value, dict):
        return ["dict", *([_flat(key), _flat(item)] for key, item in value.items())]
    if isinstance(value, range):
        return ["range", value.start, value.stop, value.step]
    if type(value) in (datetime.date, datetime.datetime):
        return [type(value).__name__, value.isoformat()]
    if isinstance(value, Iterator):
        return ["list", *map(_flat, value)]
    if "pandas" in sys.modules:
        return _flat_pandas(value, sys.modules["pandas"])
    raise TypeError(f"{type(value).__name__} is not a plain value")


def _flat_pandas(value: Any, pd: Any) -> Any:
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, pd.Timestamp):
        return ["timestamp", value.isoformat()]
    if isinstance(value, pd.DataFrame):
        columns = [_flat(value.iloc[:, place].array) for place in range(value.shape[1])]
        return ["table", _flat(value.index), _flat(value.columns), columns]
    if isinstance(value, pd.Series):
        return ["series", _flat(value.array), _flat(value.index), _flat(value.name)]
    if isinstance(value, pd.Index):
        levels = [_flat(value.get_level_values(level).array) for level in range(value.nlevels)]
        return ["index", levels, _flat(list(value.names))]
    if isinstance(value, pd.Categorical):
        return ["categories", _flat(value.codes), _flat(value.categories), bool(value.ordered)]
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return ["column", _flat(value.to_numpy()), str(value.dtype)]
    raise TypeError(f"{type(value).__name__} is not a plain value")


def _whole(flat: Any, objects: list[Any]) -> Any:
    if not isinstance(flat, list):
        return flat
    match flat:
        case ["array" | "scalar" as kind, dtype, shape, data]:
            array = np.frombuffer(data, dtype).reshape(shape).copy()
            return array if kind == "array" else array[()]
        case ["objects", shape, items]:
            return np.fromiter((_whole(item, objects) for item in items), object).reshape(shape)
        case ["handle", number]:
            return objects[number]
        case ["dict", *pairs]:
            return {_whole(key, objects): _whole(item, objects) for key, item in pairs}
        case ["range", start, stop, step]:
            return range(start, stop, step)
        case ["date" | "datetime" as kind, text]:
            return getattr(datetime, kind).fromisoformat(text)
        case [kind, *items] if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](_whole(item, objects) for item in items)
    return _whole_pandas(flat)


def _whole_pandas(flat: list[Any]) -> Any:
    import pandas as pd

    def whole(*parts: Any) -> list[Any]:
        return [_whole(part, []) for part in parts]

    match flat:
        case ["timestamp", text]:
            return pd.Timestamp(text)
        case ["table", index, labels, columns]:
            index, labels = whole(index, labels)
            return pd.DataFrame(dict(enumerate(whole(*columns))), index).set_axis(labels, axis=1)
        case ["series", values, index, name]:
            values, index, name = whole(values, index, name)
            return pd.Series(values, index, name=name)
        case ["index", levels, names]:
            index = pd.MultiIndex.from_arrays(whole(*levels), names=whole(names)[0])
            return index if len(levels) > 1 else index.get_level_values(0)
        case ["categories", codes, categories, ordered]:
            return pd.Categorical.from_codes(*whole(codes, categories), ordered=ordered)
        case ["column", values, dtype]:
            return pd.Series(whole(values)[0], dtype=dtype).array
    raise TypeError("not a plain value")


def encode(value: Any) -> bytes:
    """Raises TypeError for a value that cannot be passed, such as a function."""
    return msgspec.msgpack.encode(_flat(value))


def decode(data: bytes, objects: list[Any]) -> Any:
    return _whole(msgspec.msgpack.decode(data), objects)
