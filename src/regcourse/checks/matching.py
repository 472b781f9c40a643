"""Pairs the items of two collections of views, in whatever order they come."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

Equal = Callable[[Any, Any], bool]


class Pairing(NamedTuple):
    found: list[int]  # where each expected item is, up to the first that is missing
    missing: int | None  # that one
    extra: list[int]  # the items that nothing was paired with


def rough(view: Any) -> Hashable:
    """Equal views nearly always share this, so that few pairs need to be compared."""
    if isinstance(view, list):
        return tuple(map(rough, view))
    if isinstance(view, dict) and view.get("kind") == "tick":
        return rough(view.get("at") if view.get("label") is None else view["label"])
    if isinstance(view, float):
        return f"{view + 0.0:.7g}"
    if isinstance(view, int) and abs(view) < 10**7:
        return str(int(view))
    return repr(view)


def pair_up(got: Sequence[Any], expected: Sequence[Any], equal: Equal) -> Pairing:
    twins = defaultdict(list)
    for position in reversed(range(len(got))):
        twins[rough(got[position])].append(position)
    places: list[int | None] = []
    for item in expected:
        waiting = twins[rough(item)]
        places.append(waiting.pop() if waiting and equal(got[waiting[-1]], item) else None)
    extra = sorted(set(range(len(got))).difference(places))
    found: list[int] = []
    for position, place in enumerate(places):
        if place is None:
            place = next((p for p in extra if equal(got[p], expected[position])), None)
            if place is None:
                return Pairing(found, position, extra)
            extra.remove(place)
        found.append(place)
    return Pairing(found, None, extra)
