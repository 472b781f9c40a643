"""Summarize the data drawn in each figure, since nbval never compares images."""

import json
from pathlib import Path

import numpy as np
from matplotlib.collections import LineCollection, QuadMesh

RECORDS = Path(__file__).parent / "figures"


def drawn(ax):
    """Yield (kind, points) for each series on the axes."""
    for line in ax.lines:
        yield "line", line.get_xydata()
    for collection in ax.collections:
        if isinstance(collection, LineCollection):
            yield "segments", np.concatenate(collection.get_segments())
        elif isinstance(collection, QuadMesh):
            yield "shades", np.array(list(enumerate(collection.get_array().ravel())))
        else:
            yield "points", np.asarray(collection.get_offsets())
    if ax.patches:
        yield "boxes", np.concatenate([patch.get_bbox().get_points() for patch in ax.patches])
    if ax.texts:
        yield "text positions", np.array([text.get_position() for text in ax.texts], dtype=float)


def moments(points):
    """Numbers that move when a point moves or is re-paired; unlike a hash, they allow rounding."""
    x, y = points.T
    values = [x.mean(), y.mean(), x.std(), y.std(), (x * y).mean()]
    return [len(points), *(round(float(value), 9) for value in values)]


def summarize(figures):
    summary = {}
    for name, figure in figures.items():
        legends = [*figure.legends, *filter(None, (ax.get_legend() for ax in figure.axes))]
        summary[f"{name}: legend"] = [t.get_text() for legend in legends for t in legend.texts]
        for panel, ax in enumerate(figure.axes):
            words = [ax.get_title(), ax.get_xlabel(), ax.get_ylabel()]
            summary[f"{name}: panel {panel} words"] = words + [t.get_text() for t in ax.texts]
            for number, (kind, points) in enumerate(drawn(ax)):
                summary[f"{name}: panel {panel} {kind} {number}"] = moments(points)
    return summary


def record(lecture, figures):
    rows = [f" {json.dumps(key)}: {json.dumps(row)}" for key, row in summarize(figures).items()]
    (RECORDS / f"{lecture}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


def same(saved, now):
    if saved is None or now is None or len(saved) != len(now):
        return False
    return all(
        a == b if isinstance(a, str) else np.isclose(a, b, rtol=1e-8, atol=1e-8)
        for a, b in zip(saved, now, strict=True)
    )


def changes(lecture, figures):
    """Name every series or label that differs from the lecture's record."""
    saved = json.loads((RECORDS / f"{lecture}.json").read_text())
    now = summarize(figures)
    return [key for key in saved | now if not same(saved.get(key), now.get(key))]
