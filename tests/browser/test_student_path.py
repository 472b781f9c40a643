"""A new student: unzip, move a slider, try a wrong answer, mend it, save and hand in."""

import json
import zipfile

from playwright.sync_api import expect
from support import PS1, run

from regcourse.release.build import build_course


def open_notebook(page, address):
    page.goto(address)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    return page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")


def menu(page, title, item):
    page.get_by_role("menuitem", name=title, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def test_from_the_bundle_to_a_grade(course, page, jupyterlab, tmp_path):
    page.set_default_timeout(90_000)
    expect.set_options(timeout=90_000)
    with zipfile.ZipFile(build_course(course, [PS1])) as bundle:
        bundle.extractall(tmp_path / "student")
    folder = tmp_path / "student/course"
    (tmp_path / "hide").mkdir()
    (tmp_path / "hide/regcourse.py").write_text("raise ImportError('students do not have it')")
    settings = tmp_path / "settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    address = jupyterlab(
        folder,
        PYTHONPATH=str(tmp_path / "hide"),
        JUPYTERLAB_SETTINGS_DIR=str(tmp_path / "settings"),
    )

    lecture = open_notebook(page, address("lab/tree/notebooks/01_regression_and_knn.ipynb"))
    menu(page, "Run", "Run All Cells")
    widget = lecture.locator(".widget-interact").first
    picture = widget.locator("img")
    before = picture.get_attribute("src")
    widget.locator(".noUi-handle").first.press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before)

    file = f"assignments/{PS1}/{PS1}.ipynb"
    notebook = open_notebook(page, address(f"lab/workspaces/exercise/tree/{file}"))
    answer = notebook.locator(".jp-CodeCell", has_text="def rmse(").locator(".cm-content")
    check = notebook.locator(".jp-CodeCell", has_text='check("rmse")').locator(".jp-OutputArea")
    for formula, reply in {
        "np.mean((y_true - y_pred) ** 2)": "mean squared error",
        "np.sqrt(np.mean((y_true - y_pred) ** 2))": "passes the visible checks",
    }.items():
        answer.click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"def rmse(y_true, y_pred):\n    return {formula}")
        menu(page, "Run", "Run All Cells")
        expect(check).to_contain_text(reply)
    with page.expect_response(lambda r: r.request.method == "PUT" and "contents" in r.url):
        page.keyboard.press("Control+s")

    [record] = json.loads(
        run(course.root, "regcourse", "grade", PS1, folder / file, "--json").stdout
    )
    assert (record["status"], record["score"]) == (
        "graded",
        record["questions"]["rmse"]["max_score"],
    )
