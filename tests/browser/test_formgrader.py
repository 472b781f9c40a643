"""An instructor grades by hand in JupyterLab, after `regcourse grade`."""

import csv

from playwright.sync_api import expect
from support import PS1, assignment, grade_class, hand_in, hostile_notebook, insert, run


def test_points_and_comments_reach_feedback_and_export_and_survive(course, page, jupyterlab):
    page.set_default_timeout(90_000)
    expect.set_options(timeout=90_000)
    hand_in(course, "eve", hostile_notebook())
    grade_class(course)
    page.goto(jupyterlab(course.root)("lab"))
    page.get_by_role("menuitem", name="Nbgrader").click()
    page.locator(".lm-Menu-itemLabel", has_text="Formgrader").first.click()
    grader = page.frame_locator("iframe").first
    grader.get_by_role("link", name="Manual Grading").click()
    grader.get_by_role("link", name=PS1).click()
    grader.locator("td.name", has_text=PS1).get_by_role("link").wait_for()
    grader.locator("a[href*='gradebook/ps1_metrics/ps1_metrics']").click()
    grader.get_by_role("link", name="Submission #1").click()

    expect(grader.locator("#test_rmse")).to_have_attribute("placeholder", "2")
    for field, text in {"#noise_floor": "1.5", "#noise_floor-comment": "Say why."}.items():
        grader.locator(field).fill(text)
        with page.expect_response(lambda response: response.request.method == "PUT"):
            grader.locator(field).blur()
    assert [frame.evaluate("window.attacked") for frame in page.frames] == [None] * len(page.frames)
    assert grader.locator("[onerror], [href^='javascript:att' i]").count() == 0

    # A resubmission, graded by the formgrader's own button.
    proof = course.root / "escaped"
    hand_in(course, "eve", insert(hostile_notebook(), "mae", f"open({str(proof)!r}, 'w')"))
    frame = page.frames[-1]
    frame.goto(frame.url.partition("formgrader")[0] + f"formgrader/manage_submissions/{PS1}")
    grader.locator("td.autograde a").click()
    expect(grader.locator("#success-modal")).to_be_visible()
    assert "PermissionError" in (course.autograded / "eve" / PS1 / f"{PS1}.ipynb").read_text()
    assert not proof.exists()

    run(course.root, "regcourse", "feedback", PS1)
    run(course.root, "regcourse", "export")
    with (course.root / "grades.csv").open() as file:
        [row] = csv.DictReader(file)
    assert float(row["score"]) == assignment(PS1).max_score - 2 + 1.5
    page.goto((course.feedback / "eve" / PS1 / f"{PS1}.html").as_uri())
    marks = page.locator("tr", has_text="noise_floor")
    expect(marks).to_contain_text("1.5 / 2")
    expect(marks).to_contain_text("Say why.")
