"""Spares matplotlib work that it repeats. No pixel changes, and a test holds it to that.

The methods are private. If a release renames one, drawing is only slower.
"""

import copy
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any

from matplotlib import markers
from matplotlib.axis import Axis
from matplotlib.font_manager import FontManager, FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text

# From a call's arguments: what it is about, and all that its result depends on while drawing.
Describe = Callable[..., tuple[object, object]]


def share_marker_shapes() -> None:
    """Each new tick deep-copies its markers, whose parts are replaced but never changed."""
    vars(markers)["copy"] = SimpleNamespace(deepcopy=copy.copy, copy=copy.copy)


def copy_new_ticks() -> None:
    """An axis makes each tick from nothing, though all new ones are alike. One is enough."""
    make_ticks = Axis.get_major_ticks

    def get_major_ticks(axis: Axis, numticks: int | None = None) -> Any:
        wanted = len(axis.get_majorticklocs()) if numticks is None else numticks
        if wanted > len(axis.majorTicks) + 1:
            new = make_ticks(axis, len(axis.majorTicks) + 1)[-1]
            axis.majorTicks.extend(_twin(new) for _ in range(wanted - len(axis.majorTicks)))
        return make_ticks(axis, wanted)

    setattr(Axis, "get_major_ticks", get_major_ticks)  # noqa: B010


def _twin(original: Any) -> Any:
    """A tick with its own lines, labels and fonts. Its other parts are replaced, never changed."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    for name, part in vars(original).items():
        if isinstance(part, Line2D | Text | FontProperties):
            vars(twin)[name] = _twin(part)
    return twin


@contextmanager
def repeats_remembered() -> Iterator[None]:
    """For the drawing of one figure."""
    with ExitStack() as undo:
        _remember(FontManager, "_find_fonts_by_props", _font, undo)
        _remember(Axis, "_update_ticks", _ticks, undo)
        _remember(Text, "_get_layout", _layout, undo)
        yield


def _font(manager: FontManager, properties: Any, *more: Any) -> tuple[object, object]:
    return hash(properties), more


def _ticks(axis: Axis) -> tuple[object, object]:
    # A layout engine or an aspect ratio may move the axes, or their limits, as they are drawn.
    return axis, (*axis.get_view_interval(), *axis.axes.bbox.bounds)


def _layout(text: Text, renderer: Any) -> tuple[object, object]:
    if text.get_wrap():  # then it depends on where it is, too
        return text, object()
    alignment = text.get_horizontalalignment(), text.get_verticalalignment()
    return text, (text.get_text(), text.get_fontsize(), text.get_rotation(), alignment, renderer)


def _remember(owner: type, name: str, describe: Describe, undo: ExitStack) -> None:
    if not (method := getattr(owner, name, None)):
        return
    latest: dict[object, tuple[object, Any]] = {}

    def remembering(*args: Any, **options: Any) -> Any:
        if options:
            return method(*args, **options)
        subject, state = describe(*args)
        if subject not in latest or latest[subject][0] != state:
            latest[subject] = state, method(*args)
        return latest[subject][1]

    setattr(owner, name, remembering)
    undo.callback(setattr, owner, name, method)
