"""What the course's tests make of the model-labelled answers in benchmarks/answers/."""

import runpy
import warnings
from functools import cache
from types import SimpleNamespace

import pytest
from support import ASSIGNMENTS, PS2, ROOT, assignment, grade_one, solved

from regcourse.checks.attempt import attempt
from regcourse.checks.verdict import failure_of
from regcourse.questions.known import KnownMistakes
from regcourse.worker import suites_of

benchmark = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "hints.py")))
ANSWERS = [
    answer
    for path in sorted((ROOT / "benchmarks" / "answers").glob("*.txt"))
    for answer in benchmark.read_answers(path)
]


@cache
def questions():
    """Each question's suite, and a namespace that holds right helpers."""
    found = {}
    for name in ASSIGNMENTS:
        suites = suites_of(assignment(name))
        namespace = benchmark.solved_namespace(name, suites)
        found |= {question: (suite, namespace) for question, suite in suites.items()}
    return found


def labelled(question, label):
    return next(a for a in ANSWERS if (a.question, " | ".join(a.slips)) == (question, label))


def test_right_answers_pass_every_case_and_wrong_ones_fail_a_self_check():
    surprises = []
    for answer in ANSWERS:
        suite, helpers = questions()[answer.question]
        namespace = dict(helpers)
        exec(suite.question.answer_cell(answer.code), namespace)
        cases = suite.examples if answer.slips else suite.cases
        with warnings.catch_warnings(action="ignore"):
            fails = any(failure_of(case, attempt(namespace, case.request)) for case in cases)
        if fails != bool(answer.slips):
            surprises.append((answer.question, answer.slips))
    assert not surprises


@pytest.mark.parametrize(
    ("question", "label", "hints"),
    [
        ("rmse", "no root", {"": "mean squared error"}),
        ("mae", "return inside the loop", {"": "before your loop has finished"}),
        ("mape", "a percentage | divides by the prediction", {"": "percentage"}),
        ("simulate_sin_data", "a grid", {"X": "not drawn at random"}),
        ("nearest_neighbors", "999999 marks a used row", {"order": "distances are large"}),
        ("nearest_neighbors", "a column of indexes", {"order": "one dimension too many"}),
        (
            "nearest_neighbors",
            "argpartition: fails at k = n, and is not in order",
            {"order": "not nearest first", "ties": "k is the number of rows"},
        ),
        ("knn_predict", "index finds the first of equal distances", {"ties": "distances tie"}),
        ("knn_predict", "argpartition fails at k = n", {"ties": "k is the number of rows"}),
        ("knn_predict", "a majority vote", {"mean": "most common", "ties": "most common"}),
        ("knn_predict", "ignores p | median", {"mean": "median", "p": "whatever p is"}),
        ("KNNRegressor", "a default k of 3", {"predict": "What is your default?"}),
        ("KNNRegressor", "fit returns nothing", {"fit": "the model itself"}),
        ("split_train_test", "the order of the four", {"rows": "another order"}),
        ("select_k", "the position plus 1", {"choice": "from 1", "edges": "from 1"}),
        ("select_k", "starts from 1000", {"edges": "RMSE is large"}),
        ("tune_and_test", "selects on the test set", {"choice": "test rows would make"}),
        ("standardize", "the variance", {"train": "variance"}),
        ("kfold_indices", "the folds without their train side", {"rows": "folds alone"}),
        ("cross_val_rmse", "pools the folds", {"average": "all the predictions together"}),
        ("cross_val_rmse", "no scaling", {"scaling": "their own spreads"}),
    ],
)
def test_a_slip_costs_only_its_parts_and_is_named_there_and_in_the_self_check(
    question, label, hints
):
    suite, helpers = questions()[question]
    judged = benchmark.judge(suite, helpers, labelled(question, label), released(question))
    for found in (judged.graded, judged.self_checked):
        assert found.keys() == hints.keys()
        for part, words in hints.items():
            assert words in found[part].hint


@cache
def released(question):
    suite, _ = questions()[question]
    return KnownMistakes(suite.question, suite.references, suite.examples).released()


def test_every_mistake_in_a_question_with_parts_names_what_it_costs():
    unnamed = [
        (name, mistake.hint)
        for name, (suite, _) in questions().items()
        if any(case.part for case in suite.cases)
        for mistake in suite.question.mistakes
        if mistake.costs is None
    ]
    assert not unnamed


def test_a_slip_in_ties_costs_one_point_of_a_whole_notebook():
    answer = labelled("knn_predict", "index finds the first of equal distances")
    cell = questions()["knn_predict"][0].question.answer_cell(answer.code)
    result = grade_one(solved(PS2, knn_predict=cell), PS2).result
    assert result.score == result.max_score - 1
    assert "distances tie" in result.questions["knn_predict"].hint
