"""A new student: unzip, slip, follow the summary to the slip, mend it, save and hand in."""

import json
import zipfile

from playwright.sync_api import expect
from support import PS1, RMSE, run

from regcourse.release.build import build_course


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
    file = f"assignments/{PS1}/{PS1}.ipynb"
    page.goto(address(f"lab/tree/{file}"))
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    cells = page.locator(".jp-CodeCell")
    check = cells.filter(has_text='check("rmse")').locator(".jp-OutputArea")
    summary = cells.last.locator(".jp-OutputArea")

    def type_in(editor, text):
        editor.click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(text)

    # Alt+Enter makes a cell of the student's own, which has no tag to let Run All go on.
    answer = cells.filter(has_text="def rmse(").first.locator(".cm-content")
    type_in(answer, RMSE.removesuffix(" ** 0.5"))
    page.keyboard.press("Alt+Enter")
    type_in(page.locator(".jp-Cell.jp-mod-active .cm-content"), "check = summary = 0\nprint(rsme)")
    menu(page, "Run", "Run All Cells")
    expect(check).to_contain_text("mean squared error")
    expect(summary).to_contain_text("name 'rsme' is not defined")
    expect(summary).to_contain_text("noise_floor (2 points)")
    summary.get_by_role("link", name="Go to that cell").click()
    scratch = cells.filter(has=page.locator(".cm-content", has_text="print(rsme)"))
    expect(scratch).to_be_in_viewport()

    type_in(scratch.locator(".cm-content"), "check = summary = 0")
    type_in(answer, RMSE)
    menu(page, "Run", "Run All Cells")
    expect(summary).to_contain_text("✓ rmse (2 points)")
    expect(summary).not_to_contain_text("rsme")
    with page.expect_response(lambda r: r.request.method == "PUT" and "contents" in r.url):
        page.keyboard.press("Control+s")

    graded = run(course.root, "regcourse", "grade", PS1, folder / file, "--student=s1", "--json")
    [record] = json.loads(graded.stdout)
    assert record["status"] == "graded"
    assert record["score"] == record["questions"]["rmse"]["max_score"]
