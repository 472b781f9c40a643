"""Compares plots: what is drawn, then how it is labelled. Colours, sizes and limits are free."""

import re
from functools import partial
from typing import Any

import numpy as np

from .display import count, show
from .matching import Equal, pair_up
from .plot_axes import UNCLEAR
from .plot_views import LABELS, Mark, marks_of
from .views import kind_of

View = dict[str, Any]


def plot_difference(got: View, expected: View, near: Equal) -> str:
    """Empty if nothing differs."""
    panels = [panel for panel in got["panels"] if kind_of(panel) == "panel"]
    wanted = [panel for panel in expected["panels"] if kind_of(panel) == "panel"]
    near = partial(_same_place, near=near)
    if not panels and wanted:
        return "Nothing is drawn on it."
    if len(panels) != len(wanted):
        return f"It has data on {count(len(panels), 'set')} of axes, not {len(wanted)}."
    for number, (panel, right) in enumerate(zip(panels, wanted, strict=True), 1):
        wanted_marks = _endless_lines(marks_of(right))
        problem = _data_difference(marks_of(panel), wanted_marks, near)
        problem = problem or label_difference(panel, right)
        problem = problem or _group_difference(marks_of(panel), wanted_marks, near)
        if problem:
            return f"On axes {number}: {problem}" if len(wanted) > 1 else problem
    return ""


def _same_place(got: Any, expected: Any, near: Equal) -> bool:
    """On an axis of categories the label counts, or the position where a label was left off."""
    if isinstance(got, list) and isinstance(expected, list):
        pairs = zip(got, expected, strict=False)
        return len(got) == len(expected) and all(_same_place(g, e, near) for g, e in pairs)
    label, at = (got["label"], got["at"]) if kind_of(got) == "tick" else (got, got)
    wanted = expected["label"] if kind_of(expected) == "tick" else expected
    for period, date in ((expected, label), (got, wanted)):
        if kind_of(period) == "period" and isinstance(date, str):
            named = len(date) == len("2025-01") and period["first"].startswith(date)
            return bool(named or period["first"] <= date <= period["last"])
    if kind_of(expected) == "period":
        return bool(got == expected)
    if kind_of(expected) != "tick":
        return near(at, expected) or near(label, expected)
    unlabelled = label is None or wanted is None
    return near(at, expected["at"]) if unlabelled else near(label, wanted)


def position(value: Any) -> Any:
    return value["at"] if kind_of(value) == "tick" else value


def says(text: Any, wanted: str) -> bool:
    """Whether a label holds the wanted words. It may say more, such as the units."""
    words = r"[\W_]*".join(re.findall(r"[^\W_]+", wanted))
    ending = r"(?!\d)" if words[-1:].isdigit() else ""
    return isinstance(text, str) and bool(re.search(rf"(?i)(?<![^\W_]){words}{ending}", text))


def label_difference(panel: View, expected: View) -> str:
    texts = [*panel["labels"], *[""] * len(LABELS)]
    for name, text, wanted in zip(LABELS, texts, expected["labels"], strict=False):
        if wanted and not text:
            return f"It has no {name}: that should say {wanted!r}."
        if isinstance(wanted, str) and wanted and not says(text, wanted):
            verb = "be" if name.endswith("scale") else "say"
            return f"Its {name} is {show(text)}, but should {verb} {wanted!r}."
    for wanted in expected["legend"]:
        if not any(says(text, str(wanted)) for text in panel["legend"]):
            return f"It needs a legend with the entry {wanted!r}."
    return ""


def _numeric(mark: Mark) -> Any:
    """The points of a line as an array. An axis of dates counts 0, 1, 2."""
    if not mark.shape.endswith("line") or len(mark.data) < 2:
        return None
    if not all(isinstance(point, list) and len(point) == 2 for point in mark.data):
        return None
    columns = [[*map(position, column)] for column in zip(*mark.data, strict=True)]
    numeric = [all(type(value) is float for value in column) for column in columns]
    pairs = zip(columns, numeric, strict=True)
    return np.transpose([column if ok else range(len(column)) for column, ok in pairs])


def lies_on(mark: Mark, straight: Mark) -> bool:
    points, ends = _numeric(mark), _numeric(straight)
    if points is None or ends is None:
        return False
    with np.errstate(all="ignore"):
        (dx, dy), x = ends[-1] - ends[0], points[:, 0] - ends[0, 0]
        if dx == 0:
            return bool(dy != 0 and np.allclose(points[:, 0], ends[0, 0], 1e-6, 1e-9))
        return bool(
            np.ptp(x) > 0 and np.allclose(points[:, 1], ends[0, 1] + x * dy / dx, 1e-6, 1e-9)
        )


def _is_guide(mark: Mark) -> bool:
    """A line whose ends say nothing, such as the one at zero."""
    points = _numeric(mark)
    level = points is not None and len(points) == 2 and (points[0] == points[1]).any()
    return mark.shape == "reference line" or bool(level)


def _describe(mark: Mark) -> str:
    points = _numeric(mark)
    if points is not None and len(points) == 2:
        for name, (one, other) in zip("yx", points.T[::-1], strict=True):
            if one == other:
                return f"line at {name} = {show(float(one))}"
    if mark.shape.endswith("bar") and len(mark.data) == 2:
        return f"{mark.shape} of size {show(mark.data[1], 6)} at {show(mark.data[0])}"
    word = {"point": "at", "line": "through", "reference line": "through"}.get(mark.shape, "of")
    return f"{mark.shape} {word} {show(mark.data, 6)}"


def _unplaced_box(marks: list[Mark]) -> list[Mark]:
    """Each library puts a lone box somewhere else."""
    lone = sum(mark.shape == "box" for mark in marks) == 1
    return [m._replace(data=m.data[1:]) if lone and m.shape == "box" else m for m in marks]


def _endless_lines(marks: list[Mark]) -> list[Mark]:
    """A straight line through a scatter, such as a fit, is the same wherever it starts and ends."""

    def is_straight(mark: Mark) -> bool:
        return lies_on(mark, mark) and all(type(v) is float for point in mark.data for v in point)

    if not any(mark.shape == "point" for mark in marks):
        return marks
    return [m._replace(shape="reference line") if is_straight(m) else m for m in marks]


def _data_difference(got: list[Mark], expected: list[Mark], near: Equal) -> str:
    got, expected = _unplaced_box(got), _unplaced_box(expected)
    data = [mark for mark in expected if not _is_guide(mark)]
    pairing = pair_up([[m.shape, m.data] for m in got], [[m.shape, m.data] for m in data], near)
    extra = [got[place] for place in pairing.extra]
    if pairing.missing is not None:
        missing = data[pairing.missing]
        instead = next((mark for mark in extra if mark.shape == missing.shape), None)
        others = f" It has a {_describe(instead)}, which does not belong." if instead else ""
        return f"It has no {_describe(missing)}.{others}"
    for guide in filter(_is_guide, expected):
        if not any(lies_on(mark, guide) for mark in got):
            return f"It has no {_describe(guide)}."
    # A straight line to guide the eye does no harm, and nor does a marker on a point that is there.
    corners = [point for mark in expected if mark.shape == "line" for point in mark.data]
    corners += [mark.data for mark in expected if mark.shape == "point"]
    if {mark.shape for mark in data} == {"bar"}:  # nor does a density curve over a histogram
        extra = [mark for mark in extra if mark.shape != "line"]
    for mark in extra:
        marker = mark.shape == "point" and any(near(mark.data, point) for point in corners)
        if not marker and not _is_guide(mark) and not lies_on(mark, mark):
            return f"It has a {_describe(mark)}, which does not belong."
    return ""


def _group_difference(got: list[Mark], expected: list[Mark], near: Equal) -> str:
    for group in dict.fromkeys(mark.group for mark in expected if mark.group not in ("", UNCLEAR)):
        wanted = [mark for mark in expected if mark.group == group and not _is_guide(mark)]
        # An entry that is spelt just so is not to be confused with one that says more.
        mine = [mark for mark in got if mark.group.casefold() == group.casefold()]
        mine = mine or [mark for mark in got if says(mark.group, group)]
        mine += [mark for mark in got if mark.group == UNCLEAR]
        pairing = pair_up([mark.data for mark in mine], [mark.data for mark in wanted], near)
        if pairing.missing is not None:
            return f"The legend should call the {_describe(wanted[pairing.missing])} {group!r}."
    return ""
