"""The committed course: its tests are proven, and its release is current and holds no secret."""

import itertools
import json
import zipfile

import pytest
from support import (
    ASSIGNMENTS,
    PS1,
    PS2,
    ROOT,
    assignment,
    cell,
    edit_json,
    grade_one,
    graded_cells,
    lost,
    run,
    solved,
)

from regcourse.release.build import build_course
from regcourse.release.leaks import find_leaks
from regcourse.verify import verify
from regcourse.worker import suites_of

FAULTS = """
from dataclasses import replace
import numpy as np
from regcourse.questions import Mistake, case

right = Mistake("Right.", "return np.mean(abs(y_true - y_pred))")
twins = [Mistake("One.", "return 5"), Mistake("Two.", "return 5")]
QUESTIONS[2] = replace(QUESTIONS[2], variants=["return 1"], mistakes=[right, *twins])
weak = [case(a=np.ones(1), b=np.ones(1))]
QUESTIONS[3] = replace(QUESTIONS[3], examples=[], mistakes=[], cases=lambda rng: weak)
"""


def test_verify_passes():
    assert run(ROOT, "regcourse", "verify").stdout.count("✓") == len(ASSIGNMENTS) == 4


def test_there_are_enough_mistakes_and_variants():
    questions = [s.question for name in ASSIGNMENTS for s in suites_of(assignment(name)).values()]
    assert sum(len({mistake.hint for mistake in q.mistakes}) for q in questions) >= 100
    assert sum(len(q.variants) for q in questions) >= 50
    assert all(len(q.mistakes) >= 3 and len(q.variants) >= 2 for q in questions)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_right_variants_pass_together_in_whole_confined_notebooks(name):
    questions = [suite.question for suite in suites_of(assignment(name)).values()]
    for codes in itertools.zip_longest(*(question.variants for question in questions)):
        answers = {q.name: q.answer_cell(c) for q, c in zip(questions, codes, strict=True) if c}
        graded = grade_one(solved(name, **answers), name)
        assert not lost(graded)
        assert not [
            c["outputs"] for c in graded_cells(graded)["cells"] if '"error"' in json.dumps(c)
        ]


def test_building_changes_nothing_and_the_bundle_holds_no_secret(course):
    bundle = build_course(course, ASSIGNMENTS)
    for path in [*course.release.rglob("*.*"), *course.source.rglob("*.*")]:
        assert path.read_bytes() == (ROOT / path.relative_to(course.root)).read_bytes()
    with zipfile.ZipFile(bundle) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert len(files) == 2 + 4 + len(ASSIGNMENTS)
    for name in ASSIGNMENTS:
        assert find_leaks(assignment(name), suites_of(assignment(name)), files) == []
    with zipfile.ZipFile(build_course(course, [PS2])) as archive:
        assert [n for n in archive.namelist() if "/ps" in n] == [
            f"course/assignments/{PS2}/{PS2}.ipynb"
        ]


def test_verify_finds_each_kind_of_fault(course):
    with (course.root / "grader_tests" / f"{PS1}.py").open("a") as file:
        file.write(FAULTS)
    solution = cell(solved(), "rmse")["source"]
    released = course.release / PS1 / f"{PS1}.ipynb"
    edit_json(released, lambda notebook: cell(notebook, "rmse").update(source=solution))
    problems = "\n".join(verify(course, PS1).problems)
    for expected in (
        "mae: right variant 1 loses marks",
        "mae: mistake 1 gets full marks",
        "mae: mistake 2 draws 'no hint'",
        "mape: the constant 0 earns marks",
        "holds what rmse hides",
        "is out of date",
    ):
        assert expected in problems
