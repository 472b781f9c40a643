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
from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parents[2]
LECTURES = {path.stem[:2]: path for path in sorted((ROOT / "notebooks").glob("*.ipynb"))}


@dataclass
class Run:
    names: dict = field(default_factory=dict)
    figures: dict = field(default_factory=dict)  # cell id: Figure
    picture: mock.Mock = field(default_factory=mock.Mock)  # The output that the sliders update.
    slider_id: str = ""


def read(lecture):
    return nbformat.read(LECTURES[lecture], as_version=4)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def edited(lecture, old, new):
    """The lecture with one piece of code replaced and its saved outputs left as they were."""
    notebook = read(lecture)
    (cell,) = [cell for cell in cells(notebook, "code") if old in cell.source]
    cell.source = cell.source.replace(old, new)
    return notebook


@contextlib.contextmanager
def shown_figures():
    """Collect the figures shown, and keep a lecture's global settings out of other tests."""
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

    def display(shown, **options):
        if isinstance(shown, Figure):
            figures.append(shown)
        return run.picture

    with (
        mock.patch("IPython.display.display", display),
        mock.patch("matplotlib_inline.backend_inline.set_matplotlib_formats"),
        shown_figures() as figures,
    ):
        for cell in cells(notebook, "code"):
            exec(compile(cell.source, cell.id, "exec"), run.names)
            if figures:
                (run.figures[cell.id],) = figures
                figures.clear()
    run.slider_id = run.names["controls"].model_id
    run.names["controls"].close()  # The next lecture's sliders take the same id.
    return run


@functools.cache
def run_of(lecture):
    return execute(read(lecture))
