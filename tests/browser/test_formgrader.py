"""An instructor grades by hand in JupyterLab, after `regcourse grade`."""

from playwright.sync_api import expect
from support import MSE, PS1, cell, grade_class, hand_in, hostile_notebook, insert, standings

from regcourse.points import points
from regcourse.release.build import build_release


def test_points_and_comments_and_the_buttons(course, page, jupyterlab):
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
    typed = {"#test_rmse": "1", "#noise_floor": "1.5", "#noise_floor-comment": "Say why."}
    for field, text in typed.items():
        grader.locator(field).fill(text)
        with page.expect_response(lambda response: response.request.method == "PUT"):
            grader.locator(field).blur()
    assert [frame.evaluate("window.attacked") for frame in page.frames] == [None] * len(page.frames)
    assert grader.locator("[onerror], [href^='javascript:att' i]").count() == 0

    # A resubmission, graded by the formgrader's own button.
    proof = course.root / "escaped"
    resubmitted = insert(hostile_notebook(), "mae", f"open({str(proof)!r}, 'w')")
    cell(resubmitted, "rmse")["source"] = MSE
    hand_in(course, "eve", resubmitted)
    frame = page.frames[-1]
    home = frame.url.partition("formgrader")[0] + "formgrader"
    frame.goto(f"{home}/manage_submissions/{PS1}")
    grader.locator("td.autograde a").click()
    expect(grader.locator("#success-modal")).to_contain_text("rmse was given 1 of 2 by hand")
    assert "PermissionError" in (course.autograded / "eve" / PS1 / f"{PS1}.ipynb").read_text()
    assert not proof.exists()

    release = course.release / PS1 / f"{PS1}.ipynb"
    release.unlink(missing_ok=True)
    for button in ("assign", "generate-feedback"):
        frame.goto(f"{home}/manage_assignments")
        grader.locator("tr", has_text=PS1).locator(f"td.{button} a").click()
        expect(grader.locator("#success-modal")).to_be_visible()
    generated = release.read_bytes()
    build_release(course, PS1)
    assert release.read_bytes() == generated
    eve = standings(course)["eve"]
    assert (eve.marks["rmse"].score, eve.marks["noise_floor"].score) == (0, 1.5)
    page.goto((course.feedback / "eve" / PS1 / f"{PS1}.html").as_uri())
    expect(page.locator("body")).to_contain_text(f"{points(eve.score)} / {points(eve.max_score)}")
    expect(page.locator("body")).to_contain_text("Say why.")
