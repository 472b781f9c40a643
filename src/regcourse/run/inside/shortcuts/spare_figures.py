"""Hands out figures and axes that the warm process has made, so that no fork has to make them."""

from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec, SubplotSpec

from regcourse.run.inside.shortcuts.patch import intercept

FIGURES, AXES_EACH = 4, 2
# What pyplot passes for a figure of which nothing is asked but, perhaps, its size.
PLAIN = {"dpi": None, "facecolor": None, "edgecolor": None, "frameon": True}
UNSHARED = {"sharex": None, "sharey": None}

_figures: list[Figure] = []
_axes: dict[Figure, list[Axes]] = {}
_style_of_spares = [""]


def hand_out_spares() -> None:
    """Only where a new one would be the same: with no options, and in an unchanged style."""
    Figure.__new__ = staticmethod(_new_figure)  # type: ignore[method-assign, assignment]
    intercept(Figure, "__init__", _start_figure)
    intercept(Figure, "add_subplot", _add_subplot)


def make_spares() -> None:
    _figures[:] = [Figure() for _ in range(FIGURES)]
    _axes.clear()
    for figure in _figures:
        _axes[figure] = [Axes(figure, (0, 0, 1, 1)) for _ in range(AXES_EACH)]
    _style_of_spares[0] = _style()


def _style() -> str:
    return repr([*dict.values(matplotlib.rcParams)])


def _are_among(options: dict[str, Any], plain: dict[str, Any]) -> bool:
    return all(name in plain and value is plain[name] for name, value in options.items())


def _new_figure(kind: type[Figure], *args: Any, figsize: Any = None, **options: Any) -> Figure:
    is_plain = kind is Figure and not args and options and _are_among(options, PLAIN)
    if is_plain and _figures and _is_usual_size(figsize) and _style() == _style_of_spares[0]:
        return _figures.pop()
    return object.__new__(kind)


def _is_usual_size(size: Any) -> bool:
    if not isinstance(size, tuple | list) or len(size) != 2:
        return size is None
    return all(isinstance(inches, int | float) and 0 < inches < 100 for inches in size)


def _start_figure(start: Callable[..., None], figure: Figure, *args: Any, **options: Any) -> None:
    if figure not in _axes:
        start(figure, *args, **options)
    elif size := options.get("figsize"):
        figure.set_size_inches(size)


def _add_subplot(add: Callable[..., Any], figure: Any, *args: Any, **options: Any) -> Any:
    is_plain = _axes.get(figure) and _are_among(options, UNSHARED)
    if not (is_plain and _style() == _style_of_spares[0] and (place := _place(figure, args))):
        return add(figure, *args, **options)
    axes = _axes[figure].pop()
    axes.set_subplotspec(place)
    vars(axes)["_projection_init"] = Axes, options  # by which plt.subplot finds them again
    return add(figure, axes)


def _place(figure: Figure, args: tuple[Any, ...]) -> SubplotSpec | None:
    match args:
        case (SubplotSpec() as place,):
            return place
        case () | (int(111),) if not figure.axes:
            return GridSpec(1, 1, figure)[0]
    return None
