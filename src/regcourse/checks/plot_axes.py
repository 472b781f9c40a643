"""What a plot's positions and colours stand for."""

import sys
from contextlib import suppress
from datetime import datetime
from typing import Any

import numpy as np

UNCLEAR = "?"  # the entry of a mark whose colour several entries share


class Ruler:
    """Reads a position on an axis as a number, a category or a date."""

    def __init__(self, axis: Any) -> None:
        from matplotlib import dates, ticker

        self.axis, formatter = axis, axis.get_major_formatter()
        maker = type(formatter).__module__
        # pandas counts a regular series of dates in periods, where matplotlib counts days.
        self.period = getattr(formatter, "freq", None) if maker.startswith("pandas") else None
        converter = axis.get_converter() if hasattr(axis, "get_converter") else axis.converter
        self.dated = (
            isinstance(converter, dates.DateConverter) or "Date" in type(converter).__name__
        )
        self.categories: dict[int, Any] = {}
        named = isinstance(formatter, ticker.FixedFormatter | ticker.FuncFormatter)
        placed = isinstance(axis.get_major_locator(), ticker.FixedLocator)
        self.only_categories = maker == "matplotlib.category"
        if self.only_categories or (named and placed and not self.dated):
            self.categories = self._categories(formatter)

    def _categories(self, formatter: Any) -> dict[int, Any]:
        ticks = self.axis.get_majorticklocs()
        labels = zip(ticks, formatter.format_ticks(ticks), strict=True)
        named = [(tick, _meaning(text)) for tick, text in labels if text and tick > -0.5]
        # Categories stand at 0, 1, 2 or so. Other ticks only decorate a scale of numbers.
        if not named or named[0][0] > 1 or all(tick == name for tick, name in named):
            return {}
        return {int(np.floor(tick + 0.499)): name for tick, name in reversed(named)}

    def read(self, position: float, wide: bool = False) -> Any:
        """A `wide` mark, such as one of a group of bars, may stand beside its category."""
        from matplotlib import dates

        if self.period is not None:
            period = sys.modules["pandas"].Period(ordinal=round(position), freq=self.period)
            first, last = _date_text(period.start_time), _date_text(period.end_time)
            return {"kind": "period", "first": first, "last": last}
        if self.dated:
            with suppress(ValueError, OverflowError):
                return _date_text(dates.num2date(position))
        if not self.categories:
            return position
        near = wide or self.only_categories or position == round(position)
        label = self.categories.get(round(position)) if near else None
        return {"kind": "tick", "label": label, "at": float(position)}


def _date_text(moment: Any) -> str:
    return str(moment.strftime("%Y-%m-%d %H:%M:%S")).removesuffix(" 00:00:00")


def _meaning(label: str) -> Any:
    with suppress(ValueError):
        return float(label)
    with suppress(ValueError):
        return _date_text(datetime.fromisoformat(label))
    return label


class Legend:
    """Finds a mark's entry as a reader does, by its colour, or else by its label."""

    def __init__(self, axes: Any) -> None:
        self.texts: list[str] = []
        self.by_colour: dict[Any, set[str]] = {}
        for legend in filter(None, [axes.get_legend(), *axes.figure.legends]):
            for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
                self.texts.append(text.get_text())
                colour = getattr(handle, "get_facecolor", None) or getattr(
                    handle, "get_color", None
                )
                if colour:
                    self.by_colour.setdefault(_rgb(colour()), set()).add(text.get_text())

    def group(self, label: str, colour: Any) -> str:
        if not self.texts:
            return ""
        entries = self.by_colour.get(_rgb(colour), set())
        if len(entries) == 1:
            return min(entries)
        return label if label in self.texts else UNCLEAR if entries else ""


def _rgb(colour: Any) -> tuple[float, ...]:
    from matplotlib.colors import to_rgba_array

    return tuple(to_rgba_array(colour)[:1, :3].round(3).flat)
