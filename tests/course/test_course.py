"""The committed course: its tests are proven, and `verify` notices when they are not."""

import itertools
import json

import pytest
from support import (
    ASSIGNMENTS,
    PS1,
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
from regcourse.verify import verify
from regcourse.worker import suites_of

FAULTS = """
from dataclasses import replace
import numpy as np
from regcourse.questions import Mistake, case

def change(name, **fields):
    [index] = [i for i, question in enumerate(QUESTIONS) if question.name == name]
    QUESTIONS[index] = replace(QUESTIONS[index], **{"mistakes": [], "variants": [], **fields})

flat = SIMULATE_SIN_DATA.mistakes[2]
change("simulate_sin_data", mistakes=[Mistake(flat.hint, flat.code, costs="y")])
right = Mistake("Right.", "return np.mean(abs(y_true - y_pred))")
twins = [Mistake("One.", "return 5 * y_true[0]"), Mistake("Two.", "return 5 * y_true[0]")]
change("mae", variants=["return 1"], mistakes=[right, *twins])
weak = [case(a=np.ones(1), b=np.ones(1))]
change("mape", examples=weak, cases=lambda rng: weak)
hidden = Mistake("Long.", "return np.abs(y_true - y_pred)[:100].max()")
change("max_error", mistakes=[hidden])
change("rmse")
change("r2")
"""


def test_verify_passes():
    printed = run(ROOT, "regcourse", "verify").stdout
    assert printed.count("✓") == len(ASSIGNMENTS) == 4
    assert "Weakness" not in printed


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


def test_verify_finds_each_kind_of_fault_and_none_stops_a_build(course):
    with (course.root / "grader_tests" / PS1 / "__init__.py").open("a") as file:
        file.write(FAULTS)
    solution = cell(solved(), "rmse")["source"]
    released = course.release / PS1 / f"{PS1}.ipynb"
    edit_json(released, lambda notebook: cell(notebook, "rmse").update(source=solution))
    proof = verify(course, PS1)
    [weakness] = proof.weaknesses
    assert weakness.startswith("max_error: mistake 1 passes the self-checks")
    problems = "\n".join(proof.problems)
    for expected in (
        "simulate_sin_data: mistake 1 costs 'X', but should cost 'y'",
        "mae: right variant 1 loses marks",
        "mae: mistake 1 gets full marks",
        "mae: mistake 2 draws 'no hint'",
        "mape: `def mape(*_, **__): return 0` earns marks",
        f"release/{PS1}/{PS1}.ipynb",
        "is out of date",
    ):
        assert expected in problems
    build_course(course, [PS1])
    assert cell(json.loads(released.read_bytes()), "rmse")["source"] != solution
