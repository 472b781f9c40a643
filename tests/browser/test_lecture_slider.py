"""A lecture's slider works in JupyterLab, and its figure outlives the kernel."""

import shutil
from pathlib import Path

import nbformat
from playwright.sync_api import expect

LECTURE = Path(__file__).parents[2] / "notebooks" / "04_real_data.ipynb"
SLIDER_NEEDS = ["import numpy", "def show_with_sliders", "X_line = ", "def explore"]


def test_a_saved_and_reopened_lecture_shows_the_sliders_last_figure(jupyterlab, page, tmp_path):
    lecture = nbformat.read(LECTURE, as_version=4)
    lecture.cells = [cell for cell in lecture.cells if any(n in cell.source for n in SLIDER_NEEDS)]
    for cell in lecture.cells:
        cell.outputs, cell.metadata = [], {"jupyter": {"source_hidden": True}}
    nbformat.write(lecture, tmp_path / "lecture.ipynb")
    address = jupyterlab(tmp_path)
    page.set_default_timeout(120_000)

    page.goto(address("lab/tree/lecture.ipynb"))
    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()
    figure = page.locator(".jp-RenderedImage img:visible")
    first = figure.get_attribute("src")
    page.locator(".noUi-base").click()
    expect(figure).not_to_have_attribute("src", first, timeout=120_000)
    moved = figure.get_attribute("src")
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        page.keyboard.press("Control+s")

    shutil.copyfile(
        tmp_path / "lecture.ipynb", tmp_path / "reopened.ipynb"
    )  # It gets a new kernel.
    page.goto(address("doc/tree/reopened.ipynb"))
    page.get_by_text("To move the slider, run the notebook").wait_for()
    assert figure.get_attribute("src").strip() == moved.strip()
    assert page.get_by_text("model not found").count() == 0
