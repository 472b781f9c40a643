"""Spares matplotlib the work that it repeats while it draws one figure. No pixel changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.axis import Axis
from matplotlib.font_manager import FontManager


@contextmanager
def repeats_remembered() -> Iterator[None]:
    """Both methods are private. If a release renames one, drawing is only slower."""
    find_fonts: Any = getattr(FontManager, "_find_fonts_by_props", None)
    update_ticks: Any = getattr(Axis, "_update_ticks", None)
    fonts: dict[int, Any] = {}
    ticks: dict[Axis, tuple[object, Any]] = {}

    def find_fonts_once(manager: FontManager, properties: Any, *args: Any, **options: Any) -> Any:
        key = hash((properties, *args, *options.items()))
        if key not in fonts:
            fonts[key] = find_fonts(manager, properties, *args, **options)
        return fonts[key]

    def update_ticks_if_moved(axis: Axis) -> Any:
        # A layout engine or an aspect ratio may move the axes, or their limits, as they are drawn.
        place = (*axis.get_view_interval(), *axis.axes.bbox.bounds)
        if axis not in ticks or ticks[axis][0] != place:
            ticks[axis] = place, update_ticks(axis)
        return ticks[axis][1]

    _install(find_fonts_once, update_ticks_if_moved)
    try:
        yield
    finally:
        _install(find_fonts, update_ticks)


def _install(find_fonts: object, update_ticks: object) -> None:
    for owner, name, method in [
        (FontManager, "_find_fonts_by_props", find_fonts),
        (Axis, "_update_ticks", update_ticks),
    ]:
        setattr(owner, name, method)
