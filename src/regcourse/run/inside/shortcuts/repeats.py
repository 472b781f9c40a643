"""Remembers, while one figure is drawn or laid out, what matplotlib would work out many times."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from matplotlib.axis import Axis
from matplotlib.font_manager import FontManager
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.text import Text

from regcourse.run.inside.shortcuts.patch import intercept

# From a call's arguments: what it is about, and all that its result depends on while drawing.
Describe = Callable[..., tuple[object, object]]
_latest: ContextVar[dict[object, tuple[object, Any]] | None] = ContextVar("latest", default=None)


def watch_for_repeats() -> None:
    # Once and for all: whenever a class changes, Python forgets what it has learnt about it.
    intercept(FontManager, "_find_fonts_by_props", partial(_recall, _font))
    intercept(Axis, "_update_ticks", partial(_recall, _ticks))
    intercept(Axis, "_get_ticklabel_bboxes", partial(_recall, _label_boxes))
    intercept(Text, "_get_layout", partial(_recall, _layout))
    intercept(TightLayoutEngine, "execute", _lay_out)


@contextmanager
def repeats_remembered() -> Iterator[None]:
    """For a block in which only matplotlib changes the figure."""
    outer = _latest.get()
    before = _latest.set({} if outer is None else outer)
    try:
        yield
    finally:
        _latest.reset(before)


def _lay_out(execute: Callable[..., Any], *args: Any, **options: Any) -> Any:
    with repeats_remembered():
        return execute(*args, **options)


def _recall(describe: Describe, method: Callable[..., Any], *args: Any, **options: Any) -> Any:
    latest = _latest.get()
    if latest is None or options:
        return method(*args, **options)
    subject, state = describe(*args)
    key = describe, subject
    if key not in latest or latest[key][0] != state:
        latest[key] = state, method(*args)
    return latest[key][1]


def _font(manager: FontManager, properties: Any, *more: Any) -> tuple[object, object]:
    return hash(properties), more


def _ticks(axis: Axis) -> tuple[object, object]:
    # A layout engine or an aspect ratio may move the axes, or their limits, as they are drawn.
    return axis, (*axis.get_view_interval(), *axis.axes.bbox.bounds)


def _label_boxes(axis: Axis, ticks: list[Any], *renderer: Any) -> tuple[object, object]:
    if axis.axes.name != "rectilinear":  # other axes move their labels as they draw them
        return axis, object()
    return axis, (*axis.axes.viewLim.bounds, *axis.axes.bbox.bounds, *ticks, *renderer)


def _layout(text: Text, renderer: Any) -> tuple[object, object]:
    if text.get_wrap():  # then it depends on where it is, too
        return text, object()
    alignment = text.get_horizontalalignment(), text.get_verticalalignment()
    return text, (text.get_text(), text.get_fontsize(), text.get_rotation(), alignment, renderer)
