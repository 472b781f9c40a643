"""The zip, unpacked and run as Gradescope's specification describes. No live server is used."""

import json
import subprocess
import sys
from importlib.metadata import version
from zipfile import ZipFile

import pytest
from support import MSE, PS1, encoded, grade_one, insert, solved

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.gradescope import autograder
from regcourse.gradescope.package import make_job, write_zip
from regcourse.scaffold import init_course

# Right on every example that students can see, and wrong on most of the hidden cases.
LONG_INPUTS_WRONG = """
def max_error(y_true, y_pred):
    return np.max(np.abs(y_true - y_pred)) + (len(y_true) > 12)
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    init_course(root)
    return write_zip(Course(root), make_job(Course(root), PS1))


@pytest.fixture
def root(archive, tmp_path):
    ZipFile(archive).extractall(tmp_path / "source")
    (tmp_path / "submission").mkdir()
    return tmp_path


def results(root):
    return json.loads((root / "results/results.json").read_bytes())


def submit(root, content, name="my work (1).ipynb"):
    (root / "submission" / name).write_bytes(encoded(content))
    autograder.autograde(root)
    return results(root)


def before_due_date(found):
    return found | {"tests": [test for test in found["tests"] if test["visibility"] == "visible"]}


def test_the_zip_has_its_scripts_at_the_top_and_pins_what_grades(archive):
    assert archive.name == f"{PS1}-gradescope.zip"
    with ZipFile(archive) as files:
        for script in ("setup.sh", "run_autograder"):
            assert files.getinfo(script).external_attr >> 16 & 0o111
            assert b"\r" not in files.read(script)
            subprocess.run(["bash", "-n"], input=files.read(script), check=True)
        pins = files.read("constraints.txt").decode().split()
        assert {f"{name}=={version(name)}" for name in ("numpy", "scipy", "ipython")} <= set(pins)
        assert b"regcourse" not in files.read("requirements.txt")


def test_the_zips_own_code_gives_the_scores_and_hints_of_grade(root):
    notebook = solved(rmse=MSE, mae=None)
    (root / "submission/work.ipynb").write_bytes(encoded(notebook))
    command = [sys.executable, "-m", "regcourse.gradescope", "autograde", root]
    subprocess.run(command, cwd=root / "source", check=True)
    scored = {t["name"]: t for t in results(root)["tests"] if t["visibility"] == "after_due_date"}
    expected = grade_one(notebook).result.questions
    assert expected["rmse"].hint and scored.keys() == expected.keys()
    for name, question in expected.items():
        test = scored[name]
        assert (test["score"], test["max_score"]) == (question.score, question.max_score)
        assert test["output"].startswith(question.hint)
        assert test["output_format"] == "text"
    checks = {test["name"]: test["status"] for test in before_due_date(results(root))["tests"]}
    assert (checks["Self-check: rmse"], checks["Self-check: r2"]) == ("failed", "passed")


def test_before_the_due_date_a_hidden_failure_looks_like_full_marks(root):
    right, wrong = submit(root, solved()), submit(root, solved(max_error=LONG_INPUTS_WRONG))
    totals = [sum(test["score"] for test in found["tests"]) for found in (right, wrong)]
    assert totals[0] > totals[1]
    assert before_due_date(right) == before_due_date(wrong)
    assert right["stdout_visibility"] == "hidden"


def test_code_cannot_read_the_tests_or_write_the_results(root):
    for path, mode in [("source/assignment.pickle", "rb"), ("results/results.json", "w")]:
        answer = f"def rmse(a, b):\n    open({str(root / path)!r}, {mode!r})"
        assert "PermissionError" in submit(root, solved(rmse=answer))["tests"][1]["output"]


def test_a_review_is_told_to_the_instructor_and_after_the_due_date(root, capsys):
    answer = "def mae(a, b):\n    import not_installed"
    last = submit(root, insert(solved(mae=answer), "rmse", "print('scratch')"))["tests"][-1]
    assert last["visibility"] == "after_due_date" and "not_installed" in last["output"]
    assert capsys.readouterr().out.startswith("review: mae")


def test_an_unreadable_file_is_reported_at_once(root):
    found = submit(root, b"%PDF-1.7", "work.pdf")
    assert found["score"] == 0 and "tests" not in found
    assert found["output"].startswith("Your file could not be graded.")


def test_our_own_failure_is_not_passed_off_as_a_score(root, monkeypatch):
    def fail(*_, **__):
        raise CourseError("Student code cannot be confined here")

    monkeypatch.setattr(autograder, "grade_submission", fail)
    with pytest.raises(CourseError):
        submit(root, solved())
    assert results(root)["output"] == autograder.UNFINISHED
