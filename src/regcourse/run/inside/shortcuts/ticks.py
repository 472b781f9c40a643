"""Makes an axis's ticks by copying."""

import copy
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from matplotlib import markers
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text

from regcourse.run.inside.shortcuts.patch import intercept

OWN_PARTS = frozenset([Line2D, Text, FontProperties])


def copy_new_ticks() -> None:
    intercept(Axis, "get_major_ticks", _major_ticks)
    # Each new tick deep-copies its markers, whose parts are replaced but never changed.
    vars(markers)["copy"] = SimpleNamespace(deepcopy=copy.copy, copy=copy.copy)


def _major_ticks(make: Callable[..., Any], axis: Axis, numticks: int | None = None) -> Any:
    """An axis makes each tick from nothing, though all new ones are alike. One is enough."""
    if axis.axes.name != "rectilinear":  # polar ticks change their parts
        return make(axis, numticks)
    wanted = len(axis.get_majorticklocs()) if numticks is None else numticks
    if wanted > len(axis.majorTicks) + 1:
        new = make(axis, len(axis.majorTicks) + 1)[-1]
        axis.majorTicks.extend(_twins(new, wanted - len(axis.majorTicks)))
    return make(axis, wanted)


def _twins(original: Any, count: int) -> list[Any]:
    """Each has its own lines, labels and fonts. Its other parts are replaced, never changed."""
    twins = [object.__new__(type(original)) for _ in range(count)]
    for twin in twins:
        twin.__dict__ = vars(original).copy()
    for name, part in vars(original).items():
        if type(part) in OWN_PARTS:
            for twin, own in zip(twins, _twins(part, count), strict=True):
                vars(twin)[name] = own
    return twins
