"""Run a lecture without a kernel, keeping its variables, figures and sliders for inspection."""

import contextlib
import functools
import io
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parents[2]
LECTURES = {path.stem[:2]: path for path in sorted((ROOT / "notebooks").glob("*.ipynb"))}


@dataclass
class Run:
    names: dict = field(default_factory=dict)
    figures: dict = field(default_factory=dict)  # cell id: Figure
    sliders: list = field(default_factory=list)  # (function, {parameter: (low, high, ...)})


def read(lecture):
    return nbformat.read(LECTURES[lecture], as_version=4)


def edited(lecture, old, new):
    """The lecture with one piece of code replaced and its saved outputs left as they were."""
    notebook = read(lecture)
    (cell,) = [c for c in notebook.cells if c.cell_type == "code" and old in c.source]
    cell.source = cell.source.replace(old, new)
    return notebook


@contextlib.contextmanager
def shown_figures():
    """Collect what plt.show() is given, and keep a lecture's global settings out of other tests."""
    matplotlib.use("agg")
    figures = []

    def show():
        figures.append(plt.gcf())
        plt.close()

    with (
        mock.patch.object(plt, "show", show),
        matplotlib.rc_context(),
        np.printoptions(),
        threadpool_limits(1),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        yield figures


def execute(notebook):
    run = Run()

    # The real interact swallows exceptions; nbval is where it runs.
    def interact(**ranges):
        def start(function):
            run.sliders.append((function, ranges))
            function()
            return function

        return start

    with mock.patch("ipywidgets.interact", interact):
        for cell in notebook.cells:
            if cell.cell_type == "code":
                with shown_figures() as figures:
                    exec(compile(cell.source, cell.id, "exec"), run.names)
                if figures:
                    (run.figures[cell.id],) = figures
    return run


@functools.cache
def run_of(lecture):
    return execute(read(lecture))
