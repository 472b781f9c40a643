"""Recognises a value without holding it, as the check digits of an account number do.

Every number in the value is weighted by its place, and only the last digits of the total are kept.
A value within the tolerance always matches. Any other does about once in 500 times.
"""

import math
import zlib
from collections.abc import Iterator
from typing import Any

from .case import Rules
from .compare import ABSOLUTE, RELATIVE
from .compare_tables import index_counts
from .matching import rough
from .plot_digits import heights, telling_shapes
from .views import kind_of, walk, without_labels


def check_digits(view: Any, rules: Rules) -> dict[str, Any] | None:
    """None if they could not hide the value, or could turn a right one away."""
    if kind_of(view) == "plot":
        shapes = telling_shapes(view)
        found = check_digits(heights(view, shapes), rules._replace(any_order="rows"))
        return found and found | {"shapes": shapes}
    kinds = [(kind_of(item), item) for item in walk(view) if isinstance(item, dict)]
    if any(kind in ("plot", "other") for kind, _ in kinds):
        return None
    tables = [item for kind, item in kinds if kind in ("series", "table")]
    counted = all(index_counts(table, rules) for table in tables)
    digits: dict[str, Any] = {"labels": bool(tables), "index": counted}
    sizes = [abs(leaf) for _, leaf in _leaves(view, "", digits, rules) if _is_number(leaf)]
    slack = 2.1 * (RELATIVE * sum(sizes) + (ABSOLUTE + rules.tolerance) * (len(sizes) or 1))
    digits["step"] = step = 10.0 ** math.ceil(math.log10(1000 * slack))
    if rules.tolerance and step > sum(sizes) / 10:
        return None
    # Rounded, so that every machine writes the same release.
    rest = round(_remainder(view, digits, rules), 5)
    return digits | {"rest": rest, "slack": round(slack / step, 5) + 2e-5}


def matches(view: Any, digits: dict[str, Any], rules: Rules) -> bool:
    if "shapes" in digits and kind_of(view) == "plot":
        view, rules = heights(view, digits["shapes"]), rules._replace(any_order="rows")
    apart = (_remainder(view, digits, rules) - digits["rest"]) % 1
    return bool(min(apart, 1 - apart) <= digits["slack"])


def _is_number(leaf: Any) -> bool:
    return kind_of(leaf) == "number" and math.isfinite(leaf)


def _weight(text: str) -> float:
    # The square root keeps similar texts from having weights that cancel.
    return 1 + math.sqrt(zlib.crc32(text.encode(errors="replace"))) % 1


def _remainder(view: Any, digits: dict[str, Any], rules: Rules) -> float:
    total = 0.0
    for place, leaf in _leaves(view, "", digits, rules):
        if _is_number(leaf):
            total += _weight(place) * (leaf / digits["step"] + 1)
        else:
            total += _weight(f"{place}={leaf!r}")
    return total % 1


def _leaves(
    view: Any, place: str, digits: dict[str, Any], rules: Rules
) -> Iterator[tuple[str, Any]]:
    """Each number or text with its place, which leaves out any order that does not count."""
    view = view if digits["labels"] else without_labels(view)
    kind = kind_of(view)
    inside: list[tuple[Any, Any]]
    if kind == "list":
        inside = [("" if rules.any_row_order else i, item) for i, item in enumerate(view)]
    elif kind == "set":
        inside = [("in", item) for item in view["items"]]
    elif kind == "dict":
        inside = [
            (rough(key), item) for key, item in zip(view["keys"], view["values"], strict=True)
        ]
    elif kind == "model":
        inside = [("predicts", view["predictions"])]
    elif kind in ("series", "table"):
        rows = view["rows"] if kind == "table" else [[cell] for cell in view["values"]]
        inside = [
            (
                ("" if rules.any_row_order else i, digits["index"] and rough(label), rough(name)),
                cell,
            )
            for i, (label, row) in enumerate(zip(view["index"], rows, strict=True))
            for name, cell in zip(view.get("columns", [""]), row, strict=False)
        ]
    else:
        yield place, view
        return
    for step, item in inside:
        yield from _leaves(item, f"{place}/{step}", digits, rules)
