"""Reads the marks off matplotlib's artists. pandas and seaborn draw with the same ones."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from .plot_axes import Legend, Ruler

SHAPES = (
    "point",  # [x, y]
    "line",  # [[x, y], ...]
    "reference line",  # two points on a line that has no ends
    "bar",  # [position, height]
    "horizontal bar",
    "box",  # [position, lower whisker, lower quartile, median, upper quartile, upper whisker]
    "slice",  # [label, share]
    "grid",  # rows of values
)
Drawn = Iterator[tuple[str, str, Any]]  # shape, group, data


def drawn_on(axes: Any, legend: Legend) -> Drawn:
    """Everything but text, shading and error bars."""
    reader = _Reader(axes, legend)
    yield from reader.lines()
    for artist in axes.collections:
        yield from reader.collection(artist)
    for artist in axes.patches:
        yield from reader.patch(artist)
    for image in axes.images:
        yield "grid", "", _grid(image)


def _grid(artist: Any) -> Any:
    return np.ma.filled(artist.get_array().astype(float), np.nan)


class _Reader:
    def __init__(self, axes: Any, legend: Legend) -> None:
        from matplotlib.container import BarContainer, ErrorbarContainer

        self.axes, self.legend = axes, legend
        self.x, self.y = Ruler(axes.xaxis), Ruler(axes.yaxis)
        self.bars = {
            id(bar): c for c in axes.containers if isinstance(c, BarContainer) for bar in c
        }
        error_bars = [c.lines for c in axes.containers if isinstance(c, ErrorbarContainer)]
        self.ignored = {id(part) for _, caps, stems in error_bars for part in (*caps, *stems)}

    def shown(self, artist: Any) -> bool:
        return bool(
            artist.get_visible() and artist.get_alpha() != 0 and id(artist) not in self.ignored
        )

    def place(self, xy: Any) -> list[list[Any]]:
        return [[self.x.read(x), self.y.read(y)] for x, y in xy if np.isfinite([x, y]).all()]

    def lines(self) -> Drawn:
        lines = [line for line in self.axes.lines if self.shown(line)]
        while lines:
            if box := self.box(lines):
                yield "box", "", box
            else:
                yield from self.line(lines.pop(0))

    def box(self, lines: list[Any]) -> list[Any] | None:
        """Takes a box off the front: its outline, two whiskers, two caps, a median and outliers."""
        first = lines[0].get_xydata()
        start = int(len(first) == 5 and (first[0] == first[-1]).all())
        parts = [line.get_xydata() for line in lines[start : start + 5]]
        if len(parts) < 5 or any(len(part) != 2 for part in parts):
            return None
        for along, ruler in ((0, self.x), (1, self.y)):
            at, (low, high, *across) = parts[0][0, along], (part[:, 1 - along] for part in parts)
            centred = np.allclose([part[:, along].mean() for part in parts], at)
            ends = [low[1], high[1], across[2][0]]
            if centred and np.allclose(across, np.transpose([ends, ends])):
                del lines[: start + 5]
                while lines and lines[0].get_linestyle() == "None":
                    lines.pop(0)
                return [ruler.read(at, wide=True), low[1], low[0], ends[2], high[0], high[1]]
        return None

    def line(self, line: Any) -> Drawn:
        xy, transform = line.get_xydata(), line.get_transform()
        group = self.legend.group(line.get_label(), line.get_color())
        if hasattr(line, "get_slope"):  # from axline
            (x, y), slope = line.get_xy1(), line.get_slope()
            yield "reference line", "", [(x, y), line.get_xy2() or (x + 1, y + slope)]
        elif (
            transform is self.axes.get_xaxis_transform()
            or transform is self.axes.get_yaxis_transform()
        ):
            yield "reference line", "", xy  # from axvline or axhline
        elif line.get_linestyle() == "None" or not line.get_linewidth() or len(xy) == 1:
            if line.get_marker() not in ("None", "", " ", None):
                yield from (("point", group, point) for point in self.place(xy))
        elif not (self.bars and self.is_error_bar(xy)) and (points := self.place(xy)):
            yield "line", group, points if xy[0, 0] <= xy[-1, 0] else points[::-1]

    def is_error_bar(self, xy: Any) -> bool:
        """seaborn draws its own as plain lines along the bars, with gaps before any caps."""
        along = int(next(iter(self.bars.values())).orientation == "horizontal")
        return bool(np.isnan(xy).any() or np.ptp(xy[:, along]) == 0)

    def collection(self, artist: Any) -> Drawn:
        from matplotlib import collections

        if not self.shown(artist):
            return
        if isinstance(artist, collections.PathCollection):
            xy: Any = np.ma.filled(np.ma.asarray(artist.get_offsets(), float), np.nan)
            colours = [*artist.get_facecolor()] or [*artist.get_edgecolor()] or ["none"]
            for position in range(len(xy)):
                group = self.legend.group(str(artist.get_label()), colours[position % len(colours)])
                yield from (("point", group, p) for p in self.place(xy[position : position + 1]))
        elif isinstance(artist, collections.LineCollection):  # from hlines or vlines
            yield from (("line", "", self.place(xy)) for xy in artist.get_segments() if len(xy))
        elif isinstance(artist, collections.QuadMesh):
            yield "grid", "", _grid(artist).reshape(np.shape(artist.get_coordinates())[0] - 1, -1)
        elif isinstance(artist, collections.PolyCollection):
            for path in artist.get_paths():
                yield from self.outlined_bars(artist, path.vertices)

    def patch(self, patch: Any) -> Drawn:
        from matplotlib import patches

        if not self.shown(patch):
            return
        if bars := self.bars.get(id(patch)):
            labels = (patch.get_label(), bars.get_label())
            named = next((label for label in labels if label in self.legend.texts), "")
            group = self.legend.group(named, patch.get_facecolor())
            x, y = patch.get_center()
            if bars.orientation == "horizontal":
                shape, data = "horizontal bar", [self.y.read(y, wide=True), patch.get_width()]
            else:
                shape, data = "bar", [self.x.read(x, wide=True), patch.get_height()]
            if data[1] and np.isfinite(data[1]):  # an empty bar looks like no bar
                yield shape, group, data
        elif isinstance(patch, patches.Wedge):
            label = str(patch.get_label())
            if not label or label.startswith("_"):
                label = self.legend.group("", patch.get_facecolor())
            yield "slice", "", [label, round(float(patch.theta2 - patch.theta1) / 360, 5)]
        elif isinstance(patch, patches.Polygon | patches.StepPatch):
            yield from self.outlined_bars(patch, patch.get_path().vertices)

    def outlined_bars(self, artist: Any, corners: Any) -> Drawn:
        """A histogram that is drawn as one outline."""
        upright = (np.diff(corners, axis=0) == 0).any(axis=1).all()
        if upright and 0 in corners[:, 1]:
            colour = np.ravel(artist.get_edgecolor())[:4]
            group = self.legend.group(artist.get_label(), colour if colour.size else "none")
            for (left, height), (right, _) in pairwise(corners):
                if height and left != right:
                    yield "bar", group, [self.x.read((left + right) / 2), height]
