"""Feedback and the report, opened from disk in a real browser."""

from datetime import date

import pytest
from support import HOSTILE, MSE, PS1, cell, grade_class, hand_in, hostile_notebook, insert, solved

from regcourse.assignment.rubric import rubrics
from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.pages.report import write_report
from regcourse.returning import give_feedback
from regcourse.scaffold import init_course
from regcourse.standing.changes import SetComments, SetPoints
from regcourse.standing.ledger import Ledger

COMMENT = "Try total**(1/p), as 4*4 is in __init__.\n  <b>Second</b> line"
WIDE = "$$\\begin{aligned} a &= " + " + ".join(["|x_i|"] * 30) + " \\\\ b &= 2 \\end{aligned}$$"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    init_course(root := tmp_path_factory.mktemp("pages"))
    course = Course(root)
    ann = solved(rmse=MSE, mae=None, which_metric=WIDE, noise_floor="Her own words.")
    cell(ann, "max_error")["source"] = "def max_error(a, b):\n    return a.meen()"
    hand_in(course, "ann", insert(ann, "rmse", "for i in range(9999): print(i, 'x' * (i % 200))"))
    hand_in(course, "bo", solved(rmse=MSE, r2="def r2(a, b):\n    import torch"))
    hand_in(course, "cy", solved(rmse=MSE, mape="def mape(a, b):\n    return np.sum(a * b) + 3.25"))
    through_rmse = "def r2(y, p):\n    return 1 - rmse(y, p) ** 2 / np.var(y)"
    hand_in(
        course, "di", solved(rmse=None, r2=through_rmse, mape="mape = lambda a, b: a @ b + 3.25")
    )
    hand_in(course, "<img src=x onerror=attacked=1>", hostile_notebook())
    hand_in(course, "cut", b"")
    grade_class(course)

    ledger = Ledger(course, PS1)
    items = rubrics(recorded(course, PS1)[0])["which_metric"].items
    first, _ = ledger.set_rubric("which_metric", [(item.text, item.points) for item in items])
    for change, question, what in [
        (SetPoints, "rmse", {"score": 2}),
        (SetPoints, "r2", {"score": 2}),
        (SetPoints, "mae", {"score": 0.125}),
        (SetPoints, "which_metric", {"items": (first.id,)}),
        (SetComments, "which_metric", {"text": COMMENT}),
        (SetPoints, "noise_floor", {"score": 1}),
    ]:
        version = ledger.standing("bo").marks[question].version
        ledger.decide("tam", [change("bo", question, version, **what)])
    give_feedback(course, PS1)
    return course


def open_offline(page, path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert page.evaluate("window.attacked") is None
    assert page.locator("script, iframe, [onerror], [href^='javascript' i]").count() == 0
    return page.inner_text("body")


def feedback(course, student):
    return course.feedback / student / PS1 / f"{PS1}.html"


def test_each_lost_point_has_its_reason_with_the_hint_first(course, page):
    text = open_offline(page, feedback(course, "ann"))
    assert "10 / 22 so far" in text and "def rmse" in text and "`" not in text
    rmse = page.inner_text("#points-rmse")
    assert rmse.index("root") < rmse.index("rmse(")
    assert "Not answered" in page.inner_text("#points-mae")
    assert "a.meen()" in page.inner_text("#points-max_error")
    for secret in ("hidden_test", "Rubric", "BEGIN", "gives both rankings"):
        assert secret not in feedback(course, "ann").read_text()
    open_offline(page, feedback(course, "di"))
    assert "Full marks. Marks were carried through" in page.inner_text("#points-r2")
    assert "Not graded" in open_offline(page, feedback(course, "cut"))


def test_a_persons_decisions_show_as_such(course, page):
    text = open_offline(page, feedback(course, "bo"))
    assert "asked to look" not in text and "✗ test_" not in text
    assert "torch" not in page.inner_text("#points-r2")
    assert "A person set this score. The tests gave 0." in page.inner_text("#points-rmse")
    lowered = page.inner_text("#points-mae")
    assert "0.13 / 2" in lowered and "A person set" in lowered and "Full marks" not in lowered
    written = page.inner_text("#points-which_metric")
    assert "Met (1) gives both" in written and "Missed (1) names a task" in written
    assert COMMENT in written
    assert "because the residuals are the noise" in page.inner_text("#points-noise_floor")
    assert "small error is tolerable" not in feedback(course, "bo").read_text()


def test_feedback_fits_a_phone(course, page):
    page.set_viewport_size({"width": 390, "height": 800})
    for student in ("ann", "bo"):
        open_offline(page, feedback(course, student))
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate("document.documentElement.scrollHeight") < 20_000
    assert page.locator("math").count() > 5


def test_a_students_script_is_inert(course, page):
    assert "attacked" in open_offline(page, feedback(course, "<img src=x onerror=attacked=1>"))
    assert page.locator("img").last.evaluate("image => image.naturalWidth") > 300


def test_report(course, page):
    found, standings, _ = recorded(course, PS1)
    text = open_offline(page, write_report(course, found, standings))

    def rows(heading):
        table = page.locator(f"xpath=//h2[starts-with(., '{heading}')]/following::table[1]")
        return [" ".join(row.split()) for row in table.locator("tbody tr").all_inner_texts()]

    assert f"Written on {date.today().year}-" in text
    assert rows("Questions")[2] == "rmse 40% 2 0 2 1 1"
    assert rows("What to reteach")[0].startswith("2 rmse")
    assert rows("What to reteach")[0].endswith("anncy"), "bo's was overridden"
    assert rows("Wrong answers")[0].startswith("2 mape")
    assert HOSTILE[:20] in " ".join(rows("Wrong answers"))
    assert [row.split()[:2] for row in rows("To review")] == [["refused", "cut"]]
    assert "1 of 1 gives both rankings" in rows("Written answers")[0]
    assert rows("Word for word")[0].startswith("5 mape_trouble A synthetic answer.")
    assert len(rows("The whole class")) == 6
    page.locator(".class a", has_text="<img").click()
    assert "Feedback for <img" in page.inner_text("body")
