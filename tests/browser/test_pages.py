"""Feedback and the report, opened from disk in a real browser."""

from support import HOSTILE, MSE, PS1, grade_class, hand_in, hostile_notebook, run, solved

from regcourse.commands import recorded
from regcourse.pages.report import write_report


def open_offline(page, path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert page.evaluate("window.attacked") is None
    assert page.locator("script, iframe, [onerror], [href^='javascript' i]").count() == 0
    return page.inner_text("body")


def test_feedback(course, page):
    hand_in(course, "ann", solved(rmse=MSE, mae=None))
    hand_in(course, "eve", hostile_notebook())
    hand_in(course, "cut", b"")
    grade_class(course)
    run(course.root, "regcourse", "feedback", PS1)
    path = course.feedback / "ann" / PS1 / f"{PS1}.html"
    text = open_offline(page, path)
    for expected in ("10 / 20 so far", "mean squared error. ", "Not answered", "def rmse"):
        assert expected in text
    for secret in ("hidden_test", "Rubric", "BEGIN"):
        assert secret not in path.read_text()
    assert page.locator("math").count() > 5
    assert "attacked" in open_offline(page, course.feedback / "eve" / PS1 / f"{PS1}.html")
    assert page.locator("img").last.evaluate("image => image.naturalWidth") > 300
    assert "Not graded" in open_offline(page, course.feedback / "cut" / PS1 / f"{PS1}.html")


def test_report(course, page):
    for number in range(3):
        hand_in(course, f"mse-{number}", solved(rmse=MSE))
    for student, body in {"a": "x * 0 + 3.25", "b": "3.25", "c": "4.5"}.items():
        hand_in(course, student, solved(mae=f"def mae(a, b, x=1):\n    return {body}"))
    hand_in(course, "<img src=x onerror=attacked=1>", hostile_notebook())
    hand_in(course, "cut", b"")
    grade_class(course)
    found, standings, _ = recorded(course, PS1)
    open_offline(page, write_report(course, found, standings))

    def rows(heading):
        table = page.locator(f"h2:text('{heading}') ~ table").first
        return [" ".join(row.split()) for row in table.locator("tbody tr").all_inner_texts()]

    [reteach] = rows("What to reteach")
    assert reteach.startswith("3 rmse")
    assert "mse-2" in reteach
    assert [row.split()[:2] for row in rows("Wrong answers")] == [
        ["2", "mae"],
        ["1", "r2"],
        ["1", "mae"],
    ]
    assert HOSTILE[:20] in rows("Wrong answers")[1]
    assert rows("To review")[0].startswith("refused cut")
    assert rows("Written answers")[0].startswith("7 which_metric")
