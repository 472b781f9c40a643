"""Spoil a lecture, and see the checks notice."""

import pytest
from lecture_figures import changes
from lecture_nbval import nbval
from lecture_numbers import misquoted, unlike_published
from lecture_run import edited, execute


def up_to(notebook, code):
    """Drop the cells after the one that holds this code, to save running them."""
    last = next(i for i, cell in enumerate(notebook.cells) if code in cell.source)
    del notebook.cells[last + 1 :]
    return notebook


@pytest.mark.parametrize(
    ("old", "new", "first_to_differ", "published"),
    [
        (
            "n=200, sd=0.25, seed=42",
            "n=200, sd=0.25, seed=43",
            "full_fits, train_rmse",
            "predictions",
        ),
        (
            "chosen = KNeighborsRegressor(n_neighbors=10)",
            "chosen = KNeighborsRegressor(n_neighbors=11)",
            "chosen = ",
            "test_rmse",
        ),
    ],
    ids=["seed", "k"],
)
def test_a_changed_setting_fails_every_check(old, new, first_to_differ, published, tmp_path):
    notebook = edited("02", old, new)
    run = execute(notebook)
    # These two ignore saved outputs, so they would still fail after `make lectures`.
    assert published in unlike_published("02", run.names)
    assert misquoted(notebook, run.names)
    assert changes("02", run.figures)

    result = nbval(up_to(notebook, first_to_differ), tmp_path)
    assert "Cell outputs differ" in result.stdout
    assert " 1 failed" in result.stdout


def test_changed_plot_data_passes_nbval_and_fails_the_figure_check(tmp_path):
    notebook = edited("01", "right.scatter(X, y,", "right.scatter(X, y[::-1],")
    assert changes("01", execute(notebook).figures) == ["simulation-and-reality: panel 1 points 0"]
    assert nbval(up_to(notebook, "right.scatter"), tmp_path).returncode == 0
