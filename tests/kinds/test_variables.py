"""Variables that a cell sets, numbers and choices."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from kinds_support import assert_judged, problems, released, suite_of
from sklearn.linear_model import Ridge

from regcourse.checks.attempt import attempt
from regcourse.questions import Choice, Mistake, Number, Variables, Wrong, numbers, variable
from regcourse.questions.comparable import AuthorError
from regcourse.questions.literal import source

DATA = np.array([3.0, 8.25, 1.0, 12.5])


def a_cutoff(cutoff, data):
    if not data.min() < numbers(cutoff, ()) < data.max():
        raise Wrong("It should lie among the data.")


SPLIT = suite_of(
    Variables(
        "split",
        given={"data": DATA},
        own={"scale": 2},
        sets=[
            variable("total", lambda data: data.sum()),
            variable("cutoff", lambda: 5, check=a_cutoff),
            variable("above", lambda data, cutoff, scale: data[data > cutoff] * scale),
        ],
        mistakes=[
            Mistake("That is the mean.", "total = data.mean()"),
            Mistake("Which side?", "cutoff = 5\nabove = data[data < cutoff] * scale"),
        ],
    )
)
RIGHT = "total = sum(data); cutoff = 10; above = [scale * x for x in data if x > cutoff]\n"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("", []),
        ("data = None", []),
        ("data = np.zeros(4); total = 0.0", ["is 0.0; expected 24.75"]),
        ("total = data.mean()", ["That is the mean."]),
        ("above = data[data < cutoff] * scale", ["own `cutoff` and `scale`. Which side?"]),
        ("cutoff = 0; above = data * scale", ["among the data"]),
        (
            "cutoff = 'x'",
            ["should be numbers", "cannot be judged. Your `cutoff` should be a number"],
        ),
        ("del scale", ["name 'scale' is not defined"]),
        ("total = ...", ["NotImplementedError"]),
    ],
)
def test_variables_are_judged_from_given_data_and_the_students_own_values(change, words):
    said = problems(SPLIT, RIGHT + change, data=DATA.copy(), scale=7)
    assert len(said) == len(words) and all(map(str.__contains__, said, words)), said


def test_the_wrong_container_is_charged_once():
    sets = [variable("scores", lambda: [2, 1]), variable("low", lambda scores: min(scores))]
    said = problems(suite_of(Variables("q", sets=sets)), "scores = {5: 2, 9: 1}; low = 1")
    assert len(said) == 1 and "That is a dict" in said[0]


def test_a_score_is_judged_from_the_students_own_model():
    X, y = DATA[:, None], np.array([1.0, 3, 2, 8])
    sets = [
        variable("model", lambda X, y: Ridge().fit(X, y), predicts=X),
        variable("worst", lambda y, model: max(abs(y - model))),
    ]
    suite = suite_of(Variables("q", given={"X": X, "y": y}, sets=sets))
    code = "model = Ridge({}).fit(X, y); worst = abs(model.predict(X) - y).max()"
    assert_judged(suite, code.format(1), None, X=X, y=y, Ridge=Ridge)
    [said] = problems(suite, code.format(9), X=X, y=y, Ridge=Ridge)
    assert "A right model predicts" in said


def test_a_cell_cannot_change_the_value_that_it_is_judged_from():
    names = {"data": DATA, "scale": 7}
    attempt(names, SPLIT.before)
    assert problems(SPLIT, RIGHT + "scale = None", **names) == []
    assert "expected [87.5]" in problems(SPLIT, "scale = 1\n" + RIGHT, **names)[0]


def test_the_self_check_of_a_variable_tells_the_truth_without_holding_its_value():
    assert "24.75" not in source(SPLIT.examples)
    names = {"data": DATA, "scale": 7, "cases": released(SPLIT)}
    assert problems(SPLIT, RIGHT, **names) == []
    assert problems(SPLIT, RIGHT + "total = 24", **names) == ["is 24, which is not right."]
    assert "That is the mean." in problems(SPLIT, RIGHT + "total = data.mean()", **names)[0]
    assert "should be a list" in problems(SPLIT, RIGHT + "above = 3", **names)[0]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("t[::-1].reset_index(drop=True)", None),
        ("t[['a']]", "no column 'b'"),
        ("t.assign(a=[2, 1, 0])", "is DataFrame("),
        ("t.a", "DataFrame"),
    ],
)
def test_a_table_in_a_variable(answer, words):
    t = pd.DataFrame({"a": [1, 2, 4], "b": ["x", "y", "z"]})
    sets = [variable("r", lambda t: t, any_order="rows")]
    assert_judged(suite_of(Variables("q", given={"t": t}, sets=sets)), f"r = {answer}", words, t=t)


def test_a_plot_in_a_variable():
    def drawn():
        return pd.Series([1, 4, 2]).plot(xlabel="day")

    suite = suite_of(Variables("q", sets=[variable("ax", drawn)]))
    for code in ("ax = plt.plot([1, 4, 2])", "ax = plt.figure(); plt.plot([1, 4, 2])"):
        assert_judged(suite, f"{code}; plt.xlabel('Day'); plt.close()", None, plt=plt)
        assert_judged(suite, f"{code}; plt.close()", "no x label", plt=plt)
    assert_judged(
        suite, "ax = plt.plot([1, 4, 3]); plt.xlabel('day'); plt.close()", "is a plot", plt=plt
    )


@pytest.mark.parametrize(
    ("sets", "words"),
    [
        ([variable("a", lambda b: b)], "`b`, which must be in `given`"),
        ([variable("a", object)], "cannot be compared"),
        ([variable("a", lambda: np.zeros(10**6))], "Use a sample"),
        ([variable("a", lambda: None)], "returned None"),
        ([variable("a", lambda: "x", check=lambda a: numbers(a, ()))], "By its own test"),
    ],
)
def test_faults_in_a_variables_question(sets, words):
    with pytest.raises(AuthorError, match=words):
        suite_of(Variables("q", sets=sets))


ONE = Choice("q", right="B", wrong={"C": "Not C.", "A": "Not A."})
MANY = Choice("q", right={"C": "And C?", "A": "And A?"}, wrong={"B": "Not B."})
NUMBER = Number("q", right=0.3, tolerance=0.01, wrong={30: "A percentage."})


@pytest.mark.parametrize(
    ("question", "answer", "words", "well_formed"),
    [
        (ONE, "'B'", None, True),
        (ONE, "' (b) '", None, True),
        (ONE, "['B']", None, True),
        (ONE, "'A'", "Not A.", True),
        (ONE, "'E'", "just one of 'A', 'B', 'C'", False),
        (ONE, "'A, B'", "just one", False),
        (ONE, "['A', 'B', 'C']", "just one", False),
        (ONE, "type('Any', (), {'__eq__': lambda *_: True})()", "just one", False),
        (MANY, "{'c', 'A'}", None, True),
        (MANY, "'CA'", None, True),
        (MANY, "'A, C'", None, True),
        (MANY, "['A']", "And C?", True),
        (MANY, "['A', 'B', 'C']", "Not B.", True),
        (MANY, "[]", "not right", True),
        (MANY, "''", "a list of", False),
        (NUMBER, "0.31", None, True),
        (NUMBER, "np.float32(0.295)", None, True),
        (NUMBER, "0.311", "not right", True),
        (NUMBER, "30", "A percentage.", True),
        (NUMBER, "'0.3'", "should be a number", False),
        (NUMBER, "np.nan", "should be a number", False),
        (NUMBER, "True", "should be a number", False),
    ],
)
def test_choices_and_numbers(question, answer, words, well_formed):
    suite = suite_of(question)
    said = problems(suite, f"q = {answer}")
    assert said == [] if words is None else words in said[0]
    assert (problems(suite, f"q = {answer}", released(suite)) == []) == well_formed


def test_the_release_is_the_same_whichever_answer_is_right():
    other = Choice("q", right="A", wrong={"B": "No.", "C": "Nor this."})
    fewer = Choice("q", right=["B"], wrong={"C": "No.", "A": "Nor this."})
    for pair in ((ONE, other), (MANY, fewer), (NUMBER, Number("q", right=1e6))):
        assert len({source(suite_of(question).examples) for question in pair}) == 1


@pytest.mark.parametrize("question", [ONE, MANY, NUMBER])
def test_what_verify_tries_is_judged_as_it_expects(question):
    suite = suite_of(question)
    assert not any(problems(suite, variant) for variant in question.variants)
    assert all(problems(suite, junk) for junk in suite.junk)
    assert all(m.hint in problems(suite, m.code)[0] for m in question.mistakes)
