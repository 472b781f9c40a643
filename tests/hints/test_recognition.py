"""Recognition on a small question of its own: what is said, and what is left unsaid."""

import linecache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regcourse.checks import error_hints, result_hints
from regcourse.checks.attempt import attempt
from regcourse.checks.failure import Cause
from regcourse.checks.recognise import ROUNDED, WRAPPED
from regcourse.checks.stub import is_touched
from regcourse.checks.verdict import NO_RETURN, failures
from regcourse.errors import CourseError
from regcourse.questions import Mistake, Question, Steps, case
from regcourse.questions.known import KnownMistakes
from regcourse.questions.suite import make_suite

STEPS = Steps(
    "gap = $top - $bottom\nreturn $finish",
    top="max(values)",
    bottom="min(values)",
    finish="gap / 3",
)
SLIPS = [
    STEPS.slip("Last.", top="values[-1]"),
    STEPS.slip("Sum.", top="sum(values)"),
    STEPS.slip("First.", bottom="values[0]"),
    STEPS.slip("Mean.", bottom="np.mean(values)"),
    STEPS.slip("Not divided.", finish="gap", alone="That is the range."),
    STEPS.slip("Squared.", finish="gap**2 / 3"),
]
ONE_VALUE = Mistake(
    "Only one value.", STEPS.code(top="sorted(values)[1:][-1]"), costs="edges", symptom=True
)


def third(values):
    return np.ptp(values) / 3


def suite_with(*mistakes):
    question = Question(
        "third(values)",
        reference=third,
        examples=[
            case(values=np.array([4.5, 9.25, 1.0, 3.0]), part="main"),
            case(values=np.array([2.5, -7.0, 6.0, 0.25]), part="main"),
            case(values=np.array([7.5]), part="edges"),
            case(values=np.array([2.0, 2.0]), part="edges"),
        ],
        cases=lambda rng: [case(values=rng.normal(0, 9, n), part="main") for n in (5, 9, 30)],
        mistakes=mistakes,
    )
    return make_suite(question, {"third": third})


SUITE = suite_with(*SLIPS, ONE_VALUE)


def defined(code):
    cell, namespace = SUITE.question.answer_cell(code), {"np": np}
    linecache.cache["<cell>"] = (len(cell), None, cell.splitlines(keepends=True), "<cell>")
    exec(compile(cell, "<cell>", "exec"), namespace)
    return namespace


def failed(code, suite=SUITE, cases=None, known=None, touched=True):
    namespace, cases = defined(code), cases or suite.cases
    outcomes = [attempt(namespace, one.request) for one in cases]
    return failures(cases, outcomes, known or suite.known, touched=touched)


def hint(code, **options):
    return failed(code, **options)["main"].hint


@given(st.lists(st.sampled_from(SLIPS), min_size=1, unique_by=lambda slip: tuple(slip.changes)))
def test_one_or_two_slips_are_named_and_three_draw_nothing_false(slips):
    drawn = hint(STEPS.code(**{step: code for s in slips for step, code in s.changes.items()}))
    named = {slip.step_hint for slip in SLIPS if slip.step_hint in drawn}
    made = {slip.step_hint for slip in slips}
    assert named == made if len(slips) < 3 else named <= made


def test_the_whole_result_is_named_only_for_a_slip_alone():
    assert hint("return np.ptp(values)") == "That is the range. Not divided."
    assert hint("return values[-1] - values.min()") == "Last. Not divided."


def test_rounding_and_an_extra_dimension_go_with_any_mistake():
    assert hint("return round(np.ptp(values) / 3, 3)") == ROUNDED
    assert hint("return round((values[-1] - min(values)) / 3, 2)") == f"Last. {ROUNDED}"
    assert hint("return [(values[-1] - min(values)) / 3]") == f"Last. {WRAPPED}"


def test_two_mistakes_that_fit_equally_give_no_hint():
    twins = suite_with(*(Mistake(word, "return values[0]") for word in ("One.", "Two.")))
    assert hint("return values[0]", suite=twins) == ""


def test_an_unknown_slip_gets_no_hint():
    assert hint("return np.std(values)") == ""


def test_a_symptom_is_given_only_when_nothing_else_fails():
    found = failed("return np.ptp(values) / 3 if len(values) > 1 else -1")
    assert {part: failure.hint for part, failure in found.items()} == {"edges": "Only one value."}
    assert failed("return np.std(values) - (len(values) == 1)")["edges"].hint == ""


def test_the_smallest_failing_call_is_shown():
    assert failed("return np.std(values)")["main"].call == "third(np.array([4.5, 9.25, 1.0, 3.0]))"


def test_the_self_checks_hint_from_data_that_holds_no_code():
    released = KnownMistakes(SUITE.question, SUITE.references, SUITE.examples).released()
    assert "values" not in repr(released)
    code = "return values[-1] - values.min()"
    assert hint(code, cases=SUITE.examples, known=lambda: released) == "Last. Not divided."


def test_mistakes_are_not_run_for_a_right_answer_nor_pairs_for_one_slip():
    suite = suite_with(*SLIPS)
    assert failed("return np.ptp(values) / 3", suite=suite, known=pytest.fail) == {}
    pairs_run = []

    def known():
        for one in suite.known():
            yield one
            pairs_run.extend(one.hints[1:])

    assert hint(SLIPS[0].code, suite=suite, known=known) == "Last."
    assert not pairs_run


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("return f'{np.ptp(values) / 3:.2f}'", result_hints.TEXT),
        ("return np.ptp(values) / 3, len(values)", result_hints.WITH_OTHERS),
        ("return values / 3", result_hints.SEVERAL),
        ("return object()", result_hints.OBJECT),
        ("return 0", result_hints.CONSTANT),
        ("return -np.ptp(values) / 3", result_hints.NEGATED),
        ("return np.ptp(values) / 6", result_hints.SCALED.format(0.5)),
        ("return np.ptp(values) / 3 + 1", result_hints.SHIFTED.format(1)),
        ("try:\n    return values.range()\nexcept Exception:\n    return None", NO_RETURN),
        ("return math.fabs(1)", error_hints.NOT_IMPORTED.format("math")),
        ("return valeus", error_hints.NO_SUCH_NAME.format("valeus")),
        ("return values.range()", error_hints.NO_SUCH_ATTRIBUTE.format("range")),
    ],
)
def test_hints_that_need_no_known_mistake(code, expected):
    assert hint(code) == expected


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return values[len(values)]", "past the end"),
        ("return values[: len(values) / 2]", "not an integer"),
        ("return values.max(axis=1)", "fewer dimensions"),
        ("return values - np.ones(50)", "shapes that do not fit"),
        ("return values.sort()[-1]", "is None"),
        ("return values.max - 1", "brackets after its name"),
        ("return 1 if values > 0 else 0", "whole array"),
        ("total += 1\nreturn total", "before it has a value"),
    ],
)
def test_common_errors_are_explained(code, words):
    assert words in hint(code)


def test_only_an_untouched_stub_is_blank():
    stub = '"""Return a third of the range."""\nraise NotImplementedError()'
    assert not is_touched(defined(stub)["third"])
    assert failed(stub, touched=False)["main"].cause is Cause.BLANK
    left_in = f"{stub}\nreturn np.ptp(values) / 3"
    assert is_touched(defined(left_in)["third"])
    failure = failed(left_in)["main"]
    assert (failure.cause, failure.hint) == (Cause.RAISED, error_hints.STUB_LEFT_IN)


def test_a_class_with_one_method_to_go_is_touched():
    code = "class third:\n    def fit(self):\n        {}\n    def predict(self):\n        raise E"
    assert is_touched(defined(code.format("return self"))["third"])
    assert not is_touched(defined(code.format("raise E"))["third"])


def test_a_mistake_that_is_not_python_is_named():
    suite = suite_with(Mistake("Hint.", "return values.max("))
    with pytest.raises(CourseError, match=r"(?s)mistake of `third`.*values\.max\("):
        KnownMistakes(suite.question, suite.references, suite.examples).released()


def test_an_error_at_an_edge_keeps_its_own_hint_beside_another_slip():
    found = failed("values[1]\nreturn (values[-1] - min(values)) / 3")
    assert (found["main"].hint, found["edges"].hint) == ("Last.", "Only one value.")


def test_a_step_that_does_not_exist_is_the_author_s_error():
    with pytest.raises(ValueError, match="no step called 'middle'"):
        STEPS.slip("Hint.", middle="0")
