"""Plain nbgrader works on this course and agrees with us, and its own commands are confined."""

import csv
import html
import json
import shutil
from itertools import filterfalse

import pytest
from support import (
    ASSIGNMENTS,
    MSE,
    PS1,
    assignment,
    blank,
    cell_scores,
    edit_json,
    grade_class,
    hand_in,
    insert,
    run,
    solved,
    standings,
)

from regcourse.assignment.cells import grade_id
from regcourse.assignment.checks_cell import is_checks_cell
from regcourse.course import Course
from regcourse.release.build import build_course
from regcourse.release.files import release_files
from regcourse.settings.limits import Limits


def twin_of(course):
    """A copy of the course in which nbgrader is on its defaults."""
    twin = shutil.copytree(course.root, course.root.with_name("twin"))
    (twin / "nbgrader_config.py").write_text("")
    shutil.rmtree(twin / "release", ignore_errors=True)
    return Course(twin)


def without_self_checks(notebook):
    """Only `regcourse build` writes those."""
    cells = filterfalse(is_checks_cell, json.loads(notebook)["cells"])
    return [(cell["source"], cell["metadata"].get("nbgrader")) for cell in cells]


def test_plain_nbgrader_gives_the_same_release_and_scores(course):
    for name in ASSIGNMENTS:
        hand_in(course, "right", solved(name), name)
    hand_in(course, "wrong", solved(rmse=MSE, r2=None, noise_floor=None))
    hand_in(course, "blank", blank())
    twin = twin_of(course)
    run(twin.root, "nbgrader", "generate_assignment", "*")
    run(twin.root, "nbgrader", "autograde", "*")
    for name in ASSIGNMENTS:
        theirs = (twin.release / name / f"{name}.ipynb").read_bytes()
        ours = release_files(assignment(name), Limits())[f"{name}.ipynb"]
        assert without_self_checks(theirs) == without_self_checks(ours)
        assert grade_class(course, name)[0]["right"].score == assignment(name).max_score
        assert cell_scores(course, name) == cell_scores(twin, name)
    assert standings(twin)["blank"].score == 0

    run(twin.root, "nbgrader", "generate_feedback", PS1, "--student", "wrong")
    assert "expected" in (twin.feedback / "wrong" / PS1 / f"{PS1}.html").read_text()
    validated = run(twin.root, "nbgrader", "validate", f"submitted/right/{PS1}/{PS1}.ipynb")
    assert "Success" in validated.stdout
    validated = run(twin.root, "nbgrader", "validate", f"submitted/wrong/{PS1}/{PS1}.ipynb")
    assert "VALIDATION FAILED" in validated.stdout
    hint = standings(course)["wrong"].result.questions["rmse"].hint
    assert "" != hint.partition(".")[0] in " ".join(validated.stdout.split())


def test_nbgraders_commands_use_our_intake_confinement_and_judge(course):
    proof = course.root / "escaped"
    hand_in(course, "ann", insert(solved(rmse=MSE), "rmse", f"open({str(proof)!r}, 'w')"))
    hand_in(course, "bo", solved()).rename(course.submitted / "bo" / PS1 / "ps1 (1).ipynb.txt")
    hand_in(course, "cy", b"")
    done = run(course.root, "nbgrader", "autograde", PS1)
    assert not proof.exists()
    assert "cy: refused" in done.stderr
    assert grade_class(course)[1] == 0

    run(course.root, "nbgrader", "export")
    with (course.root / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"ann": assignment(PS1).max_score - 2, "bo": assignment(PS1).max_score}
    run(course.root, "nbgrader", "generate_feedback", PS1, "--student", "ann")
    page = (course.feedback / "ann" / PS1 / f"{PS1}.html").read_text()
    assert "" != standings(course)["ann"].result.questions["rmse"].hint in html.unescape(page)
    assert "hidden_test" not in page


@pytest.fixture
def quickstart(tmp_path):
    run(tmp_path, "nbgrader", "quickstart", "course")
    course = Course(tmp_path / "course")
    build_course(course, ["ps1"])
    return course


def copy_as(course, student, origin, change=None):
    folder = shutil.copytree(origin / "ps1", course.submitted / student / "ps1")
    if change:
        edit_json(folder / "problem1.ipynb", change)


def answering(name, source):
    return lambda nb: next(c for c in nb["cells"] if grade_id(c) == name).update(source=source)


def test_the_quickstart_assignment_scores_as_in_plain_nbgrader(quickstart):
    copy_as(quickstart, "right", quickstart.source)
    copy_as(quickstart, "blank", quickstart.release)
    no_check = "def squares(n):\n    return [i**2 for i in range(1, n + 1)]"
    copy_as(quickstart, "partly", quickstart.source, answering("squares", no_check))
    twin = twin_of(quickstart)
    run(twin.root, "nbgrader", "autograde", "ps1")
    results = grade_class(quickstart, "ps1")[0]
    assert results["right"].max_score == results["right"].score > results["partly"].score > 0
    assert cell_scores(quickstart, "ps1") == cell_scores(twin, "ps1")

    (quickstart.submitted / "right/ps1/problem2.ipynb").unlink()
    assert "problem2.ipynb is missing" in grade_class(quickstart, "ps1")[0]["right"].reason
    for command in ("feedback", "report", "export", "verify"):
        run(quickstart.root, "regcourse", command, "ps1")
    page = (quickstart.feedback / "partly/ps1/ps1.html").read_text()
    assert "did not raise" in page
    assert "assert squares" not in page
