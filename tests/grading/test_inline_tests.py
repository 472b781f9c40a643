"""Test cells with ordinary asserts earn marks only on evidence of a pass."""

import nbformat
import pytest
from support import encoded, grade_class, hand_in

from regcourse.assignment.prepare import load_assignment
from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.isolation.sandbox import course_sandbox
from regcourse.pages.feedback import write_feedback
from regcourse.worker import grade_submission, prove_solution

TESTS = {
    "asserts": "assert half(4) == 2",
    "compares": "half(4) == 2",
    "compares_arrays": "import numpy as np\nnp.all(half(4) == 2)",
    "partial": "np.float64(2 if half(4) == 2 else 0.5)",
    "nan": "2 if half(4) == 2 else float('nan')",
    "stderr": "import sys\nif half(4) != 2:\n    print('FAILED', file=sys.stderr)",
    "hidden": "### BEGIN HIDDEN TESTS\nassert half(1234) == 617\n### END HIDDEN TESTS",
}


def notebook(answer):
    def graded(source, name, **roles):
        roles = {"grade": False, "solution": False, "locked": False, "schema_version": 3} | roles
        return nbformat.v4.new_code_cell(source, metadata={"nbgrader": roles | {"grade_id": name}})

    tests = [graded(source, name, grade=True, points=2) for name, source in TESTS.items()]
    return nbformat.v4.new_notebook(cells=[graded(answer, "half", solution=True), *tests])


@pytest.fixture
def halves(tmp_path):
    (tmp_path / "source/a").mkdir(parents=True)
    (tmp_path / "source/a/a.ipynb").write_bytes(encoded(notebook("def half(x):\n    return x / 2")))
    (tmp_path / "course.toml").write_text("[limits]\ncell_seconds = 0.5")
    return Course(tmp_path)


def test_scores(halves):
    noisy = (
        "import sys, warnings\ndef half(x):\n    warnings.warn('x'); print(x, file=sys.stderr)\n"
    )
    for student, answer in {
        "noisy": noisy + "    return x / 2",
        "wrong": "def half(x):\n    return x",
        "exits": "def half(x):\n    import os; os._exit(0)",
        "loops": "def half(x):\n    while x > 9: pass\n    return x / 2",
    }.items():
        hand_in(halves, student, notebook(answer), "a")
    results = grade_class(halves, "a")[0]
    scores = {student: result.score for student, result in results.items()}
    assert scores == {"noisy": 14, "wrong": 0.5, "exits": 0, "loops": 12}
    assert results["noisy"].status == "graded"

    found, standings, _ = recorded(halves, "a")
    write_feedback(halves, found, standings[-1])
    assert "617" not in (halves.feedback / "wrong/a/a.html").read_text()


def test_a_test_that_fails_the_model_solution_is_held(halves):
    source = notebook("def half(x):\n    return x / 2")
    source.cells[1].source += "\nassert half(1) == 0"
    source.cells[2].metadata.nbgrader.points = 0
    (halves.source / "a/a.ipynb").write_bytes(encoded(source))
    found, sandbox = load_assignment(halves, "a"), course_sandbox(halves, confined=True)
    held = prove_solution(found, sandbox)
    assert list(held) == [("a", "asserts")]
    assert "line 2, `assert half(1) == 0`" in held["a", "asserts"]

    files = {"a.ipynb": encoded(notebook("def half(x):\n    return x / 2 + (x == 4)"))}
    question = grade_submission(found, sandbox, "s", files, held).result.questions["half"]
    assert question.tests["asserts"].held
    assert question.tests["hidden"].score == 2
    assert question.tests["compares"].failure, "a test worth 0 points can still fail"
