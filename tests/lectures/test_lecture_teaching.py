"""Every lecture has the parts that a learner needs, and stands alone."""

import ast
import itertools
import re

import pytest
from lecture_run import LECTURES, cells, read, run_of

pytestmark = pytest.mark.parametrize("lecture", LECTURES)

STANDARD = {"IPython", "ipywidgets", "matplotlib", "numpy", "pandas", "seaborn", "sklearn"}
STANDARD |= {"matplotlib_inline"}  # Every Jupyter kernel for Python has it.
# The exercises, less simulate_sin_data and rmse, which the source course's notes show in full.
EXERCISES = {
    *("mae", "mape", "r2", "max_error"),
    *("euclidean", "manhattan", "minkowski", "nearest_neighbors", "knn_predict", "KNNRegressor"),
    *("split_train_test", "split_three_ways", "select_k", "tune_and_test"),
    *("standardize", "kfold_indices", "cross_val_rmse"),
}


def nodes(lecture, kinds):
    tree = ast.parse("\n".join(cell.source for cell in cells(read(lecture), "code")))
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def test_has_the_parts_of_a_lesson(lecture):
    prose = "\n".join(cell.source for cell in cells(read(lecture), "markdown"))
    for part in ["**Duration:**", "**Prerequisites:**", "## Objectives", "## Recap", "Dalpiaz"]:
        assert part in prose
    assert prose.count("> **Predict.**") >= 3
    quiz = prose.partition("## Check yourself")[2]
    assert quiz.count("**Question") == quiz.count("<details><summary>Answer") >= 3


def test_each_prediction_is_followed_by_a_result_that_waits(lecture):
    for prompt, result in itertools.pairwise(read(lecture).cells):
        if "> **Predict.**" in prompt.source:
            assert "result" in result.metadata.get("tags", []), prompt.id
            assert result.metadata.slideshow.slide_type in {"fragment", "slide"}, prompt.id


def test_every_figure_is_saved_with_alt_text(lecture):
    saved = {
        cell.id: cell.metadata.get("alt", "")
        for cell in cells(read(lecture), "code")
        if any("image/png" in output.get("data", {}) for output in cell.outputs)
    }
    assert saved.keys() == run_of(lecture).figures.keys()
    assert [name for name, alt in saved.items() if len(alt.split()) < 10] == []


def test_every_figure_is_labelled(lecture):
    for name, figure in run_of(lecture).figures.items():
        assert all(ax.get_title() for ax in figure.axes), name
        if name not in {"flowchart", "folds", "correlations"}:  # Diagrams, labelled in place.
            assert all(ax.get_xlabel() for ax in figure.axes), name
            assert figure.axes[0].get_ylabel(), name


def test_a_slider_is_saved_as_a_plain_figure(lecture):
    (cell,) = [cell for cell in read(lecture).cells if "slider" in cell.metadata.get("tags", [])]
    assert [set(output.data) for output in cell.outputs] == [{"image/png", "text/plain"}]


def test_a_note_is_saved_to_take_the_place_of_the_sliders(lecture):
    (saved,) = read(lecture).metadata.widgets.values()
    assert "run the notebook" in saved.state[run_of(lecture).slider_id].state.value


def test_needs_only_the_standard_packages_and_no_download(lecture):
    modules = [alias.name for node in nodes(lecture, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes(lecture, ast.ImportFrom)]
    assert {module.partition(".")[0] for module in modules} <= STANDARD
    for cell in read(lecture).cells:
        assert not re.search(r"https?://|fetch_|load_dataset", cell.source), cell.id


def test_defines_no_exercise(lecture):
    assert not {node.name for node in nodes(lecture, (ast.FunctionDef, ast.ClassDef))} & EXERCISES
