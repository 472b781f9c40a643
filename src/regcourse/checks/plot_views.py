"""A plot's view: its labels, and what is drawn in the units of the data, whoever drew it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from .plot_axes import Legend
from .plot_marks import SHAPES, drawn_on

LABELS = ("title", "x label", "y label", "x scale", "y scale")
MOST_MARKS = 50_000
_drawing = threading.RLock()  # pyplot has one list of figures


class Mark(NamedTuple):
    shape: str  # one of SHAPES
    group: str  # its entry in the legend
    data: list[Any]


def marks_of(panel: dict[str, Any]) -> list[Mark]:
    """The well-formed marks of a panel's view."""
    triples = (mark for mark in panel["marks"] if isinstance(mark, list) and len(mark) == 3)
    return [
        Mark(shape, group, data)
        for shape, group, data in triples
        if shape in SHAPES and isinstance(group, str) and isinstance(data, list)
    ]


def axes_in(value: Any) -> list[Any]:
    """The Axes of a figure, a seaborn grid or anything drawn. Other values have none."""
    if "matplotlib.figure" not in sys.modules:
        return []
    from matplotlib.artist import Artist

    if getattr(type(value), "__module__", "").startswith("seaborn"):
        value = getattr(value, "figure", None)
    if not isinstance(value, Artist) or value.axes is None:
        return []
    return list(value.axes) if isinstance(value.axes, list) else [value.axes]


def plot_view(all_axes: list[Any]) -> dict[str, Any]:
    panels = [_panel(axes) for axes in all_axes if axes.get_label() != "<colorbar>"]
    if sum(len(panel["marks"]) for panel in panels) > MOST_MARKS:
        raise OverflowError("the plot is far larger than expected")
    return {"kind": "plot", "panels": [panel for panel in panels if panel["marks"]]}


def _panel(axes: Any) -> dict[str, Any]:
    figure = axes.figure

    def shared(name: str) -> str:
        text = getattr(figure, name, None)
        return str(text.get_text()) if text else ""

    def label(name: str) -> str:
        """Panels that share an axis often have its label once."""
        siblings = getattr(axes, f"get_shared_{name}_axes")().get_siblings(axes)
        texts = (getattr(one, f"get_{name}label")() for one in [axes, *siblings])
        return next(filter(None, texts), shared(f"_sup{name}label"))

    titles = [*(axes.get_title(side) for side in ("left", "center", "right")), shared("_suptitle")]
    title = " ".join(filter(None, titles))
    labels = [title, label("x"), label("y"), _scale(axes.xaxis), _scale(axes.yaxis)]
    legend = Legend(axes)
    marks = [[shape, group, _listed(data)] for shape, group, data in drawn_on(axes, legend)]
    return {"kind": "panel", "labels": labels, "legend": legend.texts, "marks": marks}


def _scale(axis: Any) -> str:
    """By what it does, since seaborn makes scales of its own."""
    one, ten, hundred = np.ravel(axis.get_transform().transform(np.array([1.0, 10.0, 100.0])))
    if np.isclose(hundred - ten, 10 * (ten - one)):
        return "linear"
    return "log" if np.isclose(hundred - ten, ten - one) else str(axis.get_scale())


def _listed(data: Any) -> Any:
    if isinstance(data, list | tuple | np.ndarray):
        return [_listed(item) for item in data]
    return data if data is None or isinstance(data, str | dict) else float(data)


@contextmanager
def figures_drawn() -> Iterator[list[Any]]:
    """Collect the figures that the block makes, even those that it closes, and show none."""
    import matplotlib.pyplot as plt
    from matplotlib.figure import Figure

    made: list[Any] = []

    def record(figure: Any, *args: Any, **kwargs: Any) -> None:
        create(figure, *args, **kwargs)
        made.append(figure)

    with _drawing:
        create, show = Figure.__init__, plt.show
        plt.close("all")
        Figure.__init__ = record  # type: ignore[method-assign,assignment]
        plt.show = lambda *_, **__: plt.close("all")  # as in a notebook
        try:
            yield made
        finally:
            Figure.__init__, plt.show = create, show  # type: ignore[method-assign]
            plt.close("all")
