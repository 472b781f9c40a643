"""Plain values: what an answer's result is reduced to, compared as, and shown as."""

import math
from collections.abc import Iterable, Mapping, Set
from numbers import Integral, Number
from typing import Any

import numpy as np

MAX_ITEMS = 200_000
MAX_DEPTH = 8


class Wrong(Exception):
    """Raised by a check. `problem` is a sentence; `hint` is set only for a known mistake."""

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem)
        self.problem, self.hint = problem, hint


def plain(result: Any) -> Any:
    """Reduce a result to numbers, strings, None and lists of them."""
    room = MAX_ITEMS

    def reduce(value: Any, depth: int) -> Any:
        nonlocal room
        if hasattr(value, "__array__") and not isinstance(value, type):
            value = np.asarray(value)
        room -= value.size if isinstance(value, np.ndarray) else 1
        if room < 0 or depth > MAX_DEPTH:
            raise OverflowError("the result is far larger than expected")
        if isinstance(value, np.ndarray):
            if value.dtype.kind in "biuf":
                return (value.astype(float) if value.dtype.kind == "f" else value).tolist()
            value = value.tolist()
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return value[:1000]
        if isinstance(value, Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, Number) and not isinstance(value, complex):
            return float(value)  # type: ignore[arg-type]
        if isinstance(value, Iterable) and not isinstance(value, Mapping | Set):
            return [reduce(item, depth + 1) for item in value]
        return f"<{type(value).__name__} object>"

    return reduce(result, 0)


def same(got: Any, expected: Any) -> bool:
    """Equal in shape, and in value to six significant digits."""
    if got == expected:
        return True
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(map(same, got, expected))
    if isinstance(got, int | float) and isinstance(expected, int | float):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-9)
    return False


def as_array(value: Any) -> Any:
    """The value as a numeric array, or None if it is not one."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array if array.dtype.kind in "iuf" else None


def shape_text(shape: tuple[int | None, ...]) -> str:
    return f"shape {shape}".replace("None", "any") if shape else "a single number"


def numbers(value: Any, shape: tuple[int | None, ...], name: str = "The result") -> Any:
    """For checks: `value` as a finite array of this shape (None is any length), or Wrong."""
    array = as_array(value)
    if array is None:
        raise Wrong(f"{name} should be numbers with {shape_text(shape)}, but is {show(value)}.")
    fits = all(want in (None, got) for want, got in zip(shape, array.shape, strict=False))
    if array.ndim != len(shape) or not fits:
        raise Wrong(f"{name}: expected {shape_text(shape)}, got {shape_text(array.shape)}.")
    if not np.isfinite(array).all():
        raise Wrong(f"{name} holds NaN or infinity.")
    return array


def items(value: Any, count: int, name: str = "The result") -> list[Any]:
    """For checks: `value` as a list of exactly `count` things, or Wrong."""
    if not isinstance(value, list):
        raise Wrong(f"{name} should hold {count} things, but is {show(value)}.")
    if len(value) != count:
        raise Wrong(f"{name} should hold {count} things, but holds {len(value)}.")
    return value


def show(value: Any, digits: int = 4, room: int = 160) -> str:
    """A plain value as short text."""
    if isinstance(value, float):
        return repr(value if value.is_integer() else float(f"{value:.{digits}g}"))
    if not isinstance(value, list):
        return repr(value)[:160]
    pieces = []
    for item in value:
        if room <= 0:
            pieces.append(f"... {len(value)} in all")
            break
        pieces.append(show(item, digits, max(room - 20, 20)))
        room -= len(pieces[-1]) + 2
    return f"[{', '.join(pieces)}]"
