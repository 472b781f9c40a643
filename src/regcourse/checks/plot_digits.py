"""The numbers of a plot that go into its check digits."""

from typing import Any

from .compare_plots import View, lies_on, position
from .matching import rough
from .plot_views import Mark, marks_of
from .views import kind_of


def telling_shapes(plot: View) -> list[str]:
    """The shapes of which every right plot has just the same marks as this one."""
    marks = [mark for panel in plot["panels"] for mark in marks_of(panel)]
    shapes = {mark.shape for mark in marks} - {"reference line"}
    on_categories = any(kind_of(value) == "tick" for value in _last_values(marks))
    return [] if on_categories else sorted(shapes - {"point"} if "line" in shapes else shapes)


def heights(plot: View, shapes: list[str]) -> list[Any]:
    """A value for each mark of these shapes, or for each of its corners. Their order is free."""
    panels = [panel for panel in plot["panels"] if kind_of(panel) == "panel"]
    marks = [mark for panel in panels for mark in marks_of(panel) if mark.shape in shapes]
    # A point may be drawn twice, to pick it out.
    distinct = {rough([mark.shape, mark.data]): mark for mark in marks}.values()
    return [*map(position, _last_values([m for m in distinct if not lies_on(m, m)]))]


def _last_values(marks: list[Mark]) -> list[Any]:
    rows = (row for m in marks for row in (m.data if m.shape in ("line", "grid") else [m.data]))
    return [row[-1] for row in rows if isinstance(row, list) and row]
