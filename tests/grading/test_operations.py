"""Reruns, regrades, kills and changes to the course."""

import csv
import json
from copy import deepcopy

import pytest
from support import (
    MSE,
    PS1,
    assignment,
    cell,
    cell_scores,
    edit_json,
    grade_class,
    hand_in,
    index,
    mark_by_hand,
    run,
    solved,
    standings,
)

from regcourse.errors import CourseError
from regcourse.release.build import build_course

FULL = assignment(PS1).max_score


def source_of(course):
    return course.source / PS1 / f"{PS1}.ipynb"


def change_tests(course, code):
    with (course.root / "grader_tests" / PS1 / "__init__.py").open("a") as file:
        file.write(f"\nimport dataclasses\nfrom regcourse.questions import *\n{code}\n")


def test_json_and_the_summary(course):
    ids = ["007", "José", "Ann [2]", "Lee, Ann", "=1+1"]
    for student in ids:
        hand_in(course, student, solved(rmse=MSE))
    hand_in(course, "cut", b'{"cells": [')
    done = run(course.root, "regcourse", "grade", PS1, "--json", "--jobs", 3)
    records = {record["student"]: record for record in json.loads(done.stdout)}
    assert records.keys() == {*ids, "cut"}
    assert records["007"].keys() == {
        "student",
        "status",
        "reason",
        "score",
        "max_score",
        "questions",
    }
    assert records["007"]["questions"]["mae"] == {"score": 2.0, "max_score": 2.0, "hint": ""}
    assert "root" in records["007"]["questions"]["rmse"]["hint"]
    assert (records["cut"]["status"], records["cut"]["score"]) == ("refused", None)
    assert "5 graded, 0 review, 1 refused" in done.stderr
    assert "cut: 'ps1_metrics.ipynb' is cut short" in done.stderr

    again = run(course.root, "regcourse", "grade", PS1, "--json", PYTHONPROFILEIMPORTTIME="1")
    assert again.stdout == done.stdout
    assert "(6 unchanged)" in again.stderr
    assert " nbgrader" not in again.stderr

    run(course.root, "regcourse", "export")
    with (course.root / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"].lstrip("'"): row["score"] for row in csv.DictReader(file)}
    assert scores.pop("cut") == ""
    assert [float(score) for score in scores.values()] == [FULL - 2] * 5


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["grade", "ps9"], "This course has: ps1_metrics"),
        (["grade", PS1], "There is nothing in submitted/"),
        (["init", "."], "not an empty folder"),
    ],
)
def test_errors_name_the_cause(course, command, message):
    done = run(course.root, "regcourse", *command, check=False)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_only_changed_work_is_graded_again(course):
    path = hand_in(course, "ann", solved(rmse=MSE))
    hand_in(course, "bo", solved())
    (path.parent / "timestamp.txt").write_text("2027-01-01 10:00:00 UTC")
    assert grade_class(course)[1] == 2
    assert grade_class(course)[1] == 0
    hand_in(course, "ann", solved())
    results, count = grade_class(course)
    assert (count, results["ann"].score) == (1, FULL)
    (course.autograded / "bo" / PS1 / f"{PS1}.ipynb").unlink()
    assert grade_class(course)[1] == 1
    (course.root / "gradebook.db").unlink()
    assert grade_class(course)[1] == 2
    (course.root / "grader_tests/ps2_knn/__init__.py").write_text("another assignment's fault")
    assert grade_class(course)[1] == 0
    for content in ("1,2", "1,3"):
        (course.root / "grader_tests" / PS1 / "cases.csv").write_text(content)
        assert grade_class(course)[1] == 2


def test_a_changed_test_regrades_and_keeps_manual_work(course):
    hand_in(
        course,
        "ann",
        solved(mae="def mae(a, b): return 7 if len(a) == 77 else np.mean(abs(a - b))"),
    )
    assert grade_class(course)[0]["ann"].score == FULL
    mark_by_hand(course, "ann", "noise_floor", 1.5, "Nearly.")
    change_tests(
        course,
        "import numpy as np\nQUESTIONS[2] = dataclasses.replace(QUESTIONS[2], "
        "cases=lambda rng: [case(a=np.ones(77), b=np.zeros(77))])",
    )
    assert grade_class(course)[0]["ann"].score == FULL - 2
    mark = standings(course)["ann"].marks["noise_floor"]
    assert (mark.score, mark.comment, mark.pending) == (1.5, "Nearly.", False)


def test_a_corrupt_resubmission_keeps_the_earlier_result_and_its_time(course):
    settings = (
        f'timezone = "UTC"\n[late]\npercent_per_day = 10\n[assignments.{PS1}]\ndue = "2027-02-01"'
    )
    (course.root / "course.toml").write_text(settings)
    stamp = hand_in(course, "ann", solved()).with_name("timestamp.txt")
    stamp.write_text("2027-02-01 10:00:00 UTC")
    grade_class(course)
    graded = (course.autograded / "ann" / PS1 / f"{PS1}.ipynb").read_bytes()
    hand_in(course, "ann", b"")
    stamp.write_text("2027-02-09 10:00:00 UTC")
    result = grade_class(course)[0]["ann"]
    assert (result.status, result.score, standings(course)["ann"].score) == ("review", FULL, FULL)
    assert "is empty" in result.reason
    assert (course.autograded / "ann" / PS1 / f"{PS1}.ipynb").read_bytes() == graded
    hand_in(course, "ann", solved(rmse=MSE))
    assert grade_class(course)[0]["ann"].status == "graded"


def test_adding_a_question_after_grading_works(course):
    hand_in(course, "ann", solved())
    grade_class(course)
    mark_by_hand(course, "ann", "noise_floor", 2)

    def add(notebook):
        extra = deepcopy(cell(notebook, "noise_floor")) | {"id": "extra"}
        extra["metadata"]["nbgrader"]["grade_id"] = "extra"
        notebook["cells"].append(extra)

    edit_json(source_of(course), add)
    build_course(course, [PS1])
    grade_class(course)
    ann = standings(course)["ann"]
    assert (ann.score, ann.marks["extra"].max_score, ann.marks["extra"].pending) == (
        FULL + 2,
        2,
        False,
    )


def test_removing_marked_work_is_refused_before_anything_changes(course):
    hand_in(course, "ann", solved())
    grade_class(course)
    mark_by_hand(course, "ann", "noise_floor", 2)
    edit_json(source_of(course), lambda nb: nb["cells"].pop(index(nb, "which_metric")))
    grade_class(course)
    before = cell_scores(course), (course.release / PS1 / f"{PS1}.ipynb").read_bytes()
    assert "which_metric" not in before[0]["ann", PS1][0]
    edit_json(source_of(course), lambda nb: nb["cells"].pop(index(nb, "noise_floor")))
    for command in (lambda: build_course(course, [PS1]), lambda: grade_class(course)):
        with pytest.raises(CourseError, match="nothing was changed"):
            command()
    assert (cell_scores(course), (course.release / PS1 / f"{PS1}.ipynb").read_bytes()) == before


@pytest.mark.parametrize(
    "fault",
    [
        "1 / 0",
        "QUESTIONS[1] = dataclasses.replace(QUESTIONS[1], reference=lambda a, b: 1 / 0)",
        "QUESTIONS[1] = dataclasses.replace(QUESTIONS[1], reference=lambda a, b: 5)",
    ],
)
def test_a_fault_in_our_tests_scores_nobody(course, fault):
    hand_in(course, "ann", solved())
    change_tests(course, fault)
    with pytest.raises(CourseError, match="course's own tests"):
        grade_class(course)
    assert not course.autograded.exists()


def test_a_check_that_breaks_on_one_answer_is_our_fault(course):
    hand_in(course, "ann", solved(rmse="def rmse(a, b): return 'text'"))
    hand_in(course, "bo", solved())
    change_tests(
        course,
        "import numpy as np\nQUESTIONS[1] = dataclasses.replace(QUESTIONS[1], "
        "cases=lambda rng: [case(a=np.ones(0 + 1), b=np.ones(1), check=lambda got, **_: got + 1)])",
    )
    results = grade_class(course)[0]
    assert (results["ann"].score, results["bo"].score) == (None, FULL)
    assert "fault is in the course's tests" in results["ann"].reason
    assert grade_class(course)[1] == 1
