"""Dicts, sets, strings, dates, tables and models, as results and as inputs."""

import datetime
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kinds_support import assert_judged, function, problems, suite_of
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.checks.case import Case, Rules
from regcourse.checks.check_digits import check_digits, matches
from regcourse.checks.judging import alike, call_text, problem
from regcourse.checks.values import plain, same, show
from regcourse.checks.views import FIELDS
from regcourse.errors import CourseError
from regcourse.questions import Question, Wrong, case, numbers, table
from regcourse.questions.comparable import AuthorError
from regcourse.questions.literal import source
from regcourse.questions.suite import load_suites

SALES = pd.DataFrame(
    {
        "city": ["Oslo", "Lima", "Oslo", "Pune"],
        "day": pd.to_datetime(["2024-01-03", "2024-01-01", "2024-02-01", "2024-01-09"]),
        "units": [3, 5, 4, 1],
        "price": [1.5, np.nan, 2.0, 4.0],
    }
)
DAY = datetime.date(2024, 3, 1)
QUICK = settings(max_examples=150, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("right", "answer", "words"),
    [
        ({"a": 1, "b": 2.5}, "{'b': np.float32(2.5), np.str_('a'): 1.0}", None),
        ({"a": 1, "b": 2}, "__import__('collections').Counter('abb')", None),
        ({"a": 1}, "{}", "It has no key 'a'"),
        ({"a": 1}, "{'a': 1, 'z': 0}", "extra key, 'z'"),
        ({1: 1}, "{'1': 1}", "no key 1"),
        ({"a": {"x": [1, 2]}}, "{'a': {'x': [1, 3]}}", "Item 1 is 3, not 2"),
        ({"a": 1}, "[('a', 1)]", "not a dict"),
        ({"a": 1}, "'<dict object>'", "not a dict"),
        ({1, 2}, "frozenset([2.0, 1])", None),
        ({1, 2}, "set()", "It lacks 1"),
        ({1, 2}, "{1, 2, 3}", "extra 3"),
        ({1, 2}, "[1, 2]", "not a set"),
        ("x" * 2000 + "a", "'x' * 2000 + 'b'", "From position 2000"),
        ("Oslo", "'oslo'", "expected 'Oslo'"),
        (10_000_001, "10_000_002", "expected 10000001"),
        (DAY, "pd.Timestamp('2024-03-01')", None),
        (DAY, "np.datetime64('2024-03-01T00:00:00.000000000')", None),
        (DAY, "pd.Timestamp('2024-01-03')", "expected 2024-03-01"),
        (DAY, "'2024-03-01'", "not a date"),
        (pd.Timestamp("2024-03-01 12:00Z"), "pd.Timestamp('2024-03-01 13:00+01:00')", None),
        (pd.Timestamp("2024-03-01 12:00Z"), "pd.Timestamp('2024-03-01 12:00')", "expected"),
        (datetime.timedelta(2), "pd.Timedelta(hours=48)", None),
        (datetime.timedelta(2), "np.timedelta64(2, 'D')", None),
        (datetime.timedelta(2), "np.timedelta64(2, 'h')", "expected"),
        (np.array([1.0, 2.0]), "pd.Series([1, 2], index=['a', 'b'])", None),
        (np.arange(99.0), "np.r_[:98, 0]", "Item 98 is 0, not 98.0"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_plain_values(right, answer, words):
    assert_judged(function(lambda: right), f"return {answer}", words)


TOTALS = "sales.groupby('city')[['units', 'price']].sum()"


@pytest.mark.parametrize(
    ("right", "options", "answer", "words"),
    [
        (
            TOTALS,
            {},
            "sales.pivot_table(['units', 'price'], 'city', aggfunc='sum').iloc[:, ::-1]",
            None,
        ),
        (TOTALS, {}, f"{TOTALS}.astype('Float64')", None),
        (TOTALS, {}, f"{TOTALS}[['units']]", "It has no column 'price'"),
        (TOTALS, {}, f"{TOTALS}.reset_index()", "extra column, 'city'. That should be the index"),
        (TOTALS, {}, f"{TOTALS}.set_axis([*'xyz'])", "no row labelled 'Lima'"),
        (TOTALS, {}, f"{TOTALS}.to_numpy()", "not a DataFrame"),
        (TOTALS, {}, f"{TOTALS}.replace(7, 8)", "row 'Oslo', column 'units' it has 8; expected 7"),
        (TOTALS, {}, f"{TOTALS}[:2]", "It has 2 rows, not 3"),
        (TOTALS, {}, f"{TOTALS}[::-1]", "out of order"),
        (TOTALS, {"any_order": "rows"}, f"{TOTALS}[::-1]", None),
        (TOTALS, {"any_order": "rows"}, f"{TOTALS}.set_axis(['Oslo', 'Lima', 'Pune'])", "In row"),
        (TOTALS, {"any_order": "rows"}, f"{TOTALS}.iloc[:, ::-1]", "in the order"),
        (TOTALS, {"any_order": "columns"}, f"{TOTALS}.iloc[:, ::-1]", None),
        (TOTALS, {"any_order": "both"}, f"{TOTALS}.iloc[::-1, ::-1]", None),
        (TOTALS, {"tolerance": 0.1}, f"{TOTALS} + 0.05", None),
        ("sales", {"any_order": "rows"}, "sales.sort_values('day', ignore_index=True)", None),
        ("sales", {"any_order": "rows"}, "sales.set_axis([*'abcd'])", "should be numbered"),
        ("sales", {"any_order": "rows"}, "sales.iloc[[0, 0, 2, 3]]", "In row 0"),
        ("sales", {}, "sales.assign(day=pd.Timestamp(0))", "expected 2024-01-03"),
        ("sales", {}, "sales.fillna(0)", "expected a missing value"),
        ("sales", {}, "sales.astype({'city': 'category', 'price': 'Float64'})", None),
        ("sales[1:]", {}, "sales[1:].reset_index(drop=True)", "no row labelled 3"),
        ("sales[1:]", {"ignore_index": True}, "sales[1:].reset_index(drop=True)", None),
        ("sales.city.value_counts()", {"any_order": "rows"}, "sales.groupby('city').size()", None),
        ("sales.set_index('day').units", {}, "sales.units", "no row labelled 2024-01-03"),
        ("sales.set_index('day').units", {}, "sales.set_index('day').units.to_period('D')", None),
        ("pd.cut(sales.units, [0, 3, 9])", {}, "pd.cut(sales.units, [0.0, 3.0, 9.0])", None),
        ("pd.cut(sales.units, [0, 3, 9])", {}, "pd.cut(sales.units, [0, 3.05, 9])", "'(0, 3]'"),
        ("sales.units", {}, "sales[['units']]", "not a Series"),
        (
            "sales.groupby(['city', 'day']).sum()",
            {},
            "sales.groupby(['day', 'city']).sum()",
            "no row",
        ),
        ("sales.city.tolist()", {"any_order": "rows"}, "sorted(sales.city)", None),
        ("sales.city.tolist()", {"any_order": "rows"}, "sales.city.unique()", "lacks 'Oslo'"),
    ],
)
def test_tables(right, options, answer, words):
    suite = function(eval(f"lambda sales: {right}"), {"sales": SALES}, **options)
    assert_judged(suite, f"return {answer}", words)


@pytest.mark.parametrize(
    "change", ["x['new'] = 1", "x.dropna(inplace=True)", "x.columns = [*'abcd']", "x.index += 1"]
)
def test_changing_a_table_that_was_passed_in_is_noticed(change):
    assert problems(function(len, {"x": SALES}), f"{change}\nreturn 4") == ["changed x"]


@pytest.mark.parametrize(
    "value",
    [
        SALES,
        SALES[:0],
        SALES.set_index(["city", "day"]),
        SALES.astype({"city": "category", "units": "Int64"}),
        SALES.set_index("day").price,
        pd.cut(SALES.units, 2),
        SALES.day.dt.to_period("M"),
        SALES.day.dt.tz_localize("Europe/Oslo"),
        SALES.day.to_numpy(),
        {DAY: {1, 2}, (1, "a"): datetime.timedelta(1, 2)},
        np.empty((0, 3)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_input_can_be_written_into_the_release(value):
    again = eval(source(value), {"np": np})
    assert type(again) is type(value) and plain(again) == plain(value)


def test_a_failing_call_can_be_typed_again():
    inputs = {"sales": SALES.set_index("city"), "k": np.array([1.5, np.nan]), "day": DAY}
    lines, call = call_text(Case("f(sales, k, day)", inputs))
    typed = {"np": np, "pd": pd, "datetime": datetime}
    exec(lines, typed)
    assert call == "f(sales, k, day)"
    assert plain(typed["sales"])["rows"] == plain(inputs["sales"])["rows"]
    assert same(plain([typed["k"], typed["day"]]), plain([inputs["k"], DAY]))


def test_a_check_sees_a_table_as_an_array_or_as_itself():
    def two_rows(result, sales):
        numbers(result, (2, 1))
        if not table(result, ["units"]).index.isin(sales.index).all():
            raise Wrong("Not rows of sales.")

    examples = [case(sales=SALES, check=two_rows)]
    suite = suite_of(Question("f(sales)", examples=examples, cases=lambda rng: []))
    assert_judged(suite, "return sales[['units']].sample(2)", None)
    assert_judged(suite, "return sales[['units']][:2].set_axis([8, 9])", "Not rows")
    assert_judged(suite, "return sales[['price']][2:]", "one column 'units'")
    assert_judged(suite, "return [[1], [2]]", "should be a DataFrame")


def pipeline():
    return make_pipeline(StandardScaler(), LinearRegression())


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("LinearRegression().fit(X, y[:, None])", None),
        ("pipeline()", "Pipeline that is not fitted"),
        ("pipeline().fit(X, -y)", "A right model predicts"),
        ("pipeline().fit(X[:, :1], y)", "cannot predict"),
        ("pipeline().fit(X, y).predict(X + 1)", "not a fitted model"),
    ],
)
def test_a_model_is_what_it_predicts(answer, words):
    inputs = {"X": np.array([[0.0, 1], [1, 5], [3, 2], [4, 4]]), "y": np.array([1.0, 4, 2, 9])}
    suite = function(lambda X, y: pipeline().fit(X, y), inputs, predicts=lambda X, y: X + 1)
    names = {"pipeline": pipeline, "LinearRegression": LinearRegression}
    assert_judged(suite, f"return {answer}", words, **names)


@pytest.mark.parametrize(
    ("result", "options", "words"),
    [
        (object(), {}, "cannot be compared"),
        ({"a": [1j]}, {}, "holds a complex"),
        (pipeline(), {}, "predicts="),
        (pipeline(), {"predicts": [[1]]}, "is not fitted"),
        (None, {}, "an empty function would pass"),
        (None, {"draws": True}, "nothing that can be compared"),
        (1, {"any_order": "row"}, "any_order"),
    ],
)
def test_a_value_that_cannot_be_compared_is_the_authors_error(result, options, words):
    with pytest.raises(AuthorError, match=words):
        function(lambda: result, **options)


def test_loading_names_the_question_at_fault():
    text = b"""
from regcourse.questions import *
QUESTIONS = [Question("f()", reference=object, examples=[case()], cases=lambda rng: [])]
"""
    with pytest.raises(CourseError, match=r"grader_tests/ps.py failed. The right value of `f`"):
        load_suites({"ps.py": text}, "ps")


def test_a_function_that_returns_a_constant_gets_one_answer():
    assert function(lambda: "B").one_answer
    examples = [case(x=1), case(x=2)]
    doubling = Question("f(x)", reference=lambda x: 2 * x, examples=examples, cases=lambda _: [])
    assert not suite_of(doubling).one_answer


LEAVES = st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["point", "a"])
FORGED = st.recursive(
    LEAVES | st.just(10**400),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.sampled_from([*FIELDS]).flatmap(
            lambda kind: st.fixed_dictionaries(
                {"kind": st.just(kind)}
                | {name: st.lists(inner, max_size=2) | inner for name in FIELDS[kind]}
            )
        )
    ),
    max_leaves=12,
)
RIGHT = [1.5, "text", [1, [2]], {"a": {1}}, DAY, SALES, SALES.units]


@QUICK
@given(FORGED)
def test_a_forged_view_is_judged_without_an_error(view):
    show(view)
    for right in RIGHT:
        one = Case("f()", {}, expected=plain(right), rules=Rules("both"))
        assert (problem(one, view) is None) == alike(one, view, one.expected)
    assert problem(Case("f()", {}, check=lambda result: numbers(result, (9, 9))), view)


def test_a_view_of_absurd_depth_is_just_wrong():
    deep = json.loads("[" * 600 + "]" * 600)
    assert "deeply" in problem(Case("f()", {}, check=print), deep).problem


@QUICK
@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=30), st.randoms(use_true_random=False))
def test_whatever_grading_accepts_has_the_right_check_digits(values, random):
    rules = Rules("rows")
    near = [value * (1 + random.uniform(-9e-7, 9e-7)) for value in values]
    random.shuffle(near)
    assert matches(near, check_digits(values, rules), rules)


def test_check_digits_catch_nearly_all_wrong_values():
    digits = check_digits([3.0, 8.0], Rules())
    wrong = [[a, b] for a in range(40) for b in range(25) if [a, b] != [3, 8]]
    assert sum(matches(value, digits, Rules()) for value in wrong) < 10
